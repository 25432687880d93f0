//! What a provider says about a configuration that fits its schema's shape.

use super::ResourceType;
use super::object::Object;
use super::refusals::Subject;
use super::table::Table;
use crate::addr::{Mode, Path, PathStep};
use crate::diag::{Diagnostic, Severity};
use crate::dialect::Difference;
use crate::schema::{Block, Member};
use crate::source::Span;
use crate::syntax::Body;
use crate::value::{Marks, Value};
use crate::{Message, message};

/// An error of one provider's own, about a top-level argument.
pub struct Complaint {
    pub argument: &'static str,
    pub title: &'static str,
    pub detail: Message,
}

pub fn check(of: &ResourceType, table: &Table, config: &Value, body: &Body) -> Vec<Diagnostic> {
    let mut check = Check {
        is_legacy: table.is_legacy,
        is_managed: of.mode == Mode::Managed,
        severity: if of.schema.is_exact() { Severity::Error } else { Severity::Warning },
        subject: Subject { schema: &of.schema, config, is_legacy: table.is_legacy },
        // Another version may allow more.
        refusal_severity: if table.is_other_version { Severity::Warning } else { Severity::Error },
        body,
        path: Path::default(),
        found: Vec::new(),
    };
    check.block(&of.schema, config, Marks::NONE);
    if of.schema.is_deprecated() && of.schema.is_exact() {
        let title = if table.is_legacy { "Deprecated Resource" } else { "Deprecated" };
        check
            .found
            .push(Diagnostic::warning(title, message!("argument-deprecated", name = &of.name)));
    }
    if let Some(Complaint { argument, title, detail }) = table.quirks().validate(&of.name, config) {
        let span = locate(body, &Path::attribute(argument));
        check.found.push(Diagnostic::new(check.severity, title, detail).at(span));
    }
    check.found
}

/// Whether an objection is about which arguments are set together.
pub fn is_about_combination(objection: &Diagnostic) -> bool {
    let codes = ["argument-exactly-one", "argument-one-of", "rule-conflicts", "rule-needs"];
    codes.contains(&&*objection.detail.code)
}

/// An error for each argument that would put an ephemeral value into the state.
pub fn stored_ephemerals(of: &ResourceType, config: &Value, body: &Body) -> Vec<Diagnostic> {
    if of.mode == Mode::Ephemeral || !config.deep_marks().ephemeral() {
        return Vec::new();
    }
    let title = match of.user_data.dialect.has(Difference::EphemeralErrorTitles) {
        true => "Ephemeral value used in non-ephemeral context",
        false => "Invalid use of ephemeral value",
    };
    // Without a schema, any argument may be write-only.
    let refusal = |path: Path| {
        let member = of.schema.member_at(&path).filter(|member| !member.write_only)?;
        let detail = message!("argument-ephemeral", name = &member.name);
        Some(Diagnostic::error(title, detail).at(locate(body, &path)))
    };
    let marked = config.marked_paths().into_iter();
    marked.filter(|(_, marks)| marks.ephemeral()).filter_map(|(path, _)| refusal(path)).collect()
}

struct Check<'a> {
    is_legacy: bool,
    is_managed: bool,
    severity: Severity,
    subject: Subject<'a>,
    refusal_severity: Severity,
    body: &'a Body,
    path: Path,
    found: Vec<Diagnostic>,
}

impl Check<'_> {
    fn block(&mut self, block: &Block, config: &Value, around: Marks) {
        if config.as_fields().is_none() {
            return;
        }
        let marks = around | config.marks();
        for member in block.members.iter() {
            let value = config.field(&member.name);
            self.path.0.push(PathStep::Attribute(member.name.clone()));
            if let Some((severity, title, detail)) = self.objection(member, value) {
                let span = locate(self.body, &self.path);
                self.found.push(Diagnostic::new(severity, title, detail).at(span));
            }
            if let Some(rules) = &member.facts.rules
                && let Some((title, detail)) =
                    self.subject.refusal(member, rules, &self.path, (value, marks))
            {
                let span = locate(self.body, &self.path);
                self.found.push(Diagnostic::new(self.refusal_severity, title, detail).at(span));
            }
            if let Some(nested) = member.nested() {
                for (position, object) in nested.objects(value).iter().enumerate() {
                    self.path.0.push(PathStep::Index(position));
                    self.block(&nested.block, object, marks | value.marks());
                    self.path.0.pop();
                }
            }
            self.path.0.pop();
        }
    }

    fn objection(
        &self,
        member: &Member,
        value: &Value,
    ) -> Option<(Severity, &'static str, Message)> {
        let name = &member.name;
        let title = |legacy, framework| if self.is_legacy { legacy } else { framework };
        if value.is_null() {
            let title =
                title("Missing required argument", "Missing Configuration for Required Attribute");
            let is_missing = member.required && self.severity == Severity::Error;
            return is_missing
                .then(|| (self.severity, title, message!("argument-required-null", name = name)));
        }
        if member.computed && !member.optional && !value.has_failed() {
            let title = title(
                "Value for unconfigurable attribute",
                "Invalid Configuration for Read-Only Attribute",
            );
            return Some((self.severity, title, message!("argument-read-only", name = name)));
        }
        if &**name == "id"
            && self.path.0.len() == 1
            && self.is_managed
            && self.is_legacy
            && !member.is_argument()
        {
            let detail = message!("argument-read-only", name = name);
            return Some((self.severity, "Invalid or unknown key", detail));
        }
        let is_written =
            value.is_known() && (member.as_block().is_none() || !value.children().is_empty());
        (member.deprecated && is_written).then(|| {
            let title = title("Argument is deprecated", "Attribute Deprecated");
            (Severity::Warning, title, message!("argument-deprecated", name = name))
        })
    }
}

/// The expression or block at a path, or else the opening brace of the nearest body around it.
pub fn locate(mut body: &Body, path: &Path) -> Span {
    let mut steps = path.0.iter().peekable();
    while let Some(PathStep::Attribute(name)) = steps.next() {
        if let Some(attribute) = body.attribute(name) {
            return attribute.value.span;
        }
        let position = match steps.next_if(|step| matches!(step, PathStep::Index(_))) {
            Some(PathStep::Index(position)) => *position,
            _ => 0,
        };
        let generated = || {
            let is_for = |block: &&crate::syntax::Block| {
                block.labels.first().is_some_and(|label| label.text == *name)
            };
            let dynamic = body
                .blocks
                .iter()
                .filter(|block| &*block.type_name.text == "dynamic")
                .find(is_for)?;
            dynamic.body.blocks.first()
        };
        let written =
            body.blocks.iter().filter(|block| block.type_name.text == *name).nth(position);
        let Some(block) = written.or_else(generated) else { break };
        body = &block.body;
    }
    Span { end: body.span.end.min(body.span.start + 1), ..body.span }
}
