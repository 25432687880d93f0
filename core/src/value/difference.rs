//! Whether two values differ for sure, though placeholders and symbols are in them.

use super::symbol::Text;
use super::{Data, Kind, Members, Origin, Type, Value};

/// Members of sets are compared each with each, up to so many pairs.
const MOST_PAIRS: usize = 4096;

impl Value {
    /// Whether a real plan would show a change between these, whatever the look-ups find.
    pub(crate) fn surely_differs(&self, other: &Self) -> bool {
        let awaits_apply =
            |it: &Self| !it.is_known() && matches!(it.origin(), Some(Origin::AfterApply(_)));
        if awaits_apply(self) || awaits_apply(other) {
            return true;
        }
        if (self.marks | other.marks).assumed() {
            return false;
        }
        let (ours, theirs) = (self.children(), other.children());
        let any_pair = || ours.iter().zip(theirs).any(|(a, b)| a.surely_differs(b));
        match (&self.data, &other.data) {
            (Data::Unknown(_), Data::Unknown(_)) => self.is_written_otherwise(other),
            (Data::Unknown(_), _) => self.cannot_be(other),
            (_, Data::Unknown(_)) => other.cannot_be(self),
            (Data::Null(_), _) | (_, Data::Null(_)) => self.is_null() != other.is_null(),
            (Data::Set(_), _) | (_, Data::Set(_)) => {
                has_stranger(ours, theirs) || has_stranger(theirs, ours)
            }
            _ => match (self.as_fields(), other.as_fields(), self.as_items().and(other.as_items()))
            {
                (Some(a), Some(b), _) => a.names() != b.names() || any_pair(),
                (.., Some(_)) => ours.len() != theirs.len() || any_pair(),
                _ => {
                    let text = |it: &Self| it.convert(&Type::String).ok();
                    text(self).zip(text(other)).is_none_or(|(a, b)| !a.same_data(&b))
                }
            },
        }
    }

    /// Whether what is written in this symbol rules a known value out.
    fn cannot_be(&self, known: &Self) -> bool {
        match (self.written_text(), self.written_members()) {
            (Some(_), _) if known.is_null() => true,
            (Some(text), _) => known.as_str().is_some_and(|known| !text.matches(known)),
            (_, Some(members)) => members.is_missing_from(known),
            _ => false,
        }
    }

    fn is_written_otherwise(&self, other: &Self) -> bool {
        if let (Some(ours), Some(theirs)) = (self.written_text(), other.written_text()) {
            return ours.conflicts_with(theirs);
        }
        let (Some(ours), Some(theirs)) = (self.written_members(), other.written_members()) else {
            return false;
        };
        let rest = |members: &Members| -> Vec<_> {
            members.others.iter().map(|(_, value)| value.fingerprint()).collect()
        };
        match (ours.kind, ours.written.as_fields()) {
            (_, Some(fields)) => fields.iter().any(|(name, value)| {
                theirs.written.get(name).is_some_and(|other| value.surely_differs(other))
            }),
            // A member that is no longer written may be among those that are looked up.
            (Kind::Set, _) => false,
            _ => rest(ours) == rest(theirs) && ours.written.surely_differs(&theirs.written),
        }
    }
}

/// Whether one of `members` differs from all the `others`.
fn has_stranger(members: &[Value], others: &[Value]) -> bool {
    members.len().saturating_mul(others.len()) <= MOST_PAIRS
        && members.iter().any(|member| others.iter().all(|other| member.surely_differs(other)))
}

impl Members {
    /// Only strings, numbers and switches count, because providers fill in objects.
    fn is_missing_from(&self, known: &Value) -> bool {
        let counts = |it: &Value| it.ty().is_primitive() && !it.is_null() && !it.marks.assumed();
        match self.written.as_fields() {
            Some(fields) => (fields.iter().filter(|(_, value)| counts(value)))
                .any(|(name, value)| known.get(name).is_none_or(|it| value.surely_differs(it))),
            None => {
                let sure = |it: &&Value| counts(it) && it.is_known();
                let members: Vec<_> =
                    self.written.children().iter().filter(sure).cloned().collect();
                has_stranger(&members, known.children())
            }
        }
    }
}

impl Text {
    fn ends(&self) -> [&str; 2] {
        [self.pieces.first(), self.pieces.last()].map(|piece| piece.map_or("", String::as_str))
    }

    fn matches(&self, text: &str) -> bool {
        let [start, end] = self.ends();
        let middle = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
        let mut inner = self.pieces.iter().take(self.gaps.len()).skip(1);
        let after = |rest| inner.try_fold(rest, |rest: &str, it| Some(rest.split_once(&**it)?.1));
        middle.and_then(after).is_some()
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let ([our_start, our_end], [start, end]) = (self.ends(), other.ends());
        !(our_start.starts_with(start) || start.starts_with(our_start))
            || !(our_end.ends_with(end) || end.ends_with(our_end))
            || (self.gaps == other.gaps && self.pieces != other.pieces)
    }
}
