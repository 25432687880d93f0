//! Names each instance after its element, as it was and as it will be.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::elements::Elements;
use super::{Group, InstanceRow, InstanceTable, Side, Subject, stored};
use crate::addr::{Key, Target};
use crate::analysis::label::{TELLING, name_of, naming_attributes, text_of};
use crate::analysis::{Analyzer, Label, with_key};
use crate::plan::Action;
use crate::value::Value;

/// The elements that existing instances stood for when they were applied. A state has no such thing.
#[derive(Clone, Default)]
pub struct AppliedElements(HashMap<Target, Value>);

impl Side {
    pub(super) fn name(&mut self, name: &Value) {
        (self.label, self.identity) = (Label::of(name), text_of(name));
    }
}

impl InstanceTable<'_> {
    /// What to remember once this plan has been applied.
    pub fn remember(&self, earlier: &AppliedElements) -> AppliedElements {
        let mut memory = earlier.clone();
        for row_id in self.row_ids().filter(|row_id| !self[*row_id].changes().is_empty()) {
            match self[row_id].after.as_ref().and_then(|after| after.element.clone()) {
                Some(element) => memory.0.insert(self.address(row_id), element),
                None => memory.0.remove(&self.address(row_id)),
            };
        }
        memory
    }

    pub(super) fn name_elements(&mut self, analyzer: &Analyzer, memory: &AppliedElements) {
        // A dependant takes its names from its source, so sources come first.
        let ranks: HashMap<_, _> = analyzer.graph().order.iter().zip(0usize..).collect();
        let declared = self.groups.iter().map(|group| analyzer.block(&group.block));
        let mut order: Vec<_> = declared.enumerate().collect();
        order.sort_by_key(|(_, declared)| declared.as_ref().and_then(|it| ranks.get(&it.node)));
        for (position, declared) in order {
            let group = &mut self.groups[position];
            let elements = declared.as_ref().and_then(|it| analyzer.elements(&group.block, it));
            group.is_positional =
                declared.is_some_and(|it| analyzer.is_positional(&group.block, &it));
            let source = elements.as_ref().and_then(|it| self.positions.get(it.source.as_ref()?));
            if !source.copied().is_some_and(|source| self.inherit(position, source)) {
                self.groups[position].name_members(elements.as_ref(), memory);
            }
        }
    }

    /// Gives a group the elements of another, if that has them for all of its instances.
    fn inherit(&mut self, dependant: usize, source: usize) -> bool {
        let Ok([dependant, source]) = self.groups.get_disjoint_mut([dependant, source]) else {
            return false;
        };
        let sides = dependant.members.iter().map(|member| {
            let origin = &source.members[source.position(&member.key)?];
            let copy = |own: &Option<Side>, theirs: &Option<Side>| match own {
                Some(_) => theirs.clone().filter(|side| side.identity.is_some()).map(Some),
                None => Some(None),
            };
            Some((copy(&member.before, &origin.before)?, copy(&member.after, &origin.after)?))
        });
        let Some(sides) = sides.collect::<Option<Vec<_>>>() else { return false };
        for (member, sides) in dependant.members.iter_mut().zip(sides) {
            (member.before, member.after) = sides;
        }
        dependant.is_dependant = true;
        true
    }
}

impl Group<'_> {
    fn name_members(&mut self, elements: Option<&Elements>, memory: &AppliedElements) {
        for member in &mut self.members {
            let element = elements.and_then(|elements| elements.of(&member.key));
            let remembered = member.before.as_ref().filter(|_| !memory.0.is_empty());
            let remembered =
                remembered.and_then(|_| memory.0.get(&earlier_address(&self.block, member)));
            member.before.iter_mut().for_each(|before| before.element = remembered.cloned());
            member.after.iter_mut().for_each(|after| after.element = element.clone());
        }
        let attribute = self.naming_attribute();
        let sides =
            self.members.iter_mut().flat_map(|it| it.before.iter_mut().chain(&mut it.after));
        for side in sides {
            if let Some(element) = &side.element {
                side.name(&name_of(element, attribute.as_deref()));
            }
        }
        let is_unnamed =
            |side: &Option<Side>| side.as_ref().is_some_and(|it| it.identity.is_none());
        let has_keys = self.members.iter().any(|member| member.key != Key::None);
        if has_keys && self.members.iter().any(|member| is_unnamed(&member.before)) {
            stored::recover(self);
        }
        self.members.iter_mut().for_each(InstanceRow::fill_labels);
        self.hide_if_secret();
    }

    fn naming_attribute(&self) -> Option<Rc<str>> {
        let elements = |side: for<'m> fn(&'m InstanceRow) -> Option<&'m Side>| {
            self.members.iter().filter_map(|member| side(member)?.element.as_ref()).collect()
        };
        let sides = [elements(|it| it.after.as_ref()), elements(|it| it.before.as_ref())];
        naming_attributes(&sides).next().cloned()
    }

    /// An element that has just been made secret is no less so for having been public.
    fn hide_if_secret(&mut self) {
        let mut afters = self.members.iter().filter_map(|member| member.after.as_ref());
        if afters.any(|after| after.label == Some(Label::Secret)) {
            let public: HashSet<_> = (self.members.iter())
                .filter_map(|member| member.after.as_ref()?.label.clone())
                .collect();
            for before in self.members.iter_mut().filter_map(|member| member.before.as_mut()) {
                before.label = before
                    .label
                    .take()
                    .map(|it| if public.contains(&it) { it } else { Label::Secret });
            }
        }
    }
}

/// Where the state has a member, which differs from its address if it moves.
fn earlier_address(block: &Target, member: &InstanceRow) -> Target {
    match (member.changes().first().and_then(|change| change.previous_address.as_ref()), block) {
        (Some(previous), Target::Resource(_)) => Target::Resource(previous.clone()),
        (Some(previous), Target::Module(call)) => Target::Module(
            previous.module.steps().iter().take(call.steps().len()).cloned().collect(),
        ),
        (None, _) => with_key(block, member.key.clone()),
    }
}

impl InstanceRow<'_> {
    /// Labels what has no element of its own.
    fn fill_labels(&mut self) {
        let (stored, planned, is_same) = match self.subject {
            Subject::Change(it) => {
                (it.before.as_ref(), it.after.as_ref(), it.action == Action::NoOp)
            }
            Subject::Read(read) => (None, Some(&read.value), false),
            Subject::Module(ref inside) => {
                (None, None, inside.iter().all(|it| it.action == Action::NoOp))
            }
            Subject::Unjudged(_) => return,
        };
        if let Some(after) = self.after.as_mut().filter(|after| after.label.is_none()) {
            after.label = planned.and_then(telling_argument);
        }
        if let Some(before) = self.before.as_mut().filter(|before| before.identity.is_none()) {
            before.label = match &self.after {
                Some(after) if is_same => after.label.clone(),
                _ => stored.and_then(telling_argument),
            };
        }
    }
}

fn telling_argument(object: &Value) -> Option<Label> {
    let tag =
        object.get("tags").and_then(|tags| Some(tags.get("Name")?.clone().marked(tags.marks())));
    let arguments = TELLING.iter().filter_map(|name| object.get(name).cloned());
    let mut known = tag.into_iter().chain(arguments).filter(Value::is_known);
    known.find_map(|argument| Label::of(&argument.marked(object.marks())))
}
