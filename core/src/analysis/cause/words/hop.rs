//! The steps from one change to the next one upstream, or to the root cause.

use planground_answers::CauseStep;

use super::Explainer;
use crate::addr::{Key, Path, Target};
use crate::analysis::cause::search::{Difference, Kind};
use crate::analysis::cause::{Carrier, CarrierKind, Part};
use crate::analysis::{Label, keyless};
use crate::plan::{Action, Reason};
use crate::source::Span;
use crate::{Message, message};

#[derive(Default)]
pub struct Hop {
    pub steps: Vec<CauseStep>,
    /// What the graph draws between the two, the nearest first.
    pub carriers: Vec<(Message, Option<Span>)>,
}

/// `tags["Name"]`
pub fn spelled(path: &Path) -> String {
    path.to_string().trim_start_matches('.').to_owned()
}

impl Explainer<'_> {
    pub(super) fn hop(&self, change: usize) -> &Hop {
        self.hops[change].get_or_init(|| self.make_hop(change))
    }

    fn make_hop(&self, change: usize) -> Hop {
        let (link, upstream) = (&self.links[change].link, self.upstream(change));
        let mut hop = Hop::default();
        hop.steps.extend(link.difference.as_ref().map(|it| self.difference(change, it)));
        let argument = link.difference.as_ref().map_or(Part::Header, |it| Part::Argument(&it.path));
        let list = link.list.map(|list| self.search.table.groups[list].block.to_string());
        let own = match link.kind {
            Kind::Differs if link.difference.is_none() => {
                Some((Part::Header, message!("cause-provider-decides")))
            }
            Kind::Members => list.map(|it| (argument, message!("cause-members", block = it))),
            Kind::Position => Some((argument, message!("cause-position"))),
            Kind::Shifted => {
                hop.steps.extend(self.lost_key(change));
                hop.steps.extend(self.shift(change));
                None
            }
            Kind::Gone => {
                hop.steps.extend(self.lost_key(change));
                None
            }
            Kind::New if upstream.is_none() && self.change(change).address.key != Key::None => {
                Some((Part::Repetition, message!("cause-key-new")))
            }
            Kind::Triggered => Some((Part::Triggers, message!("cause-triggered"))),
            Kind::Waits if upstream.is_none() => Some((Part::DependsOn, message!("cause-waits"))),
            Kind::Reached => Some((Part::DependsOn, self.reach(change, upstream))),
            _ => None,
        };
        hop.steps.extend(own.map(|(part, text)| self.at(change, part, text)));
        if let Some(block) = &link.depends_on {
            let (name, span) =
                (block.to_string(), self.search.references.place(block, Part::DependsOn));
            hop.carriers
                .push((message!("cause-argument", name = "depends_on", block = &name), span));
            hop.steps.push(self.step(
                message!("cause-depends-on", block = &name),
                Some(name),
                span,
            ));
        }
        let Some(upstream) = upstream else { return hop };
        let part = match link.kind {
            Kind::Gone | Kind::New => Part::Repetition,
            _ => argument,
        };
        let source = Some(&self.change(upstream).address);
        let route = self.search.references.route(&self.target(change), part, source);
        self.add_route(&mut hop, &route, link.kind == Kind::Unknown);
        let object = self.object(upstream);
        let text = match link.kind {
            Kind::Waits if link.depends_on.is_some() => message!("cause-leads-to", object = object),
            Kind::Waits => message!("cause-waits-for", object = object),
            Kind::Triggered => message!("cause-watches", object = object),
            Kind::Reached => message!("cause-leads-to", object = object),
            Kind::New if link.upstream.is_none() => message!("cause-succeeds", object = object),
            Kind::Gone | Kind::New => message!("cause-repeats", object = object),
            _ => message!("cause-comes-from", object = object),
        };
        hop.steps.push(self.about(upstream, text));
        hop
    }

    /// A function matters only where it spreads an unknown value.
    pub(super) fn add_route(&self, hop: &mut Hop, route: &[Carrier], is_unknown: bool) {
        for carrier @ Carrier { kind, name, span } in route {
            let (text, label, address) = match kind {
                _ if carrier.is_omission() => (message!("cause-through-more"), name.clone(), None),
                CarrierKind::Function if !is_unknown => continue,
                CarrierKind::Function => {
                    (message!("cause-function", name = name), format!("{name}()"), None)
                }
                CarrierKind::Value => {
                    (message!("cause-through", name = name), name.clone(), Some(name.clone()))
                }
            };
            hop.steps.push(self.step(text, address, *span));
            hop.carriers.push((message!("cause-name", name = label), *span));
        }
    }

    fn difference(&self, change: usize, difference: &Difference) -> CauseStep {
        let (name, planned) = (spelled(&difference.path), self.change(change));
        let shown = |value| Label::of(value).filter(|it| matches!(it, Label::Text { .. }));
        let values = shown(&difference.before).zip(shown(&difference.after));
        let text = match values.filter(|(old, new)| !difference.is_secret && old != new) {
            _ if difference.is_unknown() => message!("cause-unknown", name = name),
            Some((old, new)) => {
                message!(
                    "cause-changes-to",
                    name = name,
                    old = old.to_string(),
                    new = new.to_string()
                )
            }
            None => message!("cause-changes", name = name),
        };
        let forces = planned.action.is_replace() && !planned.replace_paths.is_empty();
        let text = if forces { message!("cause-forces", change = text) } else { text };
        self.at(change, Part::Argument(&difference.path), text)
    }

    fn shift(&self, change: usize) -> Option<CauseStep> {
        let table = self.search.table;
        let row = table.edited_row(self.search.row(self.change(change))?);
        let instance = table.address(row);
        let span = self.search.references.place(&instance, Part::Repetition);
        Some(self.step(table.how_shifted(row), Some(instance.to_string()), span))
    }

    /// Why a destroyed instance has no place, while its block is still there.
    fn lost_key(&self, change: usize) -> Option<CauseStep> {
        let (planned, table) = (self.change(change), self.search.table);
        let text = match planned.reason.filter(|_| planned.action == Action::Delete)? {
            Reason::DeleteBecauseCountIndex => message!("cause-index-gone"),
            Reason::DeleteBecauseEachKey => message!("cause-key-gone"),
            Reason::DeleteBecauseWrongRepetition => message!("cause-repetition-changed"),
            Reason::DeleteBecauseEnabledFalse => message!("cause-disabled"),
            Reason::DeleteBecauseNoModule => {
                let rows = table.outwards(self.search.row(planned)?).skip(1);
                let module = table.address(rows.filter(|it| table[*it].after.is_none()).last()?);
                let span = self.search.references.place(&module, Part::Repetition);
                let text = message!("cause-module-gone", module = module.to_string());
                return Some(self.step(text, Some(module.to_string()), span));
            }
            _ => return None,
        };
        Some(self.at(change, Part::Repetition, text))
    }

    fn reach(&self, change: usize, upstream: Option<usize>) -> Message {
        let Some(upstream) = upstream else { return message!("cause-reached") };
        let (own, theirs) = (&self.change(change).address, &self.change(upstream).address);
        let block = keyless(&Target::Resource(theirs.clone())).to_string();
        let mut shared = own.module.steps().iter().zip(theirs.module.steps());
        let parting = shared.find(|(a, b)| a != b);
        match parting.is_some_and(|(a, b)| a.name == b.name) || theirs.key != Key::None {
            true => message!("cause-tied-to-block", block = block),
            false => message!("cause-depends", block = block),
        }
    }
}
