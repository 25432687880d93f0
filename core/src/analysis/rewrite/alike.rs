//! Pairs destroys with creates by all their arguments, whatever else of their type is created.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::addr::ResourceInstance;
use crate::plan::ResourceChange;
use crate::plan::observed::fulfils;
use crate::value::Value;

/// Each set of argument names costs a pass over the destroyed objects of its type.
const MOST_SHAPES: usize = 100;

/// Those that have the same arguments, and share them with no other.
pub fn pairs<'a>(
    gone: &[&'a ResourceChange],
    new: &[&'a ResourceChange],
) -> Vec<(&'a ResourceInstance, &'a ResourceInstance)> {
    let (mut by_type, mut shapes) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for &old in gone {
        by_type.entry(&old.address.resource.type_name).or_default().push(old);
    }
    for &new in new {
        shapes.entry((&new.address.resource.type_name, arguments(new))).or_default().push(new);
    }
    shapes.retain(|(kind, names), _| !names.is_empty() && by_type.contains_key(kind));
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for ((kind, names), new) in shapes.iter().take(MOST_SHAPES) {
        let mut same = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for &change in by_type.get(kind).into_iter().flatten().chain(new) {
            let object = change.after.as_ref().or(change.before.as_ref());
            let values = names.iter().map(|name| object?.get(name).map(Value::serial_form));
            let (olds, news) = same.entry(values.collect::<Vec<_>>()).or_default();
            let side = if change.after.is_some() { news } else { olds };
            side.push(&change.address);
        }
        for (olds, news) in same.into_values() {
            if let ([from], [to]) = (&olds[..], &news[..]) {
                found.entry(*from).or_default().push(*to);
            }
        }
    }
    let single = found.into_iter().filter_map(|(from, to)| match to[..] {
        [to] => Some((from, to)),
        _ => None,
    });
    single.collect()
}

/// The attributes that are set and known in a new object.
pub fn arguments(change: &ResourceChange) -> Vec<&Rc<str>> {
    let fields = change.after.as_ref().and_then(Value::as_fields).into_iter();
    let fields = fields.flat_map(|fields| fields.iter());
    let set = fields.filter(|(_, it)| it.is_wholly_known() && !fulfils(&Value::NULL, it));
    set.map(|(name, _)| name).collect()
}
