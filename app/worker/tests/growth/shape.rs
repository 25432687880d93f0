//! Reads the files in `shapes/`, and writes a shape out at any size.
//!
//! Each shape is applied, and then planned with the middle one of `local.names` gone.
//!
//! | In a shape | Means |
//! |---|---|
//! | A line with `@` | It is written once for each name, with its number for `@` and a line break for `\n`. |
//! | `@-` | The number of the name before, or `_` for the first. |
//! | `$last` | The last number. |
//! | A line that starts with `-` or `+` | It is only in the applied text, or only in the planned one. |
//! | A line `-- child` | The rest is the module in `./child`. |
//! | `start.tftpl` | A template of 12 kB that reads `name`. |

use planground_protocol::{File, Step};

#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub title: &'a str,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Applied,
    Planned,
}

/// Each starts with a line `== TITLE`.
pub fn shapes(file: &str) -> impl Iterator<Item = Shape<'_>> {
    let parts = file.split("\n== ").skip(1).map(|part| part.split_once('\n').expect("a text"));
    parts.map(|(title, text)| Shape { title, text })
}

impl Shape<'_> {
    pub fn step(self, names: usize, version: Version) -> Step {
        let (own, other) = if version == Version::Applied { ('-', '+') } else { ('+', '-') };
        let kept = (0..names).filter(|it| version == Version::Applied || *it != names / 2);
        let numbers: Vec<_> =
            ["_".to_owned()].into_iter().chain(kept.map(|it| it.to_string())).collect();
        let for_pair = |line: &str, pair: &[String]| {
            line.replace("@-", &pair[0]).replace('@', &pair[1]).replace("\\n", "\n") + "\n"
        };
        let expand = |line: &str| match line.contains('@') {
            true => numbers.windows(2).map(|pair| for_pair(line, pair)).collect(),
            false => line.replace("$last", &(names - 1).to_string()) + "\n",
        };
        let file = |path: &str, text: &str| {
            let lines = text.lines().filter(|line| !line.starts_with(other));
            let text: String = lines.map(|line| expand(line.trim_start_matches(own))).collect();
            File { path: path.into(), text: text.into() }
        };
        let (root, child) = self.text.split_once("-- child\n").unwrap_or((self.text, ""));
        let script =
            ("echo 'a line of the start-up script'\n".repeat(32) + "echo ${name}\n").repeat(10);
        let files = vec![
            file("names.tf", "locals {\nnames = [\n\"n@\",\n]\n}"),
            file("main.tf", root),
            file("child/main.tf", child),
            file("start.tftpl", &script),
        ];
        Step { files, ..Step::default() }
    }
}
