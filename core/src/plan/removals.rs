//! What the `removed` blocks say.

use std::rc::Rc;

use foldhash::HashMap;

use crate::addr::{Resource, ResourceInstance, Target};
use crate::config::Config;

/// The calls from the root, and the resource unless the whole module is meant.
type Subject = (Vec<Rc<str>>, Option<Resource>);

/// Whether each subject is to be destroyed.
pub(super) struct Removals(HashMap<Subject, bool>);

impl Removals {
    pub fn of(config: &Config) -> Self {
        let mut destroys = HashMap::default();
        for node in &config.nodes {
            for removed in &node.module.removed {
                let calls = node.calls.iter().chain(removed.from.module().calls()).cloned();
                let resource = match &removed.from {
                    Target::Module(_) => None,
                    Target::Resource(it) => Some(it.resource.clone()),
                };
                *destroys.entry((calls.collect(), resource)).or_default() |= removed.destroy;
            }
        }
        Self(destroys)
    }

    /// Whether a block says to let go of an object. The one that names it most closely decides.
    pub fn forget(&self, address: &ResourceInstance) -> bool {
        let calls = address.module.calls().cloned().collect();
        let mut subject: Subject = (calls, Some(address.resource.clone()));
        loop {
            if let Some(destroys) = self.0.get(&subject) {
                return !destroys;
            }
            if subject.1.take().is_none() && subject.0.pop().is_none() {
                return false;
            }
        }
    }
}
