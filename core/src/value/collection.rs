//! The contents of collections, summarised once so that deep questions cost nothing.

use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

use super::{Fingerprint, Marks, ObjectType, Origin, Type, Unknown, Value, normalize};

/// Sorted, distinct keys, which many objects can share.
pub type Names = Rc<[Rc<str>]>;

pub(super) fn position(names: &[Rc<str>], name: &str) -> Option<usize> {
    // Unequal lengths settle most of these comparisons.
    if names.len() <= 12 {
        return names.iter().position(|candidate| **candidate == *name);
    }
    names.binary_search_by(|candidate| (**candidate).cmp(name)).ok()
}

/// Of entries with the same name, the last stays.
pub(super) fn sort_by_name<K: Into<Rc<str>>, T>(
    entries: impl IntoIterator<Item = (K, T)>,
) -> (Names, Vec<T>) {
    sort_normalized(entries.into_iter().map(|(name, item)| (normalize(name), item)).collect())
}

/// Apart from its caller, so that the sort is not compiled for each kind of iterator.
#[inline(never)]
fn sort_normalized<T>(mut entries: Vec<(Rc<str>, T)>) -> (Names, Vec<T>) {
    entries.reverse();
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    entries.dedup_by(|(a, _), (b, _)| a == b);
    let (names, items): (Vec<_>, _) = entries.into_iter().unzip();
    (names.into(), items)
}

/// How big a value or type is, shared parts counted each time they occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    pub size: usize,
    pub depth: usize,
}

impl Extent {
    pub fn leaf(bytes: usize) -> Self {
        Self { size: bytes.saturating_add(1), depth: 0 }
    }

    pub fn around(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self { size: 1, depth: 1 }, |whole, part| Self {
            size: whole.size.saturating_add(part.size),
            depth: whole.depth.max(part.depth + 1),
        })
    }
}

#[derive(Debug)]
pub(super) struct Summary {
    pub origin: Option<Origin>,
    pub marks: Marks,
    pub extent: Extent,
    pub holds_open_object: bool,
    /// Blank until it is asked for, which only operations on symbols do.
    fingerprint: Cell<Fingerprint>,
}

impl Summary {
    fn of(values: &[Value]) -> Self {
        Self {
            origin: Origin::strongest(values.iter().filter_map(Value::origin)).cloned(),
            marks: values.iter().map(Value::deep_marks).collect(),
            extent: Extent::around(values.iter().map(Value::extent)),
            holds_open_object: values.iter().any(Value::holds_open_object),
            fingerprint: Cell::default(),
        }
    }

    pub fn fingerprint(&self, compute: impl FnOnce() -> Fingerprint) -> Fingerprint {
        if self.fingerprint.get().is_blank() {
            self.fingerprint.set(compute());
        }
        self.fingerprint.get()
    }
}

/// The elements of a tuple, list or set. Dereferences to a slice.
#[derive(Debug)]
pub struct Items {
    values: Box<[Value]>,
    /// A tuple's is worked out when first asked for.
    ty: OnceCell<Type>,
    pub(super) summary: Summary,
}

impl Items {
    pub(super) fn new(values: Vec<Value>, ty: Option<Type>) -> Self {
        let mut summary = Summary::of(&values);
        if let (Some(ty), true) = (&ty, values.is_empty()) {
            summary.extent = ty.extent();
        }
        Self { values: values.into(), ty: ty.map(OnceCell::from).unwrap_or_default(), summary }
    }

    pub(super) fn ty(&self) -> &Type {
        self.ty.get_or_init(|| Type::tuple(self.values.iter().map(|value| value.ty().clone())))
    }
}

impl Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

/// The entries of an object or map, in the order of their keys.
#[derive(Debug)]
pub struct Fields {
    names: Names,
    pub(super) items: Items,
    /// The unknown that stands for all of an open object's other attributes.
    pub(super) open: Option<Rc<Unknown>>,
}

impl Fields {
    pub(super) fn new(names: Names, values: Vec<Value>, ty: Option<Type>) -> Self {
        let mut items = Items::new(values, ty);
        let size = &mut items.summary.extent.size;
        *size = names.iter().fold(*size, |size, name| size.saturating_add(name.len()));
        Self { names, items, open: None }
    }

    pub(super) fn ty(&self) -> &Type {
        self.items.ty.get_or_init(|| {
            let types = self.items.iter().map(|value| value.ty().clone()).collect();
            Type::Object(Rc::new(ObjectType::new(self.names.clone(), types, Box::default())))
        })
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn values(&self) -> &[Value] {
        &self.items
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        position(&self.names, name)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.items.get(self.position(name)?)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Rc<str>, &Value)> + Clone {
        self.names.iter().zip(self.values())
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
