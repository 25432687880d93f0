//! Reads `app/worker/parts.txt`, which says what belongs to each part of the engine.

use eyre::{OptionExt, Result};

use crate::linked::Linked;

pub struct Part<'a> {
    pub name: &'a str,
    paths: Vec<&'a str>,
}

pub fn parse(text: &str) -> Result<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    for line in text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#')) {
        match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(name) => parts.push(Part { name, paths: Vec::new() }),
            None => parts.last_mut().ok_or_eyre("a path is in no part")?.paths.push(line),
        }
    }
    Ok(parts)
}

/// For each function, the number of the part that names it. The longest path decides.
pub fn owners(linked: &Linked, parts: &[Part]) -> Vec<Option<usize>> {
    let mut rules: Vec<_> = (parts.iter().enumerate())
        .flat_map(|(number, part)| part.paths.iter().map(move |path| (*path, number)))
        .collect();
    rules.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
    for (path, _) in &rules {
        if !linked.functions.iter().any(|function| is_inside(&function.name, path)) {
            eprintln!("warning: no function is in {path}: it was renamed, or inlined");
        }
    }
    let owner = |name| Some(rules.iter().find(|(path, _)| is_inside(name, path))?.1);
    linked.functions.iter().map(|function| owner(&function.name)).collect()
}

/// A trait's method, such as `<char as unicode_script::UnicodeScript>::script`, is inside both the
/// type's path and the trait's.
fn is_inside(name: &str, path: &str) -> bool {
    let trait_name = name.strip_prefix('<').and_then(|rest| rest.split_once(" as "));
    [name.trim_start_matches('<'), trait_name.unwrap_or_default().1].iter().any(|name| {
        let rest = name.strip_prefix(path);
        rest.is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')
        })
    })
}
