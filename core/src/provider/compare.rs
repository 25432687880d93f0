//! Decides whether a stored value already is what a configuration asks for.

use std::cell::Cell;

use super::Basis;
use super::object::is_blank;
use crate::value::{Data, Marks, Value};
use crate::{Message, message};

/// Given an attribute's name, a stored string and a written one: do they mean the same?
pub type Spellings<'a> = &'a dyn Fn(&str, &str, &str) -> bool;

pub struct Comparison<'a> {
    /// Null, `""`, `0`, `false` and empty collections are one, as in the older plugin SDK.
    blanks_are_one: bool,
    spellings: Spellings<'a>,
    /// Given an attribute's name: may the provider store it otherwise than it is written?
    is_respelled: &'a dyn Fn(&str) -> bool,
    /// What is stored may be the value that a real look-up found.
    is_real: bool,
    guess: Cell<Option<Guess>>,
    /// What is being compared lies in a mock, or in a collection with a placeholder.
    is_in_assumed: Cell<bool>,
    /// Two strings were the same only by `spellings`.
    was_respelled: Cell<bool>,
}

/// Why a symbol was taken to be unchanged, though that is not known. The later is the weaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    /// The other value fits its written parts.
    Fits,
    /// Both are symbols, and how one was made is not recorded.
    Blind,
}

impl Guess {
    pub fn assumption(self) -> Message {
        match self {
            Self::Fits => message!("basis-fits"),
            Self::Blind => message!("basis-not-simulated"),
        }
    }

    pub fn basis(self) -> Basis {
        Basis::Assumed(self.assumption())
    }
}

/// What is taken for granted about a change of the argument `name`, if the real plan may not see it.
pub fn doubt(name: &str, before: &Value, after: &Value) -> Option<Message> {
    let is_assumed = (before.deep_marks() | after.deep_marks()).assumed();
    let has_symbols = before.rests_on_symbols() || after.rests_on_symbols();
    if !(is_assumed || has_symbols) || before.surely_differs(after) {
        return None;
    }
    Some(match has_symbols {
        true => message!("basis-other-look-up", name = name),
        false => message!("basis-placeholder", name = name),
    })
}

impl<'a> Comparison<'a> {
    pub fn new(blanks_are_one: bool, spellings: Spellings<'a>) -> Self {
        let (is_respelled, (guess, is_in_assumed, was_respelled)) =
            (&|_: &str| false, Default::default());
        Self {
            blanks_are_one,
            spellings,
            is_respelled,
            is_real: true,
            guess,
            is_in_assumed,
            was_respelled,
        }
    }

    /// Says whether the real tools wrote the state.
    #[must_use]
    pub fn against(self, is_real: bool) -> Self {
        Self { is_real, ..self }
    }

    #[must_use]
    pub fn respelling(self, is_respelled: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_respelled, ..self }
    }

    pub fn exact() -> Self {
        Self::new(false, &|_, _, _| false)
    }

    pub fn is_real(&self) -> bool {
        self.is_real
    }

    /// Whether a rule of spelling was needed since this was last asked.
    pub fn take_respelled(&self) -> bool {
        self.was_respelled.take()
    }

    pub fn guess(&self) -> Option<Guess> {
        self.guess.get()
    }

    /// Of two values that count as the same, the one that says more.
    pub fn better<'v>(&self, stored: &'v Value, written: &'v Value) -> &'v Value {
        let is_found = self.is_real && !stored.is_null();
        let keeps_stored = stored.is_wholly_known() && (is_found || written.is_wholly_known());
        if keeps_stored { stored } else { written }
    }

    /// One of the two is a symbol.
    fn same_symbol(&self, name: &str, stored: &Value, written: &Value) -> bool {
        if !written.is_wholly_known() && !written.rests_on_symbols() {
            return false;
        }
        let is_blank = |value: &Value| value.fingerprint().is_blank();
        // A mock or a placeholder may be all that tells the two apart.
        let may_be_found = match (stored.is_known(), written.is_known()) {
            (true, _) => self.is_real || self.is_in_assumed.get() || stored.deep_marks().assumed(),
            (_, true) => self.is_in_assumed.get() || written.deep_marks().assumed(),
            _ => false,
        };
        let fits =
            || !stored.surely_differs(written) || (self.is_real && (self.is_respelled)(name));
        let guess = if is_blank(stored) || is_blank(written) {
            let is_blind = !stored.is_wholly_known() && !written.is_wholly_known();
            fits().then_some(if is_blind { Guess::Blind } else { Guess::Fits })
        } else if stored.fingerprint() == written.fingerprint() {
            return true;
        } else {
            (may_be_found && fits()).then_some(Guess::Fits)
        };
        self.guess.set(self.guess.get().max(guess));
        guess.is_some()
    }

    pub fn same(&self, name: &str, stored: &Value, written: &Value) -> bool {
        if stored.is_symbol() || written.is_symbol() {
            return self.same_symbol(name, stored, written);
        }
        if self.blanks_are_one && is_blank(stored) && is_blank(written) {
            return true;
        }
        self.inside(stored.marks() | written.marks(), || self.same_known(name, stored, written))
    }

    /// Compares what is in two collections that have these marks.
    pub fn inside<T>(&self, marks: Marks, compare: impl FnOnce() -> T) -> T {
        let outer = self.is_in_assumed.replace(self.is_in_assumed.get() || marks.assumed());
        let result = compare();
        self.is_in_assumed.set(outer);
        result
    }

    fn same_known(&self, name: &str, stored: &Value, written: &Value) -> bool {
        match (stored.data(), written.data()) {
            (Data::Null(_), Data::Null(_)) => true,
            (_, Data::Unknown(_)) => false,
            (Data::String(old), Data::String(new)) => {
                let is_respelled = old != new && (self.spellings)(name, old, new);
                self.was_respelled.set(self.was_respelled.get() || is_respelled);
                old == new || is_respelled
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
