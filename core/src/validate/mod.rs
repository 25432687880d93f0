//! Finds what is wrong whatever the variables and the state are, as the real tools do first.

mod attributes;
mod deprecated_uses;
mod deprecation;
mod misspelled;
mod references;
mod structure;

use std::collections::HashMap;
use std::rc::Rc;

pub use references::{check_reference, nameless_lookup};

use crate::addr::Key;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::eval::body;
use crate::functions::Phase;
use crate::graph::{Selection, provisioning};
use crate::limits::Exceeded;
use crate::schema;
use crate::source::Span;
use crate::syntax::Body;
use crate::value::{Origin, Type, Value};
use crate::walk::{self, BlockVisit, LoadedProject, Pass, Visit};

/// Fails if it ran out of work, as a plan then would too.
pub fn validate(
    project: &Rc<LoadedProject>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Exceeded> {
    structure::check(project, diagnostics);
    let mut bad = HashMap::new();
    for id in project.graph.ids() {
        let node = &project.graph[id];
        for used in &node.uses {
            let Err(fault) = check_reference(project, Some(id), used) else { continue };
            let span = used.traversal.root.span;
            if node.resource(&project.config).is_some_and(|it| is_generated(&it.body, span)) {
                bad.insert(span, Some(fault));
            } else {
                bad.insert(span, None);
                let second = references::after_missing_key(project, used, &fault);
                diagnostics.push(fault);
                diagnostics.extend(second.into_iter().chain(references::follow_up(project, used)));
            }
        }
    }
    project.bad_references.get_or_init(|| bad);
    deprecation::warn(project, diagnostics);
    let context = project.context(Phase::Validate);
    let evaluation =
        walk::walk(project, context, &Selection::default(), &mut Validator, diagnostics);
    evaluation.context.budget.charge(0)
}

/// Whether a place lies in the content of a `dynamic` block.
fn is_generated(body: &Body, place: Span) -> bool {
    let mut around = body.blocks.iter().filter(|block| block.body.span.encloses(place));
    around.any(|block| match &*block.type_name.text {
        "dynamic" => block.body.blocks.iter().any(|content| content.body.span.encloses(place)),
        _ => is_generated(&block.body, place),
    })
}

/// Evaluates every block once, with variables, `count.index` and `each` unknown.
struct Validator;

impl Pass for Validator {
    fn block(&mut self, block: &BlockVisit, found: &mut Vec<Diagnostic>) -> Vec<(Key, Value)> {
        let schema = block.kind.resource_type.schema();
        attributes::check_ignore_changes(block.resource, schema, found);
        misspelled::check_meta_arguments(&block.resource.body, schema, found);
        block.instances(found, |visit, found| {
            let object = visit.resource_type().placeholder(Origin::Unset);
            visit.preconditions_hold(found);
            visit.decode(found);
            visit.postconditions_hold(&object, found);
            check_provisioning(visit, found);
            let is_typed = block.resource.repetition.expr().is_none()
                && visit.resource_type().schema().is_exact()
                && block.evaluation.project.dialect.has(Difference::TypedResourcesInValidation);
            Some(if is_typed { object } else { Value::unknown(Type::Dynamic, Origin::Unset) })
        })
    }
}

/// Provisioners never run here, so this is the only time that their expressions are evaluated.
fn check_provisioning(visit: &Visit, diagnostics: &mut Vec<Diagnostic>) {
    for written in provisioning(visit.block.resource) {
        visit.block.evaluation.with_evaluator(&visit.place, diagnostics, |evaluator| {
            body::decode(evaluator, written, &schema::Block::open())
        });
    }
}
