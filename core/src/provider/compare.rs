//! Decides whether a stored value already is what a configuration asks for.

use std::cell::Cell;

use super::object::{is_blank, is_not_simulated};
use crate::value::{Data, Value};

/// Given an attribute's name, a stored string and a written one: do they mean the same?
pub type Spellings<'a> = &'a dyn Fn(&str, &str, &str) -> bool;

pub struct Comparison<'a> {
    /// Null, `""`, `0`, `false` and empty collections are one, as in the older plugin SDK.
    blanks_are_one: bool,
    spellings: Spellings<'a>,
    guessed: Cell<bool>,
}

impl<'a> Comparison<'a> {
    pub fn new(blanks_are_one: bool, spellings: Spellings<'a>) -> Self {
        Self { blanks_are_one, spellings, guessed: Cell::new(false) }
    }

    pub fn exact() -> Self {
        Self::new(false, &|_, _, _| false)
    }

    /// Whether a value that is not simulated was taken to be unchanged.
    pub fn has_guessed(&self) -> bool {
        self.guessed.get()
    }

    pub fn same(&self, name: &str, stored: &Value, written: &Value) -> bool {
        if is_not_simulated(written) || (is_not_simulated(stored) && written.is_wholly_known()) {
            self.guessed.set(true);
            return true;
        }
        if self.blanks_are_one && is_blank(stored) && is_blank(written) {
            return true;
        }
        match (stored.data(), written.data()) {
            (Data::Null(_), Data::Null(_)) => true,
            (_, Data::Unknown(_)) => false,
            (Data::String(old), Data::String(new)) => {
                old == new || (self.spellings)(name, old, new)
            }
            (Data::Set(old), Data::Set(new)) => self.same_members(name, old, new),
            (Data::List(old) | Data::Tuple(old), Data::List(new) | Data::Tuple(new)) => {
                let same = |(old, new)| self.same(name, old, new);
                old.len() == new.len() && old.iter().zip(new.iter()).all(same)
            }
            (Data::Object(old), Data::Object(new)) => {
                let same =
                    |((name, old), new): ((&std::rc::Rc<str>, _), _)| self.same(name, old, new);
                old.names() == new.names() && old.iter().zip(new.values()).all(same)
            }
            (Data::Map(old), Data::Map(new)) => {
                let counts = |(_, value): &(_, &Value)| !(self.blanks_are_one && value.is_null());
                let (old, new) = (old.iter().filter(counts), new.iter().filter(counts));
                old.clone().count() == new.clone().count()
                    && old
                        .zip(new)
                        .all(|(old, new)| old.0 == new.0 && self.same(name, old.1, new.1))
            }
            _ => stored.same_data(written),
        }
    }

    fn same_members(&self, name: &str, stored: &[Value], written: &[Value]) -> bool {
        stored.len() == written.len()
            && pair_off(stored, written, |old, new| self.same(name, old, new))
                .iter()
                .all(Option::is_some)
    }
}

/// For each written member of a set, the position of a stored one that it matches.
///
/// Both are sorted much alike, so the search goes on from the last match. It gives up on a
/// member after `REACH` tries, which keeps large sets linear.
pub fn pair_off(
    stored: &[Value],
    written: &[Value],
    mut matches: impl FnMut(&Value, &Value) -> bool,
) -> Vec<Option<usize>> {
    const REACH: usize = 256;
    let mut free: std::collections::VecDeque<usize> = (0..stored.len()).collect();
    let mut partner = |new: &Value| {
        let skipped = free.iter().take(REACH).position(|old| matches(&stored[*old], new))?;
        free.rotate_left(skipped);
        free.pop_front()
    };
    written.iter().map(&mut partner).collect()
}
