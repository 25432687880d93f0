//! Writes the block in which a user gives the values that Planground cannot know.

use hcl::{Expression, Identifier, Object, ObjectKey};

use crate::addr::{Mode, Path, PathStep, ResourceInstance};
use crate::provider::ResourceType;
use crate::value::{Type, Value};

impl ResourceType {
    /// A block for a `*.tfmock.hcl` file, with blank values for the attributes at `wanted`.
    /// Given no path, it lists every attribute that only the provider sets.
    pub fn mock_skeleton(&self, address: &ResourceInstance, wanted: &[Path]) -> String {
        let mut values = Object::new();
        for path in wanted {
            let Some((PathStep::Attribute(name), rest)) = path.0.split_first() else { continue };
            match self.schema.member(name).filter(|member| !member.ty.is_dynamic()) {
                Some(member) => values.extend([(key(name), blank(&member.ty))]),
                None => insert(&mut values, name, rest),
            }
        }
        if values.is_empty() {
            let reported = self
                .schema
                .members
                .iter()
                .filter(|member| !member.is_argument() && !member.deprecated);
            values.extend(reported.map(|member| (key(&member.name), blank(&member.ty))));
        }
        mock_block(address, values)
    }
}

/// A block for a `*.tfmock.hcl` file that gives these attributes these values.
pub(crate) fn mock_of(address: &ResourceInstance, attributes: &Value) -> String {
    mock_block(address, members(attributes))
}

fn members(object: &Value) -> Object<ObjectKey, Expression> {
    let fields = object.as_fields().into_iter().flat_map(|fields| fields.iter());
    fields.map(|(name, value)| (key(name), literal(value))).collect()
}

fn literal(value: &Value) -> Expression {
    match (value.as_items(), value.as_fields(), value.as_str()) {
        (Some(items), ..) => Expression::Array(items.iter().map(literal).collect()),
        (_, Some(_), _) => Expression::Object(members(value)),
        (.., Some(text)) => Expression::from(text),
        _ => blank(value.ty()),
    }
}

fn mock_block(address: &ResourceInstance, values: Object<ObjectKey, Expression>) -> String {
    let kind =
        if address.resource.mode == Mode::Data { "override_data" } else { "override_resource" };
    let block = hcl::Block::builder(kind)
        .add_attribute(("target", hcl::Variable::unchecked(address.to_string())))
        .add_attribute(("values", Expression::Object(values)))
        .build();
    hcl::format::to_string(&block).unwrap_or_default()
}

/// Without a type to go by, makes the objects that lead along a path.
fn insert(object: &mut Object<ObjectKey, Expression>, name: &str, rest: &[PathStep]) {
    let mut inner = match object.get(&key(name)) {
        Some(Expression::Object(inner)) => inner.clone(),
        _ => Object::new(),
    };
    let value = match rest.split_first() {
        Some((PathStep::Attribute(next) | PathStep::Key(next), rest)) => {
            insert(&mut inner, next, rest);
            Expression::Object(inner)
        }
        Some((PathStep::Index(_), _)) => Expression::Array(Vec::new()),
        None => Expression::from(""),
    };
    object.insert(key(name), value);
}

fn blank(ty: &Type) -> Expression {
    match ty {
        Type::String => Expression::from(""),
        Type::Bool => Expression::from(false),
        Type::Number => Expression::from(0),
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => Expression::Array(Vec::new()),
        Type::Dynamic | Type::Map(_) | Type::Object(_) => Expression::Object(Object::new()),
    }
}

fn key(name: &str) -> ObjectKey {
    Identifier::new(name).map_or_else(|_| ObjectKey::Expression(name.into()), ObjectKey::Identifier)
}
