//! Works out what a comparison leaves open.
//!
//! That is more than the head's caveats: where the base could not be planned, objects may exist that
//! the simulated state lacks. It is also less: a block that the change does not reach stays as it is,
//! even if it cannot be planned.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_answers::{Caveat, CaveatKind, Doubt, Unjudged};
use planground_core::addr::Target;
use planground_core::analysis::keyless;
use planground_core::analysis::reach::{Gap, Reach, gaps};
use planground_core::engine::Outcome;
use planground_core::plan::{self, Action, ResourceChange};

use crate::{Snapshot, message};

/// The caveats that a plan has even if nothing was edited.
const STANDING: [CaveatKind; 4] = [
    CaveatKind::Unjudged,
    CaveatKind::MissingModule,
    CaveatKind::NeedsMock,
    CaveatKind::AssumedUnchanged,
];

#[derive(Default)]
pub struct Judgement {
    pub caveats: Vec<Caveat>,
    /// Blocks of the base, beside the objects that the head's plan lists.
    pub unjudged: Vec<Unjudged>,
    pub doubts: Vec<Doubt>,
    pub unreached: Vec<String>,
    /// The change reaches nothing that depends on `terraform.workspace`.
    pub holds_in_any_workspace: bool,
}

impl Judgement {
    /// For a base that was applied whole, or that has nothing.
    pub fn of(head: &Snapshot) -> Self {
        Self { caveats: head.caveats(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.caveats.is_empty() && self.doubts.is_empty() && self.holds_in_any_workspace
    }
}

/// `base` plans the base once more, after its apply. Takes out of the head's plan the creation of
/// objects that may exist. `other_files` are as for [`Reach::new`].
pub fn judge(base: &Snapshot, head: &mut Snapshot, other_files: &[String]) -> Judgement {
    let (gaps, reach) =
        (gaps(&base.outcome), Reach::new(&base.outcome, &head.outcome, other_files));
    let is_destroy = head.outcome.plan.is_destroy;
    let touches = |address: &Target| is_destroy || reach.touches(address);
    let touches_named = |address: &str| match address.strip_prefix("output.") {
        Some(name) => reach.touches_output(name),
        None => head.address(address).is_none_or(|target| touches(&target)),
    };
    let (touched, untouched): (Vec<&Gap>, Vec<&Gap>) =
        gaps.iter().partition(|it| touches(&it.block));
    let mut unreached: BTreeSet<_> = untouched.iter().map(|it| it.block.to_string()).collect();
    let mut spared = BTreeSet::new();
    for caveat in head.caveats().iter().filter(|it| STANDING.contains(&it.kind)) {
        for address in caveat.addresses.iter().filter(|it| !touches_named(it)) {
            let block = head.address(address).filter(|_| !address.starts_with("output."));
            unreached.insert(block.map_or(address.clone(), |it| keyless(&it).to_string()));
            spared.insert(address.clone());
        }
    }

    let holds_in_any_workspace = !is_destroy && !reach.touches_workspace_readers();

    let is_in = |change: &ResourceChange, gaps: &[&Gap]| {
        let address = Target::Resource(change.address.clone());
        change.action == Action::Create
            && gaps.iter().any(|it| !it.has_written_keys && it.holds(&address))
    };
    // Only an apply shares an outcome, and the head is never applied.
    if let Some(Outcome { plan, .. }) = Rc::get_mut(&mut head.outcome) {
        plan.unjudged.retain(|it| !spared.contains(&it.address.to_string()));
        let may_exist = plan.changes.iter().filter(|it| is_in(it, &touched));
        let why = message!("review-may-exist");
        plan.unjudged.extend(
            may_exist.map(|it| plan::Unjudged { address: it.address.clone(), why: why.clone() }),
        );
        plan.changes.retain(|it| !is_in(it, &touched) && !is_in(it, &untouched));
    }

    let mut caveats = head.caveats();
    for caveat in caveats.iter_mut().filter(|it| STANDING.contains(&it.kind)) {
        caveat.addresses.retain(|address| !spared.contains(address));
    }
    caveats.retain(|it| !it.addresses.is_empty());
    let unreached = unreached.into_iter().collect();
    let mut judgement =
        Judgement { caveats, unreached, holds_in_any_workspace, ..Judgement::default() };
    judgement.add_gaps(base, head, &touched);
    judgement
}

impl Judgement {
    /// Names the gaps in the base that no caveat of the head names already.
    fn add_gaps(&mut self, base: &Snapshot, head: &Snapshot, gaps: &[&Gap]) {
        let error = base.errors().first().map(|error| error.text());
        if gaps.iter().any(|gap| gap.block == Target::Module(Default::default())) {
            let text = error.map(|reason| message!("review-base-unreadable", reason = reason));
            let text = text.unwrap_or(message!("review-may-be-destroyed"));
            return self.doubts.push(Doubt { text, addresses: Vec::new() });
        }
        let waiting = self.caveats.iter().filter(|it| it.kind.leaves_out_instances());
        let named = waiting.flat_map(|it| &it.addresses).filter_map(|it| head.address(it));
        let named: BTreeSet<_> = named.map(|it| keyless(&it)).collect();
        let blocks = gaps.iter().filter(|gap| !named.contains(&gap.block));
        let blocks: BTreeSet<_> = blocks.map(|gap| gap.block.to_string()).collect();
        if blocks.is_empty() {
            return;
        }
        let why = message!("review-may-be-destroyed");
        self.unjudged
            .extend(blocks.iter().map(|it| Unjudged { address: it.clone(), why: why.clone() }));
        let text = message!("review-base-gaps", count = blocks.len());
        self.doubts.push(Doubt { text, addresses: blocks.into_iter().collect() });
        let text = error.map(|reason| message!("review-base-failed", reason = reason));
        self.doubts.extend(text.map(|text| Doubt { text, addresses: Vec::new() }));
    }
}
