//! `provider` blocks, references to them, and `required_providers`.

use std::rc::Rc;

use super::{Decoder, Shape, value_of};
use crate::config::provider_source::is_provider_name;
use crate::config::{
    Constraint, ProviderConfig, ProviderReference, ProviderSource, RequiredProvider,
};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{self, Attribute, Block, Expression, ExpressionKind, Item, Step};
use crate::value::Type;

pub const PROVIDER: Shape = Shape {
    optional: &["alias", "version", "for_each", "count", "depends_on", "source"],
    blocks: &[("_", &[]), ("lifecycle", &[]), ("locals", &[])],
    ..Shape::EMPTY
};

const BAD_REFERENCE: &str = "Invalid provider configuration reference";
const BAD_REQUIREMENT: &str = "Invalid required_providers object";
const BAD_CONSTRAINT: &str = "Invalid version constraint";

impl Decoder<'_> {
    pub fn provider(&mut self, block: &Block) -> Option<ProviderConfig> {
        let name = self.local_name(&block.labels[0].text, block.header)?;
        let (known, rest) = self.split_block(block, &PROVIDER);
        self.reserved(&known, &["lifecycle", "locals"], block);
        let repeats = self.dialect.has(Difference::ProviderForEach);
        let reserved = ["count", "depends_on", "source"].into_iter();
        let reserved = reserved.chain((!repeats).then_some("for_each"));
        for Attribute { name, .. } in reserved.filter_map(|name| known.attribute(name)) {
            let detail = message!("config-name-reserved", name = &name.text);
            self.error("Reserved argument name in provider block", detail, name.span);
        }
        let alias = self.text(&known, "alias");
        if let Some(alias) = alias.as_ref().filter(|alias| !syntax::is_identifier(alias)) {
            let detail = message!("config-name-invalid", name = alias);
            self.error("Invalid provider configuration alias", detail, block.header);
        }
        let version = value_of(&known, "version").and_then(|version| {
            let title = "Version constraints inside provider configuration blocks are deprecated";
            self.warning(title, message!("config-provider-version-deprecated"), version.span);
            self.version_constraint(&version)
        });
        let for_each = value_of(&known, "for_each").filter(|_| repeats);
        if let Some(for_each) = for_each.as_ref().filter(|_| alias.is_none()) {
            let detail = message!("config-provider-alias-missing");
            self.error("Alias required when using \"for_each\"", detail, for_each.span);
        }
        let body = self.with_escaped(&known, rest);
        Some(ProviderConfig {
            name,
            alias,
            for_each,
            version,
            body,
            declaration: self.declaration(block),
        })
    }

    pub fn local_name(&mut self, name: &str, span: Span) -> Option<Rc<str>> {
        let is_valid = is_provider_name(name) && name.to_lowercase() == name;
        if !is_valid {
            let detail = message!("config-provider-name-invalid", name = name);
            self.error("Invalid provider local name", detail, span);
        }
        is_valid.then(|| name.into())
    }

    pub(super) fn provider_reference(&mut self, written: &Expression) -> Option<ProviderReference> {
        let keyed = self.dialect.has(Difference::ProviderForEach);
        let whole = self.without_quotes(written, "Quoted references are deprecated");
        let (path, computed_key) = match &whole.kind {
            ExpressionKind::Index { source, key, .. } if keyed => (source, Some(key)),
            _ => (&whole, None),
        };
        let traversal = path.as_traversal();
        let steps = traversal.as_ref().map(|traversal| &traversal.steps[..]);
        let (alias, key) = match (steps, computed_key) {
            (Some([]), None) => (None, None),
            (Some([Step::Attribute(alias)]), key) => (Some(alias), key),
            (Some([Step::Attribute(alias), Step::Index { key, .. }]), None) if keyed => {
                (Some(alias), Some(key))
            }
            _ => {
                self.error(BAD_REFERENCE, message!("config-provider-reference"), written.span);
                return None;
            }
        };
        Some(ProviderReference {
            name: self.local_name(&traversal.as_ref()?.root.text, written.span)?,
            alias: alias.map(|alias| alias.text.clone()),
            key: key.cloned(),
            span: written.span,
        })
    }

    pub fn version_constraint(&mut self, written: &Expression) -> Option<Constraint> {
        let value = self.constant(written).filter(|value| !value.is_null())?;
        let text = value.convert(&Type::String).ok();
        self.parse_constraint(text.as_ref().and_then(|text| text.as_str()), written.span)
    }

    pub fn parse_constraint(&mut self, text: Option<&str>, span: Span) -> Option<Constraint> {
        let constraint = text.and_then(Constraint::parse);
        if constraint.is_none() {
            self.error(BAD_CONSTRAINT, message!("config-constraint-invalid"), span);
        }
        constraint
    }

    pub(super) fn required_provider(&mut self, entry: &Attribute) -> Option<RequiredProvider> {
        let Attribute { name, value } = entry;
        let source = ProviderSource::implied(&name.text);
        let mut required = RequiredProvider {
            source,
            version: None,
            configuration_aliases: Vec::new(),
            span: value.span,
        };
        // Before Terraform 0.13 an entry was only a version constraint.
        if value.as_string().is_some()
            || matches!(value.kind, ExpressionKind::Number(_) | ExpressionKind::Bool(_))
        {
            if !is_provider_name(&name.text) {
                let detail = message!("config-provider-name-invalid", name = &name.text);
                self.error("Invalid provider name", detail, value.span);
            }
            return Some(RequiredProvider { version: self.version_constraint(value), ..required });
        }
        self.local_name(&name.text, value.span)?;
        let Some(items) = value.as_map() else {
            self.error(BAD_REQUIREMENT, message!("config-requirement-invalid"), value.span);
            return None;
        };
        for item in items {
            self.requirement_item(&name.text, item, &mut required);
        }
        Some(required)
    }

    fn requirement_item(&mut self, name: &str, item: &Item, required: &mut RequiredProvider) {
        let Item { key, value } = item;
        let Some(field) = self.constant(key) else { return };
        let text = value.as_string().map(|text| &**text);
        match field.as_str().unwrap_or_default() {
            "version" => required.version = self.parse_constraint(text, value.span),
            "source" => match text.map(ProviderSource::parse).unwrap_or(Err("Invalid source")) {
                Ok(source) => required.source = source,
                Err(title) => self.error(title, message!("config-provider-source"), value.span),
            },
            "configuration_aliases" => {
                for element in self.list(value) {
                    let Some(reference) = self.traversal(element) else { continue };
                    match &reference.steps[..] {
                        [] if &*reference.root.text == name => {}
                        [Step::Attribute(alias), ..] if &*reference.root.text == name => {
                            required.configuration_aliases.push(alias.text.clone());
                        }
                        _ => {
                            let detail = message!("config-provider-aliases", name = name);
                            self.error("Invalid configuration_aliases value", detail, value.span);
                        }
                    }
                }
            }
            other => {
                let error =
                    Diagnostic::error(BAD_REQUIREMENT, message!("config-requirement-invalid"));
                let fields = ["source", "version", "configuration_aliases"];
                self.report(error.at(key.span).suggest(other, key.span, fields));
            }
        }
    }
}
