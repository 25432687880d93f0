//! `resource`, `data` and `ephemeral` blocks, with their `lifecycle`.

use std::rc::Rc;

use super::meta::second_name;
use super::{Decoder, Shape};
use crate::addr::{self, Key, Mode, Part, Path, PathStep};
use crate::config::{Lifecycle, Resource};
use crate::dialect::Difference;
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Expression, references};

pub const RESOURCE: Shape = Shape {
    optional: &["count", "for_each", "provider", "depends_on"],
    blocks: &[
        ("lifecycle", &[]),
        ("locals", &[]),
        ("_", &[]),
        ("connection", &[]),
        ("provisioner", &["type"]),
    ],
    ..Shape::EMPTY
};

/// A data source or an ephemeral resource may have a `connection` block of its own.
pub const READ_ONLY: Shape =
    Shape { blocks: &[("lifecycle", &[]), ("locals", &[]), ("_", &[])], ..RESOURCE };

pub const LIFECYCLE: Shape = Shape {
    optional: &[
        "create_before_destroy",
        "prevent_destroy",
        "ignore_changes",
        "replace_triggered_by",
        "enabled",
    ],
    blocks: &[("precondition", &[]), ("postcondition", &[]), ("action_trigger", &[])],
    only: &[("enabled", Difference::Enabled), ("action_trigger", Difference::Actions)],
    ..Shape::EMPTY
};

impl Decoder<'_> {
    pub fn resource(&mut self, block: &Block, mode: Mode, check: Option<Rc<str>>) -> Resource {
        let address = self.resource_address(block, mode);
        let shape = if mode == Mode::Managed { &RESOURCE } else { &READ_ONLY };
        let (known, rest) = self.split_block(block, shape);
        self.reserved(&known, &["locals"], block);
        if mode == Mode::Ephemeral && self.dialect.has(Difference::OwnDeclarationErrors) {
            for inner in rest.blocks_of("connection").chain(rest.blocks_of("provisioner")) {
                let detail = message!("config-managed-only", name = &inner.type_name.text);
                self.error(
                    "Invalid configuration block for ephemeral resource",
                    detail,
                    inner.header,
                );
            }
        }
        if check.is_some() {
            self.refuse_in_check(&known);
        }
        let lifecycle_block = self.single(&known, "lifecycle");
        let settings = lifecycle_block.map(|lifecycle| self.content(lifecycle, &LIFECYCLE));
        let lifecycle = (lifecycle_block.zip(settings.as_ref()))
            .map(|(block, settings)| self.lifecycle(settings, block.header, &address));
        let (provisioners, connection) = self.provisioners(&known);
        Resource {
            address,
            type_span: block.labels[0].span,
            repetition: self.repetition(&known, settings.as_ref()),
            body: self.with_escaped(&known, rest),
            provider: known.attribute("provider").and_then(|it| self.provider_reference(&it.value)),
            depends_on: self.depends_on(&known),
            lifecycle: lifecycle.unwrap_or_default(),
            provisioners,
            connection,
            check,
            declaration: self.declaration(block),
        }
    }

    fn resource_address(&mut self, block: &Block, mode: Mode) -> addr::Resource {
        let (bad_type, bad_name) = match mode {
            Mode::Managed => ("Invalid resource type name", "Invalid resource name"),
            Mode::Data => ("Invalid data source name", "Invalid data resource name"),
            Mode::Ephemeral => (
                self.worded(
                    "Invalid ephemeral resource type",
                    "Invalid ephemeral resource type name",
                ),
                "Invalid ephemeral resource name",
            ),
        };
        let type_name = self.identifier(&block.labels[0], bad_type);
        addr::Resource { mode, type_name, name: self.identifier(&block.labels[1], bad_name) }
    }

    fn refuse_in_check(&mut self, known: &Body) {
        for Attribute { name, .. } in
            ["count", "for_each"].iter().filter_map(|it| known.attribute(it))
        {
            let detail = message!("config-not-in-check", name = &name.text);
            self.error(format!("Invalid \"{}\" attribute", name.text), detail, name.span);
        }
        for lifecycle in known.blocks_of("lifecycle") {
            let detail = message!("config-not-in-check", name = "lifecycle");
            self.error("Invalid lifecycle block", detail, lifecycle.header);
        }
    }

    fn lifecycle(&mut self, settings: &Body, header: Span, address: &addr::Resource) -> Lifecycle {
        let mut lifecycle = Lifecycle {
            preconditions: self.resource_conditions(settings, "precondition", address),
            postconditions: self.resource_conditions(settings, "postcondition", address),
            ..Lifecycle::default()
        };
        if address.mode != Mode::Managed {
            self.refuse_managed_settings(settings, header, address.mode);
            return lifecycle;
        }
        lifecycle.create_before_destroy = self.flag(settings, "create_before_destroy");
        lifecycle.prevent_destroy = self.flag(settings, "prevent_destroy").unwrap_or(false);
        if let Some(Attribute { value, .. }) = settings.attribute("ignore_changes") {
            lifecycle.ignore_all_changes = value.as_keyword().as_deref() == Some("all");
            if !lifecycle.ignore_all_changes {
                lifecycle.ignore_changes = self.ignored_paths(value);
            }
        }
        if let Some(Attribute { value, .. }) = settings.attribute("replace_triggered_by") {
            let triggers = self.list(value).iter().map(|trigger| self.replace_trigger(trigger));
            lifecycle.replace_triggered_by = triggers.collect();
        }
        lifecycle
    }

    fn refuse_managed_settings(&mut self, settings: &Body, header: Span, mode: Mode) {
        let noun = if mode == Mode::Data { "data" } else { "ephemeral" };
        for Attribute { name, .. } in settings.attributes.iter() {
            let mut error = (format!("Invalid {noun} resource lifecycle argument"), name.span);
            if mode == Mode::Ephemeral {
                let opentofu = "Invalid lifecycle configuration for ephemeral resource";
                error = self.worded(error, (opentofu.to_owned(), header));
            }
            if &*name.text != "enabled" {
                self.error(error.0, message!("config-managed-only", name = &name.text), error.1);
            }
        }
        for Block { type_name, .. } in settings.blocks_of("action_trigger") {
            let title = format!("Invalid {noun} resource lifecycle nested block");
            self.error(
                title,
                message!("config-managed-only", name = &type_name.text),
                type_name.span,
            );
        }
    }

    fn ignored_paths(&mut self, list: &Expression) -> Vec<(Path, Span)> {
        let mut paths = Vec::new();
        let mut wildcard = None;
        for element in self.list(list) {
            if element.as_string().is_some_and(|text| &**text == "*") {
                let detail = message!("config-ignore-wildcard");
                self.error("Invalid ignore_changes wildcard", detail, list.span);
                wildcard = Some(element.span);
                continue;
            }
            let unquoted = self.without_quotes(element, "Quoted references are deprecated");
            // A key such as `1.5` is accepted, and matches nothing.
            let parts = self.traversal(&unquoted).and_then(|traversal| traversal.parts().ok());
            paths.extend(parts.map(|parts| (path_of(parts), element.span)));
        }
        if let Some(wildcard) = wildcard.filter(|_| !paths.is_empty()) {
            self.error(
                "Invalid ignore_changes ruleset",
                message!("config-ignore-wildcard"),
                wildcard,
            );
        }
        paths
    }

    fn replace_trigger(&mut self, written: &Expression) -> Expression {
        let trigger = written.unquoted();
        let mut resources = 0;
        for reference in references(&trigger) {
            let kind = match (&*reference.root.text, second_name(reference)) {
                ("count", Some("index")) | ("each", Some("key")) => continue,
                ("count", Some(_)) => "count ",
                ("each", Some(_)) => "each ",
                ("self", _) | ("var" | "local" | "module" | "path" | "terraform", Some(_)) => "",
                (_, Some(_)) => {
                    resources += 1;
                    continue;
                }
                (_, None) => {
                    self.error(
                        "Invalid reference",
                        message!("config-trigger-invalid"),
                        trigger.span,
                    );
                    return trigger.clone();
                }
            };
            let title = format!("Invalid {kind}reference in replace_triggered_by expression");
            let detail = message!("config-trigger-reference", name = reference.to_string());
            self.error(title, detail, trigger.span);
        }
        if resources != 1 {
            let detail = message!("config-trigger-invalid");
            self.error("Invalid replace_triggered_by expression", detail, trigger.span);
        }
        trigger
    }
}

fn path_of(parts: Vec<Part>) -> Path {
    let step = |part| match part {
        Part::Name(name) => Some(PathStep::Attribute(name)),
        Part::Key(Key::Name(key)) => Some(PathStep::Key(key)),
        Part::Key(Key::Index(index)) => Some(PathStep::Index(index)),
        Part::Key(Key::None) => None,
    };
    Path(parts.into_iter().filter_map(step).collect())
}
