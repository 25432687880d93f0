//! The references of a real plan.
//!
//! Its files answer for the blocks that they declare. For the rest there is its `configuration`,
//! which lacks locals, `dynamic` blocks and `lifecycle`. Behind those may be anything that the
//! state records as a dependency, and the search tells by the values which it is.

mod follow;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Carrier, EarlyCreator, Part, References, Source, Written, block_of};
use crate::addr::{Mode, PathStep, ResourceInstance, Target};
use crate::analysis::{Analyzer, holder};
use crate::plan::observed::{BlockOutline, Observed, differing_attributes};
use crate::plan::{Action, ResourceChange};
use crate::sort;
use crate::source::Span;
use crate::value::Value;
use follow::Reach;

pub struct Listed<'a> {
    observed: &'a Observed,
    written: Written<'a>,
    /// The files call a module that is not installed, so they cannot see what its outputs read.
    lacks_modules: bool,
    /// The changes that do something, by the address of their block: `module.net.aws_vpc.main`.
    blocks: BTreeMap<String, Vec<&'a ResourceChange>>,
}

impl<'a> Listed<'a> {
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn boxed(analyzer: &'a Analyzer<'a>, observed: &'a Observed) -> Box<dyn References + 'a> {
        let mut blocks = BTreeMap::<_, Vec<_>>::default();
        for change in analyzer.plan.changes.iter().filter(|it| it.action != Action::NoOp) {
            blocks.entry(change.address.keyless()).or_default().push(change);
        }
        let lacks_modules = analyzer.config().nodes.iter().any(|node| node.missing.is_some());
        let written = Written::new(analyzer, &[]);
        Box::new(Self { observed, written, lacks_modules, blocks })
    }

    fn outline(&self, block: &ResourceInstance) -> Option<&'a BlockOutline> {
        self.observed.outline.module(&block.module)?.resources.get(&block.resource)
    }

    fn changes(&self, block: &ResourceInstance) -> &[&'a ResourceChange] {
        self.blocks.get(&block.keyless()).map_or(&[], Vec::as_slice)
    }

    fn is_written(&self, block: &ResourceInstance) -> bool {
        self.written.declares(&Target::Resource(block.clone()))
    }

    fn is_deferred(&self, block: &ResourceInstance) -> bool {
        block.resource.mode == Mode::Data && !self.changes(block).is_empty()
    }

    /// The changing blocks that the state records as its dependencies. It records indirect ones
    /// too, so the nearest is the one that has the most of its own.
    fn recorded(&self, block: &ResourceInstance) -> Vec<Source> {
        let mut stored =
            self.changes(block).iter().map(|it| self.observed.dependencies(&it.address));
        let names = stored.find(|names| !names.is_empty()).unwrap_or_default();
        let mut found: Vec<_> =
            names.iter().filter_map(|it| self.blocks.get(&**it)?.first()).collect();
        sort::by_key(&mut found, |it| {
            std::cmp::Reverse(self.observed.dependencies(&it.address).len())
        });
        let source = |it: &ResourceChange| Source {
            block: block_of(&it.address),
            attribute: None,
            depends_on: None,
        };
        found.into_iter().map(|it| source(it)).collect()
    }

    fn sources(&self, block: &ResourceInstance, reach: Reach) -> Vec<Source> {
        let recorded = if reach.has_local { self.recorded(block) } else { Vec::new() };
        [reach.sources, recorded].concat()
    }

    /// Whether an argument that `configuration` lacks looks like the work of a `dynamic` block.
    fn may_be_dynamic(&self, block: &ResourceInstance, name: &str) -> bool {
        let has_blocks = |side: &Option<Value>| {
            let items = side.as_ref().and_then(|it| it.get(name)?.as_items());
            items.is_some_and(|items| items.iter().any(|item| item.as_fields().is_some()))
        };
        let step = PathStep::Attribute(name.into());
        self.changes(block).iter().any(|change| {
            let forces = change.replace_paths.iter().any(|path| path.0.first() == Some(&step));
            has_blocks(&change.after) || (forces && has_blocks(&change.before))
        })
    }
}

impl References for Listed<'_> {
    fn argument(&self, block: &ResourceInstance, name: &str) -> Option<Vec<Source>> {
        let listed = || {
            let outline = self.outline(block)?;
            Some(self.follow(&block.module, outline, outline.argument(name)?))
        };
        if self.is_written(block) {
            let mut sources = self.written.argument(block, name)?;
            let hidden = self.lacks_modules.then(listed).flatten();
            sources.extend(hidden.into_iter().flat_map(|reach| self.sources(block, reach)));
            return Some(sources);
        }
        match listed() {
            Some(reach) => Some(self.sources(block, reach)),
            None => self.may_be_dynamic(block, name).then(|| self.recorded(block)),
        }
    }

    fn repetition(&self, block: &Target) -> Vec<Source> {
        match self.observed.outline.block(block) {
            Some(outline) if !self.written.declares(block) => {
                self.follow(&holder(block), outline, &outline.repetition).sources
            }
            _ => self.written.repetition(block),
        }
    }

    fn triggers(&self, block: &ResourceInstance) -> Vec<Source> {
        if self.is_written(block) {
            return self.written.triggers(block);
        }
        // A trigger can only name a resource of the same module.
        let mut sources = self.recorded(block);
        sources.retain(|it| it.block.module == block.module);
        sources
    }

    fn awaited(&self, block: &ResourceInstance) -> Vec<Source> {
        let written = self.written.awaited(block);
        match self.is_written(block) && !self.lacks_modules {
            true => written,
            false => [written, self.waited_for(block)].concat(),
        }
    }

    fn dependencies(&self, instance: &ResourceInstance) -> Rc<[Rc<str>]> {
        self.observed.dependencies(instance)
    }

    fn declares(&self, block: &Target) -> bool {
        self.observed.outline.block(block).is_some()
    }

    fn counted_over(&self, block: &Target) -> Option<String> {
        let outline = self.observed.outline.block(block)?;
        let reads_index = outline.references().any(|it| it == "count.index");
        (reads_index && !outline.repetition.is_empty()).then(|| outline.repetition.join(" "))
    }

    fn may_read_position(&self, block: &ResourceInstance, name: &str) -> bool {
        if self.is_written(block) {
            return self.written.may_read_position(block, name);
        }
        // A constant has no references.
        self.outline(block).and_then(|it| it.argument(name)).is_none_or(|it| !it.is_empty())
    }

    /// The plan does not keep its flags. So an object counts as named unless the destruction of
    /// another one takes it along. A module may have been named whole.
    fn is_targeted(&self, instance: &ResourceInstance) -> bool {
        let takes_along = |other: &ResourceChange| {
            instance.module.is_root()
                || !other.address.module.steps().starts_with(instance.module.steps())
        };
        let dependencies = self.observed.dependencies(instance);
        let mut destroyed = dependencies.iter().filter_map(|name| self.blocks.get(&**name));
        !self.observed.is_partial()
            || !destroyed.any(|changes| changes.iter().all(|it| takes_along(it)))
    }

    fn has_drifted(&self, instance: &ResourceInstance, attribute: Option<&str>) -> bool {
        let drift = &self.observed.drift;
        let first = drift.get(drift.partition_point(|it| it.address < *instance));
        let Some(drift) = first.filter(|it| it.address == *instance) else { return false };
        match (attribute, drift.before.as_ref().zip(drift.after.as_ref())) {
            (None, _) => drift.action == Action::Delete,
            (Some(name), Some((before, after))) => {
                differing_attributes(before, after).iter().any(|it| **it == *name)
            }
            (Some(_), None) => false,
        }
    }

    fn place(&self, instance: &Target, part: Part) -> Option<Span> {
        self.written.place(instance, part)
    }

    fn route(
        &self,
        instance: &Target,
        part: Part,
        source: Option<&ResourceInstance>,
    ) -> Vec<Carrier> {
        self.written.route(instance, part, source)
    }

    fn early_creator(&self, block: &ResourceInstance) -> Option<EarlyCreator> {
        self.written.early_creator(block)
    }
}
