//! `planground explain`

mod json;
mod text;

use std::path::Path;

use planground_core::addr::{ModuleInstance, PathStep, ResourceInstance, Target};
use planground_core::analysis::hints::Hint;
use planground_core::analysis::instance_table::{
    AppliedElements, InstanceTable, ListEdits, RowId, Subject,
};
use planground_core::analysis::site::Frame;
use planground_core::analysis::unknown::{Rekeying, Trace, UnknownKeys};
use planground_core::analysis::{Analyzer, keyless};
use planground_core::diag::Diagnostic;
use planground_core::engine::{self, Outcome};
use planground_core::plan::Action;
use planground_core::{Message, message, syntax};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, invalid};
use crate::project::{IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, Project};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "explain",
    summary: message!("cli-explain-summary"),
    help: message!("cli-explain-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS],
    run,
};

/// All that there is to say about a plan, or about one address in it.
struct Explanation<'a> {
    outcome: &'a Outcome,
    table: InstanceTable<'a>,
    story: Option<Message>,
    intent: ListEdits,
    /// The resource instances that change.
    changes: Vec<(RowId, Action)>,
    unknown_keys: Vec<(UnknownKeys, Option<Rekeying>)>,
    /// By address. Only what was asked about is traced.
    unknown_values: Vec<(String, Trace)>,
    hints: Vec<Hint>,
}

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    let address = arguments.operand()?;
    let project = Project::open(Path::new("."), arguments)?;
    let outcome = project.plan()?;
    let is_readable =
        !outcome.config().has_syntax_error && !outcome.config().root().files.is_empty();
    let explanation = explain(&outcome, address.filter(|_| is_readable))?;
    if terminal.wants_json {
        terminal.print_json(&json::document(&explanation, &terminal.catalog))?;
    } else {
        if is_readable {
            terminal.print(&text::document(&explanation))?;
        }
        terminal.report(&outcome.diagnostics, outcome.sources());
        project.advise(terminal);
    }
    Ok(if is_readable { Status::Done } else { Status::Failed })
}

fn explain<'a>(outcome: &'a Outcome, address: Option<&str>) -> Result<Explanation<'a>, Diagnostic> {
    let analyzer = Analyzer::new(outcome);
    // A state does not say which element an instance stood for, so the stored values must.
    let table = analyzer.instance_table(&AppliedElements::default());
    let mut explanation = Explanation {
        outcome,
        story: table.story(),
        intent: table.intent(),
        table,
        changes: Vec::new(),
        unknown_keys: Vec::new(),
        unknown_values: Vec::new(),
        hints: Vec::new(),
    };
    let target = address.and_then(|address| engine::parse_address(outcome.sources(), address).ok());
    let target = target.filter(|target| exists(&analyzer, &explanation.table, target));
    if let (Some(expression), None) = (address, &target) {
        let trace = trace_expression(outcome, &analyzer, expression)?;
        explanation.unknown_values.extend(trace.map(|trace| (expression.to_owned(), trace)));
        return Ok(Explanation { story: None, intent: ListEdits::default(), ..explanation });
    }
    for row_id in explanation.table.row_ids() {
        let Subject::Change(change) = explanation.table[row_id].subject else { continue };
        if target.as_ref().is_none_or(|target| target.contains(&change.address)) {
            let changes = change.action != Action::NoOp;
            explanation.changes.extend(changes.then_some((row_id, change.action)));
        }
    }
    if let Some(Target::Resource(instance)) = &target {
        explanation.unknown_values = trace_attributes(&analyzer, instance);
    }
    explanation.hints = analyzer.hints();
    if let Some(target) = &target {
        explanation
            .hints
            .retain(|hint| hint.block.as_ref().is_some_and(|block| covers(target, block)));
    }
    for keys in analyzer.unknown_keys() {
        if target.as_ref().is_none_or(|target| covers(target, &keys.block)) {
            let fix = analyzer.rekey(&keys, outcome);
            explanation.unknown_keys.push((keys, fix));
        }
    }
    Ok(explanation)
}

fn exists(analyzer: &Analyzer, table: &InstanceTable, target: &Target) -> bool {
    let is_whole_block = *target.key() == Default::default();
    let mut changes = analyzer.plan.changes.iter();
    table.find(target).is_some()
        || (is_whole_block && analyzer.block(target).is_some())
        || changes.any(|change| target.contains(&change.address))
}

/// Whether a block is the target's, or lies in the target's module.
fn covers(target: &Target, block: &Target) -> bool {
    let (target, block) = (keyless(target), keyless(block));
    target == block
        || matches!(&target, Target::Module(module) if block.module().steps().starts_with(module.steps()))
}

fn trace_attributes(analyzer: &Analyzer, instance: &ResourceInstance) -> Vec<(String, Trace)> {
    let planned =
        analyzer.plan.change(instance).and_then(|change| change.after.as_ref()?.as_fields());
    let address = Target::Resource(instance.clone());
    let traces = planned.into_iter().flat_map(|fields| fields.names().iter()).filter_map(|name| {
        Some((
            format!("{address}.{name}"),
            analyzer.why_attribute_unknown(&address, &[PathStep::Attribute(name.clone())])?,
        ))
    });
    traces.collect()
}

/// Takes `output.NAME`, or anything that the console would.
fn trace_expression(
    outcome: &Outcome,
    analyzer: &Analyzer,
    text: &str,
) -> Result<Option<Trace>, Diagnostic> {
    let output = text.strip_prefix("output.");
    if let Some(name) = output.filter(|name| outcome.config().root().outputs.contains_key(*name)) {
        return Ok(analyzer.why_output_unknown(&[PathStep::Attribute(name.into())]));
    }
    let (_, diagnostics) = outcome.console(&engine::Place::root(), text);
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Err(invalid(message!(
            "cli-explain-no-such",
            address = text,
            reason = error.detail.clone()
        )));
    }
    let (expression, _) = syntax::parse_expression(&outcome.sources().add("<address>", text));
    Ok(analyzer.why_unknown(Frame::new(ModuleInstance::default()).at(&expression), &[]))
}

fn action_name(action: Action) -> &'static str {
    match action {
        Action::NoOp => "no-op",
        Action::Create => "create",
        Action::Read => "read",
        Action::Update => "update",
        Action::DeleteThenCreate | Action::CreateThenDelete => "replace",
        Action::Delete => "delete",
        Action::Forget => "forget",
    }
}
