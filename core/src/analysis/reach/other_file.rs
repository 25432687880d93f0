//! Guesses from its text whether a block that cannot be planned reads a file.

use crate::config::Config;

/// A changed file that is no configuration.
pub struct OtherFile<'a> {
    path: &'a str,
    /// Its path from the nearest module's folder, if it lies in one.
    inside: Option<&'a str>,
}

impl<'a> OtherFile<'a> {
    pub fn new(path: &'a str, config: &Config) -> Self {
        let folders = config.nodes.iter().filter(|node| node.missing.is_none());
        let inside = folders.filter_map(|node| match &*node.folder {
            "." => Some(path).filter(|it| !it.starts_with("../")),
            folder => path.strip_prefix(folder)?.strip_prefix('/'),
        });
        Self { path, inside: inside.min_by_key(|it| it.len()) }
    }

    /// For `src/app.py`: whether a text has a path with `src` or `app.py`, or reads `"${name}.py"`.
    pub fn may_be_named_in(&self, text: &str) -> bool {
        // A lone `"test"` is more often an environment than a folder.
        let lines =
            || text.lines().filter(|it| ["/", "path", "dir"].iter().any(|sign| it.contains(sign)));
        let has_part =
            |name: &str| lines().any(|line| line.split(['/', '"']).any(|part| part == name));
        let Some(inside) = self.inside else {
            return text.contains("../")
                && self.path.split('/').any(|it| it != ".." && has_part(it));
        };
        let is_computed =
            |ending: &str| text.contains("file") && text.contains(&format!("}}.{ending}\""));
        inside.split('/').take(1).chain(inside.rsplit('/').take(1)).any(has_part)
            || text.contains(&format!("\"{inside}\""))
            || inside.rsplit_once('.').is_some_and(|(_, ending)| is_computed(ending))
    }
}
