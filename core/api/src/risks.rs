//! The risk map, a few elements at a time, so that the next keystroke's plan never waits long.

use planground_answers::{Addresses, Risk, Risks};
use planground_core::addr::ResourceInstance;
use planground_core::analysis::risk::RiskMap;

use crate::Snapshot;

/// Each element costs a plan. One answer plans about this many instances in all.
const INSTANCES_PER_ANSWER: usize = 200;
const MOST_ADDRESSES: usize = 12;

impl Snapshot {
    /// What removing each element behind a block would do, from this element on.
    pub fn risks(&self, block: &str, from: u32) -> Option<Risks> {
        let node = self.analyzer().block(&self.address(block)?)?.node;
        let map = self.risk_map.get_or_init(|| RiskMap::new(&self.outcome)).as_ref()?;
        let lists = map.lists.iter().filter(|list| list.feeds.contains(&node));
        let elements = lists.flat_map(|list| &list.elements);
        let batch = INSTANCES_PER_ANSWER.div_ceil(self.outcome.plan.changes.len().max(1));
        let risks = elements.clone().skip(from as usize).take(batch).map(|element| {
            let risk = map.risk(&self.outcome, element)?;
            Some(Risk {
                name: element.name.clone(),
                span: self.span(element.span)?,
                destroyed: addresses(&risk.destroyed),
                replaced: addresses(&risk.replaced),
                updated: addresses(&risk.updated),
                error: risk.error,
            })
        });
        Some(Risks { risks: risks.collect::<Option<_>>()?, total: elements.count() as u32 })
    }
}

fn addresses(all: &[ResourceInstance]) -> Addresses {
    let first = all.iter().take(MOST_ADDRESSES).map(ToString::to_string).collect();
    Addresses { first, count: all.len() }
}
