//! The innermost places at which two values differ.

use std::rc::Rc;

use crate::addr::{Path, PathStep};
use crate::analysis::label::text_of;
use crate::value::{Data, Origin, Value};

/// Longer lists are compared by position, since pairing their members takes quadratic time.
const MOST_PAIRED: usize = 100;

#[derive(Clone)]
pub struct Difference {
    /// As far as it means the same on both sides, and may be shown: not into a set or a secret.
    pub path: Path,
    pub before: Value,
    pub after: Value,
    /// A collection gains or loses a member here.
    pub is_resized: bool,
    pub is_in_list: bool,
    pub is_secret: bool,
    is_path_cut: bool,
}

impl Difference {
    /// Between two objects, as a whole.
    pub fn new(before: &Value, after: &Value) -> Self {
        Self {
            path: Path::default(),
            before: before.clone(),
            after: after.clone(),
            is_resized: false,
            is_in_list: false,
            is_secret: before.marks().secret() || after.marks().secret(),
            is_path_cut: false,
        }
    }

    /// The attribute of the object that it lies in.
    pub fn argument(&self) -> Option<&Rc<str>> {
        match self.path.0.first()? {
            PathStep::Attribute(name) | PathStep::Key(name) => Some(name),
            PathStep::Index(_) => None,
        }
    }

    pub fn is_unknown(&self) -> bool {
        is_after_apply(&self.after)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.path == other.path
            && self.before.same_data(&other.before)
            && self.after.same_data(&other.after)
    }

    /// Narrows it to one member. A side that lacks the member is null.
    pub fn inside(&self, step: &PathStep) -> Self {
        let (before, after) = (self.before.child(step), self.after.child(step));
        let inner =
            self.part(Some(step), before.unwrap_or(&Value::NULL), after.unwrap_or(&Value::NULL));
        let is_resized = !self.path.0.is_empty() && before.is_some() != after.is_some();
        Self { is_resized, ..inner }
    }

    /// Narrows it to a path, as far as both sides have known collections to go into.
    pub fn at(&self, path: &Path) -> Self {
        let mut narrowed = self.clone();
        for step in &path.0 {
            let can_enter = |side: &Value| match (side.data(), step) {
                (Data::Set(_), _) => false,
                (_, PathStep::Index(_)) => side.child(step).is_some(),
                _ => side.as_fields().is_some(),
            };
            if !can_enter(&narrowed.before) || !can_enter(&narrowed.after) {
                break;
            }
            narrowed = narrowed.inside(step);
        }
        narrowed
    }

    fn part(&self, step: Option<&PathStep>, before: &Value, after: &Value) -> Self {
        let step = step.filter(|_| !self.is_path_cut && !self.is_secret);
        let own = Self::new(before, after);
        Self {
            path: step.map_or_else(|| self.path.clone(), |step| self.path.child(step.clone())),
            is_in_list: self.is_in_list || self.after.as_items().is_some(),
            is_secret: self.is_secret || own.is_secret,
            is_path_cut: step.is_none(),
            ..own
        }
    }

    pub fn leaves(self) -> Vec<Self> {
        let mut leaves = Vec::new();
        self.collect(&mut leaves);
        leaves
    }

    fn collect(self, leaves: &mut Vec<Self>) {
        let (before, after) = (&self.before, &self.after);
        if self.is_resized {
            return leaves.push(self);
        }
        if is_same(before, after) {
            return;
        }
        if let Some((old, new)) = before.as_fields().zip(after.as_fields()) {
            let changed = after.steps().zip(new.iter()).filter(|(_, (name, value))| {
                old.get(name).is_none_or(|stored| !is_same(stored, value))
            });
            let gone = before.steps().zip(old.names().iter());
            let gone = gone.filter(|(_, name)| new.get(name).is_none()).map(|(it, _)| it.0);
            for step in changed.map(|(it, _)| it.0).chain(gone) {
                self.inside(&step).collect(leaves);
            }
        } else if let Some((old, new)) = before.as_items().zip(after.as_items()) {
            let is_ordered = after.is_wholly_known() && !matches!(after.data(), Data::Set(_));
            if old.len() != new.len() {
                leaves.push(Self { is_resized: true, ..self });
            } else if is_ordered || new.len() > MOST_PAIRED {
                (0..new.len()).for_each(|at| self.inside(&PathStep::Index(at)).collect(leaves));
            } else {
                for (before, after) in paired(old, new) {
                    self.part(None, before, after).collect(leaves);
                }
            }
        } else {
            leaves.push(self);
        }
    }

    /// The unknown parts of an object that has no earlier value, such as a deferred data source.
    pub fn unknowns(object: &Value) -> Vec<Self> {
        let (whole, mut found) = (Self::new(&Value::NULL, object), Vec::new());
        for (step, attribute) in object.steps() {
            attribute.walk(&mut |_, part| {
                if is_after_apply(part) {
                    found.push(whole.part(Some(&step), &Value::NULL, part));
                }
                !part.is_wholly_known()
            });
        }
        found
    }

    /// Both texts without their common start and end. `"logs-one"` to `"logs-two"` gives
    /// `("one", "two")`, and so does `"arn:logs-one/*"` to `"arn:logs-two/*"` in a dependant.
    pub fn changed_part(&self) -> Option<(Rc<str>, Rc<str>)> {
        let (before, after) = (text_of(&self.before)?, text_of(&self.after)?);
        let bytes = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let start: usize = before.chars().zip(after.chars()).map_while(bytes).sum();
        let (before, after) = (before.get(start..)?, after.get(start..)?);
        let end: usize = before.chars().rev().zip(after.chars().rev()).map_while(bytes).sum();
        Some((before.get(..before.len() - end)?.into(), after.get(..after.len() - end)?.into()))
    }

    /// The stored texts, and the words of those that are documents, such as the ARNs in a policy.
    pub fn stored_words(&self) -> Vec<Rc<str>> {
        let mut words = Vec::new();
        self.before.walk(&mut |_, part| {
            let pieces = part.as_str().unwrap_or_default().split(['"', ',', ' ', '\n']);
            words.extend(pieces.filter(|word| !word.is_empty()).map(Rc::from));
            true
        });
        words
    }
}

fn is_after_apply(value: &Value) -> bool {
    value.as_unknown().is_some_and(|it| matches!(it.origin, Origin::AfterApply(_)))
}

/// Older providers store `""`, `0`, `false` or `[]` for what is not set.
pub fn is_blank(value: &Value) -> bool {
    match text_of(value) {
        Some(text) => matches!(&*text, "" | "0" | "false"),
        None => value.is_known() && value.children().is_empty(),
    }
}

fn is_same(before: &Value, after: &Value) -> bool {
    let is_unset = before.is_null() || after.is_null();
    before.same_data(after) || (is_unset && is_blank(before) && is_blank(after))
}

/// Whether all that is known of a planned value is as it is stored.
pub fn fits(before: &Value, after: &Value) -> bool {
    let (old, new) = (before.children(), after.children());
    !after.is_known()
        || is_same(before, after)
        || (!new.is_empty()
            && old.len() == new.len()
            && old.iter().zip(new).all(|(before, after)| fits(before, after)))
}

/// Pairs each planned member with a stored one that it fits, and the rest in order.
fn paired<'v>(old: &'v [Value], new: &'v [Value]) -> Vec<(&'v Value, &'v Value)> {
    let (mut free, mut pairs, mut rest): (Vec<_>, _, _) =
        (old.iter().collect(), Vec::new(), Vec::new());
    let known = new.iter().filter(|it| it.is_wholly_known());
    for after in known.chain(new.iter().filter(|it| !it.is_wholly_known())) {
        match free.iter().position(|before| fits(before, after)) {
            Some(position) => pairs.push((free.remove(position), after)),
            None => rest.push(after),
        }
    }
    pairs.extend(free.into_iter().zip(rest));
    pairs
}
