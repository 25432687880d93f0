//! An expression as its constant value and its references, and a body as those of its arguments.

use std::collections::BTreeMap;

use super::{Referent, Writer, filled, object};
use crate::eval::{Constants, Evaluator, body};
use crate::schema::{Block, Member, Nesting};
use crate::syntax::{self, Body, Call, Expression, ExpressionKind, Role, Traversal};
use crate::value::{Json, Type, Value};

fn described(constant: Option<Value>, references: Vec<Json>) -> Json {
    object([
        ("constant_value", constant.map(|value| value.to_json())),
        ("references", filled(Json::Array(references))),
    ])
}

impl Writer<'_> {
    /// The real tools read a string of the JSON syntax as plain text here, `${…}` included.
    pub(super) fn constant(&self, expression: &Expression) -> Option<Value> {
        let value = Evaluator::new(&self.context, &Constants)
            .evaluate(&expression.without_json_templates());
        value.is_wholly_known().then_some(value)
    }

    pub(super) fn expression(&self, expression: &Expression) -> Json {
        let mut references = self.spellings(syntax::references(expression));
        expression.walk(&mut |part| {
            if let ExpressionKind::Call(Call { name, .. }) = &part.kind
                && name.text.starts_with("provider::")
                && self.is_detailed()
            {
                references.push(Json::from(&*name.text));
            }
        });
        described(self.constant(expression), references)
    }

    fn spellings(&self, references: Vec<&Traversal>) -> Vec<Json> {
        let referents =
            references.into_iter().filter_map(|it| Referent::of(it, self.project.dialect));
        let spellings = referents.flat_map(|it| it.spellings().collect::<Vec<_>>());
        spellings.map(Json::String).collect()
    }

    /// The format has no place for `dynamic` blocks.
    pub(super) fn expressions(&self, body: &Body, schema: &Block) -> Json {
        let role = |name: &str| match schema.member(name).and_then(Member::as_block) {
            _ if name == "dynamic" => Role::Block { labels: 1 },
            Some(nested) => Role::Block { labels: usize::from(nested.nesting == Nesting::Map) },
            None => Role::Unknown,
        };
        let body = body.read(role, &mut Vec::new());
        let mut by_type = BTreeMap::<&str, Vec<&syntax::Block>>::new();
        for block in body.blocks.iter().filter(|block| !body::is_dynamic(block)) {
            by_type.entry(&block.type_name.text).or_default().push(block);
        }
        let arguments =
            body.attributes.iter().map(|it| (&*it.name.text, self.expression(&it.value)));
        let blocks =
            by_type.iter().map(|(name, blocks)| (*name, self.blocks(blocks, schema.member(name))));
        Json::object(arguments.chain(blocks).collect::<BTreeMap<_, _>>())
    }

    fn blocks(&self, blocks: &[&syntax::Block], member: Option<&Member>) -> Json {
        if let Some(member) = member.filter(|member| member.accepts_blocks()) {
            let references: Vec<_> =
                blocks.iter().flat_map(|it| body::references(&it.body)).collect();
            let constant = self.constant_blocks(blocks, &member.ty);
            return described(constant, self.spellings(references.iter().collect()));
        }
        let (nested, open) = (member.and_then(Member::as_block), Block::open());
        let schema = nested.map_or(&open, |nested| &nested.block);
        let mut bodies = blocks.iter().map(|block| self.expressions(&block.body, schema));
        match nested.map_or(Nesting::List, |nested| nested.nesting) {
            Nesting::Single | Nesting::Group => bodies.next().unwrap_or(Json::Null),
            Nesting::List | Nesting::Set => Json::Array(bodies.collect()),
            Nesting::Map => {
                let labels = blocks.iter().map(|it| it.labels.first().map_or("", |it| &*it.text));
                Json::object(labels.zip(bodies))
            }
        }
    }

    /// The value of an attribute that is written as blocks, as a security group's `ingress` can be.
    fn constant_blocks(&self, blocks: &[&syntax::Block], ty: &Type) -> Option<Value> {
        let Type::Object(fields) = ty.element()? else { return None };
        let object = |block: &&syntax::Block| {
            let field = |(name, ty): (&std::rc::Rc<str>, &Type)| {
                let inner: Vec<_> = block.body.blocks_of(name).collect();
                let value = match block.body.attribute(name) {
                    Some(attribute) => self.constant(&attribute.value)?,
                    None if inner.is_empty() => Value::null(ty.clone()),
                    None => self.constant_blocks(&inner, ty)?,
                };
                Some((name.clone(), value))
            };
            Some(Value::object(fields.iter().map(field).collect::<Option<Vec<_>>>()?))
        };
        Value::tuple(blocks.iter().map(object).collect::<Option<Vec<_>>>()?).convert(ty).ok()
    }
}
