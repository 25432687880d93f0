//! `terraform` blocks. Only the version and provider requirements affect a plan.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Decoder, Shape};
use crate::config::{Constraint, RequiredProvider};
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body};

const TERRAFORM: Shape = Shape {
    optional: &["required_version", "experiments", "language"],
    blocks: &[
        ("backend", &["type"]),
        ("cloud", &[]),
        ("required_providers", &[]),
        ("provider_meta", &["provider"]),
        ("encryption", &[]),
    ],
    only: &[("encryption", Difference::StateEncryption)],
    ..Shape::EMPTY
};

/// What the `terraform` blocks of a module, or of one override file, say together.
#[derive(Default)]
pub struct Settings {
    pub required_providers: BTreeMap<Rc<str>, RequiredProvider>,
    pub backend: Option<Span>,
    pub cloud: Option<Span>,
    required_versions: Vec<(Constraint, Span)>,
    requirements: Option<Span>,
    encryption: Option<Span>,
}

impl Settings {
    pub fn apply_override(&mut self, mut other: Self) {
        self.required_providers.append(&mut other.required_providers);
        if !other.required_versions.is_empty() {
            self.required_versions = other.required_versions;
        }
        if other.backend.or(other.cloud).is_some() {
            (self.backend, self.cloud) = (other.backend, other.cloud);
        }
    }
}

impl Decoder<'_> {
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn settings(&mut self, block: &Block, settings: &mut Settings) {
        let known = self.content(block, &TERRAFORM);
        if let Some(version) = known.attribute("required_version") {
            let constraint = self.version_constraint(&version.value);
            settings.required_versions.extend(constraint.map(|it| (it, version.span())));
        }
        self.language(&known);
        for inner in known.blocks.iter() {
            let keyword = &*inner.type_name.text;
            let (first, title) = match keyword {
                "backend" => (
                    &mut settings.backend,
                    self.worded(
                        "Duplicate 'backend' configuration block",
                        "Duplicate backend configuration",
                    ),
                ),
                "cloud" => (
                    &mut settings.cloud,
                    self.worded(
                        "Duplicate HCP Terraform configurations",
                        "Duplicate cloud configurations",
                    ),
                ),
                "encryption" => (&mut settings.encryption, "Duplicate encryption configuration"),
                "required_providers" => {
                    for entry in self.arguments(&inner.body) {
                        let required = self.required_provider(&entry);
                        settings
                            .required_providers
                            .extend(required.map(|it| (entry.name.text, it)));
                    }
                    let is_override = self.overriding.is_some();
                    settings.requirements.take_if(|_| is_override);
                    (&mut settings.requirements, "Duplicate required providers configuration")
                }
                _ => continue,
            };
            if *first.get_or_insert(inner.header) != inner.header {
                self.error(
                    title,
                    message!("config-setting-repeated", name = keyword),
                    inner.header,
                );
            }
        }
    }

    fn language(&mut self, known: &Body) {
        if let Some(Attribute { name, .. }) = known.attribute("experiments") {
            self.error(
                "Module uses experimental features",
                message!("config-experiments"),
                name.span,
            );
        }
        if let Some(Attribute { value, .. }) = known.attribute("language") {
            let title = match value.as_keyword().as_deref() {
                Some("TF2021") => return,
                Some(_) => "Unsupported language edition",
                None => "Invalid language edition",
            };
            self.error(title, message!("config-language-edition"), value.span);
        }
    }

    /// What can be judged only once every file and override has been read.
    pub fn check_settings(&mut self, settings: &Settings) {
        if let (Some(backend), Some(_)) = (settings.backend, settings.cloud) {
            let title = self.worded(
                "Conflicting 'cloud' and 'backend' configuration blocks are present",
                "Both a backend and a cloud configuration are present",
            );
            self.error(title, message!("config-backend-and-cloud"), backend);
        }
        let (tool, version) = (self.dialect.name(), self.dialect.version());
        for (constraint, span) in &settings.required_versions {
            if constraint.names_prerelease() {
                let detail = message!("config-constraint-prerelease");
                self.error("Invalid required_version constraint", detail, *span);
            } else if !constraint.allows(version) {
                let detail = message!(
                    "config-version-unsupported",
                    tool = tool,
                    version = version,
                    constraint = constraint.to_string()
                );
                self.error(format!("Unsupported {tool} Core version"), detail, *span);
            }
        }
    }
}
