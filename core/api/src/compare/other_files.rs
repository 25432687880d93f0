//! The changed files that are no configuration, and that a root module may read.
//!
//! Only a plan can tell whether it does. This spares planning every root for an edited README.

use std::cell::LazyCell;

use planground_core::provider::is_provider_file;

use super::revision::{folder_of, is_within, name_of};
use super::sides::{Side, Sides};
use super::survey::Root;
use crate::file_kinds::{is_module_file, is_values_file};
use crate::places::path_from;

/// By their paths from the root module.
pub fn of(root: &Root, var_files: &[String], sides: &Sides) -> Vec<String> {
    let text = LazyCell::new(|| {
        let sources = root.head.iter().flat_map(|outline| &outline.files).chain(var_files);
        let own = sources.filter(|path| !path.contains(".terraform/"));
        let texts = own.filter_map(|path| sides.read(Side::Head, path).ok());
        let text: String =
            texts.map(|it| String::from_utf8_lossy(&it).into_owned() + "\n").collect();
        Some(text).filter(|text| leaves_folder(text))
    });
    let may_read = |path: &&String| {
        let describes_providers =
            name_of(path) == ".terraform.lock.hcl" || is_provider_file(name_of(path));
        let is_inside = root.outlines().flat_map(|it| &it.folders).any(|it| is_within(path, it));
        let is_named = |text: &String| may_name(text, &path_from(&root.folder, path));
        (describes_providers && folder_of(path) == root.folder)
            || (root.outlines().any(|it| it.reads_files)
                && (is_inside || text.iter().any(is_named)))
    };
    let others = sides.changed.iter().filter(|path| !is_module_file(path) && !is_values_file(path));
    others.filter(may_read).map(|path| path_from(&root.folder, path)).collect()
}

/// `file(`, `templatefile(`, `filemd5(`, `fileset(` and the like, or an `archive_file`.
pub fn has_file_function(text: &str) -> bool {
    let is_call = |(at, _): (usize, &str)| {
        let rest = text[at..].trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        rest.trim_start().starts_with('(')
    };
    text.contains("archive_file") || text.match_indices("file").any(is_call)
}

/// Whether a text has a path that goes up, other than a module's `source`.
fn leaves_folder(text: &str) -> bool {
    let is_source = |line: &str| line.split('=').next().is_some_and(|it| it.trim() == "source");
    let mut lines = text.lines().filter(|line| !is_source(line) || line.contains("path."));
    lines.any(|line| ["../", "..\"", "dirname("].iter().any(|sign| line.contains(sign)))
}

/// For `../shared/boot.sh`: whether a text has `shared` or `boot.sh`, or a way to do without both.
fn may_name(text: &str, path: &str) -> bool {
    let mut parts = path.split('/').filter(|part| *part != "..");
    let is_computed = |(_, ending): (&str, &str)| {
        ["}", "*", "%s"].iter().any(|name| text.contains(&format!("{name}.{ending}")))
    };
    parts.any(|part| text.contains(part))
        || path.rsplit_once('.').is_some_and(is_computed)
        || ["/..\"", "\"..\"", "../\"", "../${", "dirname("].iter().any(|sign| text.contains(sign))
}
