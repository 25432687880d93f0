//! Creates, keeps, updates or replaces one declared instance.

use super::planner::Planner;
use super::priors::{Prior, restore};
use super::{Action, Importing, Reason, ResourceChange, keep_ignored};
use crate::addr::{Path, PathStep, ResourceInstance};
use crate::config::Resource;
use crate::diag::Diagnostic;
use crate::message;
use crate::provider::{Basis, Guess, Planned};
use crate::value::Value;
use crate::walk::Visit;

/// The object that an instance starts from.
struct Existing {
    value: Value,
    is_tainted: bool,
    importing: Option<Importing>,
}

struct Verdict {
    action: Action,
    reason: Option<Reason>,
    planned: Planned,
}

impl Planner<'_> {
    /// Answers with what references to the instance see.
    pub(super) fn plan_managed(&mut self, visit: &Visit, found: &mut Vec<Diagnostic>) -> Value {
        let prior = self.priors.get(&visit.address);
        let exists = prior.is_some_and(|it| it.stored.current.is_some());
        match self.change(visit, prior, exists, found) {
            Ok(Some(change)) => {
                let after = change.after.clone().unwrap_or_else(Value::failed);
                found.extend(guard(visit.block.resource, &change));
                visit.postconditions_hold(&after, found);
                self.record(visit.block.node, Some(visit.place.module), change);
                return after;
            }
            Ok(None) => {}
            Err(refusal) => found.push(refusal),
        }
        if exists {
            self.cannot_judge(&visit.address, message!("unjudged-error"));
        }
        Value::failed()
    }

    /// `None` when an error that has been reported leaves the outcome open.
    fn change(
        &mut self,
        visit: &Visit,
        prior: Option<&Prior>,
        exists: bool,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Option<ResourceChange>, Diagnostic> {
        if !visit.preconditions_hold(found) {
            return Ok(None);
        }
        let reported = found.len();
        let config = visit.decode(found).value;
        let is_triggered = self.is_triggered(visit, found)?;
        if exists && (config.has_failed() || found[reported..].iter().any(Diagnostic::is_error)) {
            return Ok(None);
        }
        let existing = self.existing(visit, prior, &config)?;
        let Verdict { action, reason, planned } =
            self.verdict(visit, existing.as_ref(), &config, is_triggered)?;
        if action == Action::NoOp && planned.basis == Guess::Blind.basis() {
            self.cannot_judge(&visit.address, planned.basis.explain());
        }
        let (before, importing) = existing.map(|it| (it.value, it.importing)).unzip();
        let importing = importing.flatten();
        let imported_id = if let Some(Importing::Id(id)) = &importing { id } else { "" };
        let basis = match action {
            Action::Create if visit.address.is_stand_in() => stand_in(),
            Action::Create if visit.block.expanded.is_assumed() => assumed_keys(),
            _ if importing.is_some() => visit.resource_type().basis_of_import(imported_id),
            _ => planned.basis,
        };
        Ok(Some(ResourceChange {
            address: visit.address.clone(),
            previous_address: prior.and_then(|it| it.moved_from.cloned()),
            deposed: None,
            provider: visit.block.kind.provider.clone(),
            schema: visit.resource_type().schema().clone(),
            action,
            reason,
            before,
            after: Some(planned.value),
            replace_paths: planned.replace,
            importing,
            basis,
        }))
    }

    fn existing(
        &self,
        visit: &Visit,
        prior: Option<&Prior>,
        config: &Value,
    ) -> Result<Option<Existing>, Diagnostic> {
        let (address, resource_type) = (&visit.address, visit.resource_type());
        let Some((prior, object)) = prior.and_then(|it| Some((it, it.stored.current.as_ref()?)))
        else {
            return Ok(self.imports.get(address).map(|importing| {
                let id = if let Importing::Id(id) = importing { id } else { "" };
                let value = resource_type.import(&visit.request(self.generation), id, config);
                Existing { value, is_tainted: false, importing: Some(importing.clone()) }
            }));
        };
        let value = match prior.moved_from {
            Some(from) if from.resource.type_name != address.resource.type_name => {
                let old = self.project.stored_type(&prior.stored.provider, &from.resource);
                let value = restore(object, from, &old.resource_type);
                let adopted = resource_type.adopt(&from.resource.type_name, &value);
                adopted.ok_or_else(|| cannot_adopt(from, address))?
            }
            _ => restore(object, address, resource_type),
        };
        Ok(Some(Existing { value, is_tainted: object.tainted, importing: None }))
    }

    fn verdict(
        &self,
        visit: &Visit,
        existing: Option<&Existing>,
        config: &Value,
        is_triggered: bool,
    ) -> Result<Verdict, Diagnostic> {
        let (resource_type, request) = (visit.resource_type(), visit.request(self.generation));
        let by_trigger = is_triggered.then_some(Reason::ReplaceByTriggers);
        let Some(existing) = existing else {
            let planned = resource_type.plan(&request, None, config)?;
            return Ok(Verdict { action: Action::Create, reason: by_trigger, planned });
        };
        let lifecycle = &visit.block.resource.lifecycle;
        let kept = keep_ignored(lifecycle, resource_type.schema(), &existing.value, config);
        let mut in_place = resource_type.plan(&request, Some(&existing.value), &kept)?;
        let forced = by_trigger
            .or(existing.is_tainted.then_some(Reason::ReplaceBecauseTainted))
            .or(self.goal.replace.contains(&visit.address).then_some(Reason::ReplaceByRequest));
        if forced.is_none() && in_place.replace.is_empty() {
            let differs = in_place.changed || secrets(&existing.value) != secrets(&in_place.value);
            let action = if differs { Action::Update } else { Action::NoOp };
            return Ok(Verdict { action, reason: None, planned: in_place });
        }
        if existing.is_tainted {
            in_place.replace.clear();
        }
        // A replacement starts from nothing: it ignores no change, and computes everything anew.
        let planned = Planned {
            value: resource_type.plan(&request, None, config)?.value,
            basis: if forced.is_some() { Basis::Language } else { in_place.basis },
            ..in_place
        };
        let action = match self.early_creations.contains(&visit.block.node) {
            true => Action::CreateThenDelete,
            false => Action::DeleteThenCreate,
        };
        Ok(Verdict { action, reason: forced.or(Some(Reason::ReplaceBecauseCannotUpdate)), planned })
    }
}

/// The state records these, so a change to them alone is an update.
/// Keys count as attributes, because `show -json` does not tell a map from an object.
pub(super) fn secrets(value: &Value) -> Vec<Path> {
    let plain = |step: &PathStep| match step {
        PathStep::Key(key) => PathStep::Attribute(key.clone()),
        other => other.clone(),
    };
    let mut found = Vec::new();
    if !value.deep_marks().sensitive() {
        return found;
    }
    value.walk(&mut |path, inner| {
        let is_secret = inner.marks().sensitive();
        found.extend(is_secret.then(|| Path(path.0.iter().map(plain).collect())));
        !is_secret && inner.deep_marks().sensitive()
    });
    found
}

pub(super) fn stand_in() -> Basis {
    Basis::Assumed(message!("keys-stand-in"))
}

pub(super) fn assumed_keys() -> Basis {
    Basis::Assumed(message!("keys-from-placeholder"))
}

/// `prevent_destroy`.
pub(super) fn guard(resource: &Resource, change: &ResourceChange) -> Option<Diagnostic> {
    (resource.lifecycle.prevent_destroy && change.action.destroys()).then(|| {
        let detail = message!("destroy-prevented", address = change.address.to_string());
        Diagnostic::error("Instance cannot be destroyed", detail).at(resource.declaration.header)
    })
}

fn cannot_adopt(from: &ResourceInstance, to: &ResourceInstance) -> Diagnostic {
    let (from, to) = (&from.resource.type_name, &to.resource.type_name);
    let detail = message!("move-across-types", from = from, to = to);
    Diagnostic::error("Move Resource State Not Supported", detail)
}
