//! An object whose resource type is swapped for its successor. Few providers can move it there.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::proof::{Draft, Sign, unwritable};
use super::{Cure, Pitfall};
use crate::addr::{Key, ModuleInstance, ModuleStep, Resource, ResourceInstance, Target, quote};
use crate::analysis::edit::{blocks_after, deletion};
use crate::analysis::rewrite::{Move, moved_text, root_block};
use crate::analysis::{Analyzer, keyless};
use crate::config::Moved;
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::plan::{Action, Importing, Plan, Reason, ResourceChange};
use crate::source::Span;
use crate::state::Attributes;
use crate::value::Value;
use crate::{Argument, Message, message};

/// An old type, its successor, and the stored attributes that make the id to import, joined by `/`.
const SUCCESSORS: [(&str, &str, &[&str]); 10] = [
    ("aws_s3_bucket_object", "aws_s3_object", &["bucket", "key"]),
    ("aws_security_group_rule", "aws_vpc_security_group_egress_rule", &["security_group_rule_id"]),
    ("aws_security_group_rule", "aws_vpc_security_group_ingress_rule", &["security_group_rule_id"]),
    ("azurerm_app_service", "azurerm_linux_web_app", &["id"]),
    ("azurerm_app_service", "azurerm_windows_web_app", &["id"]),
    ("azurerm_sql_database", "azurerm_mssql_database", &["id"]),
    ("azurerm_sql_server", "azurerm_mssql_server", &["id"]),
    ("azurerm_virtual_machine", "azurerm_linux_virtual_machine", &["id"]),
    ("azurerm_virtual_machine", "azurerm_windows_virtual_machine", &["id"]),
    (MOVABLE, "terraform_data", &[]),
];
/// The built-in provider takes this type over in a `moved` block.
const MOVABLE: &str = "null_resource";

/// Two objects that differ in one of these are not the same.
const IDENTIFYING: [&str; 5] = ["name", "bucket", "key", "identifier", "security_group_id"];

/// Both addresses are without keys.
pub struct Renaming {
    from: Target,
    to: Resource,
    /// The `moved` blocks that the provider refuses.
    refused: Vec<Span>,
}

fn listed(old: &str, new: &str) -> Option<&'static [&'static str]> {
    SUCCESSORS.iter().find(|it| (it.0, it.1) == (old, new)).map(|it| it.2)
}

/// Also `aws_alb` to `aws_lb`, and `kubernetes_secret` to `kubernetes_secret_v1`.
fn is_successor(old: &str, new: &str) -> bool {
    let version = new.strip_prefix(old).and_then(|rest| rest.strip_prefix("_v"));
    listed(old, new).is_some()
        || version.is_some_and(|it| it.parse::<u8>().is_ok())
        || old.strip_prefix("aws_alb").is_some_and(|rest| Some(rest) == new.strip_prefix("aws_lb"))
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(analyzer: &Analyzer) -> Vec<Pitfall> {
    // By module and key, which a successor keeps, and then by type. They are in the order of names.
    let mut created = HashMap::<_, BTreeMap<_, Vec<_>>>::new();
    for change in analyzer.plan.changes.iter().filter(|it| it.action == Action::Create) {
        let ResourceInstance { module, resource, key } = &change.address;
        created
            .entry((module, key))
            .or_default()
            .entry(&*resource.type_name)
            .or_default()
            .push(change);
    }
    let mut seen = HashSet::new();
    let pitfall = |old: &ResourceChange| {
        let ResourceInstance { module, resource, key } = &old.address;
        let is_deprecated = old.schema.is_deprecated();
        let types = created.get(&(module, key))?.iter().filter(|(name, _)| {
            is_successor(&resource.type_name, name)
                || (is_deprecated && **name != &*resource.type_name)
        });
        let is_same = |new: &&&ResourceChange| {
            let is_namesake = new.address.resource.name == resource.name;
            let is_known = is_successor(&resource.type_name, &new.address.resource.type_name);
            (is_known || new.provider == old.provider)
                && agreement(old, new).is_some_and(|it| {
                    [is_namesake, is_known, it > 0].iter().filter(|it| **it).count() > 1
                })
        };
        let mut namesakes = types.clone().filter_map(|(_, changes)| {
            changes.get(
                changes
                    .binary_search_by_key(&&resource.name, |it| &it.address.resource.name)
                    .ok()?,
            )
        });
        let new = namesakes
            .find(is_same)
            .or_else(|| types.flat_map(|(_, changes)| changes).find(is_same))?;
        let (from, to) = (old.address.keyless(), new.address.keyless());
        seen.insert(from.clone()).then_some(())?;
        let text = match &*resource.type_name == MOVABLE {
            true => message!("pitfall-new-type-movable", from = from, to = to),
            false => message!("pitfall-new-type", from = from, to = to),
        };
        let span = analyzer.block(&Target::Resource(new.address.clone()))?.declaration.header;
        let from = keyless(&Target::Resource(old.address.clone()));
        let victims = vec![from.clone()];
        let renaming = Renaming { from, to: new.address.resource.clone(), refused: Vec::new() };
        Some(Pitfall {
            victims,
            ..Pitfall::of(&new.address, text, span, Some(Cure::NewType(renaming)))
        })
    };
    let is_gone = |it: &&ResourceChange| {
        it.action == Action::Delete && it.reason == Some(Reason::DeleteBecauseNoResourceConfig)
    };
    analyzer.plan.changes.iter().filter(is_gone).filter_map(pitfall).collect()
}

/// In how many identifying attributes the objects agree. `None` if they differ in one.
fn agreement(old: &ResourceChange, new: &ResourceChange) -> Option<usize> {
    let (before, after) = (old.before.as_ref()?, new.after.as_ref()?);
    let both = |name| before.get(name)?.as_str().zip(after.get(name)?.as_str());
    IDENTIFYING
        .into_iter()
        .filter_map(both)
        .try_fold(0, |count, (old, new)| (old == new).then_some(count + 1))
}

/// `error` says that a provider cannot move an object from one type to another.
pub fn find_moved(analyzer: &Analyzer, error: &Diagnostic) -> Vec<Pitfall> {
    let is_named = |name: &str| {
        error.detail.arguments.iter().any(|(_, it)| *it == Argument::Text(name.into()))
    };
    let mut by_ends = BTreeMap::<_, Vec<Span>>::new();
    for node in &analyzer.config().nodes {
        for Moved { declaration, from, to } in &node.module.moved {
            if let (Target::Resource(from), Target::Resource(to)) = (keyless(from), keyless(to))
                && from.module == to.module
                && from.resource.type_name != to.resource.type_name
                && is_named(&from.resource.type_name)
            {
                let calls =
                    node.calls.iter().map(|name| ModuleStep { name: name.clone(), key: Key::None });
                let module: ModuleInstance =
                    calls.chain(from.module.steps().iter().cloned()).collect();
                by_ends
                    .entry((ResourceInstance { module, ..from }, to.resource))
                    .or_default()
                    .push(declaration.span);
            }
        }
    }
    let pitfall = |((from, to), refused): ((ResourceInstance, Resource), Vec<Span>)| {
        let new = ResourceInstance { resource: to.clone(), ..from.clone() };
        let text = message!("pitfall-new-type", from = from.keyless(), to = new.keyless());
        let span = *refused.first()?;
        let renaming = Renaming { from: Target::Resource(from), to, refused };
        Some(Pitfall::of(&new, text, span, Some(Cure::NewType(renaming))))
    };
    by_ends.into_iter().filter_map(pitfall).collect()
}

fn import_id(old_type: &str, new_type: &str, object: &Value) -> Option<String> {
    let part = |name: &&str| {
        object.get(name).filter(|it| !it.marks().secret())?.as_str().filter(|it| !it.is_empty())
    };
    let parts = listed(old_type, new_type).unwrap_or(&["id"]).iter().map(part);
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

pub fn draft(
    outcome: &Outcome,
    Renaming { from, to, refused }: &Renaming,
) -> Result<Draft<'static>, Message> {
    let (mut moves, mut imports) = (Vec::new(), String::new());
    let Target::Resource(old) = from else { return Err(unwritable()) };
    let is_movable = &*old.resource.type_name == MOVABLE;
    for (address, stored) in
        outcome.prior.instances.iter().filter(|(it, _)| it.resource == old.resource)
    {
        let Some(object) = stored.current.as_ref().filter(|_| address.keyless() == old.keyless())
        else {
            continue;
        };
        let (Attributes::Typed { value, .. } | Attributes::Stored { json: value, .. }) =
            &object.attributes;
        let new = Target::Resource(ResourceInstance { resource: to.clone(), ..address.clone() });
        if !is_movable {
            let id = import_id(&old.resource.type_name, &to.type_name, value);
            let id = id
                .ok_or_else(|| message!("pitfall-new-type-no-id", address = address.to_string()))?;
            imports += &format!("\n\nimport {{\n  to = {new}\n  id = {}\n}}", quote(&id));
        }
        moves.push(Move { from: Target::Resource(address.clone()), to: new });
    }
    let new = &moves.first().ok_or_else(unwritable)?.to;
    let (from, to) = (from.to_string(), keyless(new).to_string());
    let mut notes = Vec::new();
    let (blocks, description) = if is_movable {
        let description =
            message!("rewrite-renamed", from = from, to = to, others = moves.len() - 1);
        (moved_text(&moves).ok_or_else(unwritable)?, description)
    } else {
        notes.push(message!("pitfall-new-type-id-unchecked"));
        notes.extend((!outcome.prior.is_real).then(|| message!("pitfall-new-type-id-simulated")));
        let removed =
            format!("removed {{\n  from = {from}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}");
        (removed + &imports, message!("pitfall-new-type-imported", from = from, to = to))
    };
    let anchor = root_block(outcome.config(), new)
        .and_then(|it| blocks_after(outcome.sources(), it.span, &blocks));
    let deletions = refused.iter().map(|span| deletion(outcome.sources(), *span));
    let edits = [anchor.ok_or_else(unwritable)?].into_iter().chain(deletions).collect();
    let sign = Sign::shown(move |_, after| {
        moves.iter().all(|Move { to, .. }| {
            let Target::Resource(to) = to else { return false };
            after
                .plan
                .change(to)
                .is_some_and(|it| matches!(it.action, Action::NoOp | Action::Update))
        })
    });
    Ok(Draft { edits, description, notes, sign })
}

/// An `import` block that a rewrite adds holds one deployment's id. In another it would take over
/// the wrong object.
pub fn foreign_import(before: &Plan, after: &Plan) -> Option<Message> {
    let is_added = |it: &&ResourceChange| {
        it.importing.is_some()
            && before.change(&it.address).is_none_or(|was| was.importing.is_none())
    };
    let added: Vec<_> = after.changes.iter().filter(is_added).collect();
    let types: BTreeSet<_> = added.iter().map(|it| &it.address.resource.type_name).collect();
    let forgotten = after.changes.iter().filter(|it| it.action == Action::Forget);
    let own_ids: HashSet<_> = forgotten
        .flat_map(|old| {
            types.iter().filter_map(|new| {
                import_id(&old.address.resource.type_name, new, old.before.as_ref()?)
            })
        })
        .collect();
    let foreign = added
        .iter()
        .find(|it| !matches!(&it.importing, Some(Importing::Id(id)) if own_ids.contains(&**id)))?;
    Some(message!("harm-import", address = foreign.address.to_string()))
}
