//! `replace_triggered_by`.

use super::ResourceChange;
use super::managed::secrets;
use super::planner::Planner;
use crate::addr::{Key, Path, PathStep, ResourceInstance};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::graph::{Item, Reference, Subject};
use crate::message;
use crate::syntax::{Expression, ExpressionKind, Step};
use crate::value::Value;
use crate::walk::{Presence, Visit};

impl Planner<'_> {
    pub(super) fn is_triggered(
        &self,
        visit: &Visit,
        found: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let mut is_triggered = false;
        for trigger in &visit.block.resource.lifecycle.replace_triggered_by {
            if let Some((address, path)) = self.watched(visit, &trigger.unquoted(), found) {
                is_triggered |=
                    self.fires(visit, &address, &path).map_err(|it| it.at(trigger.span))?;
            }
        }
        Ok(is_triggered)
    }

    /// The instance or block that a trigger names, and the attribute in it.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn watched(
        &self,
        visit: &Visit,
        trigger: &Expression,
        found: &mut Vec<Diagnostic>,
    ) -> Option<(ResourceInstance, Path)> {
        let mut index = |key: &Expression| {
            let key = visit.block.evaluation.evaluate(&visit.place, key, found);
            let name = key.as_string().cloned().map(PathStep::Key);
            name.or_else(|| key.as_number()?.to_usize().map(PathStep::Index))
        };
        // From the outermost step inwards.
        let (mut steps, mut inner) = (Vec::new(), trigger);
        let traversal = loop {
            match &inner.kind {
                ExpressionKind::Reference(traversal) => break traversal,
                ExpressionKind::Attribute { source, name } => {
                    steps.push(PathStep::Attribute(name.text.clone()));
                    inner = source;
                }
                ExpressionKind::Index { source, key, .. } => {
                    steps.push(index(key)?);
                    inner = source;
                }
                _ => return None,
            }
        };
        let reference = Reference::parse(traversal, self.project.dialect).ok()?;
        for step in reference.rest(traversal).iter().rev() {
            steps.push(match step {
                Step::Attribute(name) => PathStep::Attribute(name.text.clone()),
                Step::Index { key, .. } => index(key)?,
            });
        }
        let Subject::Resource(resource) = reference.subject else { return None };
        let key = match steps.pop_if(|step| !matches!(step, PathStep::Attribute(_))) {
            Some(PathStep::Index(index)) => Key::Index(index),
            Some(PathStep::Key(name)) => Key::Name(name),
            _ => Key::None,
        };
        steps.reverse();
        Some((
            ResourceInstance { module: visit.address.module.clone(), resource, key },
            Path(steps),
        ))
    }

    fn fires(
        &self,
        visit: &Visit,
        address: &ResourceInstance,
        path: &Path,
    ) -> Result<bool, Diagnostic> {
        let (evaluation, graph) = (visit.block.evaluation, &self.project.graph);
        let item = Item::Resource(address.resource.clone());
        let Some(block) = graph.find(graph[visit.block.node].module, &item) else {
            return Ok(false);
        };
        let is_whole_block = address.key == Key::None && path.0.is_empty();
        let first = self.changes.range(address..).next().map(|(_, change)| change).filter(|it| {
            (&it.address.module, &it.address.resource) == (&address.module, &address.resource)
                && (is_whole_block || it.address.key == address.key)
        });
        let has_instances = || {
            evaluation.expansion(visit.place.module, block).is_some_and(|it| !it.each().is_empty())
        };
        match first {
            Some(_) if is_whole_block => Ok(self.altered.contains(&(block, visit.place.module))),
            Some(change) => Ok(alters(change, path, self.project.dialect)),
            // Its instances have errors of their own.
            None if is_whole_block && block != visit.block.node && has_instances() => Ok(false),
            None if block == visit.block.node
                || evaluation.presence(address) == Presence::KeyGone =>
            {
                let within = match address.module.is_root() {
                    true => "the root module".to_owned(),
                    false => address.module.to_string(),
                };
                let watched = format!("{}{}", address.resource, address.key);
                let title = format!("no change found for {watched} in {within}");
                Err(Diagnostic::error(title, message!("trigger-absent", address = watched)))
            }
            None => Ok(false),
        }
    }
}

fn alters(change: &ResourceChange, path: &Path, dialect: Dialect) -> bool {
    let at = |side: &Option<Value>| side.as_ref()?.at(path).cloned();
    let differs = match (at(&change.before), at(&change.after)) {
        (Some(before), Some(after)) => {
            !before.same_data(&after)
                || (dialect.has(Difference::TriggersSeeSensitivity)
                    && secrets(&before) != secrets(&after))
        }
        (before, after) => before.is_some() || after.is_some(),
    };
    change.action.updates_or_replaces() && (path.0.is_empty() || differs)
}
