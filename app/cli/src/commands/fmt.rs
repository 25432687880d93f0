//! `planground fmt`

use std::io::{self, Read};
use std::path::Path;

use planground_api::answers::dialect::Difference;
use planground_api::{Diagnostics, FILE_BYTES, Failure, FileError, format_file, message};
use walkdir::WalkDir;

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::draft::Draft;
use crate::root_module;
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "fmt",
    summary: message!("cli-fmt-summary"),
    help: message!("cli-fmt-help"),
    flags: &[&[
        Flag::Valued("dialect"),
        Flag::Switch("check"),
        Flag::Switch("diff"),
        Flag::Switch("list"),
        Flag::Switch("recursive"),
        Flag::Switch("write"),
    ]],
    run,
};

const ENDINGS: [&str; 5] = [".tf", ".tfvars", ".tftest.hcl", ".tfmock.hcl", ".tfquery.hcl"];
const TOFU_ENDINGS: [&str; 2] = [".tofu", ".tofutest.hcl"];

struct Formatter<'a> {
    terminal: &'a Terminal,
    reads_tofu: bool,
    checks: bool,
    lists: bool,
    writes: bool,
    diffs: bool,
    has_changed: bool,
    has_failed: bool,
}

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let is_piped = arguments.operands.iter().any(|it| it == "-");
    let is_default = |switch| arguments.last(switch) != Some("false") && !is_piped;
    let mut formatter = Formatter {
        terminal,
        reads_tofu: root_module::dialect(arguments)?.has(Difference::TofuFiles),
        checks: arguments.is_on("check"),
        lists: is_default("list"),
        writes: is_default("write") && !arguments.is_on("check"),
        diffs: arguments.is_on("diff"),
        has_changed: false,
        has_failed: false,
    };
    let _pause = is_piped.then(crate::progress::pause);
    match &arguments.operands[..] {
        [_] if is_piped => formatter.format("<stdin>", None, io::stdin().lock())?,
        _ if is_piped => return Err(invalid(message!("cli-fmt-input-alone"))),
        [] => formatter.visit(".", arguments.is_on("recursive"))?,
        all => all.iter().try_for_each(|it| formatter.visit(it, arguments.is_on("recursive")))?,
    }
    Ok(match formatter {
        Formatter { has_failed: true, .. } => Status::FORMAT_FAILED,
        Formatter { checks: true, has_changed: true, .. } => Status::Unformatted,
        _ => Status::Done,
    })
}

impl Formatter<'_> {
    fn visit(&mut self, target: &str, is_recursive: bool) -> Result<(), Failure> {
        let path = Path::new(target);
        if !path.exists() {
            let title = format!("No file or directory at {target}");
            return self.fail(Failure::new(title, FileError::Missing.explain(target)));
        }
        if !path.is_dir() && !self.takes(target) {
            let title =
                "Only .tf, .tfvars, and .tftest.hcl files can be processed with terraform fmt";
            return self.fail(Failure::new(title, message!("cli-fmt-other-file", path = target)));
        }
        let walk = WalkDir::new(path).max_depth(if is_recursive { usize::MAX } else { 1 });
        let is_shown = |it: &walkdir::DirEntry| {
            it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
        };
        for entry in walk.sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    self.fail(unreadable(target, &error.into()))?;
                    continue;
                }
            };
            let name = path.strip_prefix(".").unwrap_or(&path).display().to_string();
            if self.takes(&name) && path.is_file() {
                match std::fs::File::open(&path) {
                    Ok(file) => self.format(&name, Some(&path), file)?,
                    Err(error) => self.fail(unreadable(&name, &error))?,
                }
            }
        }
        Ok(())
    }

    fn takes(&self, name: &str) -> bool {
        let of_tofu = TOFU_ENDINGS.iter().filter(|_| self.reads_tofu);
        ENDINGS.iter().chain(of_tofu).any(|ending| name.ends_with(ending))
    }

    fn format(&mut self, name: &str, path: Option<&Path>, file: impl Read) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        if let Err(error) = file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
            return self.fail(unreadable(name, &error));
        }
        let after = match format_file(name, &bytes) {
            Ok(after) => after,
            Err(errors) => return self.fail(errors),
        };
        let before = String::from_utf8_lossy(&bytes);
        let mut report = String::new();
        if before != after {
            self.has_changed = true;
            if self.lists {
                report += &format!("{name}\n");
            }
            if self.diffs {
                let diff = similar::TextDiff::from_lines(&*before, after.as_str());
                let (old, new) = (format!("old/{name}"), format!("new/{name}"));
                report += &diff.unified_diff().header(&old, &new).to_string();
            }
            if let Some(path) = path.filter(|_| self.writes)
                && let Err(error) = Draft::new(path, &after).and_then(Draft::replace)
            {
                let detail =
                    message!("cli-fix-unwritable", path = name, reason = error.to_string());
                return self.fail(Failure::new(format!("Failed to write {name}"), detail));
            }
        }
        match self {
            Self { checks: true, lists: false, .. } => Ok(()),
            Self { lists: false, writes: false, diffs: false, .. } => self.terminal.write(&after),
            _ => self.terminal.write(&report),
        }
    }

    /// The other files are still formatted.
    fn fail(&mut self, errors: impl Into<Diagnostics>) -> Result<(), Failure> {
        self.has_failed = true;
        self.terminal.report(&errors.into());
        Ok(())
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    let detail = FileError::Unreadable(error.to_string()).explain(name);
    Failure::new(format!("Failed to read file {name}"), detail)
}
