//! Chains, groups and the graph, with the earlier text and from the state alone.

mod kinds;
mod labels;
mod reported;
mod roots;
mod shifts;

use std::rc::Rc;

use planground_answers::{Causes, Chain, NodeKind};
use planground_core::analysis::Analyzer;
use planground_core::analysis::cause::Explainer;
use planground_core::analysis::instance_table::AppliedElements;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Outcome};
use planground_core::provider::Shards;
use planground_core::render::json::range_of;
use planground_core::state::State;

use super::words;
use crate::cases::casefile;

const A: &str = "terraform_data.a";
const B: &str = "terraform_data.b";

fn data(name: &str, body: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n{body}\n}}\n")
}

/// One step of a case, with all that the applies before it left.
#[derive(Clone)]
pub struct Step {
    pub outcome: Rc<Outcome>,
    pub earlier: Vec<Rc<Outcome>>,
    elements: AppliedElements,
}

pub struct Explained {
    pub summary: Option<planground_core::Message>,
    pub story: String,
    pub causes: Causes,
    /// Each change's address and chain.
    pub chains: Vec<(String, Chain)>,
}

pub fn steps(case: &str, dialect: Dialect) -> Vec<Step> {
    let (mut state, shards) = (Rc::new(State::default()), Shards::bundled());
    let (mut earlier, mut elements) = (Vec::new(), AppliedElements::default());
    let plan = |step: casefile::Step| {
        let options = step.options(dialect);
        let outcome = Rc::new(engine::plan(step.project(), &state, &shards, &options).unwrap());
        let planned =
            Step { outcome: outcome.clone(), earlier: earlier.clone(), elements: elements.clone() };
        if step.applies && !outcome.has_errors() {
            elements = Analyzer::new(&outcome).applied_elements(&elements);
            state = Rc::new(outcome.apply().state);
            if options.targets.is_empty() && options.excludes.is_empty() {
                earlier.clear();
            }
            earlier.insert(0, outcome);
        }
        planned
    };
    casefile::steps(case).into_iter().map(plan).collect()
}

/// Applies `main`, replaces a text in it, and plans.
fn edited(main: &str, old: &str, new: &str) -> Step {
    let case = format!(
        "-- main.tf --\n{main}\n== apply ==\n-- edit main.tf --\n{old}\n=>\n{new}\n== plan ==\n"
    );
    let step = steps(&case, Dialect::Terraform).pop().unwrap();
    assert!(!step.outcome.has_errors(), "{:?}", step.outcome.diagnostics);
    step
}

impl Step {
    /// As a terminal has it, which keeps only a state file.
    pub fn by_state_alone(&self) -> Self {
        Self { outcome: self.outcome.clone(), earlier: Vec::new(), elements: Default::default() }
    }

    pub fn explain(&self) -> Explained {
        let analyzer = Analyzer::new(&self.outcome);
        let (table, references) =
            (analyzer.instance_table(&self.elements), analyzer.references(&self.earlier));
        let places = |span: planground_core::source::Span| {
            (None, Some(range_of(&self.outcome.sources().get(span.file), span)))
        };
        let explainer = Explainer::new(analyzer.plan, &table, &*references, &places);
        let changes = analyzer.plan.changes.iter().filter(|it| it.action.planned().is_some());
        Explained {
            summary: table.story(),
            story: table.story().as_ref().map(words).unwrap_or_default(),
            causes: explainer.causes(None),
            chains: changes.map(|it| (it.row_address(), explainer.chain(it))).collect(),
        }
    }

    /// Explains it both ways, which must agree on what is collateral.
    #[track_caller]
    fn both(&self, collateral: &[&str]) -> [Explained; 2] {
        let both = [self.explain(), self.by_state_alone().explain()];
        both.iter().for_each(|explained| assert_eq!(explained.collateral(), collateral));
        both
    }
}

impl Explained {
    /// A line for each step and remark, with its place.
    #[track_caller]
    fn chain(&self, address: &str) -> String {
        let (_, chain) = self.chains.iter().find(|(it, _)| it == address).expect("a change");
        let lines = chain.steps.iter().chain(&chain.remarks).map(|step| {
            let place =
                step.range.as_ref().map(|it| format!(" @{}:{}", it.filename, it.start.line));
            format!("\n{}{}", words(&step.text), place.unwrap_or_default())
        });
        lines.collect()
    }

    #[track_caller]
    fn says(&self, address: &str, text: &str) -> &Self {
        let chain = self.chain(address);
        assert!(chain.contains(text), "no {text:?} in:{chain}");
        self
    }

    #[track_caller]
    fn ends(&self, address: &str, text: &str) -> &Self {
        let chain = self.chain(address);
        assert!(chain.ends_with(text), "{text:?} does not end:{chain}");
        self
    }

    pub fn collateral(&self) -> Vec<&str> {
        let effects = self.causes.groups.iter().flat_map(|group| &group.effects);
        let addresses = effects.filter(|it| it.is_collateral).flat_map(|it| &it.addresses);
        let mut addresses: Vec<_> = addresses.map(String::as_str).collect();
        addresses.sort_unstable();
        addresses
    }

    fn headlines(&self) -> Vec<String> {
        self.causes.groups.iter().map(|group| words(&group.headline)).collect()
    }

    fn edges(&self) -> Vec<String> {
        let graph = &self.causes.graph;
        let node = |at: u32| {
            let node = &graph.nodes[at as usize];
            let count = if node.kind == NodeKind::Object {
                format!(" ×{}", node.count)
            } else {
                String::new()
            };
            format!("{}{count}", words(&node.label))
        };
        graph.edges.iter().map(|edge| format!("{} > {}", node(edge.from), node(edge.to))).collect()
    }
}
