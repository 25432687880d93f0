//! Completes the names of blocks and arguments, and the types of resources.

use std::collections::BTreeSet;

use super::block_schema::BlockSchema;
use super::complete::{CompletionKind, Completions};
use super::enclosing::{Enclosing, mode_of};
use super::language;
use crate::config::Module;
use crate::provider::RELEASES;
use crate::schema::Member;

pub(super) fn in_body(enclosing: &Enclosing, found: &mut Completions) {
    let block_types: Vec<&str> = enclosing.blocks.iter().map(|block| block.type_name).collect();
    found.add_plain(
        CompletionKind::Keyword,
        language::keywords(&block_types, enclosing.outcome.dialect()),
    );
    if let (Some(called), [_]) = (enclosing.called_module(), enclosing.blocks) {
        variables(called, found);
    }
    members(enclosing, Member::is_argument, found);
    if let Some(block) = enclosing.blocks.last() {
        found.items.retain(|item| block.argument(&item.label).is_none());
    }
}

pub(super) fn variables(module: &Module, found: &mut Completions) {
    for (name, variable) in &module.variables {
        let ty = variable.ty.as_ref().map(|constraint| constraint.ty.name());
        found.add(CompletionKind::Attribute, name, ty.unwrap_or_default(), None);
    }
}

fn members(enclosing: &Enclosing, is_wanted: fn(&Member) -> bool, found: &mut Completions) {
    let resource_type = enclosing.resource_type().unwrap_or_else(|shard| {
        found.needs.push(shard);
        None
    });
    let Some(members) = resource_type.as_ref().and_then(|found| BlockSchema::at(enclosing, found))
    else {
        return;
    };
    for member in members.block.members.iter().filter(|member| is_wanted(member)) {
        let detail = if member.as_block().is_some() { "{ }".to_owned() } else { member.ty.name() };
        found.add(CompletionKind::Attribute, &member.name, detail, members.effect(member));
    }
}

pub(super) fn labels(enclosing: &Enclosing, block_type: &str, found: &mut Completions) {
    if block_type == "dynamic" {
        return members(
            enclosing,
            |member| member.as_block().is_some() || member.accepts_blocks(),
            found,
        );
    }
    let Some(mode) = mode_of(block_type) else { return };
    let module = enclosing.module();
    let local_names = module.required_providers.keys().map(|name| &**name).chain(["terraform"]);
    let declared = local_names.map(|name| module.provider_source(name).to_string());
    let mut names = BTreeSet::new();
    for source in declared.chain(RELEASES.iter().map(|release| release.source.to_owned())) {
        match enclosing.project().providers.type_names(&source, mode) {
            Ok(types) => names.extend(types),
            Err(shard) if found.needs.contains(&shard) => {}
            Err(shard) => found.needs.push(shard),
        }
    }
    found.add_plain(CompletionKind::Type, names.iter().map(String::as_str));
}
