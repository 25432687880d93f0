//! `moved` and `removed` blocks. One that cannot be understood is left out.

use super::{Decoder, Shape, value_of};
use crate::addr::{Key, Mode, Part, Target};
use crate::config::{Moved, Provisioner, Removed};
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{Block, Body, Expression, Step};

const MOVED: Shape = Shape { required: &["from", "to"], ..Shape::EMPTY };

const REMOVED: Shape = Shape {
    required: &["from"],
    blocks: &[("lifecycle", &[]), ("provisioner", &["type"]), ("connection", &[])],
    only: &[("connection", Difference::RemovedConnection)],
    ..Shape::EMPTY
};

const REMOVED_LIFECYCLE: Shape = Shape { optional: &["destroy"], ..Shape::EMPTY };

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
        let parts = self.parts(written)?;
        self.target_of(&parts, written.span)
    }

    pub(super) fn parts(&mut self, written: &Expression) -> Option<Vec<Part>> {
        let traversal = self.traversal(written)?;
        let report = |key: Span| {
            let names = traversal
                .steps
                .iter()
                .take_while(|step| step.span() != key)
                .filter_map(Step::as_attribute);
            let before_last = [&traversal.root]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>()
                .into_iter()
                .nth_back(1);
            let of_module = before_last.is_some_and(|name| &*name.text == "module");
            self.error(address_title(of_module), message!("config-key-invalid"), key);
        };
        traversal.parts().map_err(report).ok()
    }

    pub(super) fn target_of(&mut self, parts: &[Part], span: Span) -> Option<Target> {
        let detail = match Target::from_parts(parts) {
            Ok(target)
                if has_resource_prefix(&target, parts)
                    && !self.dialect.has(Difference::ResourcePrefix) =>
            {
                message!("config-resource-prefix")
            }
            Ok(target) => return Some(target),
            Err(detail) => detail,
        };
        self.error(address_title(detail.code == "address-lacks-module-name"), detail, span);
        None
    }

    pub fn removed(&mut self, block: &Block) -> Option<Removed> {
        let known = self.content(block, &REMOVED);
        if !self.dialect.has(Difference::RemovedLifecycles) {
            self.single(&known, "lifecycle");
        }
        let mut destroy = None;
        for lifecycle in known.blocks_of("lifecycle") {
            let settings = self.content(lifecycle, &REMOVED_LIFECYCLE);
            destroy = self.flag(&settings, "destroy").or(destroy);
        }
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
        let mut parts = self.parts(written)?;
        // The real tools take whatever follows a resource's name for a key.
        if Target::from_parts(&parts).is_err_and(|fault| fault.code == "address-too-long") {
            parts.pop();
            parts.push(Part::Key(Key::Index(0)));
        }
        let target = self.target_of(&parts, written.span)?;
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
}

fn address_title(in_module_part: bool) -> &'static str {
    if in_module_part { "Invalid address operator" } else { "Invalid address" }
}

fn has_resource_prefix(target: &Target, parts: &[Part]) -> bool {
    let names = parts.iter().filter(|part| matches!(part, Part::Name(_))).count();
    mode_of(target) == Some(Mode::Managed) && names == 2 * target.module().steps().len() + 3
}

/// `None` for a module.
fn mode_of(target: &Target) -> Option<Mode> {
    match target {
        Target::Module(_) => None,
        Target::Resource(instance) => Some(instance.resource.mode),
    }
}
