//! All that there is to say about a plan, or about one address in it.

use planground_answers::{
    Caveat, CaveatKind, Element, ExplainedChange, Explanation, Unjudged, UnknownValue,
};
use planground_core::addr::{ModuleInstance, PathStep, ResourceInstance, Target};
use planground_core::analysis::cause::Explainer;
use planground_core::analysis::instance_table::{InstanceTable, Side, Subject};
use planground_core::analysis::site::Frame;
use planground_core::analysis::unknown::Trace;
use planground_core::analysis::{Analyzer, Label, keyless};
use planground_core::engine::Place;
use planground_core::plan::ResourceChange;
use planground_core::syntax;

use crate::{Failure, Message, Snapshot};

impl Snapshot {
    /// Why each object changes, which changes are collateral, why keys are unknown, and hints.
    pub fn explain(&self) -> Explanation {
        let analyzer = self.analyzer();
        self.explain_within(&analyzer, &analyzer.instance_table(&self.prior.elements), None)
    }

    /// `address` is a resource, a module or one instance, whose unknown attributes are traced too;
    /// or `output.NAME` or an expression, to trace its value. Any other text fails, with the reason.
    pub fn explain_address(&self, address: &str) -> Result<Explanation, Message> {
        let analyzer = self.analyzer();
        let table = analyzer.instance_table(&self.prior.elements);
        if let Some(target) = self.address(address).filter(|it| exists(&analyzer, &table, it)) {
            return Ok(self.explain_within(&analyzer, &table, Some(&target)));
        }
        let trace = self.trace_expression(&analyzer, address)?;
        let value = |trace| UnknownValue { address: address.to_owned(), trace: self.trace(trace) };
        let unknown_values = trace.into_iter().map(value).collect();
        Ok(Explanation { unknown_values, ..Explanation::default() })
    }

    fn explain_within(
        &self,
        analyzer: &Analyzer,
        table: &InstanceTable,
        target: Option<&Target>,
    ) -> Explanation {
        let is_wanted = |block: Option<&Target>| {
            target.is_none_or(|target| block.is_some_and(|block| covers(target, block)))
        };
        let keys = analyzer.unknown_keys().into_iter().filter(|it| is_wanted(Some(&it.block)));
        let unjudged = analyzer.plan.unjudged.iter();
        let unjudged =
            unjudged.filter(|it| target.is_none_or(|target| target.contains(&it.address)));
        let edits = table.intent();
        let current = table.row_ids().filter_map(|id| match table[id].subject {
            Subject::Change(change) => Some(change),
            _ => None,
        });
        let planned = current.chain(analyzer.plan.changes.iter().filter(|it| it.deposed.is_some()));
        let planned = planned.filter(|it| target.is_none_or(|target| target.contains(&it.address)));
        let (changes, causes) = self.with_explainer(analyzer, table, |explainer| {
            let changes = planned.filter_map(|it| change(table, explainer, it)).collect();
            (changes, explainer.causes(target))
        });
        Explanation {
            address: target.map(ToString::to_string),
            summary: table.story(),
            removed: edits.removed.iter().map(element).collect(),
            inserted: edits.inserted.iter().map(element).collect(),
            changes,
            causes,
            unjudged: unjudged
                .map(|it| Unjudged { address: it.address.to_string(), why: it.why.clone() })
                .collect(),
            caveats: self.caveats().into_iter().filter_map(|it| narrowed(it, target)).collect(),
            unknown_keys: self.unknown_keys(analyzer, keys.collect(), usize::MAX),
            unknown_values: match target {
                Some(Target::Resource(instance)) => self.unknown_attributes(analyzer, instance),
                _ => Vec::new(),
            },
            hints: self.proved_hints(analyzer, table, &is_wanted),
            real_plan: self.real_plan_within(table, target),
        }
    }

    fn unknown_attributes(&self, analyzer: &Analyzer, of: &ResourceInstance) -> Vec<UnknownValue> {
        let planned = analyzer.plan.change(of).and_then(|it| it.after.as_ref()?.as_fields());
        let instance = Target::Resource(of.clone());
        let names = planned.into_iter().flat_map(|fields| fields.names().iter());
        let traced = names.filter_map(|name| {
            let path = [PathStep::Attribute(name.clone())];
            let trace = self.trace(analyzer.why_attribute_unknown(&instance, &path)?);
            Some(UnknownValue { address: format!("{instance}.{name}"), trace })
        });
        traced.collect()
    }

    /// Takes `output.NAME`, or anything that the console would.
    fn trace_expression(&self, analyzer: &Analyzer, text: &str) -> Result<Option<Trace>, Message> {
        let outputs = &self.outcome.config().root().outputs;
        if let Some(name) = text.strip_prefix("output.").filter(|name| outputs.contains_key(*name))
        {
            return Ok(analyzer.why_output_unknown(&[PathStep::Attribute(name.into())]));
        }
        if let Some(error) = Failure::first_of(&self.outcome.console(&Place::root(), text).1) {
            return Err(error.detail);
        }
        let source = self.outcome.sources().add("<address>", text);
        let (expression, _) = syntax::parse_expression(&source);
        Ok(analyzer.why_unknown(Frame::new(ModuleInstance::default()).at(&expression), &[]))
    }
}

fn exists(analyzer: &Analyzer, table: &InstanceTable, target: &Target) -> bool {
    let is_whole_block = *target.key() == Default::default();
    let mut changes = analyzer.plan.changes.iter();
    table.find(target).is_some()
        || (is_whole_block && analyzer.block(target).is_some())
        || changes.any(|change| target.contains(&change.address))
}

/// Whether a block is the target's, or lies in the target's module.
pub(crate) fn covers(target: &Target, block: &Target) -> bool {
    let (target, block) = (keyless(target), keyless(block));
    target == block
        || matches!(&target, Target::Module(module) if block.module().steps().starts_with(module.steps()))
}

/// Keeps the addresses that lie in the target, or that it lies in.
fn narrowed(mut caveat: Caveat, target: Option<&Target>) -> Option<Caveat> {
    let holds = |outer: &str, inner: &str| {
        inner
            .strip_prefix(outer)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    if caveat.addresses.is_empty() {
        return Some(caveat);
    }
    if let Some(target) = target {
        // A missing module is named without instance keys.
        let names = [target.to_string(), keyless(target).to_string()];
        caveat.addresses.retain(|it| {
            holds(&names[0], it)
                || holds(it, &names[0])
                || (caveat.kind == CaveatKind::MissingModule
                    && (holds(&names[1], it) || holds(it, &names[1])))
        });
    }
    (!caveat.addresses.is_empty()).then_some(caveat)
}

fn change(
    table: &InstanceTable,
    explainer: &Explainer,
    change: &ResourceChange,
) -> Option<ExplainedChange> {
    let action = change.action.planned()?;
    let id =
        table.find(&Target::Resource(change.address.clone())).filter(|_| change.deposed.is_none());
    let row = id.map(|id| &table[id]);
    let element_of = |side: &Option<Side>| side.as_ref()?.label.as_ref().map(element);
    Some(ExplainedChange {
        address: change.row_address(),
        action,
        may_replace: change.may_replace(),
        basis: change.basis.answer(),
        collateral: id.and_then(|id| table.why_collateral(id)),
        cause: explainer.chain(change),
        element_before: row.and_then(|row| element_of(&row.before)),
        element_after: row.and_then(|row| element_of(&row.after)),
        element_went_to: row
            .and_then(|row| row.went_to)
            .map(|other| table.address(other).to_string()),
    })
}

fn element(label: &Label) -> Element {
    let written = label.to_string();
    let name =
        if let Label::Text { text, .. } = label { text.to_string() } else { written.clone() };
    Element { name, written }
}
