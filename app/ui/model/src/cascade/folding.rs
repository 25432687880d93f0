//! Folds a large cascade into a picture that can still be read.

use planground_protocol::{Cascade, CascadeNode};

/// A cascade of more nodes is folded.
const FEW_NODES: usize = 14;
/// If folding by common causes leaves too many, all from this step on is folded together.
const LAST_STEP: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folded {
    /// The nodes of the picture, causes first. Each lists positions in [`Cascade::nodes`].
    pub piles: Vec<Vec<usize>>,
    /// Positions in `piles`: a cause and its effect.
    pub edges: Vec<(usize, usize)>,
    /// By position in [`Cascade::nodes`].
    pile_of: Vec<Option<usize>>,
}

/// What two nodes must have in common, beside their look, to be folded together.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Never,
    SameCauses,
    SameStep,
}

impl Folded {
    pub fn new(graph: &Cascade) -> Self {
        let order = by_step(graph);
        [Rule::Never, Rule::SameCauses]
            .into_iter()
            .find_map(|rule| Self::by(rule, graph, &order))
            .or_else(|| Self::by(Rule::SameStep, graph, &order))
            .unwrap_or_default()
    }

    pub fn pile_of(&self, node: u32) -> Option<usize> {
        *self.pile_of.get(node as usize)?
    }

    /// `None` if the rule leaves too many piles. The last rule cannot leave many.
    fn by(rule: Rule, graph: &Cascade, order: &[Visit]) -> Option<Self> {
        let mut folded = Self { pile_of: vec![None; graph.nodes.len()], ..Self::default() };
        let mut keys = Vec::new();
        for Visit { node, step, causes } in order {
            let shared = match rule {
                Rule::Never => vec![*node],
                Rule::SameCauses => {
                    let is_cause = |pile: &usize| {
                        causes.iter().any(|cause| folded.pile_of(*cause) == Some(*pile))
                    };
                    (0..keys.len()).filter(is_cause).collect()
                }
                Rule::SameStep => vec![LAST_STEP.min(*step)],
            };
            let CascadeNode { kind, action, may_replace, is_collateral, .. } =
                graph.nodes.get(*node)?;
            let key = (shared, kind, action, may_replace, is_collateral);
            let pile = keys.iter().position(|other| *other == key).unwrap_or(keys.len());
            if pile == keys.len() {
                if pile == FEW_NODES && rule != Rule::SameStep {
                    return None;
                }
                keys.push(key);
                folded.piles.push(Vec::new());
            }
            folded.piles.get_mut(pile)?.push(*node);
            *folded.pile_of.get_mut(*node)? = Some(pile);
        }
        for edge in &graph.edges {
            // Folding can make two piles each other's causes. The earlier one counts.
            if let Some(ends) = folded.pile_of(edge.from).zip(folded.pile_of(edge.to))
                && ends.0 < ends.1
                && !folded.edges.contains(&ends)
            {
                folded.edges.push(ends);
            }
        }
        Some(folded)
    }
}

struct Visit {
    node: usize,
    /// The length of the longest way from a root to it.
    step: usize,
    causes: Vec<u32>,
}

/// Every node, each after its causes. Instances of two blocks can cause each other's changes, and
/// such a circle is entered where it is first reached.
fn by_step(graph: &Cascade) -> Vec<Visit> {
    let count = graph.nodes.len();
    let (mut causes, mut effects) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for edge in &graph.edges {
        let (from, to) = (edge.from as usize, edge.to as usize);
        if from != to && from.max(to) < count {
            causes[to].push(edge.from);
            effects[from].push(to);
        }
    }
    let mut waits: Vec<usize> = causes.iter().map(Vec::len).collect();
    let mut ready: Vec<usize> = (0..count).filter(|node| waits[*node] == 0).collect();
    let (mut steps, mut order) = (vec![0; count], Vec::new());
    while order.len() < count {
        if order.len() == ready.len() {
            let stuck = (0..count).filter(|node| waits[*node] > 0);
            let Some(entry) = stuck.min_by_key(|node| steps[*node] == 0) else { break };
            waits[entry] = 0;
            ready.push(entry);
        }
        let node = ready[order.len()];
        for &effect in &effects[node] {
            if waits[effect] > 0 {
                steps[effect] = steps[effect].max(steps[node] + 1);
                waits[effect] -= 1;
                ready.extend((waits[effect] == 0).then_some(effect));
            }
        }
        order.push(Visit { node, step: steps[node], causes: std::mem::take(&mut causes[node]) });
    }
    order
}
