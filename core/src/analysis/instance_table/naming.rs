//! Names each instance after its element, as it was and as it will be.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::elements::Elements;
use super::{Group, InstanceRow, InstanceTable, Side, Subject, stored};
use crate::addr::{Key, Target};
use crate::analysis::label::{USUAL_NAMES, name_of, naming_attributes, text_of};
use crate::analysis::{Analyzer, Label, with_key};
use crate::plan::Action;
use crate::sort;
use crate::value::Value;

/// The element that each existing instance was applied with. A state file does not record this.
#[derive(Clone, Default)]
pub struct AppliedElements(HashMap<Target, Value>);

impl Side {
    pub(super) fn name(&mut self, name: &Value) {
        (self.label, self.identity) = (Label::of(name), text_of(name));
    }
}

impl InstanceTable<'_> {
    /// The elements that the instances have once this plan is applied.
    pub fn remember(&self, earlier: &AppliedElements) -> AppliedElements {
        let mut applied = earlier.clone();
        for id in self.row_ids().filter(|id| !self[*id].changes().is_empty()) {
            match self[id].after.as_ref().and_then(|after| after.element.clone()) {
                Some(element) => applied.0.insert(self.address(id), element),
                None => applied.0.remove(&self.address(id)),
            };
        }
        applied
    }

    pub(super) fn name_elements(&mut self, analyzer: &Analyzer, applied: &AppliedElements) {
        // A dependant takes its names from its source, so sources come first.
        let ranks: HashMap<_, _> = analyzer.graph().order.iter().zip(0usize..).collect();
        let declared = self.groups.iter().map(|group| analyzer.block(&group.block));
        let mut order: Vec<_> = declared.enumerate().collect();
        sort::by_key(&mut order, |(_, declared)| {
            declared.as_ref().and_then(|it| ranks.get(&it.node))
        });
        for (position, declared) in order {
            let group = &mut self.groups[position];
            let elements = declared.as_ref().and_then(|it| analyzer.elements(&group.block, it));
            group.is_positional =
                declared.is_some_and(|it| analyzer.is_positional(&group.block, &it));
            let source = elements.as_ref().and_then(|it| self.positions.get(it.source.as_ref()?));
            if !source.copied().is_some_and(|source| self.inherit(position, source)) {
                self.groups[position].name_rows(analyzer, elements.as_ref(), applied);
            }
        }
    }

    /// Copies the elements of `source`'s rows to `dependant`'s, unless one of them is missing.
    pub(super) fn inherit(&mut self, dependant: usize, source: usize) -> bool {
        let Ok([dependant, source]) = self.groups.get_disjoint_mut([dependant, source]) else {
            return false;
        };
        let sides = dependant.members.iter().map(|row| {
            let origin = &source.members[source.position(&row.key)?];
            let copy = |own: &Option<Side>, theirs: &Option<Side>| match own {
                Some(_) => theirs.clone().filter(|side| side.identity.is_some()).map(Some),
                None => Some(None),
            };
            Some((copy(&row.before, &origin.before)?, copy(&row.after, &origin.after)?))
        });
        let Some(sides) = sides.collect::<Option<Vec<_>>>() else { return false };
        for (row, sides) in dependant.members.iter_mut().zip(sides) {
            (row.before, row.after) = sides;
        }
        dependant.is_dependant = true;
        true
    }
}

impl Group<'_> {
    fn name_rows(
        &mut self,
        analyzer: &Analyzer,
        elements: Option<&Elements>,
        applied: &AppliedElements,
    ) {
        for row in &mut self.members {
            let element = elements.and_then(|elements| elements.of(&row.key));
            let remembered = row.before.as_ref().filter(|_| !applied.0.is_empty());
            let remembered =
                remembered.and_then(|_| applied.0.get(&earlier_address(&self.block, row)));
            row.before.iter_mut().for_each(|before| before.element = remembered.cloned());
            row.after.iter_mut().for_each(|after| after.element = element.clone());
        }
        let attribute = self.naming_attribute();
        let sides =
            self.members.iter_mut().flat_map(|it| it.before.iter_mut().chain(&mut it.after));
        for side in sides {
            side.has_computed_key = elements.is_some_and(|it| it.has_computed_keys);
            if let Some(element) = &side.element {
                side.name(&name_of(element, attribute.as_deref()));
            }
        }
        let is_unnamed =
            |side: &Option<Side>| side.as_ref().is_some_and(|it| it.identity.is_none());
        let has_keys = self.members.iter().any(|row| row.key != Key::None);
        if has_keys && self.members.iter().any(|row| is_unnamed(&row.before)) {
            stored::infer_elements(self);
            for map in elements.iter().flat_map(|it| &it.maps) {
                self.name_by_map(analyzer, map);
            }
        }
        let is_cut_off =
            |row: &&mut InstanceRow| row.after.is_none() && matches!(row.key, Key::Index(_));
        for row in self.members.iter_mut().filter(is_cut_off) {
            let listed = elements.and_then(|elements| elements.of(&row.key));
            let name = listed.and_then(|it| text_of(&name_of(&it, attribute.as_deref())));
            if let Some(before) = row.before.as_mut().filter(|_| name.is_some()) {
                before.is_still_listed = before.identity == name;
            }
        }
        self.members.iter_mut().for_each(InstanceRow::fill_labels);
        self.hide_if_secret();
    }

    fn naming_attribute(&self) -> Option<Rc<str>> {
        let elements = |side: for<'m> fn(&'m InstanceRow) -> Option<&'m Side>| {
            self.members.iter().filter_map(|row| side(row)?.element.as_ref()).collect()
        };
        let sides = [elements(|it| it.after.as_ref()), elements(|it| it.before.as_ref())];
        naming_attributes(&sides).next().cloned()
    }

    /// Hides the old labels too once elements are secret: the state may still hold them unmarked.
    fn hide_if_secret(&mut self) {
        let mut afters = self.members.iter().filter_map(|row| row.after.as_ref());
        if afters.any(|after| after.label == Some(Label::Secret)) {
            let public: HashSet<_> =
                (self.members.iter()).filter_map(|row| row.after.as_ref()?.label.clone()).collect();
            for before in self.members.iter_mut().filter_map(|row| row.before.as_mut()) {
                before.label = (before.label.take())
                    .or(before.stand_in.take().map(|_| Label::Secret))
                    .map(|it| if public.contains(&it) { it } else { Label::Secret });
            }
        }
    }
}

/// A row's address in the state, which is another one if a `moved` block applies to it.
fn earlier_address(block: &Target, row: &InstanceRow) -> Target {
    match (row.changes().first().and_then(|change| change.previous_address.as_ref()), block) {
        (Some(previous), Target::Resource(_)) => Target::Resource(previous.clone()),
        (Some(previous), Target::Module(call)) => Target::Module(
            previous.module.steps().iter().take(call.steps().len()).cloned().collect(),
        ),
        (None, _) => with_key(block, row.key.clone()),
    }
}

impl InstanceRow<'_> {
    /// Labels an instance that has no element after an argument such as `name`.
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
            after.label = planned.and_then(naming_argument);
        }
        if let Some(before) = self.before.as_mut().filter(|before| before.identity.is_none()) {
            before.label = match &self.after {
                Some(after) if is_same => after.label.clone(),
                _ => stored.and_then(naming_argument),
            };
        }
    }
}

fn naming_argument(object: &Value) -> Option<Label> {
    let tag =
        object.get("tags").and_then(|tags| Some(tags.get("Name")?.clone().marked(tags.marks())));
    let arguments = USUAL_NAMES.iter().filter_map(|name| object.get(name).cloned());
    let mut known = tag.into_iter().chain(arguments).filter(Value::is_known);
    known.find_map(|argument| Label::of(&argument.marked(object.marks())))
}
