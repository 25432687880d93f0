//! Why each object changes.

use planground_answers::Causes;
use planground_core::analysis::Analyzer;
use planground_core::analysis::cause::Explainer;
use planground_core::analysis::instance_table::InstanceTable;

use crate::Snapshot;

impl Snapshot {
    /// The changes by root cause, and the graph that leads from each cause to its changes.
    pub fn causes(&self) -> Causes {
        let analyzer = self.analyzer();
        let table = analyzer.instance_table(&self.prior.elements);
        self.with_explainer(&analyzer, &table, |explainer| explainer.causes(None))
    }

    pub(crate) fn with_explainer<T>(
        &self,
        analyzer: &Analyzer,
        table: &InstanceTable,
        work: impl FnOnce(&Explainer) -> T,
    ) -> T {
        let references = analyzer.references(&self.prior.earlier);
        let places = |span| (self.span(span), Some(self.range(span)));
        work(&Explainer::new(analyzer.plan, table, &*references, &places))
    }
}
