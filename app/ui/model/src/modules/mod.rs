//! Modules that the page has fetched.
//!
//! They lie where `init` would put them. Beside each folder is a [`Pin`], which is all that a link
//! or a draft keeps of it.

mod address;
mod install;

pub use address::{FRAGMENT, GitHubAddress};
pub use install::{Installation, Order, Pin, pins_to_restore};
use planground_protocol::{Diagnostic, File, Project, Step};

use crate::{kinds, steps};

/// Ends the name of a pin's file, which is otherwise its folder's. No call's name has an `@`.
const PIN: &str = "@pin";

fn pinned_folder(file: &File) -> Option<&str> {
    file.path.strip_suffix(PIN).filter(|path| kinds::installed_in(path).is_some())
}

pub(crate) fn is_pin(file: &File) -> bool {
    pinned_folder(file).is_some()
}

fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The pins of a step whose folders are not there.
fn absent_pins(step: &Step) -> impl Iterator<Item = (&str, &File)> {
    let pins = step.files.iter().filter_map(|file| Some((pinned_folder(file)?, file)));
    pins.filter(|(folder, _)| !step.files.iter().any(|file| is_inside(&file.path, folder)))
}

/// Whether some step has a pin without its files.
pub fn are_absent(project: &Project) -> bool {
    steps::all(project).any(|step| absent_pins(step).next().is_some())
}

pub fn is_not_installed(diagnostic: &Diagnostic) -> bool {
    diagnostic.title == "Module not installed"
}

/// Leaves only the pins.
pub(crate) fn strip(step: &mut Step) {
    let folders: Vec<_> = step.files.iter().filter_map(pinned_folder).map(str::to_owned).collect();
    step.files.retain(|file| !folders.iter().any(|folder| is_inside(&file.path, folder)));
}

/// A module with an edited file is no longer what its pin names, so it is stored in full.
pub fn unpin(step: &mut Step, edited: &str) {
    step.files.retain(|file| !pinned_folder(file).is_some_and(|folder| is_inside(edited, folder)));
}
