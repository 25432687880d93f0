//! Puts the links between changes into words, each with its place in the source.

mod cascade;
mod groups;
mod hop;
mod remarks;
mod root;
mod shared;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use planground_answers::{self as answers, CauseStep, Chain, PlannedAction, Range};

use super::search::{Chosen, Kind, Search};
use super::{EarlyCreator, Part, References};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::instance_table::InstanceTable;
use crate::plan::{Plan, ResourceChange};
use crate::source::Span;
use crate::{Message, message};
use hop::Hop;
use root::Root;

/// A chain through more objects than this leaves out the middle ones.
const MOST_HOPS: usize = 10;

/// Translates a place for the editor, and for JSON and the terminal.
pub type Places<'a> = &'a dyn Fn(Span) -> (Option<answers::Span>, Option<Range>);

/// Remembers what it has worked out, so that chains with a common end share that work.
pub struct Explainer<'a> {
    search: Search<'a>,
    links: Vec<Chosen>,
    places: Places<'a>,
    hops: Vec<OnceCell<Hop>>,
    /// By the change at which a chain ends.
    roots: Vec<OnceCell<Rc<Root>>>,
    /// By the group of the table whose elements were edited.
    lists: RefCell<HashMap<usize, Rc<Root>>>,
    /// For each difference at which chains end, in how many blocks they do.
    differences: OnceCell<HashMap<Message, usize>>,
    early_creators: RefCell<HashMap<ResourceInstance, Option<EarlyCreator>>>,
}

impl<'a> Explainer<'a> {
    pub fn new(
        plan: &'a Plan,
        table: &'a InstanceTable<'a>,
        references: &'a dyn References,
        places: Places<'a>,
    ) -> Self {
        let search = Search::new(plan, table, references);
        let links = search.links();
        Self {
            hops: links.iter().map(|_| OnceCell::new()).collect(),
            roots: links.iter().map(|_| OnceCell::new()).collect(),
            lists: RefCell::default(),
            differences: OnceCell::new(),
            early_creators: RefCell::default(),
            search,
            links,
            places,
        }
    }

    /// Empty for a change that does nothing.
    pub fn chain(&self, change: &ResourceChange) -> Chain {
        let order = (&change.address, &change.deposed);
        let list = &self.search.changes.list;
        let position = list.binary_search_by(|it| (&it.address, &it.deposed).cmp(&order));
        position.map(|position| self.chain_of(position)).unwrap_or_default()
    }

    fn chain_of(&self, change: usize) -> Chain {
        let mut steps = Vec::new();
        let mut way = std::iter::successors(Some(change), |it| self.upstream(*it));
        way.by_ref().take(MOST_HOPS).for_each(|it| steps.extend_from_slice(&self.hop(it).steps));
        if let Some(next) = way.next() {
            let last = self.last(change);
            if next != last {
                steps.push(self.about(last, message!("cause-omitted", object = self.object(last))));
            }
            steps.extend_from_slice(&self.hop(last).steps);
        }
        steps.extend_from_slice(&self.root(change).steps);
        Chain { steps, remarks: self.remarks(change) }
    }

    fn change(&self, position: usize) -> &'a ResourceChange {
        self.search.changes.list[position]
    }

    fn target(&self, change: usize) -> Target {
        Target::Resource(self.change(change).address.clone())
    }

    /// A create that stands in for a destroyed object goes back to what destroys that.
    fn upstream(&self, change: usize) -> Option<usize> {
        let link = &self.links[change].link;
        link.upstream.or_else(|| (link.kind == Kind::New).then(|| self.search.renamed(change))?)
    }

    /// The change at which a chain ends.
    fn last(&self, change: usize) -> usize {
        let last = self.links[change].root;
        self.upstream(last).map_or(last, |destroyed| self.links[destroyed].root)
    }

    fn action(&self, change: usize) -> PlannedAction {
        self.change(change).action.planned().unwrap_or(PlannedAction::Update)
    }

    fn is_collateral(&self, change: usize) -> bool {
        let change = Some(self.change(change)).filter(|it| it.deposed.is_none());
        let row = change.and_then(|it| self.search.row(it));
        row.is_some_and(|row| self.search.table[row].is_collateral)
    }

    /// `aws_vpc.core, which is updated`
    fn object(&self, change: usize) -> Message {
        let planned = self.change(change);
        let action = if planned.may_replace() { "undecided" } else { self.action(change).name() };
        message!("cause-object", address = planned.address.to_string(), action = action)
    }

    fn place(&self, change: usize, part: Part) -> Option<Span> {
        self.search.references.place(&self.target(change), part)
    }

    fn step(&self, text: Message, address: Option<String>, span: Option<Span>) -> CauseStep {
        let (span, range) = span.map(self.places).unwrap_or_default();
        CauseStep { text, address, span, range }
    }

    fn at(&self, change: usize, part: Part, text: Message) -> CauseStep {
        self.step(text, Some(self.change(change).address.to_string()), self.place(change, part))
    }

    fn about(&self, change: usize, text: Message) -> CauseStep {
        self.at(change, Part::Header, text)
    }
}
