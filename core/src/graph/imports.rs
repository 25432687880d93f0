//! Which `import` blocks name which resource.

use std::rc::Rc;

use foldhash::HashMap;

use super::{Item, Node};
use crate::addr::Resource;
use crate::config::{Config, Import, ModuleId};

/// Positions among the root module's `import` blocks, of which there may be thousands.
pub(crate) struct ImportTargets(HashMap<(ModuleId, Resource), Vec<usize>>);

impl ImportTargets {
    pub fn of(config: &Config) -> Self {
        let mut positions = HashMap::<_, Vec<_>>::default();
        for (position, Import { to, .. }) in config.root().imports.iter().enumerate() {
            let child = |parent, (name, _): &(Rc<str>, _)| config.child(parent, name);
            if let Some(module) = to.calls.iter().try_fold(ModuleId::ROOT, child) {
                positions.entry((module, to.resource.clone())).or_default().push(position);
            }
        }
        Self(positions)
    }

    /// The blocks that name this node's resource.
    pub fn naming<'a>(&self, config: &'a Config, node: &Node) -> Vec<&'a Import> {
        let Item::Resource(address) = &node.item else { return Vec::new() };
        let positions = self.0.get(&(node.module, address.clone())).into_iter().flatten();
        positions.filter_map(|position| config.root().imports.get(*position)).collect()
    }
}
