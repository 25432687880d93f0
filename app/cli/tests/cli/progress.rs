//! The progress line, in a pseudo-terminal. A command is slow here because its state is a named
//! pipe, which the test fills only once it has seen the line.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};

use rustix::fs::{CWD, Mode, mkfifoat};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{Folder, NAMES};

const CLEAR: &str = "\r\x1b[2K";
const DOING: &str = "s] Reading files…";

/// A command with all three streams on a terminal.
struct Screen {
    child: Child,
    terminal: File,
    shown: Vec<u8>,
}

impl Screen {
    fn of(mut command: Command) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = openpt(flags).expect("a terminal");
        grantpt(&terminal).and_then(|()| unlockpt(&terminal)).expect("its other end");
        let name = ptsname(&terminal, []).expect("a name");
        let path = std::ffi::OsStr::from_bytes(name.as_bytes());
        let end = || File::options().read(true).write(true).open(path).expect("an end");
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().expect("the binary");
        Self { child, terminal: terminal.into(), shown: Vec::new() }
    }

    fn wait_for(&mut self, text: &str) {
        let mut byte = [0];
        while !self.shown.ends_with(text.as_bytes()) {
            self.terminal.read_exact(&mut byte).expect("more output");
            self.shown.extend(byte);
        }
    }

    fn finish(mut self) -> String {
        // A terminal ends with an error once its other end is closed.
        let _ = self.terminal.read_to_end(&mut self.shown);
        assert!(self.child.wait().expect("an exit").success());
        String::from_utf8(self.shown).expect("UTF-8")
    }
}

#[test]
fn only_a_person_who_waits_sees_progress() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    let held = |pipe: &str, words: &str| {
        mkfifoat(CWD, folder.path(pipe), Mode::RWXU).expect("a named pipe");
        folder.command(&format!("plan --no-color --state={pipe} {words}"))
    };
    let mut console = Screen::of(folder.command("console"));
    console.wait_for("> ");
    let piped = held("piped", "").spawn().expect("the binary");
    let json = Screen::of(held("json", "--json"));
    let mut in_ci = held("ci", "");
    in_ci.env("CI", "true");
    let in_ci = Screen::of(in_ci);

    // The others started earlier, so by its second line they are all past their first second.
    let mut watched = Screen::of(held("watched", ""));
    watched.wait_for(DOING);
    watched.wait_for(CLEAR);
    ["watched", "piped", "json", "ci"].into_iter().for_each(|pipe| folder.write(pipe, ""));

    let piped = crate::Run::from(piped.wait_with_output().expect("an exit"));
    assert_eq!(piped.prints("3 to add").stderr, "");
    // Clearing takes away all since the last line break.
    let watched = watched.finish();
    let left = watched.split("\r\n").map(|line| line.rsplit(CLEAR).next().unwrap_or(line));
    assert_eq!(left.collect::<Vec<_>>().join("\n"), piped.stdout);
    assert_eq!(in_ci.finish().replace("\r\n", "\n"), piped.stdout);
    assert!(json.finish().starts_with('{'));

    console.terminal.write_all(b"exit\n").expect("a reader");
    assert!(console.finish().ends_with("> exit\r\n"));
}
