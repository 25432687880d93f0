//! The line that tells a person at a terminal what a slow command is doing.
//!
//! The engine never yields, so a thread of its own draws the line. Nothing waits for that thread.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use console::{Term, truncate_str};
use planground_api::{Catalog, Message, message};

use crate::terminal;

const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);

/// There is one terminal, and whatever reads from it or writes to it has to [`pause`] the line.
static LINE: Mutex<Line> = Mutex::new(Line { work: None, pauses: 0, is_drawn: false });

struct Line {
    /// What is being done, and when the wait began.
    work: Option<(Message, Instant)>,
    pauses: usize,
    is_drawn: bool,
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the line appear, unless standard error is no terminal that a person watches.
pub fn enable() {
    if terminal::wants_plain_text("CI") || !io::stderr().is_terminal() {
        return;
    }
    // Without the thread, the command only goes without its line.
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(DELAY);
        let catalog = terminal::catalog();
        loop {
            line().draw(&catalog);
            std::thread::sleep(REDRAW);
        }
    });
}

/// Begins a new wait.
pub fn start(doing: Message) {
    line().work = Some((doing, Instant::now()));
}

/// Names the next part of the same wait.
pub fn report(doing: Message) {
    if let Some((shown, _)) = &mut line().work {
        *shown = doing;
    }
}

pub fn stop() {
    let mut line = line();
    line.work = None;
    line.clear();
}

/// Keeps the line off the screen while it lives.
pub struct Pause(());

#[must_use]
pub fn pause() -> Pause {
    let mut line = line();
    line.pauses += 1;
    line.clear();
    Pause(())
}

impl Drop for Pause {
    fn drop(&mut self) {
        line().pauses -= 1;
    }
}

impl Line {
    fn draw(&mut self, catalog: &Catalog) {
        let Some((doing, since)) = self.work.clone().filter(|_| self.pauses == 0) else { return };
        if since.elapsed() < DELAY {
            return;
        }
        let seconds = since.elapsed().as_secs() as usize;
        let text = catalog.format(&message!("cli-progress", doing = doing, seconds = seconds));
        // A line that breaks or wraps could not be cleared.
        let (text, screen) = (text.replace(char::is_control, " "), Term::stderr());
        let width = usize::from(screen.size().1).saturating_sub(1);
        self.clear();
        self.is_drawn = screen.write_str(&truncate_str(&text, width, "…")).is_ok();
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = Term::stderr().clear_line();
        }
    }
}
