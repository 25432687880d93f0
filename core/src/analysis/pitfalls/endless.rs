//! Differences that come back with each refresh. Planground cannot refresh, so its plan lacks them.

use super::proof::{Draft, Sign};
use super::separate_rules::SeparateRules;
use super::{Cure, Pitfall, Planned};
use crate::addr::Target;
use crate::analysis::written_dynamic::WrittenDynamic;
use crate::analysis::{Analyzer, TextEdit};
use crate::message;
use crate::plan::ResourceChange;
use crate::source::Span;
use crate::value::{Cause, Value};

const BY_NAME: &str = "security_groups";
const BY_ID: &str = "vpc_security_group_ids";

pub fn find(analyzer: &Analyzer, block: Planned, rules: &SeparateRules) -> Vec<Pitfall> {
    let mut found = Vec::from_iter(group_ids(analyzer, block));
    for owner in block.staying() {
        for (member, rule) in rules.of_owner(&owner.address) {
            let Some(span) = inline(analyzer, block, owner, member) else { continue };
            let (address, rule) = (owner.address.to_string(), rule.to_string());
            let text =
                message!("pitfall-rules-fight", address = address, name = *member, rule = rule);
            found.push(Pitfall::of(&owner.address, text, span, None));
        }
    }
    found
}

/// Where an instance sets a member, by an argument that is not null or by at least one block.
fn inline(
    analyzer: &Analyzer,
    block: Planned,
    owner: &ResourceChange,
    member: &str,
) -> Option<Span> {
    let (body, frame) =
        (&block.resource.body, analyzer.frame_of(&Target::Resource(owner.address.clone())));
    if let Some(argument) = body.attribute(member) {
        return (!analyzer.value(&frame.at(&argument.value)).is_null())
            .then_some(argument.name.span);
    }
    let written = body.blocks.iter().find(|it| match WrittenDynamic::of(it) {
        Some(dynamic) if it.labels.iter().any(|label| &*label.text == member) => {
            let collection = analyzer.value(&frame.at(dynamic.for_each));
            !collection.is_known() || !collection.children().is_empty()
        }
        _ => &*it.type_name.text == member,
    });
    written.map(|it| it.header)
}

/// AWS reads `security_groups` back as names, or as nothing outside the default VPC.
fn group_ids(analyzer: &Analyzer, block: Planned) -> Option<Pitfall> {
    let is_machine =
        matches!(&*block.resource.address.type_name, "aws_instance" | "aws_spot_instance_request");
    let argument = block.resource.body.attribute(BY_NAME).filter(|_| is_machine)?;
    let instance = &block.staying().next()?.address;
    let groups =
        analyzer.value(&analyzer.frame_of(&Target::Resource(instance.clone())).at(&argument.value));
    let mut has_id = false;
    groups.walk(&mut |_, part| {
        has_id |= is_group_id(part);
        !has_id
    });
    let cure = block.resource.body.attribute(BY_ID).is_none().then_some(Cure::GroupIds);
    has_id.then(|| Pitfall::of(instance, message!("pitfall-group-ids"), argument.name.span, cure))
}

fn is_group_id(value: &Value) -> bool {
    match value.as_unknown().and_then(|it| it.origin.cause()) {
        Some(Cause::Attribute { instance, path }) => {
            instance.resource.type_name.contains("security_group")
                && matches!(&*path.to_string(), ".id" | ".ids")
        }
        // AWS refuses a name that starts so.
        _ => value.as_str().is_some_and(|text| text.starts_with("sg-")),
    }
}

pub fn draft(name: Span) -> Draft<'static> {
    let edits = vec![TextEdit::new(name, BY_ID)];
    let notes = vec![message!("pitfall-group-ids-unseen")];
    Draft {
        edits,
        description: message!("pitfall-group-ids-moved"),
        notes,
        sign: Sign::shown(|_, _| true),
    }
}
