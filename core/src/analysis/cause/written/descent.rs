//! Goes into an expression along a path, so that `local.facts.zone` does not read all of `facts`.

use super::reader::{Bound, Reader, Role, joined};
use super::spot::Step;
use crate::addr::PathStep;
use crate::analysis::site::{bare, path_of};
use crate::limits;
use crate::syntax::{Call, Expression, ExpressionKind, For, Item, Traversal};

impl Reader<'_> {
    pub fn expression(&mut self, expression: &Expression, path: &[Step]) {
        // Each use of a loop's variable goes into its collection again.
        self.steps += 1;
        if self.steps > limits::READING_STEPS || self.depth > limits::NESTING {
            return;
        }
        self.depth += 1;
        self.descend(bare(expression), path);
        self.depth -= 1;
    }

    fn descend(&mut self, expression: &Expression, path: &[Step]) {
        let (first, rest) = (path.first(), path.get(1..).unwrap_or_default());
        let element = match (&expression.kind, first) {
            (ExpressionKind::Tuple(all), Some(Step::At(PathStep::Index(at)))) => all.get(*at),
            _ => None,
        };
        // A list's length bears on each of its indexes, so that a removal is one edit for all.
        self.piece(expression.span, &|| own_text(expression));
        if let Some(element) = element {
            return self.expression(element, rest);
        }
        match &expression.kind {
            ExpressionKind::Reference(traversal) => self.reference(traversal, path),
            ExpressionKind::Attribute { source, name } => {
                let step = Step::At(PathStep::Attribute(name.text.clone()));
                self.expression(source, &joined([step], path));
            }
            ExpressionKind::Index { source, key, .. } => self.member(source, key, path),
            ExpressionKind::Splat { source, each, .. } => {
                self.expression(each, &[]);
                self.expression(source, &joined([Step::Any], &joined(picked_by(each), rest)));
            }
            ExpressionKind::Tuple(all) => {
                let rest = if first == Some(&Step::Keys) { path } else { rest };
                all.iter().for_each(|element| self.expression(element, rest));
            }
            ExpressionKind::Object(items) => {
                items.iter().for_each(|item| self.item(item, first, rest));
                self.piece(expression.span, &String::new);
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                self.expression(condition, &[]);
                let choice = self.choose(condition);
                for (side, branch) in [if_true, if_false].into_iter().enumerate() {
                    if choice.as_ref().is_none_or(|it| *it == PathStep::Index(side)) {
                        self.expression(branch, path);
                    }
                }
            }
            ExpressionKind::For(each) => self.for_expression(each, path),
            ExpressionKind::Call(call) => self.call(expression, call, path),
            _ => expression.for_each_child(|child| self.expression(child, &[])),
        }
    }

    fn item(&mut self, item: &Item, wanted: Option<&Step>, rest: &[Step]) {
        let written = match &bare(&item.key).kind {
            ExpressionKind::BareKey(name) | ExpressionKind::String(name) => Some(name),
            _ => None,
        };
        if written.zip(wanted.and_then(Step::name)).is_none_or(|(own, wanted)| own == wanted) {
            self.expression(&item.key, &[]);
            if wanted != Some(&Step::Keys) {
                self.expression(&item.value, rest);
            }
        }
    }

    fn member(&mut self, source: &Expression, key: &Expression, path: &[Step]) {
        self.expression(key, &[]);
        let written = key.as_key().map(|key| Step::of_key(&key));
        self.reading.reads_position |= matches!(written, Some(Step::At(PathStep::Index(_))));
        let step = written.or_else(|| self.choose(key).map(Step::At)).unwrap_or(Step::Any);
        self.expression(source, &joined([step], path));
    }

    fn reference(&mut self, traversal: &Traversal, path: &[Step]) {
        let after = |skipped: usize| {
            let steps = traversal.steps.get(skipped..).unwrap_or_default();
            joined(path_of(steps).into_iter().map(Step::At), path)
        };
        let Some(position) = self.bound.iter().rposition(|it| it.name == traversal.root.text)
        else {
            self.subject(traversal, after);
            return;
        };
        // The collection sees only the names that are bound outside its loop.
        let inner = self.bound.split_off(position);
        if let Some(Bound { role, collection, element, .. }) = inner.first() {
            let member = traversal.steps.first().and_then(|step| step.as_attribute());
            let is_iterator = *role == Role::Iterator;
            if *role == Role::Key || (is_iterator && member.is_some_and(|it| &*it.text == "key")) {
                self.reading.reads_position = true;
                self.expression(collection, &[Step::Keys]);
            } else {
                let path = joined([element.clone()], &after(usize::from(is_iterator)));
                self.expression(collection, &path);
            }
        }
        self.bound.extend(inner);
    }

    fn for_expression(&mut self, each: &For, path: &[Step]) {
        let (first, rest) = (path.first(), path.get(1..).unwrap_or_default());
        let is_of_keys = first == Some(&Step::Keys);
        if first.is_none() || is_of_keys {
            self.expression(&each.collection, &[Step::Keys]);
        }
        // In `{ for k, v in map : k => … }`, a member comes from the member with the same key.
        let keeps_keys =
            each.key.as_ref().zip(each.key_variable.as_ref()).is_some_and(|(key, variable)| {
                key.as_keyword().is_some_and(|name| name == variable.text)
            });
        let element = first.filter(|it| keeps_keys && it.name().is_some()).unwrap_or(&Step::Any);
        let outer = self.bound.len();
        let keys = each.key_variable.iter().map(|name| (name, Role::Key));
        for (name, role) in keys.chain([(&each.value_variable, Role::Value)]) {
            let (name, collection) = (name.text.clone(), each.collection.clone());
            self.bound.push(Bound { name, role, collection, element: element.clone() });
        }
        if !keeps_keys {
            each.key.iter().for_each(|key| self.expression(key, &[]));
        }
        each.condition.iter().for_each(|condition| self.expression(condition, &[]));
        if !is_of_keys || each.key.is_none() {
            self.expression(&each.value, if each.groups { &[] } else { rest });
        }
        self.bound.truncate(outer);
    }

    fn call(&mut self, expression: &Expression, call: &Call, path: &[Step]) {
        let name = call.name.text.trim_start_matches("core::");
        if name.starts_with("file")
            || matches!(name, "templatefile" | "timestamp" | "uuid" | "bcrypt")
        {
            self.reading.impure_calls.push(expression.clone());
        }
        self.reading.reads_position |= matches!(name, "index" | "slice");
        if let ("element" | "lookup", [source, key, default @ ..]) = (name, &call.arguments[..]) {
            self.member(source, key, path);
            return default.iter().for_each(|it| self.expression(it, path));
        }
        let any_member = match path {
            [] | [Step::Keys] => path.to_vec(),
            [_, rest @ ..] => joined([Step::Any], rest),
        };
        // For each function: what is read of its arguments, and whether an unknown part spreads.
        let (inner, spreads) = match name {
            _ if call.expands_last => (Vec::new(), false),
            "merge" | "tomap" | "tolist" | "sensitive" | "nonsensitive" => (path.to_vec(), false),
            "try" | "coalesce" | "coalescelist" => (path.to_vec(), true),
            "concat" | "values" | "slice" | "reverse" => (any_member, false),
            "toset" | "distinct" | "compact" | "sort" | "setunion" => (any_member, true),
            "one" => (joined([Step::Any], path), false),
            "length" | "keys" => (vec![Step::Keys], false),
            _ => (Vec::new(), true),
        };
        let outer = self.function.clone();
        if spreads {
            self.function.get_or_insert_with(|| (name.into(), expression.span));
        }
        call.arguments.iter().for_each(|argument| self.expression(argument, &inner));
        self.function = outer;
    }
}

/// The attributes that a splat reads from each element.
fn picked_by(each: &Expression) -> Vec<Step> {
    match &each.kind {
        ExpressionKind::Attribute { source, name } => {
            joined(picked_by(source), &[Step::At(PathStep::Attribute(name.text.clone()))])
        }
        _ => Vec::new(),
    }
}

/// What tells one node from another, apart from its children and its layout.
#[inline(never)] // Named in app/worker/parts.txt.
fn own_text(expression: &Expression) -> String {
    match &expression.kind {
        ExpressionKind::Null => "null".to_owned(),
        ExpressionKind::Bool(truth) => truth.to_string(),
        ExpressionKind::Number(number) => number.to_string(),
        ExpressionKind::String(text) | ExpressionKind::BareKey(text) => format!("\"{text}"),
        ExpressionKind::Reference(traversal) => traversal.to_string(),
        ExpressionKind::Attribute { name, .. } => format!(".{}", name.text),
        ExpressionKind::Template(all) => format!("${}", all.len()),
        ExpressionKind::Tuple(all) => format!("[{}", all.len()),
        ExpressionKind::Call(call) => {
            format!("{}({} {}", call.name.text, call.arguments.len(), call.expands_last)
        }
        ExpressionKind::Unary { operator, .. } => format!("-{}", *operator as u8),
        ExpressionKind::Binary { operator, .. } => format!("+{}", *operator as u8),
        ExpressionKind::For(each) => {
            format!("for {} {} {}", each.key.is_some(), each.groups, each.condition.is_some())
        }
        ExpressionKind::Object(_) => "{".to_owned(),
        ExpressionKind::Conditional { .. } => "?".to_owned(),
        ExpressionKind::Index { .. } => "[".to_owned(),
        _ => "*".to_owned(),
    }
}
