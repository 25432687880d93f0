//! Where a chain ends: at an edit, a flag, a taint, drift, or the first value that differs.

use std::rc::Rc;

use planground_answers::CauseStep;

use super::Explainer;
use super::hop::Hop;
use crate::addr::{Key, Target};
use crate::analysis::cause::search::Kind;
use crate::analysis::cause::{CarrierKind, Edit, EditKind, Part};
use crate::analysis::instance_table::Group;
use crate::analysis::keyless;
use crate::plan::{Action, Reason};
use crate::source::Span;
use crate::{Message, message};

pub struct Root {
    /// `tags of aws_vpc.core`
    pub label: Message,
    /// What a group's headline starts with: `One edit (tags of aws_vpc.core)`.
    pub subject: Message,
    pub span: Option<Span>,
    /// Tells two edits with one label apart. Without the earlier text, the label alone counts.
    pub edit: Option<Span>,
    pub steps: Vec<CauseStep>,
    pub carriers: Vec<(Message, Option<Span>)>,
}

impl Root {
    fn new(subject: Message, span: Option<Span>, steps: Vec<CauseStep>) -> Self {
        Self { label: subject.clone(), subject, span, edit: None, steps, carriers: Vec::new() }
    }

    fn of_edit(label: Message, span: Option<Span>, steps: Vec<CauseStep>) -> Self {
        Self {
            label: label.clone(),
            ..Self::new(message!("cause-one-edit", what = label), span, steps)
        }
    }
}

impl Explainer<'_> {
    pub(super) fn root(&self, change: usize) -> &Rc<Root> {
        let last = self.last(change);
        self.roots[last].get_or_init(|| self.make_root(last))
    }

    fn make_root(&self, change: usize) -> Rc<Root> {
        let (link, planned) = (&self.links[change].link, self.change(change));
        let block = planned.address.keyless();
        let ending = |subject, part, text| {
            Root::new(subject, self.place(change, part), vec![self.at(change, part, text)])
        };
        let flag =
            |name: &str, text| ending(message!("cause-name", name = name), Part::Header, text);
        Rc::new(match link.kind {
            Kind::Differs if planned.importing.is_some() => {
                ending(message!("cause-by-import"), Part::Header, message!("cause-imported"))
            }
            Kind::Differs | Kind::Flows => self.of_argument(change),
            Kind::Unknown => self.of_unknown(change),
            Kind::Tainted => {
                ending(message!("cause-by-taint"), Part::Header, message!("cause-tainted"))
            }
            Kind::Deposed => {
                ending(message!("cause-by-deposed"), Part::Header, message!("cause-deposed"))
            }
            Kind::Check => flag("check", message!("cause-check")),
            Kind::Requested => flag("-replace", message!("cause-requested")),
            Kind::Destroying | Kind::Reached => flag("-destroy", message!("cause-destroying")),
            Kind::Waits | Kind::Triggered => {
                Root::new(message!("cause-by-dependency", block = block), None, Vec::new())
            }
            Kind::Gone if planned.action == Action::Forget => {
                ending(message!("cause-by-removed"), Part::Refactoring, message!("cause-forgotten"))
            }
            Kind::Gone if planned.reason == Some(Reason::DeleteBecauseNoMoveTarget) => ending(
                message!("cause-by-moved"),
                Part::Refactoring,
                message!("cause-moved-nowhere"),
            ),
            Kind::New if self.search.references.has_drifted(&planned.address, None) => ending(
                message!("cause-by-drift", block = block),
                Part::Header,
                message!("cause-vanished"),
            ),
            Kind::Gone | Kind::New | Kind::Shifted | Kind::Position | Kind::Members => {
                match (self.of_lost_block(change), link.list) {
                    (Some(root), _) => root,
                    (None, Some(list)) => return self.of_list(change, list),
                    (None, None) => self.of_argument(change),
                }
            }
        })
    }

    fn find_edit(&self, change: usize, part: Part) -> Option<Edit> {
        let planned = self.change(change);
        let stored = planned.previous_address.as_ref().unwrap_or(&planned.address);
        self.search.references.edit(&self.target(change), &Target::Resource(stored.clone()), part)
    }

    fn edit_of_argument(&self, change: usize) -> Option<Edit> {
        self.find_edit(change, Part::Argument(&self.links[change].link.difference.as_ref()?.path))
    }

    /// `steps` come before the way to the edit.
    fn edited(&self, edit: Edit, steps: Vec<CauseStep>) -> Root {
        let label = match &edit.argument {
            Some(name) => message!("cause-argument", name = name, block = &edit.holder),
            None => message!("cause-name", name = &edit.holder),
        };
        let what = label.clone();
        let text = match edit.kind {
            EditKind::Text => message!("cause-edited", what = what),
            EditKind::Input => message!("cause-input", what = what),
            EditKind::File => message!("cause-file", what = what),
            EditKind::Applied => message!("cause-applied", what = what),
        };
        let mut hop = Hop { steps, carriers: Vec::new() };
        self.add_route(&mut hop, &edit.route, false);
        hop.steps.push(self.step(text, Some(edit.holder), edit.span));
        Root {
            edit: edit.span,
            carriers: hop.carriers,
            ..Root::of_edit(label, edit.span, hop.steps)
        }
    }

    fn of_argument(&self, change: usize) -> Root {
        let (address, link) = (&self.change(change).address, &self.links[change].link);
        let block = address.keyless();
        let Some((difference, name)) =
            link.difference.as_ref().and_then(|it| Some((it, it.argument()?)))
        else {
            let span = self.place(change, Part::Header);
            return Root::of_edit(message!("cause-name", name = block), span, Vec::new());
        };
        let span = self.place(change, Part::Argument(&difference.path));
        if self.search.references.has_drifted(address, Some(name)) {
            let step = self.about(change, message!("cause-drifted", name = name));
            return Root::new(message!("cause-by-drift", block = block), span, vec![step]);
        }
        if let Some(edit) = self.edit_of_argument(change) {
            return self.edited(edit, Vec::new());
        }
        match self.shared_difference(change) {
            Some((what, count)) => {
                let subject = message!("cause-same-change", what = what, count = count);
                let label = message!("cause-in-blocks", name = name, count = count);
                Root { label, ..Root::new(subject, span, Vec::new()) }
            }
            None => Root::of_edit(
                message!("cause-argument", name = name, block = block),
                span,
                Vec::new(),
            ),
        }
    }

    /// An unknown value that no other change is behind, such as `timestamp()`.
    fn of_unknown(&self, change: usize) -> Root {
        let difference = self.links[change].link.difference.as_ref();
        let part = difference.map_or(Part::Header, |it| Part::Argument(&it.path));
        let mut route = self.search.references.route(&self.target(change), part, None);
        let Some(call) = route.pop().filter(|it| it.kind == CarrierKind::Function) else {
            let subject =
                message!("cause-by-unknown", block = self.change(change).address.keyless());
            let step = self.at(change, part, message!("cause-unknown-source"));
            return Root::new(subject, self.place(change, part), vec![step]);
        };
        let mut hop = Hop::default();
        self.add_route(&mut hop, &route, true);
        hop.steps.push(self.step(message!("cause-impure", name = &call.name), None, call.span));
        let subject = message!("cause-name", name = format!("{}()", call.name));
        Root { edit: call.span, carriers: hop.carriers, ..Root::new(subject, call.span, hop.steps) }
    }

    /// The outermost block around a destroyed instance that the configuration no longer has.
    fn of_lost_block(&self, change: usize) -> Option<Root> {
        let (table, planned) = (self.search.table, self.change(change));
        let rows = table.outwards(self.search.row(planned).filter(|_| planned.after.is_none())?);
        let blocks = rows.map(|row| keyless(&table.groups[row.group].block));
        let block = blocks.filter(|it| !self.search.references.declares(it)).last()?;
        let name = block.to_string();
        let step = self.step(message!("cause-block-gone", block = &name), Some(name.clone()), None);
        Some(match self.search.renamed(change).filter(|_| matches!(block, Target::Resource(_))) {
            Some(new) => {
                let label = message!(
                    "cause-renaming",
                    old = name,
                    new = self.change(new).address.keyless()
                );
                Root::of_edit(label, self.place(new, Part::Header), vec![step])
            }
            None => Root::of_edit(message!("cause-removal", what = name), None, vec![step]),
        })
    }

    fn of_list(&self, change: usize, list: usize) -> Rc<Root> {
        let mut lists = self.lists.borrow_mut();
        lists.entry(list).or_insert_with(|| Rc::new(self.make_list(change, list))).clone()
    }

    fn make_list(&self, change: usize, list: usize) -> Root {
        let (references, group) = (self.search.references, &self.search.table.groups[list]);
        let (block, name) = (&group.block, keyless(&group.block).to_string());
        let is_new = group.members.iter().all(|row| row.before.is_none());
        let has_keys = group.members.iter().any(|row| row.key != Key::None);
        let part = if has_keys || !is_new { Part::Repetition } else { Part::Header };
        let span = references.place(block, part);
        let edit = references.edit(block, &stored_at(group), Part::Repetition);
        let edit = edit.or_else(|| self.edit_of_argument(change));
        let step = |text| self.step(text, Some(block.to_string()), span);
        match (edit, self.search.table.list_edit(list).filter(|_| !is_new)) {
            (Some(edit), told) => {
                self.edited(edit, Vec::from_iter(told.map(|(_, text)| step(text))))
            }
            (None, Some((label, text))) => Root::of_edit(label, span, vec![step(text)]),
            (None, None) if is_new => {
                let text = message!("cause-block-new", block = &name);
                Root::of_edit(message!("cause-addition", what = name), span, vec![step(text)])
            }
            (None, None) => {
                let rows = || group.members.iter();
                let old = rows().filter(|row| row.before.is_some()).count();
                let text = match rows().filter(|row| row.after.is_some()).count() {
                    new if new == old => message!("cause-keys-differ", block = &name),
                    new => message!("cause-count-differs", block = &name, old = old, new = new),
                };
                Root::of_edit(message!("cause-instances", block = name), span, vec![step(text)])
            }
        }
    }
}

/// A group's block at the address that the state has, which a `moved` block may have changed.
fn stored_at(group: &Group) -> Target {
    let mut changes = group.members.iter().flat_map(|row| row.changes());
    match (changes.find_map(|change| change.previous_address.as_ref()), &group.block) {
        (Some(previous), Target::Resource(_)) => Target::Resource(previous.clone()),
        (Some(previous), Target::Module(call)) => Target::Module(
            previous.module.steps().iter().take(call.steps().len()).cloned().collect(),
        ),
        (None, block) => block.clone(),
    }
}
