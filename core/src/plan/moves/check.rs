//! The `moved` blocks that the real tools refuse.

use foldhash::{HashMap, HashMapExt};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Moves;
use super::pattern::{steps_of, steps_of_target, target_of};
use crate::addr::Target;
use crate::diag::Diagnostic;
use crate::walk::Evaluation;
use crate::{message, sort};

impl Moves<'_> {
    /// Runs after the walk, because "still exists" depends on what `count` and `for_each` gave.
    pub fn check(&self, evaluation: &Evaluation, diagnostics: &mut Vec<Diagnostic>) {
        if !self.statements.is_empty() {
            self.check_statements(evaluation, diagnostics);
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn check_statements(&self, evaluation: &Evaluation, diagnostics: &mut Vec<Diagnostic>) {
        let before = diagnostics.len();
        let [mut sources, mut destinations] =
            [(); 2].map(|()| HashMap::with_capacity(self.statements.len()));
        for statement in &self.statements {
            let Some((module, moved)) = statement.written else { continue };
            let is_whole = statement.from.last_key().is_none();
            for instance in evaluation.instances_of(module) {
                let absolute = |end: &Target| {
                    let declared_in = steps_of(&evaluation[*instance].address, None);
                    target_of(&[declared_in, steps_of_target(end)].concat())
                };
                let (from, to) = (absolute(&moved.from), absolute(&moved.to));
                let mut report = |title, detail| {
                    diagnostics.push(Diagnostic::error(title, detail).at(moved.declaration.header));
                };
                if from == to {
                    report("Redundant move statement", message!("move-to-itself"));
                    continue;
                }
                if evaluation.declares(&from, is_whole) {
                    let detail = message!("move-source-exists", from = from.to_string());
                    report("Moved object still exists", detail);
                }
                if sources.insert((from.clone(), is_whole), to.clone()).is_some_and(|it| it != to) {
                    let detail = message!("move-two-destinations", from = from.to_string());
                    report("Ambiguous move statements", detail);
                }
                let other = destinations.insert((to.clone(), is_whole), from.clone());
                if other.is_some_and(|other| other != from) {
                    let detail = message!("move-two-sources", to = to.to_string());
                    report("Ambiguous move statements", detail);
                }
            }
        }
        if diagnostics.len() == before {
            diagnostics.extend(self.cycle());
        }
    }

    fn cycle(&self) -> Option<Diagnostic> {
        let mut chains = DiGraph::<(), ()>::new();
        self.statements.iter().for_each(|_| _ = chains.add_node(()));
        for (first, statement) in self.statements.iter().enumerate() {
            let mut followers = self.by_source.overlapping(&statement.to);
            sort::ascending(&mut followers);
            for next in followers {
                chains.add_edge(NodeIndex::new(first), NodeIndex::new(next), ());
            }
        }
        let cycle = kosaraju_scc(&chains).into_iter().find(|component| component.len() > 1)?;
        let (_, moved) = self.statements[cycle.into_iter().min()?.index()].written?;
        let detail = message!("move-cycle", from = moved.from.to_string());
        let diagnostic = Diagnostic::error("Cyclic dependency in move statements", detail);
        Some(diagnostic.at(moved.declaration.header))
    }
}
