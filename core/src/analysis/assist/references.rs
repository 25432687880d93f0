//! Completes the parts of an expression: references, their attributes, and functions.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::complete::{CompletionKind, Completions};
use super::enclosing::Enclosing;
use super::observe::evaluate_with;
use super::signature::parameters;
use crate::addr::Key;
use crate::eval::Evaluator;
use crate::functions::{self, Context, Phase};
use crate::graph::Item;
use crate::limits;
use crate::syntax::{self, Cursor};
use crate::value::{Origin, Type, Value};
use crate::walk::{Place, PlaceScope};

pub(super) const LITERALS: [&str; 3] = ["false", "null", "true"];

pub(super) fn values(enclosing: &Enclosing, cursor: &Cursor, found: &mut Completions) {
    for (name, ty) in CursorScope::new(enclosing, cursor).names() {
        found.add(CompletionKind::Reference, &name, detail(&ty), None);
    }
    for function in
        functions::all(enclosing.outcome.dialect()).filter(|it| it.exists_in(Phase::Plan))
    {
        let detail = format!("({})", parameters(function).join(", "));
        found.add(CompletionKind::Function, function.name, detail, Some(function.description()));
    }
    found.add_plain(CompletionKind::Keyword, LITERALS.into_iter().chain(["for"]));
}

pub(super) fn attributes(
    enclosing: &Enclosing,
    cursor: &Cursor,
    source: &str,
    found: &mut Completions,
) {
    let scope = CursorScope::new(enclosing, cursor);
    let prefix = format!("{source}.");
    for (name, ty) in scope.names() {
        if let Some(rest) = name.strip_prefix(&prefix) {
            found.add(CompletionKind::Reference, rest, detail(&ty), None);
        }
    }
    if !found.items.is_empty() {
        return;
    }
    let mut value = scope.evaluate(source);
    for _ in source.matches("[*]").chain(source.matches(".*")) {
        value = sample(&value).1;
    }
    let names: Vec<(&Rc<str>, &Type)> = match (value.as_fields(), value.ty()) {
        // Even the keys of a sensitive value are secret.
        _ if value.marks().secret() => Vec::new(),
        (Some(fields), _) => fields.iter().map(|(name, field)| (name, field.ty())).collect(),
        (None, Type::Object(object)) => object.iter().collect(),
        (None, _) => Vec::new(),
    };
    for (name, ty) in names.into_iter().filter(|(name, _)| syntax::is_identifier(name)) {
        found.add(CompletionKind::Attribute, name, detail(ty), None);
    }
}

fn detail(ty: &Type) -> String {
    if ty.is_dynamic() { String::new() } else { ty.name() }
}

/// The key and value of one element, or stand-ins for them.
fn sample(collection: &Value) -> (Value, Value) {
    let stand_in =
        |ty: Option<&Type>| Value::unknown(ty.cloned().unwrap_or(Type::Dynamic), Origin::Unset);
    let first = collection.entries().next().map(|(key, value)| (key, value.clone()));
    let (key, value) =
        first.unwrap_or_else(|| (stand_in(None), stand_in(collection.ty().element())));
    (key.marked(collection.marks()), value.marked(collection.marks()))
}

/// The values in scope at the cursor: those of the block's first instance, with each enclosing loop
/// at its first round.
struct CursorScope<'a> {
    enclosing: &'a Enclosing<'a>,
    context: Context,
    place: Option<Place>,
    bound: Vec<(Rc<str>, Value)>,
}

impl<'a> CursorScope<'a> {
    fn new(enclosing: &'a Enclosing<'a>, cursor: &Cursor) -> Self {
        let place = enclosing.instance_places().into_iter().chain(enclosing.module_places()).next();
        let context = enclosing.project().context(Phase::Plan);
        let mut this =
            Self { enclosing, context, place: place.map(|(_, place)| place), bound: Vec::new() };
        // The text may be newer than the plan, so `count` and `each` are bound from the text.
        for (depth, block) in enclosing.blocks.iter().enumerate() {
            if depth == 0 && block.argument("count").is_some() {
                this.bind("count", Value::object([("index", Value::number(0))]));
            }
            let name = match block.type_name {
                "dynamic" => block.argument("iterator").or(block.labels.first().copied()),
                _ => (depth == 0).then_some("each"),
            };
            if let (Some(name), Some(collection)) = (name, block.argument("for_each")) {
                let (key, value) = sample(&this.evaluate(collection));
                this.bind(name, Value::object([("key", key), ("value", value)]));
            }
        }
        for each in &cursor.loops {
            let (key, value) = sample(&this.evaluate(each.collection));
            for (name, value) in each.variables.iter().rev().zip([value, key]) {
                this.bind(name, value);
            }
        }
        this
    }

    fn bind(&mut self, name: &str, value: Value) {
        if self.bound.len() < limits::NESTING {
            self.bound.push((name.into(), value));
        }
    }

    fn evaluate(&self, text: &str) -> Value {
        let Some(place) = &self.place else { return Value::failed() };
        let (expression, _) =
            syntax::parse_expression(&self.context.sources.add("<completion>", text));
        let scope = PlaceScope { evaluation: &self.enclosing.outcome.evaluation, place };
        evaluate_with(&mut Evaluator::new(&self.context, &scope), &self.bound, &expression)
    }

    /// Every reference that may be written here, with its type if that is known.
    fn names(&self) -> BTreeMap<String, Type> {
        let module = self.enclosing.module();
        let type_of = |item: Item| {
            let value = self
                .place
                .as_ref()
                .and_then(|it| self.enclosing.outcome.evaluation.value(it.module, &item));
            value.map_or(Type::Dynamic, |value| value.ty().clone())
        };
        let mut names = BTreeMap::new();
        names.extend(
            module
                .variables
                .keys()
                .map(|it| (format!("var.{it}"), type_of(Item::Variable(it.clone())))),
        );
        names.extend(
            module
                .locals
                .keys()
                .map(|it| (format!("local.{it}"), type_of(Item::Local(it.clone())))),
        );
        names.extend(
            module.resources.keys().map(|it| (it.to_string(), type_of(Item::Resource(it.clone())))),
        );
        names.extend(module.calls.keys().map(|name| (format!("module.{name}"), Type::Dynamic)));
        let fixed = ["path.cwd", "path.module", "path.root", "terraform.workspace"];
        names.extend(fixed.map(|name| (name.to_owned(), Type::String)));
        if let Some(own) = self.enclosing.resource() {
            names.remove(&own.to_string());
        }
        names.extend(
            self.instance_names()
                .iter()
                .map(|name| ((*name).to_owned(), self.evaluate(name).ty().clone())),
        );
        for (name, value) in
            self.bound.iter().filter(|(name, _)| !matches!(&**name, "count" | "each"))
        {
            names.insert(name.to_string(), value.ty().clone());
        }
        names
    }

    fn instance_names(&self) -> Vec<&'static str> {
        let is_bound = |wanted: &str| self.bound.iter().any(|(name, _)| &**name == wanted);
        let key = self.place.as_ref().map(|place| &place.each.key);
        let sees_self = |block: &syntax::OpenBlock| {
            matches!(block.type_name, "postcondition" | "provisioner" | "connection")
        };
        let mut names = Vec::new();
        if is_bound("count") || matches!(key, Some(Key::Index(_))) {
            names.push("count.index");
        }
        if is_bound("each") || matches!(key, Some(Key::Name(_))) {
            names.extend(["each.key", "each.value"]);
        }
        if self.enclosing.blocks.iter().any(sees_self) {
            names.push("self");
        }
        names
    }
}
