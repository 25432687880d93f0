//! Decides which changes force replacement, and whether that rests on an assumption.

use super::{Change, Table, effect};
use crate::addr::Path;
use crate::provider::compare::{Guess, doubt};
use crate::provider::object::is_blank;
use crate::provider::{ResourceType, spelling};
use crate::schema::{Edit, Effect, Trial};
use crate::sort;
use crate::value::Value;
use crate::{Message, message};

#[derive(Default)]
pub struct Verdict {
    pub replace: Vec<Path>,
    pub assumption: Option<Message>,
}

struct Ruling {
    effect: Effect,
    assumption: Option<Message>,
    /// The assumption is about whether the value changes, and not about what that does.
    is_effect_known: bool,
}

pub fn judge(
    of: &ResourceType,
    table: &Table,
    changes: &[Change],
    config: &Value,
    guess: Option<Guess>,
) -> Verdict {
    let rulings: Vec<_> =
        changes.iter().map(|change| (change, rule(of, table, change, config))).collect();
    let forcing = || rulings.iter().filter(|(_, ruling)| ruling.effect == Effect::Replace);
    let reported = |change: &Change| match &change.member.facts.reported_as[..] {
        [] => vec![Path(change.path.0[..change.reported_steps].to_vec())],
        others => others.iter().cloned().map(Path::attribute).collect(),
    };
    let mut replace: Vec<_> = forcing().flat_map(|(change, _)| reported(change)).collect();
    sort::ascending(&mut replace);
    replace.dedup();
    // One sure reason is enough for a replacement. An update is sure only if all its parts are.
    let assumption = match () {
        () if forcing().any(|(_, ruling)| ruling.assumption.is_none()) => None,
        () if replace.is_empty() => {
            // That it may be a replacement matters more than that it may be no change.
            let assumed = rulings.iter().filter_map(|(_, it)| Some((it, it.assumption.clone()?)));
            match assumed.min_by_key(|(ruling, _)| ruling.is_effect_known) {
                Some((ruling, assumption)) if !ruling.is_effect_known => Some(assumption),
                doubted => guess.map(Guess::assumption).or(doubted.map(|(_, it)| it)),
            }
        }
        () => forcing().find_map(|(_, ruling)| ruling.assumption.clone()),
    };
    Verdict { replace, assumption }
}

fn rule(of: &ResourceType, table: &Table, change: &Change, config: &Value) -> Ruling {
    let name = || change.path.to_string().trim_start_matches('.').to_owned();
    let assumed = |effect, assumption| Ruling {
        effect,
        assumption: Some(assumption),
        is_effect_known: false,
    };
    if let Some(effect) = of.user_data.effect(&of.name, &change.path) {
        return assumed(effect, message!("basis-marked"));
    }
    let facts = &change.member.facts;
    let known = effect::measured(&of.schema, change, config).or_else(|| of_result(of, change));
    if let Some(effect) = table.quirks().effect(&of.name, change, config)
        && Some(effect) != known
    {
        let assumption = Some(message!("rule-effect", name = name()));
        return Ruling { effect, assumption, is_effect_known: true };
    }
    let Some(effect) = known else {
        return match facts.trials.iter().find(|trial| goes_the_same_way(trial, change)) {
            Some(trial) => assumed(trial.effect, message!("basis-direction", name = name())),
            None => assumed(Effect::Update, message!("basis-undecided", name = name())),
        };
    };
    let is_unknown = !change.after.is_known() || !change.before.is_known();
    if is_unknown && change.member.nested().is_some() && effect == Effect::Update {
        return match change.after.is_symbol() || change.after.is_known() {
            true => assumed(effect, message!("basis-undecided", name = name())),
            false => assumed(effect, message!("basis-blocks-unknown", name = name())),
        };
    }
    if change.edit == Edit::Remove
        && table.is_legacy
        && of.user_data.has_real_state.get()
        && is_left_out(change)
    {
        return assumed(effect, message!("basis-left-out", name = name()));
    }
    let respelt = || {
        spelling::is_untried(facts, change.before.as_str()?, change.after.as_str()?)
            .then(|| message!("rule-spelling-untried", name = name()))
    };
    let doubt = || doubt(&name(), &change.before, &change.after).or_else(respelt);
    Ruling {
        effect,
        assumption: (!comes_or_goes(change)).then(doubt).flatten(),
        is_effect_known: true,
    }
}

/// What only the provider sets follows from an argument, whose own change decides. Google's
/// `effective_labels` also follow from the provider block, and are what a replacement is blamed on.
fn of_result(of: &ResourceType, Change { member, path, .. }: &Change) -> Option<Effect> {
    if member.is_argument() {
        return None;
    }
    let mut blamed = of.schema.members.iter().flat_map(|other| &other.facts.reported_as);
    let is_blamed = path.0.len() == 1 && blamed.any(|name| *name == member.name);
    Some(if is_blamed { Effect::Replace } else { Effect::Update })
}

/// An argument or block that is added or removed is a change, whatever the placeholders in it are.
fn comes_or_goes(Change { member, edit, before, after, .. }: &Change) -> bool {
    let (absent, present) = match edit {
        Edit::Add => (before, after),
        Edit::Remove => (after, before),
        Edit::Change => return false,
    };
    let is_surely_absent = member.nested().is_some() || !absent.marks().assumed();
    absent.is_known() && is_surely_absent && present.is_known()
}

/// Nothing is written in its place, and no default takes it.
fn is_left_out(change: &Change) -> bool {
    change.member.facts.default.is_none()
        && is_blank(&change.after)
        && &*change.member.name != "tags"
}

fn goes_the_same_way(trial: &Trial, change: &Change) -> bool {
    let direction = |from: &Value, to: &Value| Some(from.as_number()?.compare(to.as_number()?));
    direction(&trial.from, &trial.to)
        .is_some_and(|way| Some(way) == direction(&change.before, &change.after))
}
