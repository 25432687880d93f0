//! What a host needs in order to install modules. The downloading is the host's.

use std::rc::Rc;

use planground_answers::{ModuleCall, RemoteModule, Step};
use planground_core::config::{self, Constraint};
use planground_core::functions::{Context, Phase};
use planground_core::source::{MemoryFiles, Sources};
use planground_core::{eval, syntax};

use crate::places::Places;
use crate::{Dialect, Message, Options, ProviderData, Workspace, files, message};

impl Workspace {
    /// Every call that can be reached so far, callers first. Installing one may bring more.
    pub fn module_calls(&self) -> Vec<ModuleCall> {
        let Options { dialect, ref variables, now, seed, .. } = self.options;
        let sources = Rc::new(self.sources());
        let context = Context::new(sources.clone(), dialect, Phase::Plan, now, seed);
        let (config, places) = (config::load(&context, variables).0, Places::default());
        let call = |id| {
            let (node, origin) = (config.node(id), config.origin(id)?);
            // A key becomes a folder's name, and a label with an error in it could be any text.
            let is_name = |name: &Rc<str>| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            };
            node.calls.iter().all(is_name).then_some(())?;
            let header = config.call(id)?.declaration.header;
            Some(ModuleCall {
                key: node.calls.join("."),
                source: origin.source.to_string(),
                version: origin.version.as_ref().map(Constraint::to_string),
                remote: config::remote_module(&origin.source, dialect),
                folder: node.missing.is_none().then(|| node.folder.to_string()),
                span: places.span(&sources, header),
            })
        };
        config.ids().filter_map(call).collect()
    }
}

/// [`Workspace::module_calls`], for a host that has only plain data.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn module_calls(step: &Step, dialect: Dialect) -> Vec<ModuleCall> {
    let options = Options { dialect, ..Options::default() };
    let mut workspace = Workspace::new(files([("", ""); 0]), options, ProviderData::default());
    workspace.set_step(step);
    workspace.module_calls()
}

/// The one of `versions` that `init` would take under a constraint.
pub fn choose_version(constraint: Option<&str>, versions: &[String]) -> Result<String, Message> {
    const ANY: &str = ">= 0";
    let newest =
        |constraint| Constraint::parse(constraint)?.newest(versions.iter().map(String::as_str));
    let constraint = constraint.unwrap_or(ANY);
    newest(constraint).map(str::to_owned).ok_or_else(|| {
        message!("modules-no-version", constraint = constraint, newest = newest(ANY).unwrap_or("-"))
    })
}

/// Reads the source that a registry gives for a download.
pub fn remote_module(source: &str, dialect: Dialect) -> Option<RemoteModule> {
    config::remote_module(source, dialect)
}

/// What the real tools' own settings file, `.terraformrc`, says of a registry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RegistrySettings {
    /// From a `host` block, in place of what the host itself would answer.
    pub modules_url: Option<String>,
    pub token: Option<String>,
}

impl RegistrySettings {
    pub fn read(text: &str, host: &str) -> Self {
        let sources = Sources::new(Rc::new(MemoryFiles::default()));
        let (body, _) = syntax::parse_file(&sources.add("terraform.rc", text));
        let setting = |kind: &str, name: &str| {
            let is_its =
                |it: &&syntax::Block| it.labels.iter().any(|it| it.text.eq_ignore_ascii_case(host));
            let attribute = body.blocks_of(kind).find(is_its)?.body.attribute(name)?.clone();
            Some(eval::constant(&attribute.value, &mut Vec::new()).to_json())
        };
        Self {
            modules_url: setting("host", "services")
                .and_then(|it| Some(it.get("modules.v1")?.as_str()?.to_owned())),
            token: setting("credentials", "token").and_then(|it| Some(it.as_str()?.to_owned())),
        }
    }
}
