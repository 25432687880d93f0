//! Chooses what goes into a link, and says what it would give away.
//!
//! A choice holds for every step: a file that is left out is gone from the earlier ones too.

use std::collections::{BTreeMap, BTreeSet};

use planground_messages::{Message, message};
use planground_protocol::{File, Input, Project, Secrets, Step};

use crate::{credentials, files, kinds};

/// Characters in a message of the strictest common chat.
pub const CHAT_LENGTH: usize = 2000;

/// Something that goes into a link, or stays out of it, as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub fn remark(&self, project: &Project) -> Option<Message> {
        match self {
            Self::File(path) if files::find(&project.current, path).is_some() => None,
            Self::File(_) => Some(message!("ui-share-earlier")),
            Self::Installed(_) => Some(message!("ui-share-installed")),
            Self::Variable(_) => Some(message!("ui-share-typed")),
        }
    }
}

fn steps(project: &Project) -> impl Iterator<Item = &Step> {
    [&project.current].into_iter().chain(&project.applied)
}

/// Every version of every file once, the current ones first.
pub fn versions(project: &Project) -> Vec<File> {
    let mut seen = BTreeSet::new();
    let all = steps(project).flat_map(|step| &step.files);
    all.filter(|file| seen.insert((&file.path, &file.text))).cloned().collect()
}

pub fn parts(project: &Project) -> BTreeSet<Part> {
    let variables = steps(project).flat_map(|step| step.variables.keys().cloned());
    versions(project).iter().map(Part::of).chain(variables.map(Part::Variable)).collect()
}

/// What stays out unless it is ticked.
pub fn withheld(project: &Project, inputs: &[Input]) -> BTreeSet<Part> {
    let is_private = |file: &&File| {
        let name = kinds::name(&file.path);
        let holds_values = name.contains(".tfvars")
            || name.starts_with(".env")
            || [".env", ".pem", ".key", ".tfbackend"].iter().any(|ending| name.ends_with(ending));
        kinds::installed_in(&file.path).is_none()
            && (project.imported && holds_values
                || kinds::holds_state(&file.path, file.text.as_bytes()))
    };
    // A value typed for a variable that has since been deleted may be a secret too.
    let is_plain = |name: &&String| inputs.iter().any(|it| it.name == **name && !it.sensitive);
    let typed = steps(project).flat_map(|step| step.variables.keys());
    let secret = typed.filter(|name| !is_plain(name)).cloned().map(Part::Variable);
    versions(project).iter().filter(is_private).map(Part::of).chain(secret).collect()
}

pub fn without(project: &Project, withheld: &BTreeSet<Part>) -> Result<Project, Message> {
    let mut shared = project.clone();
    for step in shared.applied.iter_mut().chain([&mut shared.current]) {
        step.files.retain(|file| !withheld.contains(&Part::of(file)));
        step.variables.retain(|name, _| !withheld.contains(&Part::Variable(name.clone())));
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
        let warning = match credentials::first_line(&file.text) {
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
    let typed = steps(project).flat_map(|step| &step.variables).filter(|(name, value)| {
        secrets.variables.contains(name)
            || credentials::first_line(&format!("{name} = \"{value}\"")).is_some()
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

    #[test]
    fn what_is_withheld_is_gone_from_earlier_steps_too() {
        let zone =
            Input { name: "zone".into(), ty: "any".into(), description: None, sensitive: false };
        let withheld = withheld(&project(), &[zone]);
        let names = |parts: &BTreeSet<Part>| parts.iter().map(Part::name).collect::<Vec<_>>();
        assert_eq!(names(&withheld), ["old.tfvars", "var.pin"]);
        let shared = without(&project(), &withheld).unwrap();
        assert_eq!(names(&parts(&shared)), ["main.tf", ".terraform/", "var.zone"]);
    }

    #[test]
    fn tfvars_written_in_the_page_go_in_but_a_pasted_state_does_not() {
        let current = step(&[("a.tfvars", ""), ("copy.tfstate", "{}")]);
        let withheld = withheld(&Project { current, ..Project::default() }, &[]);
        assert_eq!(withheld, [Part::File("copy.tfstate".into())].into());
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
        assert_eq!(without(&project(), &parts(&project())), Err(message!("ui-share-no-files")));
    }
}
