//! Chooses what goes into a link, and says what it would give away.
//!
//! A choice holds for every step: a file that is left out is gone from the earlier ones too.

mod credentials;
mod gitignore;
pub mod reader;
mod schemas;

use std::collections::{BTreeMap, BTreeSet};

use gitignore::Ignored;
use planground_messages::{Message, message};
use planground_protocol::{File, Input, Outcome, Project, Rehearsal, Secrets};
pub use schemas::trim_schemas;
use serde::{Deserialize, Serialize};

use crate::steps::{self, versions};
use crate::{files, kinds, left_out};

/// Characters in a message of the strictest common chat.
pub const CHAT_LENGTH: usize = 2000;

/// Something that goes into a link, or stays out of it, as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    File(String),
    /// Everything under one `.terraform/` folder.
    Installed(String),
    /// A value typed into the form.
    Variable(String),
}

impl Part {
    fn of(file: &File) -> Self {
        match kinds::installed_in(&file.path) {
            Some(folder) => Self::Installed(folder.to_owned()),
            None => Self::File(file.path.clone()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Installed(path) => path.clone(),
            Self::Variable(name) => format!("var.{name}"),
        }
    }
}

/// A line of the share dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub part: Part,
    pub remark: Option<Message>,
    /// The plan of some step reads it.
    pub is_read: bool,
    pub starts_ticked: bool,
}

/// What the user has ticked and unticked. It holds when the dialog is opened again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices(Vec<(Part, bool)>);

impl Choices {
    pub fn read(json: &str) -> Self {
        Self(serde_json::from_slice(json.as_bytes()).unwrap_or_default())
    }

    pub fn write(&self) -> String {
        crate::to_json(&self.0)
    }

    pub fn set(&mut self, part: Part, is_ticked: bool) {
        self.0.retain(|(other, _)| *other != part);
        self.0.push((part, is_ticked));
    }

    pub fn has_ticked(&self, entry: &Entry) -> bool {
        let chosen = self.0.iter().find(|(part, _)| *part == entry.part);
        chosen.map_or(entry.starts_ticked, |(_, is_ticked)| *is_ticked)
    }
}

/// Every part of every step. `own` is the sender's plan, if the engine gave one.
pub fn entries(project: &Project, inputs: &[Input], own: Option<&Rehearsal>) -> Vec<Entry> {
    let versions = versions(project);
    let ignored = Ignored::new(&versions);
    let read = files_read(&versions, own);
    let mut entries = BTreeMap::new();
    for file in &versions {
        let is_read = read.contains(&*file.path);
        let entry = file_entry(project, file, is_read, &ignored);
        // Installed modules are one part, and a file of theirs that is read speaks for it.
        let known: &mut Entry = entries.entry(entry.part.clone()).or_insert_with(|| entry.clone());
        if is_read && (!known.is_read || !entry.starts_ticked) {
            *known = entry;
        }
    }
    for name in steps::all(project).flat_map(|step| step.variables.keys()) {
        // A value typed for a variable that has since been deleted may be a secret too.
        let starts_ticked = inputs.iter().any(|it| it.name == *name && !it.sensitive)
            && !project.secret_variables.contains(name);
        let (part, remark) = (Part::Variable(name.clone()), Some(message!("ui-share-typed")));
        entries.insert(part.clone(), Entry { part, remark, is_read: true, starts_ticked });
    }
    entries.into_values().collect()
}

/// Errors stop a plan before it has read all that it would. Then a file that the configuration names
/// counts too, unless it seems to hold a credential.
fn files_read<'a>(versions: &'a [File], own: Option<&'a Rehearsal>) -> BTreeSet<&'a str> {
    let is_input = |path: &&str| kinds::is_configuration(path) || kinds::is_tfvars(path);
    let mut read: BTreeSet<&str> = match own {
        Some(own) => own.files_read.iter().map(String::as_str).collect(),
        None => versions.iter().map(|file| &*file.path).filter(is_input).collect(),
    };
    if own.is_none_or(|own| own.outcome != Outcome::Planned) {
        let texts = versions.iter().filter(|file| read.contains(&*file.path));
        let strings = texts.flat_map(|file| file.text.split('"'));
        let names: BTreeSet<_> = strings.map(kinds::name).collect();
        let named = versions.iter().filter(|file| names.contains(kinds::name(&file.path)));
        let harmless = named.filter(|it| credentials::first_line(&it.path, &it.text).is_none());
        read.extend(harmless.map(|file| &*file.path));
    }
    read
}

fn file_entry(project: &Project, file: &File, is_read: bool, ignored: &Ignored) -> Entry {
    let part = Part::of(file);
    let is_installed = matches!(part, Part::Installed(_));
    let is_ignored = ignored.contains(&file.path);
    let remark = if !is_read {
        Some(message!("ui-share-unread"))
    } else if is_ignored {
        Some(message!("ui-share-ignored"))
    } else if is_installed {
        Some(message!("ui-share-installed"))
    } else if files::find(&project.current, &file.path).is_none() {
        Some(message!("ui-share-earlier"))
    } else {
        schemas::is_schema(file).then(|| message!("ui-share-trimmed"))
    };
    let starts_ticked = is_read && !is_ignored && (is_installed || !is_private(project, file));
    Entry { part, remark, is_read, starts_ticked }
}

fn is_private(project: &Project, file: &File) -> bool {
    let name = kinds::name(&file.path);
    let holds_values = name.contains(".tfvars")
        || name.starts_with(".env")
        || [".env", ".pem", ".key", ".tfbackend"].iter().any(|ending| name.ends_with(ending));
    project.imported && holds_values || kinds::holds_state(&file.path, file.text.as_bytes())
}

/// The project with only what is ticked. It names the unticked parts that the plan reads, so that the
/// reader can supply them. The others leave no trace.
pub fn ticked(project: &Project, entries: &[Entry], choices: &Choices) -> Result<Project, Message> {
    let mut shared = Project { secret_variables: Vec::new(), ..project.clone() };
    let mut unread = BTreeSet::new();
    for Entry { part, is_read, .. } in entries.iter().filter(|it| !choices.has_ticked(it)) {
        match part {
            Part::Variable(name) => left_out::withhold_variable(&mut shared, name),
            _ if *is_read => left_out::withhold_file(&mut shared, &part.name()),
            _ => drop(unread.insert(part)),
        }
    }
    for step in steps::all_mut(&mut shared) {
        step.files.retain(|file| !unread.contains(&Part::of(file)));
        if step.files.is_empty() {
            return Err(message!("ui-share-no-files"));
        }
    }
    Ok(shared)
}

/// What each part would give away. No warning quotes the secret.
pub fn warnings(project: &Project, secrets: &Secrets) -> BTreeMap<Part, Vec<Message>> {
    let mut warnings = BTreeMap::<_, Vec<_>>::new();
    let mut warn = |part, warning| warnings.entry(part).or_default().push(warning);
    for secret in secrets.written.iter().filter(|it| kinds::installed_in(&it.file).is_none()) {
        let warning = message!("ui-share-sensitive", name = &secret.variable, file = &secret.file);
        warn(Part::File(secret.file.clone()), warning);
    }
    let mut suspect = BTreeSet::new();
    for file in versions(project).iter().filter(|it| kinds::installed_in(&it.path).is_none()) {
        let path = &file.path;
        let warning = match credentials::first_line(path, &file.text) {
            _ if kinds::holds_state(path, file.text.as_bytes()) => {
                message!("ui-share-state-file", file = path)
            }
            Some(line) if files::find(&project.current, path) == Some(file) => {
                message!("ui-share-credential", file = path, line = line)
            }
            Some(_) => message!("ui-share-credential-earlier", file = path),
            None => continue,
        };
        if suspect.insert(path) {
            warn(Part::of(file), warning);
        }
    }
    let typed = steps::all(project).flat_map(|step| &step.variables).filter(|(name, value)| {
        secrets.variables.contains(name)
            || credentials::first_line("", &format!("{name} = \"{value}\"")).is_some()
    });
    for name in typed.map(|(name, _)| name).collect::<BTreeSet<_>>() {
        warn(Part::Variable(name.clone()), message!("ui-share-sensitive-typed", name = name));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    fn project() -> Project {
        let mut first = step(&[("main.tf", "password = \"hunter22\""), ("old.tfvars", "a = 1")]);
        first.variables = [("pin".into(), "1234".into()), ("zone".into(), "a".into())].into();
        let current = step(&[("main.tf", ""), (".terraform/modules/a/x.tfvars", "")]);
        Project { applied: vec![first], current, imported: true, ..Project::default() }
    }

    fn unticked(entries: &[Entry]) -> Vec<String> {
        entries.iter().filter(|it| !it.starts_ticked).map(|it| it.part.name()).collect()
    }

    #[test]
    fn what_is_withheld_is_gone_from_earlier_steps_too() {
        let zone =
            Input { name: "zone".into(), ty: "any".into(), description: None, sensitive: false };
        let before = entries(&project(), &[zone], None);
        assert_eq!(unticked(&before), ["old.tfvars", "var.pin"]);
        let shared = ticked(&project(), &before, &Choices::default()).unwrap();
        let names: Vec<_> = entries(&shared, &[], None).iter().map(|it| it.part.name()).collect();
        assert_eq!(names, ["main.tf", ".terraform/", "var.zone"]);
        assert_eq!(left_out::status(&shared).missing, ["old.tfvars", "var.pin"]);
    }

    #[test]
    fn what_is_unread_or_ignored_starts_unticked_and_only_what_is_read_is_named() {
        let files =
            [".gitignore", "a.tfvars", "copy.tfstate", "kubeconfig", "local.txt", "main.tf"];
        let current = step(&files.map(|path| (path, "local.*")));
        let project = Project { current, ..Project::default() };
        let read = ["a.tfvars", "copy.tfstate", "local.txt", "main.tf"].map(String::from);
        let own = Rehearsal { files_read: read.into(), ..Rehearsal::default() };
        let entries = entries(&project, &[], Some(&own));
        assert_eq!(unticked(&entries), [".gitignore", "copy.tfstate", "kubeconfig", "local.txt"]);

        let mut choices = Choices::default();
        choices.set(Part::File("local.txt".into()), true);
        let shared = ticked(&project, &entries, &Choices::read(&choices.write())).unwrap();
        assert_eq!(shared.current.files.len(), 3);
        assert_eq!(shared.current.left_out.files, ["copy.tfstate"]);
    }

    #[test]
    fn a_plan_with_errors_keeps_the_harmless_files_that_it_names() {
        let main = r#"a = [file("${path.module}/motd.txt"), "./credentials"] b ="#;
        let others = [("motd.txt", ""), ("credentials", "token = abcd"), ("notes.txt", "")];
        let current = step(&[&[("main.tf", main)], &others[..]].concat());
        let files_read = vec!["main.tf".into()];
        let own = Rehearsal { outcome: Outcome::Unparsed, files_read, ..Rehearsal::default() };
        let entries = entries(&Project { current, ..Project::default() }, &[], Some(&own));
        assert_eq!(unticked(&entries), ["credentials", "notes.txt"]);
    }

    #[test]
    fn a_secret_that_was_edited_away_is_still_warned_of() {
        let secrets = Secrets { variables: vec!["pin".into()], written: Vec::new() };
        let warnings = warnings(&project(), &secrets);
        let codes: Vec<_> = warnings.values().flatten().map(|it| &*it.code).collect();
        assert_eq!(codes, ["ui-share-credential-earlier", "ui-share-sensitive-typed"]);
    }

    #[test]
    fn a_step_needs_a_file() {
        let entries = entries(&project(), &[], Some(&Rehearsal::default()));
        let shared = ticked(&project(), &entries, &Choices::default());
        assert_eq!(shared, Err(message!("ui-share-no-files")));
    }
}
