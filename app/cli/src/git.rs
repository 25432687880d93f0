//! Asks git, and never lets it write to the index or the working tree.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;

use planground_api::{FileError, HASHED_BYTES};

fn command(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new("git");
    // `git diff` refreshes the index even without optional locks.
    command.args(["--no-optional-locks", "-c", "diff.autoRefreshIndex=false"]);
    command.args(words).current_dir(folder).stdin(Stdio::null());
    command
}

/// Standard output, or else why git could not run or what it says.
pub fn ask(folder: &Path, words: &[&str]) -> Result<Vec<u8>, String> {
    let output = command(folder, words).output().map_err(|error| format!("git: {error}"))?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    }
}

pub fn line(folder: &Path, words: &[&str]) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&ask(folder, words)?).trim_end_matches(['\r', '\n']).to_owned())
}

/// The records of a command that is given `-z`.
pub fn records(folder: &Path, words: &[&str]) -> Result<Vec<String>, String> {
    let output = ask(folder, words)?;
    Ok(String::from_utf8_lossy(&output).split_terminator('\0').map(str::to_owned).collect())
}

/// The real path of the top folder of the working tree that the current folder is in.
pub fn repository() -> Option<PathBuf> {
    Path::new(&line(Path::new("."), &["rev-parse", "--show-toplevel"]).ok()?).canonicalize().ok()
}

/// A committed file as a checkout would write it: with its line endings converted and its secrets
/// decrypted. `name` is its path from the top of the repository.
pub fn checked_out(top: &Path, object: &str, name: &str) -> Result<Rc<[u8]>, FileError> {
    let bytes = ask(top, &["cat-file", "--filters", &format!("--path={name}"), object]);
    bytes.map(Rc::from).map_err(FileError::Unreadable)
}

/// Reads any number of committed files through one process.
pub struct Blobs {
    pub top: PathBuf,
    process: RefCell<(Child, BufReader<ChildStdout>)>,
}

impl Blobs {
    pub fn of(top: &Path) -> io::Result<Self> {
        let mut command = command(top, &["cat-file", "--batch"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { top: top.to_owned(), process: RefCell::new((child, answers)) })
    }

    pub fn read(&self, id: &str) -> Result<Rc<[u8]>, FileError> {
        let read = self.exchange(id).map_err(|error| FileError::Unreadable(error.to_string()))?;
        read.ok_or(FileError::TooLarge)
    }

    /// Git answers with a line `ID blob SIZE`, the bytes, and a line break.
    fn exchange(&self, id: &str) -> io::Result<Option<Rc<[u8]>>> {
        let (child, answers) = &mut *self.process.borrow_mut();
        let questions = child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<usize>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git: {}", header.trim())))?;
        if size > HASHED_BYTES {
            return io::copy(&mut answers.take(size as u64 + 1), &mut io::sink()).and(Ok(None));
        }
        let mut bytes = vec![0; size + 1];
        answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Some(bytes.into()))
    }
}

impl Drop for Blobs {
    /// Waiting closes git's input, which ends it.
    fn drop(&mut self) {
        let _ = self.process.get_mut().0.wait();
    }
}
