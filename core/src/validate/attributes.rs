//! Steps into a resource that its schema rules out.

use crate::addr::{Mode, PathStep};
use crate::config::Resource;
use crate::diag::Diagnostic;
use crate::message;
use crate::schema::{Block, Member, Nesting};
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind, Name, Step};
use crate::value::Type;

/// Follows literal steps through nested blocks and attributes, which fails even inside `try`.
pub fn check_steps(block: &Block, steps: &[Step]) -> Result<(), Diagnostic> {
    let Some((first, rest)) = steps.split_first().filter(|_| block.is_exact()) else {
        return Ok(());
    };
    let name = match first {
        Step::Attribute(name) => name,
        Step::Index { key, brackets } => {
            let name = key.as_string().map_or("name", |name| name);
            let detail = message!("attribute-in-brackets", name = name);
            return Err(Diagnostic::error("Invalid index operation", detail).at(*brackets));
        }
    };
    let member = member(block, &name.text, name.span)?;
    let Some(nested) = member.as_block() else { return check_in_type(&member.ty, rest) };
    match (nested.nesting, rest) {
        (Nesting::Single | Nesting::Group, _) => check_steps(&nested.block, rest),
        (Nesting::Set, [step, ..]) => {
            let detail = message!("blocks-are-a-set", name = &name.text);
            Err(Diagnostic::error("Cannot index a set value", detail).at(step.span()))
        }
        (Nesting::List, [Step::Attribute(inner), ..]) => {
            let detail = message!("blocks-are-a-list", name = &name.text, inner = &inner.text);
            Err(Diagnostic::error("Invalid operation", detail).at(inner.span))
        }
        (_, [_, rest @ ..]) => check_steps(&nested.block, rest),
        (_, []) => Ok(()),
    }
}

fn check_in_type(mut ty: &Type, steps: &[Step]) -> Result<(), Diagnostic> {
    for step in steps {
        let refuse = |title, detail| Diagnostic::error(title, detail).at(step.span());
        ty = match (ty, step) {
            (Type::List(_), Step::Index { key, .. })
                if key.as_string().is_some_and(|key| key.parse::<usize>().is_err()) =>
            {
                return Err(refuse("Invalid index", message!("list-takes-number")));
            }
            (Type::Map(element), _) | (Type::List(element), Step::Index { .. }) => element,
            (Type::Object(object), Step::Attribute(name)) => {
                object.get(&name.text).ok_or_else(|| {
                    refuse(
                        "Unsupported attribute",
                        message!("attribute-missing", name = &name.text),
                    )
                    .suggest(
                        &name.text,
                        name.span,
                        object.names().iter().map(|name| &**name),
                    )
                })?
            }
            (Type::Dynamic, _) | (Type::Object(_) | Type::Tuple(_), Step::Index { .. }) => break,
            (_, Step::Attribute(name)) => {
                let detail = message!("type-lacks-attribute", kind = ty.name(), name = &name.text);
                return Err(refuse("Unsupported attribute", detail));
            }
            (_, Step::Index { .. }) => {
                return Err(refuse("Invalid index", message!("type-lacks-keys", kind = ty.name())));
            }
        };
    }
    Ok(())
}

fn member<'a>(block: &'a Block, name: &str, span: Span) -> Result<&'a Member, Diagnostic> {
    block.member(name).ok_or_else(|| {
        Diagnostic::error(
            "Unsupported attribute",
            message!("resource-lacks-attribute", name = name),
        )
        .at(span)
        .suggest(name, span, block.names())
    })
}

pub fn check_ignore_changes(resource: &Resource, schema: &Block, found: &mut Vec<Diagnostic>) {
    if resource.address.mode != Mode::Managed || !schema.is_exact() {
        return;
    }
    for (path, span) in &resource.lifecycle.ignore_changes {
        let Some(PathStep::Attribute(name)) = path.0.first() else { continue };
        let first = Span { end: span.end.min(span.start + name.len() as u32), ..*span };
        let step = |(position, step): (usize, &PathStep)| {
            let index = |kind| Step::Index { key: Expression::new(kind, *span), brackets: *span };
            match step {
                PathStep::Attribute(text) => {
                    let span = if position == 0 { first } else { *span };
                    Step::Attribute(Name { text: text.clone(), span })
                }
                PathStep::Key(key) => index(ExpressionKind::String(key.clone())),
                PathStep::Index(at) => index(ExpressionKind::Number((*at).into())),
            }
        };
        let steps: Vec<_> = path.0.iter().enumerate().map(step).collect();
        if let Err(mut error) = check_steps(schema, &steps) {
            // Only the first name's place is known, so only that one can be mended.
            error.suggestion = error.suggestion.take().filter(|it| it.span == first);
            found.push(error);
        } else if path.0.len() == 1
            && schema.member(name).is_some_and(|member| member.computed && !member.optional)
        {
            let detail = message!("ignored-attribute-is-computed", name = name);
            let warning = Diagnostic::warning("Redundant ignore_changes element", detail);
            found.push(warning.at(resource.declaration.header));
        }
    }
}
