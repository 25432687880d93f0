//! Runs the command line as people do.

mod caveats;
mod check;
mod console;
mod context;
mod diff;
mod diff_git;
mod explain;
mod files;
mod fix;
mod fix_safety;
mod habits;
mod init;
mod options;
mod printing;
mod progress;
mod real_plans;
mod real_plans_agree;
mod released;
mod review;
mod state;
mod testing;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const NAMES: &str = r#"
variable "names" {
  type    = list(string)
  default = ["alpha", "beta", "gamma"]
}
resource "terraform_data" "by_index" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
"#;

/// A folder of files, in which commands run.
struct Folder(TempDir);

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().expect("a temporary folder"));
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
        std::fs::write(path, text).expect("a writable file");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("a readable file")
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().expect("a readable folder").flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// `words` are split at spaces.
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_planground"));
        command.args(words.split_whitespace()).current_dir(self.0.path()).env_clear();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, words: &str) -> Run {
        self.feed(words, "")
    }

    fn feed(&self, words: &str, input: &str) -> Run {
        let mut child = self.command(words).spawn().expect("the binary");
        child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("a reader");
        child.wait_with_output().expect("an exit").into()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    fn prints(&self, text: &str) -> &Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    fn fails_with(&self, text: &str) -> &Self {
        assert_eq!(self.status, Some(1), "{}", self.stdout);
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect("one JSON document")
    }
}
