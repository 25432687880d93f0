//! The addresses of module and resource instances.

use std::cmp::Ordering;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

/// Which instance of a block: the only one, one of `count`, or one of `for_each`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    #[default]
    None,
    Index(usize),
    Name(Rc<str>),
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Name(name) if needs_no_escape(name) => write_all(f, &["[\"", name, "\"]"]),
            Self::Name(name) => write_all(f, &["[", &quote(name), "]"]),
        }
    }
}

/// Quicker than `write!`, and the page spells every instance's address at every keystroke.
fn write_all(f: &mut fmt::Formatter<'_>, parts: &[&str]) -> fmt::Result {
    for part in parts {
        f.write_str(part)?;
    }
    Ok(())
}

fn needs_no_escape(text: &str) -> bool {
    is_plain(text, |byte| matches!(byte, b'$' | b'%'))
}

/// Whether text stands between quotes as it is: printable ASCII, none of it special in the format.
pub(crate) fn is_plain(text: &str, is_special: impl Fn(u8) -> bool) -> bool {
    let is_escaped = |byte| matches!(byte, b'"' | b'\\') || is_special(byte);
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !is_escaped(byte))
}

/// Quotes text the way the real tools spell an instance key.
pub fn quote(text: &str) -> String {
    if needs_no_escape(text) {
        return ["\"", text, "\""].concat();
    }
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '"' | '\\' => quoted.extend(['\\', character]),
            '$' | '%' if characters.peek() == Some(&'{') => quoted.extend([character; 2]),
            _ if is_printable(character) => quoted.push(character),
            '\0'..='\u{ffff}' => drop(write!(quoted, "\\u{:04x}", u32::from(character))),
            _ => drop(write!(quoted, "\\U{:08x}", u32::from(character))),
        }
    }
    quoted.push('"');
    quoted
}

/// The standard library knows which characters print, and tells only through its escaping.
/// It also escapes a combining mark that starts a text, hence the letter in front.
fn is_printable(character: char) -> bool {
    matches!(character, ' '..='~') || format!("a{character}").escape_debug().count() == 2
}

/// Data sources sort first, as in the real tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    Data,
    Ephemeral,
    Managed,
}

/// A `resource`, `data` or `ephemeral` block, as named inside its module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    pub mode: Mode,
    pub type_name: Rc<str>,
    pub name: Rc<str>,
}

/// The instances of a block share its names, so most comparisons need not read them.
impl Ord for Resource {
    fn cmp(&self, other: &Self) -> Ordering {
        let compare = |a: &Rc<str>, b| if Rc::ptr_eq(a, b) { Ordering::Equal } else { a.cmp(b) };
        (self.mode.cmp(&other.mode))
            .then_with(|| compare(&self.type_name, &other.type_name))
            .then_with(|| compare(&self.name, &other.name))
    }
}

impl PartialOrd for Resource {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.mode {
            Mode::Managed => "",
            Mode::Data => "data.",
            Mode::Ephemeral => "ephemeral.",
        };
        write_all(f, &[prefix, &self.type_name, ".", &self.name])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleStep {
    pub name: Rc<str>,
    pub key: Key,
}

/// The calls that lead from the root to one instance of a module. The default is the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModuleInstance(Rc<[ModuleStep]>);

impl ModuleInstance {
    pub fn steps(&self) -> &[ModuleStep] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    #[must_use]
    pub fn child(&self, name: Rc<str>, key: Key) -> Self {
        self.0.iter().cloned().chain([ModuleStep { name, key }]).collect()
    }

    /// The names of the calls, without keys: which module this is an instance of.
    pub fn calls(&self) -> impl Iterator<Item = &Rc<str>> {
        self.0.iter().map(|step| &step.name)
    }
}

impl FromIterator<ModuleStep> for ModuleInstance {
    fn from_iter<I: IntoIterator<Item = ModuleStep>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

/// Shallower modules come first, as in a printed plan.
impl Ord for ModuleInstance {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if Rc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for ModuleInstance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for ModuleInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            write!(f, "{dot}module.{}{}", step.name, step.key)?;
        }
        Ok(())
    }
}

/// One object that a plan can create, change or destroy.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceInstance {
    pub module: ModuleInstance,
    pub resource: Resource,
    pub key: Key,
}

impl ResourceInstance {
    /// Whether only their own keys tell the two apart.
    pub(crate) fn is_sibling(&self, other: &Self) -> bool {
        self.resource.cmp(&other.resource).is_eq() && self.module.cmp(&other.module).is_eq()
    }

    /// The address of its block, without any key: `module.network.aws_vpc.main`.
    pub fn keyless(&self) -> String {
        let calls: String = self.module.calls().flat_map(|call| ["module.", call, "."]).collect();
        format!("{calls}{}", self.resource)
    }
}

impl Display for ResourceInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.module.is_root() {
            write!(f, "{}.", self.module)?;
        }
        self.resource.fmt(f)?;
        self.key.fmt(f)
    }
}
