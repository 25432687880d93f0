//! The lines between `---` marks, which a site generator may share with us.

use planground_messages::message;

use crate::{Dialect, Mistake};

const VERSION: &str = "1";

struct FrontMatter<'a>(&'a str);

impl<'a> FrontMatter<'a> {
    /// With the offset of what follows it.
    fn of(text: &'a str) -> Option<(Self, usize)> {
        let mut lines = text.split_inclusive('\n');
        let is_mark = |line: &&str| line.trim_end() == "---";
        let mut end = lines.next().filter(is_mark)?.len();
        lines.inspect(|line| end += line.len()).find(is_mark)?;
        Some((Self(text.get(..end)?), end))
    }

    /// A key's value and line.
    fn get(&self, key: &str) -> Option<(&'a str, usize)> {
        self.0.lines().zip(1..).find_map(|(text, line)| {
            let value = text.strip_prefix(key)?.strip_prefix(':')?.split(" #").next()?;
            Some((value.trim().trim_matches(['"', '\'']), line))
        })
    }
}

pub fn declares_lesson(text: &str) -> bool {
    FrontMatter::of(text).is_some_and(|(matter, _)| matter.get("lesson").is_some())
}

/// The lesson's tool, and the offset of its Markdown.
pub fn read(text: &str) -> Result<(Option<Dialect>, usize), Mistake> {
    let missing = || Mistake { line: 1, why: message!("lesson-version-missing") };
    let (matter, body) = FrontMatter::of(text).ok_or_else(missing)?;
    let (version, line) = matter.get("lesson").ok_or_else(missing)?;
    if version != VERSION {
        return Err(Mistake { line, why: message!("lesson-version-unknown", version = version) });
    }
    let tool = match matter.get("dialect") {
        None => None,
        Some(("terraform", _)) => Some(Dialect::Terraform),
        Some(("opentofu", _)) => Some(Dialect::OpenTofu),
        Some((name, line)) => {
            return Err(Mistake { line, why: message!("lesson-dialect-unknown", name = name) });
        }
    };
    Ok((tool, body))
}
