//! `import` blocks, whose addresses may have computed keys.

use super::{Decoder, Shape, value_of};
use crate::addr::{Key, Mode, Part, Target};
use crate::config::{Import, ImportTarget};
use crate::dialect::Difference;
use crate::message;
use crate::syntax::{Attribute, Block, Expression, ExpressionKind, Step};

const IMPORT: Shape = Shape {
    required: &["to"],
    optional: &["id", "identity", "provider", "for_each"],
    only: &[("identity", Difference::ImportIdentity)],
    ..Shape::EMPTY
};

impl Decoder<'_> {
    pub fn import(&mut self, block: &Block) -> Option<Import> {
        let known = self.content(block, &IMPORT);
        let (id, identity) = (value_of(&known, "id"), value_of(&known, "identity"));
        if !self.dialect.has(Difference::ImportIdentity) && id.is_none() {
            self.missing_argument("id", super::missing_item(&block.body, block.header));
        } else if id.is_some() == identity.is_some() {
            self.error("Invalid import block", message!("config-import-id"), block.header);
        }
        let to = self.managed_target(known.attribute("to")?, block)?;
        let provider = known.attribute("provider");
        if let Some(provider) = provider.filter(|_| !to.calls.is_empty()) {
            let detail = message!("config-import-provider");
            self.error("Invalid import provider argument", detail, provider.span());
        }
        let provider = provider.and_then(|provider| self.provider_reference(&provider.value));
        let for_each = value_of(&known, "for_each");
        let declaration = self.declaration(block);
        (!declaration.broken).then_some(Import {
            declaration,
            to,
            id,
            identity,
            for_each,
            provider,
        })
    }

    fn managed_target(&mut self, to: &Attribute, block: &Block) -> Option<ImportTarget> {
        let target = self.import_target(to);
        if target.as_ref().is_some_and(|target| target.resource.mode == Mode::Managed) {
            return target;
        }
        let terraform = Some(("Invalid import address", to.span()));
        let opentofu =
            target.map(|_| ("Configuration for import target does not exist", block.header));
        let (title, span) = self.worded(terraform, opentofu)?;
        self.error(title, message!("config-import-target"), span);
        None
    }

    fn import_target(&mut self, to: &Attribute) -> Option<ImportTarget> {
        let span = to.value.span;
        let (mut parts, mut keys) = (Vec::new(), Vec::new());
        if flatten(&to.value.unquoted(), &mut parts, &mut keys).is_none() {
            let title = self.worded("Invalid expression", "Invalid import address expression");
            self.error(title, message!("config-import-target"), span);
            return None;
        }
        // An address with nothing to compute is held to the stricter rules of `moved`.
        if to.value.as_traversal().is_some() {
            self.parts(&to.value)?;
        }
        let Target::Resource(instance) = self.target_of(&parts, span)? else {
            self.error("Invalid address", message!("config-import-target"), span);
            return None;
        };
        let key_of = |key: &Key| match key {
            Key::Index(position) => keys.get(*position).cloned(),
            _ => None,
        };
        let calls = instance.module.steps().iter().map(|it| (it.name.clone(), key_of(&it.key)));
        let (calls, key) = (calls.collect(), key_of(&instance.key));
        Some(ImportTarget { calls, key, resource: instance.resource, span })
    }
}

/// Lists an address's parts. Each key is set aside, and its position in `keys` stands in for it.
fn flatten(address: &Expression, parts: &mut Vec<Part>, keys: &mut Vec<Expression>) -> Option<()> {
    let steps = match &address.kind {
        ExpressionKind::Reference(traversal) => {
            parts.push(Part::Name(traversal.root.text.clone()));
            traversal.steps.clone()
        }
        ExpressionKind::Attribute { source, name } => {
            flatten(source, parts, keys)?;
            vec![Step::Attribute(name.clone())]
        }
        ExpressionKind::Index { source, key, brackets } => {
            flatten(source, parts, keys)?;
            vec![Step::Index { key: key.clone(), brackets: *brackets }]
        }
        _ => return None,
    };
    parts.extend(steps.into_iter().map(|step| match step {
        Step::Attribute(name) => Part::Name(name.text),
        Step::Index { key, .. } => {
            keys.push(key);
            Part::Key(Key::Index(keys.len() - 1))
        }
    }));
    Some(())
}
