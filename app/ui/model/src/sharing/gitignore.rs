//! Which files the project's `.gitignore` files name.

use glob::{MatchOptions, Pattern};
use planground_protocol::File;

use crate::kinds;

struct Rule {
    pattern: Pattern,
    is_negated: bool,
    only_folders: bool,
}

/// The last rule that matches decides, so those of deeper folders come later.
pub struct Ignored(Vec<Rule>);

impl Ignored {
    pub fn new(files: &[File]) -> Self {
        let (mut lists, mut rules) = (Vec::<&File>::new(), Vec::new());
        for list in files.iter().filter(|file| kinds::name(&file.path) == ".gitignore") {
            lists.insert(lists.partition_point(|it| it.path.len() < list.path.len()), list);
        }
        for File { path, text } in lists {
            let lines = text.trim_start_matches('\u{feff}').lines();
            rules.extend(lines.filter_map(|line| rule(kinds::folder(path), line)));
        }
        Self(rules)
    }

    /// As in git, nothing brings back a file whose folder is ignored.
    pub fn contains(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let folders = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        folders.chain([(path, false)]).any(|(path, is_folder)| {
            let mut rules = self.0.iter().filter(|rule| is_folder || !rule.only_folders);
            rules
                .rfind(|rule| rule.pattern.matches_with(path, options))
                .is_some_and(|it| !it.is_negated)
        })
    }
}

fn rule(folder: &str, line: &str) -> Option<Rule> {
    let line = Some(line.trim_end()).filter(|it| !it.is_empty() && !it.starts_with('#'))?;
    let (is_negated, only_folders) = (line.starts_with('!'), line.ends_with('/'));
    let line = line.trim_start_matches('!').trim_end_matches('/').replace('\\', "");
    let anywhere = if line.contains('/') { "" } else { "**/" };
    // Git reads `a**b` as `a*b`, where the library refuses it.
    let part = |part: &str| if part == "**" { part.to_owned() } else { part.replace("**", "*") };
    let own = line.trim_start_matches('/').split('/').map(part).collect::<Vec<_>>().join("/");
    let pattern = kinds::join(&Pattern::escape(folder), &format!("{anywhere}{own}"));
    Some(Rule { pattern: Pattern::new(&pattern).ok()?, is_negated, only_folders })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn patterns_are_read_as_git_reads_them() {
        let top = "\u{feff}# keys\r\n*.tfvars\r\n!example.tfvars\r\nkeys/\r\n/top.txt\r\n**/.terraform/*\r\n";
        let lists = [("live/.gitignore", "!prod.tfvars\nключ**\n!keys/a"), (".gitignore", top)];
        let ignored = Ignored::new(&step(&lists).files);
        for path in ["a/b.tfvars", "live/keys/a", "top.txt", "a/.terraform/m/x.tf", "live/ключ.txt"]
        {
            assert!(ignored.contains(path), "{path}");
        }
        for path in ["example.tfvars", "live/prod.tfvars", "keys", "live/top.txt", "ключ.txt"] {
            assert!(!ignored.contains(path), "{path}");
        }
    }
}
