//! The references of a configuration's text.

mod descent;
mod edit;
mod names;
mod order;
mod place;
mod reader;
mod route;
mod spot;
mod values;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{Carrier, EarlyCreator, Edit, Part, References, Source, block_of};
use crate::addr::{Mode, PathStep, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::engine::Outcome;
use crate::limits;
use crate::source::Span;
use reader::{Choosing, repetition_of};
use spot::{Reading, Slot, Spot, Step};

type Readings = RefCell<HashMap<Spot, Option<Rc<Reading>>>>;

type Behind = (Rc<[Source]>, bool);

pub struct Written<'a> {
    analyzer: &'a Analyzer<'a>,
    earlier: &'a [Rc<Outcome>],
    /// For all instances of a block at once.
    of_blocks: Readings,
    /// With keys and conditions evaluated.
    of_instances: Readings,
    /// By position in `earlier`.
    comparisons: RefCell<HashMap<(usize, Spot), edit::Comparison>>,
    refactorings: OnceCell<HashMap<String, Span>>,
    ways: OnceCell<order::Ways>,
    ends: RefCell<route::Ends>,
    /// The same for [`Self::sources`].
    behind: RefCell<HashMap<Spot, Behind>>,
    nodes: usize,
}

impl<'a> Written<'a> {
    /// `earlier` are the plans whose applies left the state, the newest first.
    pub fn new(analyzer: &'a Analyzer<'a>, earlier: &'a [Rc<Outcome>]) -> Self {
        let (of_blocks, of_instances, comparisons, refactorings, ways, ends, behind) =
            Default::default();
        let nodes = analyzer.graph().node_count();
        Self {
            analyzer,
            earlier,
            of_blocks,
            of_instances,
            comparisons,
            refactorings,
            ways,
            ends,
            behind,
            nodes,
        }
    }

    fn reading(&self, spot: &Spot, choosing: Choosing) -> Option<Rc<Reading>> {
        let is_of_block = matches!(choosing, Choosing::Never);
        let mut known = if is_of_block { &self.of_blocks } else { &self.of_instances }.borrow_mut();
        let read = || reader::read(self.analyzer, spot, choosing).map(Rc::new);
        known.entry(spot.clone()).or_insert_with(read).clone()
    }

    /// Steps in single file are remembered, so only a cycle makes too many of those.
    fn may_go_on(&self, steps: usize, in_file: usize) -> bool {
        steps < limits::TRACE_STEPS + in_file.min(self.nodes)
    }

    /// The resources behind a spot, the nearest first, and whether a position is read on the way.
    fn sources(&self, start: Spot) -> (Vec<Source>, bool) {
        // How many spots the search began with in single file, and the last that reads a position.
        let (mut sources, mut in_file, mut last_position) = (Vec::new(), 0, None);
        let (mut seen, mut spots, mut next) = (HashSet::default(), vec![start], 0);
        while let Some(spot) = spots.get(next).filter(|_| self.may_go_on(next, in_file)) {
            next += 1;
            if in_file + 1 == next && seen.len() == in_file && sources.is_empty() {
                in_file = next;
                if let Some((found, reads_position)) = self.behind.borrow().get(spot) {
                    sources = found.to_vec();
                    last_position = reads_position.then_some(next).or(last_position);
                    break;
                }
            }
            let Some(reading) = self.reading(spot, Choosing::Never) else { continue };
            last_position = reading.reads_position.then_some(next).or(last_position);
            for read in reading.reads.iter().filter(|read| seen.insert(read.spot.clone())) {
                let is_followed = match read.spot.block() {
                    Some(Target::Resource(instance)) if !is_each_value(read) => {
                        let attribute = read.spot.path.first().and_then(Step::name).cloned();
                        let block =
                            ResourceInstance { key: instance.key.clone(), ..block_of(&instance) };
                        sources.push(Source { block, attribute, depends_on: None });
                        instance.resource.mode != Mode::Managed && !read.is_membership
                    }
                    _ => !read.is_membership,
                };
                spots.extend(is_followed.then(|| read.spot.clone()));
            }
        }
        if next == spots.len() && in_file > 1 {
            let found: Rc<[Source]> = sources.as_slice().into();
            let passed = spots.into_iter().zip(1..=in_file).skip(1);
            let known = |(spot, number)| (spot, (found.clone(), last_position >= Some(number)));
            self.behind.borrow_mut().extend(passed.map(known));
        }
        (sources, last_position.is_some())
    }
}

fn is_each_value(read: &spot::Read) -> bool {
    matches!(read.spot.slot, Slot::Repetition(_)) && !read.is_membership
}

/// Where a part of an instance's block starts. `None` for a part that holds no value.
fn spot_of(instance: &Target, part: Part) -> Option<Spot> {
    let (slot, path) = match (instance, part) {
        (_, Part::Repetition) => return Some(repetition_of(instance, vec![Step::Keys])),
        (Target::Resource(it), Part::Argument(path)) => {
            let path = path.0.iter().cloned().map(Step::At).collect();
            (Slot::Resource(it.resource.clone(), it.key.clone()), path)
        }
        (Target::Resource(it), Part::Triggers) => {
            (Slot::Triggers(it.resource.clone(), it.key.clone()), Vec::new())
        }
        _ => return None,
    };
    Some(Spot { module: instance.module().clone(), slot, path })
}

fn argument_of(block: &ResourceInstance, name: &str) -> Spot {
    let slot = Slot::Resource(block.resource.clone(), block.key.clone());
    let path = vec![Step::At(PathStep::Attribute(name.into()))];
    Spot { module: block.module.clone(), slot, path }
}

impl References for Written<'_> {
    fn argument(&self, block: &ResourceInstance, name: &str) -> Option<Vec<Source>> {
        let spot = argument_of(block, name);
        self.reading(&spot, Choosing::Never)?.span?;
        Some(self.sources(spot).0)
    }

    fn repetition(&self, block: &Target) -> Vec<Source> {
        self.sources(repetition_of(block, vec![Step::Keys])).0
    }

    fn triggers(&self, block: &ResourceInstance) -> Vec<Source> {
        let spot = spot_of(&Target::Resource(block.clone()), Part::Triggers);
        spot.map(|spot| self.sources(spot).0).unwrap_or_default()
    }

    fn awaited(&self, block: &ResourceInstance) -> Vec<Source> {
        self.nearest_awaited(block, &|_| true, usize::MAX)
    }

    fn nearest_awaited(
        &self,
        block: &ResourceInstance,
        is_wanted: &dyn Fn(&Source) -> bool,
        most: usize,
    ) -> Vec<Source> {
        order::awaited(self.analyzer, block, is_wanted, most).unwrap_or_default()
    }

    fn dependencies(&self, instance: &ResourceInstance) -> Rc<[Rc<str>]> {
        let stored =
            self.analyzer.plan.refreshed.as_ref().and_then(|it| it.instances.get(instance));
        stored.and_then(|it| Some(it.current.as_ref()?.dependencies.clone())).unwrap_or_default()
    }

    fn declares(&self, block: &Target) -> bool {
        self.analyzer.block(block).is_some()
    }

    fn may_read_position(&self, block: &ResourceInstance, name: &str) -> bool {
        self.sources(argument_of(block, name)).1
    }

    fn is_targeted(&self, instance: &ResourceInstance) -> bool {
        self.analyzer.selection.names(instance)
    }

    fn place(&self, instance: &Target, part: Part) -> Option<Span> {
        place::place(self, instance, part)
    }

    fn route(
        &self,
        instance: &Target,
        part: Part,
        source: Option<&ResourceInstance>,
    ) -> Vec<Carrier> {
        route::to_source(self, instance, part, source).unwrap_or_default()
    }

    fn edit(&self, instance: &Target, stored_at: &Target, part: Part) -> Option<Edit> {
        edit::find(self, instance, stored_at, part)
    }

    fn early_creator(&self, block: &ResourceInstance) -> Option<EarlyCreator> {
        order::early_creator(self.analyzer, block, &self.ways)
    }
}
