//! Gives each side of a comparison its own modules, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use planground_answers::{ModuleCall, ModuleManifest};
use planground_core::source::path;

use super::run::Run;
use super::sides::Side;
use super::{Comparison, Revision};

const DATA_DIR: &str = ".terraform";

/// The package of a module call.
pub struct Downloaded {
    /// With the subfolder that its registry may have added.
    pub call: ModuleCall,
    /// Empty unless it is from a registry.
    pub version: String,
    /// By their paths in the package.
    pub files: Vec<(String, Rc<[u8]>)>,
}

type Download<'a, E> = dyn FnMut(&ModuleCall) -> Result<Downloaded, E> + 'a;

impl Comparison {
    /// Has the host download the modules of every root that the change may reach. They take the
    /// place of what `init` has installed there.
    pub fn install_modules<E>(&self, download: &mut Download<E>) -> Result<(), E> {
        let mut done = BTreeSet::new();
        for run in self.runs().filter(|run| self.is_wanted(run.root) && run.may_be_reached()) {
            if done.insert(&run.root.folder) {
                [Side::Base, Side::Head]
                    .into_iter()
                    .try_for_each(|side| install(&run, side, download))?;
            }
        }
        Ok(())
    }
}

fn install<E>(run: &Run, side: Side, download: &mut Download<E>) -> Result<(), E> {
    let from_top = |name: &str| path::join(&run.root.folder, &format!("{DATA_DIR}/{name}"));
    let (mut manifest, mut files) = (ModuleManifest::default(), BTreeMap::<_, Rc<[u8]>>::new());
    loop {
        files.insert(from_top(ModuleManifest::PATH), manifest.to_text().as_bytes().into());
        run.comparison.sides.install(side, from_top("modules"), Revision::in_memory(&files));
        let mut calls = run.unapplied(side, &Rc::default()).module_calls();
        calls.retain(|call| call.remote.is_some() && manifest.get(&call.key).is_none());
        if calls.is_empty() {
            return Ok(());
        }
        for call in calls {
            let (package, folder) = (download(&call)?, format!("modules/{}", call.key));
            manifest.record(&package.call, &package.version, &format!("{DATA_DIR}/{folder}"));
            let placed = |(name, bytes)| (from_top(&format!("{folder}/{name}")), bytes);
            files.extend(package.files.into_iter().map(placed));
        }
    }
}
