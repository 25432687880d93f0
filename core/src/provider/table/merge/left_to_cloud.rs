//! Arguments and blocks that a configuration left out, and that the cloud filled in.

use super::Merge;
use crate::addr::PathStep;
use crate::provider::object::is_blank;
use crate::provider::typical;
use crate::schema::{Edit, Effect, Member, Nesting};
use crate::value::{Marks, Type, Value};
use crate::{Message, message};

/// The last words of arguments that name something. What is written there is hardly the cloud's pick.
const NAMING: [&str; 10] =
    ["arn", "arns", "group", "groups", "id", "identifier", "ids", "name", "names", "prefix"];

/// What was taken for granted, in order to see no change.
#[derive(Default)]
pub struct Granted {
    /// If this is wrong, the object is replaced.
    pub weighty: Option<Message>,
    pub light: Option<Message>,
    /// A provider's hand-written rule: that two strings mean the same, or that the cloud set a member.
    pub spelling: Option<Message>,
    pub supplied: Option<Message>,
}

impl<'a> Merge<'a> {
    /// Whether a newly written value is taken to be what the cloud had chosen, as
    /// `tenancy = "default"` is. What is stored is made up, so a difference from it shows nothing.
    pub(super) fn was_chosen(&mut self, member: &Member, prior: &Value, wanted: &Value) -> bool {
        let was_left_out = self.is_in_choice || (member.computed && is_choice(prior));
        if !was_left_out || !wanted.is_wholly_known() || is_choice(wanted) || !member.is_argument()
        {
            return false;
        }
        let name = self.path.to_string().trim_start_matches('.').to_owned();
        let typical = typical::value(self.request.type_name(), self.block_name(), member);
        match typical.or_else(|| member.facts.default.clone()) {
            Some(typical) if typical.same_data(wanted) => {
                self.granted.light.get_or_insert(message!("placeholder-typical", name = name));
            }
            None if may_replace(member) && !is_no_pick(member, prior, wanted) => {
                self.granted.weighty.get_or_insert(message!("placeholder-chosen", name = name));
            }
            _ => return false,
        }
        true
    }

    /// Whether a block that only a real state has says nothing but the defaults, as the
    /// `access_logs` of a load balancer without logs does. Providers let such blocks be.
    pub(super) fn is_idle(&mut self, member: &'a Member, prior: &Value) -> bool {
        let (Some(nested), Some([stored])) = (member.as_block(), prior.as_items()) else {
            return false;
        };
        if !self.table.is_legacy || !self.comparison.is_real() || member.facts.ignored {
            return false;
        }
        let is_known =
            typical::is_reported_idle(self.request.type_name(), self.block_name(), member);
        let is_switch = |inner: &Member| inner.ty == Type::Bool || inner.facts.default.is_some();
        let can_be_off = nested.max == Some(1) && nested.block.members.iter().any(is_switch);
        if !(is_known || can_be_off) {
            return false;
        }
        let noted = self.changes.len();
        self.element(nested, Some(PathStep::Index(0)), Some(stored), &nested.block.empty_value());
        let is_idle = self.changes.drain(noted..).count() == 0;
        if is_idle && !is_known {
            let name = self.path.to_string().trim_start_matches('.').to_owned();
            match member.facts.effect(Edit::Remove) {
                Some(Effect::Replace) => self
                    .granted
                    .weighty
                    .get_or_insert(message!("placeholder-idle-forcing", name = name)),
                _ => self
                    .granted
                    .light
                    .get_or_insert(message!("placeholder-idle-block", name = name)),
            };
        }
        is_idle
    }

    /// Of the block around the member that is being merged.
    fn block_name(&self) -> Option<&str> {
        let mut names = self.path.0.iter().rev().filter_map(|step| match step {
            PathStep::Attribute(name) => Some(&**name),
            _ => None,
        });
        names.nth(1)
    }
}

/// Whether a whole block was made up, for want of a written one.
pub fn is_chosen_block(member: &Member, prior: &Value) -> bool {
    member.nested().is_some_and(|nested| nested.nesting != Nesting::Set)
        && (member.computed || member.facts.unknown_when_absent)
        && prior.marks().only(Marks::MADE_UP) == Marks::MADE_UP
}

/// An apply gives both marks to what it chooses. Earlier releases left an assumed blank.
fn is_choice(value: &Value) -> bool {
    value.marks().assumed() && (value.marks().invented() || is_blank(value))
}

fn may_replace(member: &Member) -> bool {
    let facts = &member.facts;
    [facts.on_add, facts.on_change].contains(&Some(Effect::Replace))
        || facts.trials.iter().any(|trial| trial.effect == Effect::Replace)
}

/// Whether the written value names something, or is a word such as `None` in the place of an address.
fn is_no_pick(member: &Member, prior: &Value, wanted: &Value) -> bool {
    let has_digits =
        |value: &Value| value.as_str().map(|it| it.contains(|c: char| c.is_ascii_digit()));
    wanted.deep_marks().invented()
        || (has_digits(prior), has_digits(wanted)) == (Some(true), Some(false))
        || member.name.rsplit('_').next().is_some_and(|last| NAMING.contains(&last))
}
