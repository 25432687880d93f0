//! `ignore_changes`.

use std::rc::Rc;

use crate::addr::{Path, PathStep};
use crate::config::Lifecycle;
use crate::schema::Block;
use crate::value::{Type, Value};

/// The configuration, with the prior object's values wherever changes are ignored.
pub fn keep_ignored(lifecycle: &Lifecycle, schema: &Block, prior: &Value, config: &Value) -> Value {
    if lifecycle.ignore_all_changes {
        return as_configuration(schema, prior);
    }
    let keep = |config: Value, (path, _): &(Path, _)| keep(path, prior, &config).unwrap_or(config);
    lifecycle.ignore_changes.iter().fold(config.clone(), keep)
}

/// An object without the attributes that no configuration can set.
fn as_configuration(schema: &Block, object: &Value) -> Value {
    object.map_children(|step, child| {
        let PathStep::Attribute(name) = step else { return child.clone() };
        match schema.member(&name) {
            Some(member) if !member.is_argument() => member.absent(),
            Some(member) => match member.nested() {
                Some(nested) => nested.map(child, |inner| as_configuration(&nested.block, inner)),
                None => child.clone(),
            },
            None => child.clone(),
        }
    })
}

fn keep(path: &Path, prior: &Value, config: &Value) -> Option<Value> {
    let (path, key) = match path.0.split_last() {
        Some((PathStep::Key(key), parents)) => (Path(parents.to_vec()), Some(key)),
        _ => (path.clone(), None),
    };
    let (was, is) = (follow(prior, &path)?, follow(config, &path)?);
    // A key singles out an entry only in a map. Anything else is ignored whole.
    let kept = match (key, is.ty()) {
        (Some(key), Type::Map(element)) => keep_entry(key, was, is, element)?,
        _ => was.clone(),
    };
    config.replace_at(&path, kept)
}

/// Stricter than expressions: a dot does not reach into a map, nor an index into a set.
fn follow<'a>(value: &'a Value, path: &Path) -> Option<&'a Value> {
    path.0.iter().try_fold(value, |value, step| match (step, value.ty()) {
        (PathStep::Attribute(_), Type::Map(_)) | (_, Type::Set(_)) => None,
        _ => value.child(step),
    })
}

fn keep_entry(key: &Rc<str>, was: &Value, is: &Value, element: &Type) -> Option<Value> {
    let old = was.get(key).map(|old| (key.clone(), old.clone()));
    if !is.is_known() || (old.is_none() && is.is_null()) {
        return None;
    }
    let others = is.as_fields().into_iter().flat_map(|fields| fields.iter());
    let others =
        others.filter(|(name, _)| *name != key).map(|(name, it)| (name.clone(), it.clone()));
    Some(Value::map(element.clone(), others.chain(old)).marked(is.marks()))
}
