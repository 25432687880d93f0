//! One change's direct cause, and the choice among several.

use std::collections::VecDeque;

use super::Difference;
use crate::addr::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An argument differs from the state, and no other change accounts for that.
    Differs,
    /// An argument reads a known value that changes upstream.
    Flows,
    /// An argument is known only after apply.
    Unknown,
    /// An argument reads all instances of a block that gains or loses some.
    Members,
    /// Its element went to another index, or another element came to its own.
    Shifted,
    /// An argument depends on a position in a list, as `index(var.zones, each.key)` does.
    Position,
    /// A data source waits for a pending change.
    Waits,
    /// A data source is read again for its `check` block.
    Check,
    Triggered,
    /// A targeted destroy takes it along.
    Reached,
    /// Its key, block or module is no longer in the configuration.
    Gone,
    New,
    Tainted,
    /// `-replace`
    Requested,
    /// `-destroy`
    Destroying,
    Deposed,
}

#[derive(Clone)]
pub struct Link {
    pub kind: Kind,
    /// This link makes the change collateral, whatever the change upstream is.
    pub is_collateral: bool,
    pub upstream: Option<usize>,
    pub difference: Option<Difference>,
    /// The group in the instance table whose elements were edited.
    pub list: Option<usize>,
    pub depends_on: Option<Target>,
}

impl Link {
    pub fn intended(kind: Kind) -> Self {
        let (upstream, difference, list, depends_on) = (None, None, None, None);
        Self { kind, is_collateral: false, upstream, difference, list, depends_on }
    }

    pub fn collateral(kind: Kind, upstream: Option<usize>) -> Self {
        Self { is_collateral: true, upstream, ..Self::intended(kind) }
    }

    pub fn at(self, difference: &Difference) -> Self {
        Self { difference: Some(difference.clone()), ..self }
    }

    /// No other link could make the change more intended, or its chain shorter.
    pub fn settles(&self) -> bool {
        !self.is_collateral && self.upstream.is_none()
    }
}

/// The link that was chosen for a change.
pub struct Chosen {
    pub link: Link,
    /// The change at which the chain ends.
    pub root: usize,
    /// The kind of the nearest link in the chain that makes it collateral.
    pub collateral: Option<Kind>,
    /// Some link in the chain is a shift.
    pub follows_shift: bool,
}

/// Chooses for each change the link with the shortest chain. A change that has an intended chain
/// would happen anyway, so those go first. Each change must have a link.
pub fn choose(candidates: Vec<Vec<Link>>) -> Vec<Chosen> {
    let mut waiting = vec![Vec::new(); candidates.len()];
    for (change, links) in candidates.iter().enumerate() {
        for link in links {
            link.upstream.into_iter().for_each(|upstream| waiting[upstream].push((change, link)));
        }
    }
    let chosen = candidates.iter().map(|_| None).collect();
    let mut choice = Choice { waiting, chosen, order: Vec::new() };
    for is_intended in [true, false] {
        for (change, links) in candidates.iter().enumerate() {
            let is_end = |it: &&Link| it.upstream.is_none() && it.is_collateral != is_intended;
            links.iter().find(is_end).into_iter().for_each(|it| _ = choice.take(change, it));
        }
        choice.spread(choice.order.iter().copied().collect(), is_intended);
    }
    // The dependencies that a state recorded at different times can form a cycle.
    for (change, links) in candidates.iter().enumerate() {
        let first = links.first().cloned().unwrap_or(Link::intended(Kind::Differs));
        if choice.take(change, &Link { upstream: None, ..first }) {
            choice.spread([change].into(), false);
        }
    }
    choice.chosen.into_iter().flatten().collect()
}

struct Choice<'c> {
    /// For each change, the links that lead to it.
    waiting: Vec<Vec<(usize, &'c Link)>>,
    chosen: Vec<Option<Chosen>>,
    order: Vec<usize>,
}

impl Choice<'_> {
    fn take(&mut self, change: usize, link: &Link) -> bool {
        if self.chosen[change].is_some() {
            return false;
        }
        let upstream = link.upstream.and_then(|upstream| self.chosen[upstream].as_ref());
        let own = link.is_collateral.then_some(link.kind);
        self.chosen[change] = Some(Chosen {
            link: link.clone(),
            root: upstream.map_or(change, |it| it.root),
            collateral: own.or(upstream.and_then(|it| it.collateral)),
            follows_shift: matches!(link.kind, Kind::Shifted | Kind::Position)
                || upstream.is_some_and(|it| it.follows_shift),
        });
        self.order.push(change);
        true
    }

    fn spread(&mut self, mut queue: VecDeque<usize>, is_intended: bool) {
        while let Some(upstream) = queue.pop_front() {
            for (change, link) in self.waiting[upstream].clone() {
                if !(is_intended && link.is_collateral) && self.take(change, link) {
                    queue.push_back(change);
                }
            }
        }
    }
}
