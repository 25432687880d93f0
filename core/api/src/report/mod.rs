//! A plan in summary. Everything here takes time in proportion to the plan.

mod blocks;
mod context;
mod diagnostics;
mod rows;

use planground_answers::{Attribute, Input, Outcome, Removable, Report};
use planground_core::analysis::Analyzer;
use planground_core::analysis::instance_table::InstanceTable;
use planground_core::diff::Diff;
use planground_core::plan::Plan;
use planground_core::render::value::console_type;
use planground_core::sort;

pub use diagnostics::of_failure;

use crate::Snapshot;
use crate::shown;
use blocks::Blocks;

/// Each fix is proved by planning again, so only the first few errors get one.
const MOST_FIXES: usize = 3;

impl Snapshot {
    /// All that a page draws before anything is opened.
    pub fn report(&self) -> Report {
        self.reported(false)
    }

    /// A sketch has the whole plan, and lacks only what [`Report::is_sketch`] names.
    pub(crate) fn reported(&self, is_sketch: bool) -> Report {
        let outcome = &self.outcome;
        if outcome.config().has_syntax_error {
            let diagnostics = outcome.diagnostics.iter().map(|it| self.diagnostic(it)).collect();
            return Report { outcome: Outcome::Unparsed, diagnostics, ..Report::default() };
        }
        let analyzer = self.analyzer();
        let table = match is_sketch {
            true => analyzer.untraced_table(&self.prior.elements),
            false => analyzer.instance_table(&self.prior.elements),
        };
        let mut blocks = Blocks::declared(self);
        blocks.add_rows(self, &analyzer, &table);
        self.add_unknown_keys(&analyzer, &mut blocks);
        let diagnostics = outcome.diagnostics.iter().chain(&self.prior.failures);
        let mut report = Report {
            is_sketch: is_sketch && !outcome.config().root().files.is_empty(),
            outcome: if outcome.has_errors() { Outcome::Partial } else { Outcome::Planned },
            is_observed: self.plan_files.is_some(),
            totals: self.totals(),
            caveats: self.caveats(),
            diagnostics: diagnostics.map(|it| self.placed_diagnostic(it, &mut blocks)).collect(),
            outputs: outputs(&outcome.plan),
            inputs: if self.plan_files.is_some() { Vec::new() } else { self.inputs() },
            scopes: self.scopes(),
            reads_workspace: self.reads_workspace(),
            ..Report::default()
        };
        if !is_sketch {
            self.advise(&mut report, &analyzer, &table, &blocks);
        }
        Report { blocks: blocks.list, ..report }
    }

    fn add_unknown_keys(&self, analyzer: &Analyzer, blocks: &mut Blocks) {
        let all = analyzer.unknown_keys();
        // Most plans have none, and so never download what explains them.
        if all.is_empty() {
            return;
        }
        let mut positions = Vec::new();
        for keys in &all {
            let position = blocks.of(&keys.block);
            blocks.list[position].mock = self.mock_for_keys(keys);
            positions.push(position);
        }
        for (position, keys) in
            positions.into_iter().zip(self.unknown_keys(analyzer, all, MOST_FIXES))
        {
            blocks.list[position].unknown_keys = Some(keys);
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn advise(
        &self,
        report: &mut Report,
        analyzer: &Analyzer,
        table: &InstanceTable,
        blocks: &Blocks,
    ) {
        (report.story, report.has_cascade) = (table.stories().collect(), table.has_cascade());
        report.hints = self.hints(analyzer, table);
        report.removables = self.removables(analyzer, blocks);
    }

    fn removables(&self, analyzer: &Analyzer, blocks: &Blocks) -> Vec<Removable> {
        let mut removables = Vec::new();
        for literal in analyzer.feeding_literals() {
            let feeds = literal.feeds.iter().filter_map(|node| blocks.of_node(*node));
            let mut feeds: Vec<_> = feeds.map(|block| block as u32).collect();
            sort::ascending(&mut feeds);
            removables.extend(literal.elements.into_iter().filter_map(|element| {
                let (span, edit) = (self.span(element.span)?, self.edit(&element.edit)?);
                Some(Removable { name: element.name, span, edit, feeds: feeds.clone() })
            }));
        }
        removables
    }

    fn inputs(&self) -> Vec<Input> {
        let config = self.outcome.config();
        let mut open: Vec<_> = config.root().variables.values().collect();
        open.retain(|variable| {
            let is_in_file =
                config.inputs.get(&variable.name).is_some_and(|it| it.written.is_some());
            variable.default.is_none() && !is_in_file && !variable.declaration.broken
        });
        sort::by_key(&mut open, |variable| variable.declaration.span);
        let inputs = open.into_iter().map(|variable| Input {
            name: variable.name.to_string(),
            ty: variable.ty.as_ref().map_or("any".to_owned(), |it| console_type(&it.ty)),
            description: variable.description.as_deref().map(str::to_owned),
            sensitive: variable.sensitive || variable.ephemeral,
        });
        inputs.collect()
    }

    fn scopes(&self) -> Vec<String> {
        let (config, evaluation) = (self.outcome.config(), &self.outcome.evaluation);
        let present = config.ids().filter(|module| config.node(*module).missing.is_none());
        let instances = present.flat_map(|module| evaluation.instances_of(module));
        instances.map(|instance| evaluation[*instance].address.to_string()).collect()
    }
}

fn outputs(plan: &Plan) -> Vec<Attribute> {
    let rows = plan.outputs.iter().flat_map(|output| {
        let mut rows = Diff::of_output(output, None).outline();
        rows.iter_mut().take(1).for_each(|row| row.name = output.name.to_string());
        rows
    });
    rows.map(shown::attribute).collect()
}
