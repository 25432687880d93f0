//! `planground check`

use std::io;
use std::path::{Path, PathBuf};

use planground_api::answers::json::Said;
use planground_api::{Dialect, Failure, Message, ProviderData, message};
use planground_lesson::grading::{Grader, Survivor};
use planground_lesson::{Lesson, Mistake};
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::root_module;
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "check",
    summary: message!("cli-check-summary"),
    help: message!("cli-check-help"),
    flags: &[&[Flag::Valued("dialect")]],
    run,
};

/// Site generators turn `.md` files into pages, so lessons beside them end in `.txt`.
const ENDINGS: [&str; 2] = ["md", "txt"];

struct Fault {
    path: String,
    mistake: Mistake,
    /// The only dialect in which it shows, of several that were tried.
    only_in: Option<Dialect>,
}

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let dialects = match arguments.last("dialect") {
        Some(_) => vec![root_module::dialect(arguments)?],
        None => vec![Dialect::Terraform, Dialect::OpenTofu],
    };
    if arguments.operands.is_empty() {
        return Err(invalid(message!("cli-check-no-path")));
    }
    let data = ProviderData::bundled();
    let (mut lessons, mut faults, mut mutants) = (0, Vec::new(), Vec::new());
    for operand in &arguments.operands {
        for (path, text) in lessons_at(Path::new(operand))? {
            let shown = path.display().to_string();
            crate::progress::report(message!("cli-progress-checking", path = shown));
            let (found, passing) =
                match planground_lesson::read(&text).map(|it| with_modules(it, &path)) {
                    Ok(lesson) => (
                        verify(&lesson, &dialects, &data, terminal),
                        survivors(&lesson, dialects[0], &data),
                    ),
                    Err(mistake) => (vec![(mistake, None)], Vec::new()),
                };
            let path = path.display().to_string();
            mutants.extend(passing.into_iter().map(|it| (path.clone(), it)));
            let fault = |(mistake, only_in)| Fault { path: path.clone(), mistake, only_in };
            faults.extend(found.into_iter().map(fault));
            lessons += 1;
        }
    }
    show(lessons, &faults, &mutants, terminal)?;
    Ok(if faults.is_empty() { Status::Done } else { Status::Failed })
}

/// Gives the lesson the modules that `init` has installed in its folder.
fn with_modules(mut lesson: Lesson, path: &Path) -> Lesson {
    let folder = path.parent().unwrap_or(path);
    let file = |entry: DirEntry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_string_lossy();
        let text = std::fs::read_to_string(entry.path()).ok()?;
        Some((name.replace(std::path::MAIN_SEPARATOR, "/"), text.into()))
    };
    let modules = WalkDir::new(folder.join(".terraform/modules")).into_iter().flatten();
    let modules = modules.filter_map(file).collect();
    lesson.steps.iter_mut().for_each(|step| step.install(&modules));
    lesson
}

/// A file that is named must be a lesson. A folder may hold other texts too, in any encoding.
fn lessons_at(top: &Path) -> Result<Vec<(PathBuf, String)>, Failure> {
    let failed = |detail| Failure::new("Failed to read lessons", detail);
    let unreadable = |path: &Path, error: io::Error| {
        let path = path.display().to_string();
        failed(message!("file-unreadable", path = path, reason = error.to_string()))
    };
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let mut lessons = Vec::new();
    for entry in WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(is_searched) {
        let path = entry.map_err(|error| unreadable(top, error.into()))?.into_path();
        let ending = path.extension().unwrap_or_default();
        if path.is_file()
            && (path == top || ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
        {
            let bytes = std::fs::read(&path).map_err(|error| unreadable(&path, error))?;
            if path == top || planground_lesson::is_lesson(&String::from_utf8_lossy(&bytes)) {
                let text =
                    io::read_to_string(&bytes[..]).map_err(|error| unreadable(&path, error))?;
                lessons.push((path, text));
            }
        }
    }
    match lessons.is_empty() {
        true => Err(failed(message!("cli-check-none", path = top.display().to_string()))),
        false => Ok(lessons),
    }
}

fn verify(
    lesson: &Lesson,
    dialects: &[Dialect],
    provider_data: &ProviderData,
    terminal: &Terminal,
) -> Vec<(Mistake, Option<Dialect>)> {
    let dialects = lesson.tool.map_or(dialects.to_vec(), |tool| vec![tool]);
    let mut found = Vec::<(Mistake, Option<Dialect>)>::new();
    for &dialect in &dialects {
        let grader = Grader { provider_data, dialect };
        for mistake in lesson.steps.iter().flat_map(|it| grader.verify(it, &terminal.catalog)) {
            match found.iter_mut().find(|(known, _)| *known == mistake) {
                Some((_, only_in)) => *only_in = only_in.filter(|first| *first == dialect),
                None => found.push((mistake, (dialects.len() > 1).then_some(dialect))),
            }
        }
    }
    found.sort_by_key(|(mistake, _)| mistake.line);
    found
}

/// A step that cannot be graded has none: `verify` reports it.
fn survivors(lesson: &Lesson, dialect: Dialect, provider_data: &ProviderData) -> Vec<Survivor> {
    let dialect = lesson.tool.unwrap_or(dialect);
    let grader = Grader { provider_data, dialect };
    lesson.steps.iter().flat_map(|step| grader.survivors(step).unwrap_or_default()).collect()
}

#[derive(Serialize)]
struct JsonResult<'a> {
    errored: bool,
    lessons: usize,
    faults: Vec<JsonFault<'a>>,
    mutants: Vec<JsonMutant<'a>>,
}

#[derive(Serialize)]
struct JsonMutant<'a> {
    path: &'a str,
    line: usize,
    #[serde(flatten)]
    what: Said,
}

#[derive(Serialize)]
struct JsonFault<'a> {
    path: &'a str,
    line: usize,
    dialect: Option<Dialect>,
    #[serde(flatten)]
    why: Said,
}

fn show(
    lessons: usize,
    faults: &[Fault],
    mutants: &[(String, Survivor)],
    terminal: &Terminal,
) -> Result<(), Failure> {
    let words = |message: &Message| terminal.catalog.format(message);
    if terminal.wants_json {
        let listed = faults.iter().map(|Fault { path, mistake, only_in }| JsonFault {
            path,
            line: mistake.line,
            dialect: *only_in,
            why: Said::new(&mistake.why, &terminal.catalog),
        });
        let mutants = mutants.iter().map(|(path, Survivor { line, what })| JsonMutant {
            path,
            line: *line,
            what: Said::new(what, &terminal.catalog),
        });
        let (errored, faults, mutants) = (!faults.is_empty(), listed.collect(), mutants.collect());
        return terminal.print_json(&JsonResult { errored, lessons, faults, mutants });
    }
    for (path, Survivor { line, what }) in mutants {
        let note = words(&message!("cli-check-note", what = what.clone()));
        terminal.write(&format!("{path}:{line}: {note}\n"))?;
    }
    for Fault { path, mistake: Mistake { line, why }, only_in } in faults {
        let dialect = only_in.map(|it| format!("[{}] ", it.name())).unwrap_or_default();
        terminal.write(&format!("{path}:{line}: {dialect}{}\n", words(why)))?;
    }
    let totals = message!("cli-check-totals", lessons = lessons, faults = faults.len());
    terminal.write(&(words(&totals) + "\n"))
}
