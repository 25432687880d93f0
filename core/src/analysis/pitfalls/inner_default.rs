//! Defaults inside an `optional(object(…))`, which do not apply while the object is left out.

use std::rc::Rc;

use super::proof::{Draft, Sign};
use super::{Cure, Pitfall};
use crate::addr::{PathStep, Target};
use crate::analysis::edit::block_around;
use crate::analysis::{Analyzer, TextEdit};
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::graph::Item;
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind};
use crate::value::{Type, Value};
use crate::{Argument, Message, message};

pub struct Fault {
    /// The optional attribute that is null.
    object: Rc<str>,
    /// The error that reading from it gives.
    error: Message,
}

/// `error` says that an attribute of null was read.
pub fn find(analyzer: &Analyzer, error: &Diagnostic) -> Option<Pitfall> {
    let [(_, Argument::Text(wanted))] = &error.detail.arguments[..] else { return None };
    let (config, sources, at) = (analyzer.config(), analyzer.sources(), error.span?);
    let source = sources.get(at.file);
    let id = config.ids().find(|id| config.module(*id).files.contains(&source.path))?;
    let line = source.text.get(source.line_of(at.start).1..at.start as usize)?;
    let mut found = Vec::new();
    for variable in config.module(id).variables.values() {
        let instances = analyzer.evaluation.instances_of(id).iter();
        let item = Item::Variable(variable.name.clone());
        let values: Vec<_> =
            instances.filter_map(|it| analyzer.evaluation.value(*it, &item)).collect();
        // Reading the type again parses its file.
        if !values.iter().any(|value| {
            has_null(
                value,
                &|_, null| matches!(null.ty(), Type::Object(it) if it.get(wanted).is_some()),
            )
        }) {
            continue;
        }
        let block = block_around(sources, variable.declaration.header)?;
        let Some(ty) = block.body.attribute("type") else { continue };
        ty.value.walk(&mut |part| {
            for syntax::Item { key, value } in part.as_map().unwrap_or_default() {
                let Some((name, inner)) = key.as_keyword().zip(defaultable(value, wanted)) else {
                    continue;
                };
                if values.iter().any(|value| has_null(value, &|step, _| step == &*name)) {
                    found.push((name, inner));
                }
            }
        });
    }
    let (object, span) =
        found.into_iter().min_by_key(|(name, _)| !line.trim_end_matches('.').ends_with(&**name))?;
    let text = message!("pitfall-inner-default", object = &object, name = wanted);
    let module =
        analyzer.evaluation.instances_of(id).first().map(|it| &analyzer.evaluation[*it].address);
    let call = module.filter(|it| !it.is_root()).cloned().map(Target::Module);
    let cure = Cure::InnerDefault(Fault { object, error: error.detail.clone() });
    Some(Pitfall::new(text, span, call.as_ref(), Some(cure)))
}

/// Whether some attribute, at any depth, is null and is the one that is meant.
fn has_null(value: &Value, is_meant: &dyn Fn(&str, &Value) -> bool) -> bool {
    let mut found = false;
    value.walk(&mut |path, part| {
        found |= part.is_null()
            && matches!(path.0.last(), Some(PathStep::Attribute(name)) if is_meant(name, part));
        !found
    });
    found
}

fn arguments_of<'e>(function: &str, expression: &'e Expression) -> Option<&'e [Expression]> {
    let ExpressionKind::Call(call) = &expression.kind else { return None };
    (&*call.name.text == function).then_some(&call.arguments)
}

/// The `object(…)` in an `optional(object(…))` without a default, if `{}` would do as one, and would
/// give the attribute `wanted` a value.
fn defaultable(ty: &Expression, wanted: &str) -> Option<Span> {
    let [object] = arguments_of("optional", ty)? else { return None };
    let attributes = arguments_of("object", object)?.first()?.as_map()?;
    let own = attributes.iter().find(|it| it.key.as_keyword().as_deref() == Some(wanted))?;
    let mut has_default = false;
    own.value.walk(&mut |part| {
        has_default |= arguments_of("optional", part).is_some_and(|it| it.len() > 1)
    });
    let are_optional = attributes.iter().all(|it| arguments_of("optional", &it.value).is_some());
    (has_default && are_optional).then_some(object.span)
}

pub fn draft(object: Span, fault: &Fault) -> Draft<'_> {
    let count = |outcome: &Outcome| outcome.errors().filter(|it| it.detail == fault.error).count();
    Draft {
        edits: vec![TextEdit::new(Span { start: object.end, ..object }, ", {}")],
        description: message!("pitfall-inner-default-given", object = &fault.object),
        notes: vec![message!("pitfall-inner-default-never-null", object = &fault.object)],
        sign: Sign::shown(move |before, after| count(after) < count(before)),
    }
}
