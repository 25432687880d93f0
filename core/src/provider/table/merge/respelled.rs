//! Compares by what was measured, and notes where a hand-written rule had to decide instead.

use super::Merge;
use crate::message;
use crate::provider::object::is_blank;
use crate::provider::spelling;
use crate::schema::Member;
use crate::value::Value;

impl Merge<'_> {
    pub(super) fn is_same(&mut self, member: &Member, prior: &Value, wanted: &Value) -> bool {
        if let (Some(stored), Some(written)) = (prior.as_str(), wanted.as_str())
            && stored != written
            && let Some(is_ignored) = spelling::is_ignored(&member.facts, stored, written)
        {
            return is_ignored;
        }
        let is_same = self.comparison.same(&member.name, prior, wanted);
        if self.comparison.take_respelled() && is_same {
            let rule = self.table.quirks().spelling_rule(self.request.type_name(), &member.name);
            let plain = || message!("rule-spelling", name = &member.name);
            self.granted.spelling.get_or_insert(rule.unwrap_or_else(plain));
        }
        is_same
    }

    /// `kept` is the value of a member that the configuration leaves out.
    pub(super) fn note_supplied(&mut self, member: &Member, kept: &Value) {
        if self.comparison.is_real()
            && !(member.computed || member.facts.unknown_when_absent || is_blank(kept))
            && self.table.quirks().supplies(self.request.type_name(), &member.name, kept)
        {
            self.granted.supplied.get_or_insert(message!("rule-supplied", name = &member.name));
        }
    }
}
