//! What else there is to say about how an object is destroyed or replaced.

use planground_answers::CauseStep;

use super::Explainer;
use super::hop::spelled;
use crate::addr::Path;
use crate::analysis::cause::block_of;
use crate::message;
use crate::plan::Action;

/// Of a longer way, only the ends are named.
const MOST_NAMED: usize = 3;

impl Explainer<'_> {
    pub(super) fn remarks(&self, change: usize) -> Vec<CauseStep> {
        let all = [
            self.creates_first(change),
            self.also_forced(change),
            self.successor(change),
            self.made_anew(change),
        ];
        all.into_iter().flatten().collect()
    }

    fn creates_first(&self, change: usize) -> Option<CauseStep> {
        let planned =
            Some(self.change(change)).filter(|it| it.action == Action::CreateThenDelete)?;
        let creator = (self.early_creators.borrow_mut().entry(block_of(&planned.address)))
            .or_insert_with_key(|block| self.search.references.early_creator(block))
            .clone()?;
        let mut route = creator.route;
        if route.len() > MOST_NAMED {
            route.splice(1..route.len() - 1, ["…".to_owned()]);
        }
        let (block, route) = (&creator.block, route.join(", "));
        let reason = match route.is_empty() {
            true => message!("cause-early-user", block = block),
            false => message!("cause-early-user-through", block = block, route = route),
        };
        let text = match creator.is_overriding {
            true => message!("cause-created-first-anyway", reason = reason),
            false => message!("cause-created-first", reason = reason),
        };
        Some(self.step(text, Some(creator.block), creator.span))
    }

    /// The arguments that would force the replacement even without the one that the chain follows.
    fn also_forced(&self, change: usize) -> Option<CauseStep> {
        let followed = self.links[change].link.difference.as_ref().and_then(|it| it.argument());
        let firsts = self.change(change).replace_paths.iter().filter_map(|path| path.0.first());
        let mut names: Vec<_> = firsts.map(|step| spelled(&Path(vec![step.clone()]))).collect();
        names.dedup();
        names.retain(|name| followed.is_none_or(|followed| **followed != **name));
        let text = message!("cause-also-forced", names = names.join(", "));
        (!names.is_empty()).then(|| self.about(change, text))
    }

    /// Why the summary counts a shifted instance as replaced, while the plan destroys it.
    fn made_anew(&self, change: usize) -> Option<CauseStep> {
        let old = Some(self.change(change)).filter(|it| it.action == Action::Delete)?;
        let (table, row) = (self.search.table, self.search.row(old)?);
        let heir =
            table[row].went_to.filter(|_| self.is_collateral(change) && table.is_shifted(row))?;
        let new = table[heir].changes().first().filter(|it| it.action.adds())?;
        Some(self.about(change, message!("cause-made-anew", address = new.address.to_string())))
    }

    fn successor(&self, change: usize) -> Option<CauseStep> {
        let old = Some(self.change(change)).filter(|it| it.action == Action::Delete)?;
        let successor = self.search.renamed(change)?;
        let new = &self.change(successor).address;
        let text = match old.address.resource.type_name == new.resource.type_name {
            true => message!("cause-same-object", address = new.to_string()),
            false => message!("cause-same-object-retyped", address = new.to_string()),
        };
        Some(self.about(successor, text))
    }
}
