//! Puts a fetched module into a step.

use planground_protocol::{File, ModuleCall, ModuleManifest, Package, Project, Step};
use serde::{Deserialize, Serialize};

use super::{PIN, absent_pins, is_inside};
use crate::intake::RawFile;
use crate::{files, kinds, steps};

const DATA_DIR: &str = ".terraform";

/// Which files of GitHub a module is. It is stored as JSON, so its fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// `OWNER/REPO`
    pub repository: String,
    /// A version without its `v`, a branch or a commit. Empty for the default branch.
    pub reference: String,
    /// The module's, in the repository.
    pub folder: String,
    /// Of the whole repository. Empty until it has been fetched.
    pub hash: String,
}

/// `Order` in `js/github/download.ts`.
#[derive(Serialize)]
pub struct Order<'a> {
    #[serde(flatten)]
    pub pin: &'a Pin,
    pub whole: bool,
}

impl Pin {
    /// `None` unless the module is on GitHub. A registry module's version is yet to be chosen.
    pub fn of(call: &ModuleCall) -> Option<Self> {
        let remote = call.remote.as_ref()?;
        let reference = match &remote.package {
            Package::Git { reference: Some(name), .. } => as_listed(name),
            _ => String::new(),
        };
        let (repository, folder) = (remote.package.on_github()?, remote.subfolder.clone());
        Some(Self { repository, reference, folder, hash: String::new() })
    }

    pub fn name(&self) -> String {
        let Self { repository, reference, .. } = self;
        if reference.is_empty() { repository.clone() } else { format!("{repository}@{reference}") }
    }
}

/// The service lists the tag `v1.2.3` as `1.2.3`.
pub(super) fn as_listed(reference: &str) -> String {
    let is_version =
        |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('.');
    reference.strip_prefix('v').filter(is_version).unwrap_or(reference).to_owned()
}

/// Each absent module once. A pin that cannot be read names nothing.
pub fn pins_to_restore(project: &Project) -> Vec<Pin> {
    let mut pins = Vec::new();
    for pin in steps::all(project).flat_map(absent_pins).filter_map(|(_, file)| read(file)) {
        if !pins.contains(&pin) {
            pins.push(pin);
        }
    }
    pins
}

/// One without a hash would accept any files.
fn read(file: &File) -> Option<Pin> {
    serde_json::from_str(&file.text).ok().filter(|pin: &Pin| !pin.hash.is_empty())
}

/// A module's text files, by their paths in its repository.
#[derive(Clone, Debug)]
pub struct Installation {
    pub pin: Pin,
    files: Vec<File>,
}

impl Installation {
    pub fn new(pin: Pin, fetched: &[RawFile]) -> Self {
        let text = |RawFile { path, bytes }: &RawFile| {
            let path =
                files::check_path(path, []).ok().filter(|it| !kinds::holds_state(it, bytes))?;
            Some(File { path, text: str::from_utf8(bytes).ok()?.into() })
        };
        let mut files: Vec<_> = fetched.iter().filter_map(text).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { pin, files }
    }

    /// Installs it for a call, in place of what that had.
    pub fn install(&self, step: &mut Step, call: &ModuleCall) {
        let from_root = format!("{DATA_DIR}/modules/{}", call.key);
        let folder = kinds::join(&step.root, &from_root);
        let manifest_path =
            kinds::join(&step.root, &format!("{DATA_DIR}/{}", ModuleManifest::PATH));
        let known = files::find(step, &manifest_path);
        let mut manifest =
            known.map(|it| ModuleManifest::parse(it.text.as_bytes())).unwrap_or_default();
        let is_release =
            matches!(call.remote.as_ref().map(|it| &it.package), Some(Package::Registry { .. }));
        manifest.record(call, if is_release { &self.pin.reference } else { "" }, &from_root);
        let own = [
            (manifest_path, manifest.to_text()),
            (format!("{folder}{PIN}"), crate::to_json(&self.pin)),
        ];
        let is_outdated =
            |path: &str| is_inside(path, &folder) || own.iter().any(|it| it.0 == path);
        step.files.retain(|file| !is_outdated(&file.path));
        step.files.extend(own.map(|(path, text)| File { path, text: text.into() }));
        self.write(step, &folder);
    }

    /// Gives its files back to every pin that names it.
    pub fn restore(&self, project: &mut Project) {
        for step in steps::all_mut(project) {
            let own = absent_pins(step).filter(|(_, file)| read(file).as_ref() == Some(&self.pin));
            for folder in own.map(|(folder, _)| folder.to_owned()).collect::<Vec<_>>() {
                self.write(step, &folder);
            }
        }
    }

    fn write(&self, step: &mut Step, folder: &str) {
        let placed =
            |it: &File| File { path: format!("{folder}/{}", it.path), text: it.text.clone() };
        step.files.extend(self.files.iter().map(placed));
    }
}

#[cfg(test)]
mod tests {
    use planground_protocol::RemoteModule;

    use super::super::{are_absent, unpin};
    use super::*;
    use crate::examples::step;
    use crate::{left_out, link};

    const INNER: &str = "live/.terraform/modules/vpc/main.tf";

    fn installed() -> (Project, Installation) {
        let package =
            Package::Registry { host: "h".into(), name: "acme/vpc/aws".into(), is_public: true };
        let remote =
            RemoteModule { package, subfolder: String::new(), full_source: "acme/vpc/aws".into() };
        let (key, source) = ("vpc".into(), "acme/vpc/aws".into());
        let call = ModuleCall {
            key,
            source,
            version: None,
            remote: Some(remote),
            folder: None,
            span: None,
        };
        let pin = Pin { reference: "1.2.0".into(), hash: "abc=".into(), ..Pin::of(&call).unwrap() };
        let raw = |path: &str| RawFile { path: path.into(), bytes: (*b"# module text").into() };
        let installation = Installation::new(pin, &[raw("main.tf"), raw("../../../main.tf")]);
        let mut current = Step { root: "live".into(), ..step(&[("live/main.tf", "")]) };
        installation.install(&mut current, &call);
        (Project { applied: vec![current.clone()], current, ..Project::default() }, installation)
    }

    fn reopened(project: &Project) -> Project {
        link::read(&link::write(project).unwrap()).unwrap().unwrap()
    }

    #[test]
    fn a_link_keeps_the_pin_and_says_that_the_files_are_missing() {
        let (project, installation) = installed();
        assert_eq!(project.current.files.len(), 4);
        let mut opened = reopened(&project);
        assert!(
            files::find(&opened.current, INNER).is_none() && left_out::caveat(&opened).is_some()
        );
        let names: Vec<_> = pins_to_restore(&opened).iter().map(Pin::name).collect();
        assert_eq!(names, ["acme/terraform-aws-vpc@1.2.0"]);

        installation.restore(&mut opened);
        assert_eq!(opened, project);
        assert!(!are_absent(&opened));
    }

    #[test]
    fn an_edited_module_is_stored_in_full() {
        let (mut project, _) = installed();
        unpin(&mut project.current, INNER);
        let opened = reopened(&project);
        assert!(files::find(&opened.current, INNER).is_some());
        assert!(files::find(&opened.applied[0], INNER).is_none());
    }
}
