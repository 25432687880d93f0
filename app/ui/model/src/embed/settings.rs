//! An embed's attributes and code blocks, and the project that they describe.

use planground_messages::{Message, message};
use planground_protocol::{Dialect, File, Project, Step};
use serde::Deserialize;

use super::kept::Keep;
use crate::lessons::Source;
use crate::{files, link};

const PANELS: [&str; 6] = ["editor", "changes", "cascade", "plan", "console", "state"];

/// `Settings` in `app/embed/types.ts`. Attributes come as the author wrote them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub src: Option<String>,
    pub lesson: Option<String>,
    /// The nearest `lang` attribute; empty if there is none.
    pub lang: String,
    pub dialect: Option<String>,
    pub panels: Option<String>,
    pub files: Option<String>,
    pub before: Option<String>,
    /// The address of a mirror, or `off`.
    pub modules: Option<String>,
    pub readonly: bool,
    pub keep: Option<Keep>,
    pub lent: Option<LentLesson>,
    pub blocks: Vec<CodeBlock>,
    /// Files that the host's script set before the embed started. They replace the code blocks.
    pub given: Option<GivenFiles>,
}

/// The lesson's file, as the page around an iframe fetched it.
#[derive(Clone, Debug, Deserialize)]
pub struct LentLesson {
    pub text: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct CodeBlock {
    pub title: Option<String>,
    pub text: String,
}

/// Paths and texts from the host's script.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct GivenFiles {
    pub files: Vec<(String, String)>,
    pub before: Option<Vec<(String, String)>>,
}

impl Settings {
    /// The panels to show, in order.
    pub fn panels(&self) -> Result<Vec<&'static str>, Message> {
        let Some(listed) = &self.panels else { return Ok(PANELS.into()) };
        let find = |name: &str| {
            let known = PANELS.into_iter().find(|panel| *panel == name);
            known.ok_or_else(|| bad_value("panels", name, &PANELS.join(", ")))
        };
        names(listed).map(find).collect()
    }

    pub fn dialect(&self) -> Result<Option<Dialect>, Message> {
        let read = |name: &str| match name.to_ascii_lowercase().as_str() {
            "terraform" => Ok(Dialect::Terraform),
            "opentofu" | "tofu" => Ok(Dialect::OpenTofu),
            _ => Err(bad_value("dialect", name, "terraform, opentofu")),
        };
        self.dialect.as_deref().map(read).transpose()
    }

    pub fn lesson(&self) -> Option<Result<Source, Message>> {
        let name = self.lesson.as_ref()?;
        Some(match self.lent.clone() {
            Some(LentLesson { text }) => Ok(Source::Lent { url: name.clone(), text }),
            None => Source::read(name),
        })
    }

    /// A permalink brings its own seed and clock.
    pub fn project(&self, seed: u32, clock: i64) -> Result<Project, Message> {
        let mut project = Project { seed, clock, ..Project::default() };
        match (&self.src, &self.given) {
            (Some(src), _) => project = linked(src)?,
            (None, None) => self.put_blocks(&mut project)?,
            (None, Some(_)) => {}
        }
        if let Some(given) = &self.given {
            given.put(&mut project)?;
        }
        project.dialect = self.dialect()?.unwrap_or(project.dialect);
        Ok(project)
    }

    /// The first blocks may be the "before" version; the others then replace or join its files.
    fn put_blocks(&self, project: &mut Project) -> Result<(), Message> {
        if self.blocks.is_empty() {
            return Err(message!("ui-embed-empty"));
        }
        let (earlier, later) = self.blocks.split_at(self.before_count()?);
        let mut listed = names(self.files.as_deref().unwrap_or_default());
        project.current.files = named(earlier, &mut listed)?;
        if !earlier.is_empty() {
            project.applied.push(project.current.clone());
        }
        let files = &mut project.current.files;
        for file in named(later, &mut listed)? {
            match files.iter_mut().find(|other| other.path == file.path) {
                Some(existing) => *existing = file,
                None => files.push(file),
            }
        }
        match listed.next() {
            Some(name) => Err(message!("ui-embed-spare-name", name = name)),
            None => Ok(()),
        }
    }

    fn before_count(&self) -> Result<usize, Message> {
        let most = self.blocks.len();
        match self.before.as_deref().map(str::trim) {
            None => Ok(0),
            // MDX writes a bare attribute as "true".
            Some("" | "true") => Ok(1),
            Some(text) => {
                let count = text.parse().ok().filter(|count| *count <= most);
                count.ok_or_else(|| bad_value("before", text, &format!("0–{most}")))
            }
        }
    }
}

impl GivenFiles {
    /// Replaces the files, and the state only if a "before" version is given.
    pub fn put(&self, project: &mut Project) -> Result<(), Message> {
        let files = checked(self.files.iter().cloned())?;
        if files.is_empty() {
            return Err(message!("ui-embed-no-files"));
        }
        if let Some(before) = &self.before {
            let before = Step { files: checked(before.iter().cloned())?, ..Step::default() };
            let Project { dialect, seed, clock, .. } = *project;
            *project = Project { dialect, seed, clock, ..Project::default() };
            project.applied.extend((!before.files.is_empty()).then_some(before));
        }
        project.current.files = files;
        Ok(())
    }
}

fn linked(src: &str) -> Result<Project, Message> {
    let project = src.find('#').and_then(|start| link::read(src[start..].trim()));
    project.ok_or(message!("ui-embed-not-a-link"))?.map_err(link::LinkError::explain)
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(|letter: char| letter == ',' || letter.is_whitespace())
        .filter(|name| !name.is_empty())
}

/// A block takes the next listed name, or else its title, or else `main.tf`, `main-2.tf`, …
fn named<'a>(
    blocks: &[CodeBlock],
    listed: &mut impl Iterator<Item = &'a str>,
) -> Result<Vec<File>, Message> {
    let mut unnamed = 0;
    checked(blocks.iter().map(|block| {
        let title = block.title.as_deref().filter(|title| is_file_name(title));
        let name = listed.next().or(title).map(str::to_owned).unwrap_or_else(|| {
            unnamed += 1;
            if unnamed == 1 { "main.tf".into() } else { format!("main-{unnamed}.tf") }
        });
        (name, block.text.clone())
    }))
}

/// A title may also be a caption, such as "Before the change".
fn is_file_name(title: &str) -> bool {
    title.trim_end_matches('.').contains('.') && !title.contains(char::is_whitespace)
}

fn checked(named: impl Iterator<Item = (String, String)>) -> Result<Vec<File>, Message> {
    let mut files = Vec::new();
    for (name, text) in named {
        let path = files::check_path(&name, &files)
            .map_err(|reason| message!("ui-embed-file-name", name = &name, reason = reason))?;
        files.push(File { path, text: text.into() });
    }
    Ok(files)
}

fn bad_value(attribute: &str, value: &str, allowed: &str) -> Message {
    message!("ui-embed-bad-value", attribute = attribute, value = value, allowed = allowed)
}
