//! Completes the names of blocks and arguments, and the types of resources.

use std::collections::BTreeSet;

use super::complete::{CompletionKind, Completions};
use super::language;
use super::members::Members;
use super::site::{Site, mode_of};
use crate::config::Module;
use crate::provider::RELEASES;
use crate::schema::Member;

pub(super) fn in_body(site: &Site, found: &mut Completions) {
    let block_types: Vec<&str> = site.blocks.iter().map(|block| block.type_name).collect();
    found.add_plain(
        CompletionKind::Keyword,
        language::keywords(&block_types, site.outcome.dialect()),
    );
    if let (Some(called), [_]) = (site.called_module(), site.blocks) {
        variables(called, found);
    }
    members(site, Member::is_argument, found);
    if let Some(block) = site.blocks.last() {
        found.items.retain(|item| block.argument(&item.label).is_none());
    }
}

pub(super) fn variables(module: &Module, found: &mut Completions) {
    for (name, variable) in &module.variables {
        let ty = variable.ty.as_ref().map(|constraint| constraint.ty.name());
        found.add(CompletionKind::Attribute, name, ty.unwrap_or_default(), None);
    }
}

fn members(site: &Site, is_wanted: fn(&Member) -> bool, found: &mut Completions) {
    let resource_type = site.resource_type().unwrap_or_else(|shard| {
        found.needs.push(shard);
        None
    });
    let Some(members) = resource_type.as_ref().and_then(|found| Members::at(site, found)) else {
        return;
    };
    for member in members.block.members.iter().filter(|member| is_wanted(member)) {
        let detail = if member.as_block().is_some() { "{ }".to_owned() } else { member.ty.name() };
        found.add(CompletionKind::Attribute, &member.name, detail, members.effect(member));
    }
}

pub(super) fn labels(site: &Site, block_type: &str, found: &mut Completions) {
    if block_type == "dynamic" {
        return members(
            site,
            |member| member.as_block().is_some() || member.accepts_blocks(),
            found,
        );
    }
    let Some(mode) = mode_of(block_type) else { return };
    let module = site.module();
    let local_names = module.required_providers.keys().map(|name| &**name).chain(["terraform"]);
    let declared = local_names.map(|name| module.provider_source(name).to_string());
    let mut names = BTreeSet::new();
    for source in declared.chain(RELEASES.iter().map(|release| release.source.to_owned())) {
        match site.project().providers.type_names(&source, mode) {
            Ok(types) => names.extend(types),
            Err(shard) if found.needs.contains(&shard) => {}
            Err(shard) => found.needs.push(shard),
        }
    }
    found.add_plain(CompletionKind::Type, names.iter().map(String::as_str));
}
