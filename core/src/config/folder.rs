//! Which of a folder's files make up its module.

use std::collections::HashSet;

use crate::dialect::{Dialect, Difference};
use crate::source::{FileError, Files, path};

/// Paths from the root module, each list in the order in which it is read.
#[derive(Debug, Default)]
pub struct ModuleFiles {
    pub primary: Vec<String>,
    pub overrides: Vec<String>,
}

pub fn module_files(
    files: &dyn Files,
    folder: &str,
    dialect: Dialect,
) -> Result<ModuleFiles, FileError> {
    let mut entries = files.list_module(folder)?;
    entries.retain(|entry| !entry.is_folder && !entry.name.starts_with('.'));
    let names: HashSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let reads_tofu = dialect.has(Difference::TofuFiles);
    let mut found = ModuleFiles::default();
    for name in entries.iter().map(|entry| entry.name.as_str()) {
        let (native, json) = name.strip_suffix(".json").map_or((name, ""), |rest| (rest, ".json"));
        let stem = match native.rsplit_once('.') {
            Some((stem, "tf")) if reads_tofu && names.contains(&*format!("{stem}.tofu{json}")) => {
                continue;
            }
            Some((stem, "tf")) => stem,
            Some((stem, "tofu")) if reads_tofu => stem,
            _ => continue,
        };
        let is_override = stem == "override" || stem.ends_with("_override");
        let list = if is_override { &mut found.overrides } else { &mut found.primary };
        list.push(path::join(folder, name));
    }
    Ok(found)
}
