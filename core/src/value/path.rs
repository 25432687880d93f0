//! Reading and rebuilding the places inside a value.
//!
//! `Attribute` and `Key` steps both reach into objects and maps. A set's members go by position.

use super::{Data, Value};
use crate::addr::{Path, PathStep};

impl Value {
    pub(super) fn position(&self, step: &PathStep) -> Option<usize> {
        match step {
            PathStep::Attribute(name) | PathStep::Key(name) => self.as_fields()?.position(name),
            PathStep::Index(index) => (*index < self.as_items()?.len()).then_some(*index),
        }
    }

    /// Each of [`Self::children`], with the step that leads to it.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (PathStep, &Value)> {
        self.children().iter().enumerate().map(|(index, child)| {
            let step = match &self.data {
                Data::Object(fields) => PathStep::Attribute(fields.names()[index].clone()),
                Data::Map(fields) => PathStep::Key(fields.names()[index].clone()),
                _ => PathStep::Index(index),
            };
            (step, child)
        })
    }

    /// Keys and values as `for` sees them: a set's members are their own keys.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Value, &Value)> {
        self.children().iter().enumerate().map(|(at, child)| (self.key_of(at, child), child))
    }

    /// One of [`Self::entries`].
    pub(crate) fn entry(&self, position: usize) -> Option<(Value, &Value)> {
        self.children().get(position).map(|child| (self.key_of(position, child), child))
    }

    fn key_of(&self, position: usize, child: &Value) -> Value {
        match &self.data {
            Data::Object(fields) | Data::Map(fields) => {
                Self::new(Data::String(fields.names()[position].clone()))
            }
            Data::Set(_) => child.clone(),
            _ => Self::number(position),
        }
    }

    pub fn child(&self, step: &PathStep) -> Option<&Value> {
        self.children().get(self.position(step)?)
    }

    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.0.iter().try_fold(self, Self::child)
    }

    /// A copy with `new` at `path`, if that place exists.
    pub fn replace_at(&self, path: &Path, new: Value) -> Option<Self> {
        self.replace_below(&path.0, new)
    }

    fn replace_below(&self, steps: &[PathStep], new: Value) -> Option<Self> {
        let Some((step, rest)) = steps.split_first() else { return Some(new) };
        let position = self.position(step)?;
        let mut children = self.children().to_vec();
        children[position] = children[position].replace_below(rest, new)?;
        Some(self.with_children(children))
    }

    /// The same kind of collection, with the same keys and marks, around other children.
    #[must_use]
    pub fn with_children(&self, children: Vec<Value>) -> Self {
        let element = || {
            let mut types = children.iter().map(Self::ty).filter(|ty| !ty.is_dynamic());
            types.next().or(self.ty().element()).cloned().unwrap_or(super::Type::Dynamic)
        };
        let rebuilt = match &self.data {
            Data::Tuple(_) => Self::tuple(children),
            Data::List(_) => Self::list(element(), children),
            Data::Set(_) => Self::set(element(), children),
            Data::Object(fields) => Self::open_object(fields, children, fields.open.clone()),
            Data::Map(fields) => Self::map_with_names(element(), fields.names().clone(), children),
            _ => self.clone(),
        };
        rebuilt.marked(self.marks)
    }

    #[must_use]
    pub fn map_children(&self, mut change: impl FnMut(PathStep, &Value) -> Value) -> Self {
        self.with_children(self.steps().map(|(step, child)| change(step, child)).collect())
    }

    /// Visits parents before children, and goes inside a value when `visit` answers true.
    pub fn walk(&self, visit: &mut dyn FnMut(&Path, &Value) -> bool) {
        self.walk_from(&mut Path::default(), visit);
    }

    fn walk_from(&self, path: &mut Path, visit: &mut dyn FnMut(&Path, &Value) -> bool) {
        if visit(path, self) {
            for (step, child) in self.steps() {
                path.0.push(step);
                child.walk_from(path, visit);
                path.0.pop();
            }
        }
    }

    /// Replaces each value for which `change` answers, and looks inside the others.
    #[must_use]
    pub fn transform(&self, change: &mut dyn FnMut(&Path, &Value) -> Option<Value>) -> Self {
        self.transform_from(&mut Path::default(), change)
    }

    fn transform_from(
        &self,
        path: &mut Path,
        change: &mut dyn FnMut(&Path, &Value) -> Option<Value>,
    ) -> Self {
        change(path, self).unwrap_or_else(|| {
            self.map_children(|step, child| {
                path.0.push(step);
                let changed = child.transform_from(path, change);
                path.0.pop();
                changed
            })
        })
    }
}
