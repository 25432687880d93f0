//! `archive_file`, whose hashes change with the project's files though its arguments do not.

use super::Request;
use super::object::Object;
use crate::source::{FileError, Files, path};
use crate::value::{Fingerprint, Value};

/// Beyond so many files and folders, what reads the archive is not judged.
const MOST_ENTRIES: usize = 2_000;

/// Of the files that the data source packs, if it is one that does.
pub fn contents(request: &Request, config: &Value, files: &dyn Files) -> Option<Fingerprint> {
    (request.type_name() == "archive_file").then_some(())?;
    let source = path::clean(config.text("source_file").or(config.text("source_dir"))?);
    let archive = config.text("output_path").map(path::clean);
    let (mut waiting, mut fingerprint) = (vec![source], Fingerprint::of("archive"));
    for _ in 0..MOST_ENTRIES {
        let Some(next) = waiting.pop() else { return Some(fingerprint) };
        match files.read(&next) {
            Ok(bytes) => fingerprint = fingerprint.and_text(&next).and(Fingerprint::of(&*bytes)),
            Err(FileError::IsFolder) => {
                let entries = files.list(&next).unwrap_or_default().into_iter();
                let inside = entries.map(|entry| path::join(&next, &entry.name));
                // An apply writes these itself.
                let is_packed =
                    |it: &String| Some(it) != archive.as_ref() && !it.ends_with(".tfstate");
                waiting.extend(inside.filter(is_packed));
            }
            Err(FileError::Missing) => {}
            Err(_) => break,
        }
    }
    Some(Fingerprint::BLANK)
}
