//! What a provider's validation was measured to refuse: a value outside an enumeration, and
//! arguments that exclude or need each other.

use std::rc::Rc;

use super::object::{Object, awaits_apply};
use crate::addr::{Path, PathStep};
use crate::schema::{Block, Choices, Member, Rules};
use crate::value::{Marks, Value};
use crate::{Message, message};

/// The whole of an object's configuration, from which rules name other arguments.
pub struct Subject<'a> {
    pub schema: &'a Block,
    pub config: &'a Value,
    pub is_legacy: bool,
}

/// The provider's title, and our explanation.
pub type Refusal = (String, Message);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Absent,
    Present,
    /// It may yet turn out to be null.
    Open,
}

impl Subject<'_> {
    /// Like a provider, reports only the first rule that an argument breaks.
    /// `marks` are those of the blocks around it.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn refusal(
        &self,
        member: &Member,
        rules: &Rules,
        path: &Path,
        (value, marks): (&Value, Marks),
    ) -> Option<Refusal> {
        let own = if marks.assumed() { Presence::Open } else { presence(member, value) };
        self.combination(member, rules, own, value)
            .or_else(|| outside(rules.choices.as_ref()?, path, &value.clone().marked(marks)))
    }

    fn combination(
        &self,
        member: &Member,
        rules: &Rules,
        own: Presence,
        value: &Value,
    ) -> Option<Refusal> {
        let those = |keys: &[Rc<str>], wanted: Presence| -> Vec<Rc<str>> {
            keys.iter().filter(|key| self.presence(key) == wanted).cloned().collect()
        };
        let is_all_absent = |keys: &[Rc<str>]| {
            !keys.is_empty() && those(keys, Presence::Absent).len() == keys.len()
        };
        let refuse = |legacy: &str, detail| {
            let title = if self.is_legacy { legacy } else { "Invalid Attribute Combination" };
            Some((title.to_owned(), detail))
        };
        let name = &member.name;
        let Rules { exactly_one_of, at_least_one_of, required_with, conflicts_with, .. } = rules;
        if is_all_absent(exactly_one_of) || those(exactly_one_of, Presence::Present).len() > 1 {
            let detail = message!("argument-exactly-one", names = listed(exactly_one_of));
            return refuse("Invalid combination of arguments", detail);
        }
        if is_all_absent(at_least_one_of) {
            let detail = message!("argument-one-of", names = listed(at_least_one_of));
            return refuse("Missing required argument", detail);
        }
        let lacking = those(required_with, Presence::Absent);
        let is_set = own == Presence::Present || (self.is_legacy && awaits_apply(value));
        if is_set && !lacking.is_empty() {
            let detail = message!("rule-needs", name = name, others = listed(&lacking));
            return refuse("Missing required argument", detail);
        }
        let rivals = those(conflicts_with, Presence::Present);
        if own == Presence::Present && value.is_wholly_known() && !rivals.is_empty() {
            let detail = message!("rule-conflicts", name = name, others = listed(&rivals));
            return refuse("Conflicting configuration arguments", detail);
        }
        None
    }

    /// Of the argument with a key such as `disk.0.size`.
    fn presence(&self, key: &str) -> Presence {
        let (mut block, mut value, mut member) = (Some(self.schema), self.config, None::<&Member>);
        for step in key.split('.') {
            if !value.is_known() || value.marks().assumed() {
                return Presence::Open;
            }
            if let Ok(position) = step.parse::<usize>() {
                let objects = member.and_then(Member::nested).map(|nested| nested.objects(value));
                let Some(element) = objects.unwrap_or(value.children()).get(position) else {
                    return Presence::Absent;
                };
                value = element;
            } else {
                member = block.and_then(|block| block.member(step));
                block = member.and_then(Member::nested).map(|nested| &*nested.block);
                value = value.field(step);
            }
        }
        member.map_or(Presence::Open, |member| presence(member, value))
    }
}

fn presence(member: &Member, value: &Value) -> Presence {
    let is_empty = value.as_items().is_some_and(<[Value]>::is_empty);
    match () {
        () if !value.is_known() || value.marks().assumed() => Presence::Open,
        () if value.is_null() || (is_empty && member.as_block().is_some()) => Presence::Absent,
        // `ingress = []` counts as written, and a `dynamic "ingress"` without rounds does not.
        () if is_empty && member.accepts_blocks() => Presence::Open,
        () => Presence::Present,
    }
}

/// The refusal of the first value, or element, that is none of the choices.
fn outside(choices: &Choices, path: &Path, value: &Value) -> Option<Refusal> {
    if value.marks().made_up() {
        return None;
    }
    if let Some(elements) = value.as_items() {
        return elements.iter().enumerate().find_map(|(position, element)| {
            let element = element.clone().marked(value.marks());
            outside(choices, &path.child(PathStep::Index(position)), &element)
        });
    }
    let number = || value.as_number()?.to_i64().map(|number| number.to_string());
    let text = value.as_str().map(str::to_owned).or_else(number)?;
    let fits = |it: &Rc<str>| **it == *text || (choices.any_case && it.eq_ignore_ascii_case(&text));
    if choices.values.iter().any(fits) {
        return None;
    }
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => name.to_string(),
        PathStep::Index(position) => position.to_string(),
    };
    let name = path.0.iter().rfind(|step| matches!(step, PathStep::Attribute(_))).map(step)?;
    let quoted: Vec<_> = choices.values.iter().map(|choice| format!("\"{choice}\"")).collect();
    let title = (choices.title)
        .replace("{key}", &path.0.iter().map(step).collect::<Vec<_>>().join("."))
        .replace("{name}", &name)
        .replace("{quoted}", &format!("[{}]", quoted.join(" ")))
        .replace("{plain}", &format!("[{}]", choices.values.join(" ")))
        .replace("{value}", if value.marks().secret() { "(sensitive value)" } else { &text });
    Some((title, message!("rule-choices", name = name, choices = quoted.join(", "))))
}

fn listed(keys: &[Rc<str>]) -> String {
    keys.join(", ").replace(".0.", ".")
}
