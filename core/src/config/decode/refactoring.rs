//! `moved`, `removed` and `import` blocks. One that cannot be understood is left out.

use super::{Decoder, Shape, value_of};
use crate::addr::{Key, Mode, Part, Target};
use crate::config::{Import, ImportTarget, Moved, Provisioner, Removed};
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Expression, Kind, Step};

const MOVED: Shape = Shape { required: &["from", "to"], ..Shape::EMPTY };

const REMOVED: Shape = Shape {
    required: &["from"],
    blocks: &[("lifecycle", &[]), ("provisioner", &["type"]), ("connection", &[])],
    only: &[("connection", Difference::RemovedConnection)],
    ..Shape::EMPTY
};

const REMOVED_LIFECYCLE: Shape = Shape { optional: &["destroy"], ..Shape::EMPTY };

const IMPORT: Shape = Shape {
    required: &["to"],
    optional: &["id", "identity", "provider", "for_each"],
    only: &[("identity", Difference::ImportIdentity)],
    ..Shape::EMPTY
};

impl Decoder<'_> {
    pub fn moved(&mut self, block: &Block) -> Option<Moved> {
        let known = self.content(block, &MOVED);
        let mut end = |name| {
            let target = value_of(&known, name).and_then(|written| self.target(&written));
            let is_movable = target.as_ref().is_some_and(|it| mode_of(it) != Some(Mode::Ephemeral));
            if !is_movable && self.dialect.has(Difference::OwnDeclarationErrors) {
                let detail = message!("config-moved-end-invalid", name = name);
                self.error("Invalid \"moved\" address", detail, block.header);
            }
            target
        };
        let (from, to) = (end("from"), end("to"));
        let (from, to) = from.zip(to)?;
        if mode_of(&from).is_some() != mode_of(&to).is_some() {
            self.error("Invalid \"moved\" addresses", message!("config-moved-mixed"), block.header);
        }
        let declaration = self.declaration(block);
        (!declaration.broken).then_some(Moved { declaration, from, to })
    }

    fn target(&mut self, written: &Expression) -> Option<Target> {
        match self.traversal(written)?.parts() {
            Ok(parts) => self.target_of(&parts, written.span),
            Err(key) => {
                self.error("Invalid address", message!("config-key-invalid"), key);
                None
            }
        }
    }

    fn target_of(&mut self, parts: &[Part], span: Span) -> Option<Target> {
        let report = |detail: crate::Message| {
            let in_module = detail.code == "address-lacks-module-name";
            let title = if in_module { "Invalid address operator" } else { "Invalid address" };
            self.error(title, detail, span);
        };
        Target::from_parts(parts).map_err(report).ok()
    }

    pub fn removed(&mut self, block: &Block) -> Option<Removed> {
        let known = self.content(block, &REMOVED);
        let lifecycle =
            self.single(&known, "lifecycle").map(|it| self.content(it, &REMOVED_LIFECYCLE));
        let destroy = lifecycle.and_then(|lifecycle| self.flag(&lifecycle, "destroy"));
        let (provisioners, connection) = self.provisioners(&known);
        let from = self.removed_target(&value_of(&known, "from")?)?;
        self.removed_provisioners(block, &known, &from, &provisioners);
        let declaration = self.declaration(block);
        if declaration.broken {
            return None;
        }
        let forgets = self.dialect.has(Difference::RemovedForgets);
        if forgets && destroy.is_none() {
            let detail = message!("config-removed-lifecycle-missing");
            self.warning("Missing lifecycle from the removed block", detail, block.header);
        } else if forgets && destroy == Some(false) && !provisioners.is_empty() {
            let detail = message!("config-removed-provisioners-idle");
            self.warning("Removed block provisioners will not be executed", detail, block.header);
        }
        let destroy = destroy.unwrap_or(!forgets);
        Some(Removed { declaration, from, destroy, provisioners, connection })
    }

    fn removed_target(&mut self, written: &Expression) -> Option<Target> {
        let target = self.target(written)?;
        let keyed = || message!("config-removed-key");
        let unmanaged = || message!("config-removed-unmanaged");
        let (terraform, opentofu, detail) = match mode_of(&target) {
            _ if target.module().steps().iter().any(|step| step.key != Key::None) => (
                "Module instance keys not allowed",
                "Module instance address with keys is not allowed",
                keyed(),
            ),
            _ if *target.key() != Key::None => (
                "Resource instance keys not allowed",
                "Resource instance address with keys is not allowed",
                keyed(),
            ),
            Some(Mode::Data) => (
                "Data source address not allowed",
                "Data source address is not allowed",
                unmanaged(),
            ),
            Some(Mode::Ephemeral) => (
                "Resource instance keys not allowed",
                "Ephemeral resource address is not allowed",
                unmanaged(),
            ),
            Some(Mode::Managed) | None => return Some(target),
        };
        self.error(self.worded(terraform, opentofu), detail, written.span);
        None
    }

    fn removed_provisioners(
        &mut self,
        block: &Block,
        known: &Body,
        from: &Target,
        provisioners: &[Provisioner],
    ) {
        const TERRAFORM: &str = "Invalid provisioner block";
        let is_module = mode_of(from).is_none();
        for provisioner in provisioners {
            let header = provisioner.declaration.header;
            if !provisioner.on_destroy {
                let title = self.worded(TERRAFORM, "Invalid \"removed.provisioner\" block");
                self.error(title, message!("config-removed-provisioner-create"), header);
            } else if is_module {
                let (title, span) =
                    self.worded((TERRAFORM, header), ("Invalid \"removed\" block", block.header));
                self.error(title, message!("config-removed-module-provisioner"), span);
            }
        }
        for connection in known.blocks_of("connection").filter(|_| is_module) {
            let detail = message!("config-removed-module-provisioner");
            self.error("Invalid connection block", detail, connection.header);
        }
    }

    pub fn import(&mut self, block: &Block) -> Option<Import> {
        let known = self.content(block, &IMPORT);
        let (id, identity) = (value_of(&known, "id"), value_of(&known, "identity"));
        if !self.dialect.has(Difference::ImportIdentity) && id.is_none() {
            self.missing_argument("id", super::missing_item(&block.body, block.header));
        } else if id.is_some() == identity.is_some() {
            self.error("Invalid import block", message!("config-import-id"), block.header);
        }
        let to = self.import_target(known.attribute("to")?)?;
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

    fn import_target(&mut self, to: &Attribute) -> Option<ImportTarget> {
        let span = to.value.span;
        let (mut parts, mut keys) = (Vec::new(), Vec::new());
        if flatten(&to.value.unquoted(), &mut parts, &mut keys).is_none() {
            let title = self.worded("Invalid expression", "Invalid import address expression");
            self.error(title, message!("config-import-target"), span);
            return None;
        }
        let Target::Resource(instance) = self.target_of(&parts, span)? else {
            self.error("Invalid address", message!("config-import-target"), span);
            return None;
        };
        if instance.resource.mode != Mode::Managed {
            self.error("Invalid import address", message!("config-import-target"), to.span());
        }
        let key_of = |key: &Key| match key {
            Key::Index(position) => keys.get(*position).cloned(),
            _ => None,
        };
        let calls = instance.module.steps().iter().map(|it| (it.name.clone(), key_of(&it.key)));
        let (calls, key) = (calls.collect(), key_of(&instance.key));
        Some(ImportTarget { calls, key, resource: instance.resource, span })
    }
}

/// `None` for a module.
fn mode_of(target: &Target) -> Option<Mode> {
    match target {
        Target::Module(_) => None,
        Target::Resource(instance) => Some(instance.resource.mode),
    }
}

/// Lists an address's parts. Each key is set aside, and its position in `keys` stands in for it.
fn flatten(address: &Expression, parts: &mut Vec<Part>, keys: &mut Vec<Expression>) -> Option<()> {
    let steps = match &address.kind {
        Kind::Reference(traversal) => {
            parts.push(Part::Name(traversal.root.text.clone()));
            traversal.steps.clone()
        }
        Kind::Attribute { source, name } => {
            flatten(source, parts, keys)?;
            vec![Step::Attribute(name.clone())]
        }
        Kind::Index { source, key, brackets } => {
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
