//! `run` blocks.

use std::rc::Rc;

use super::{Decoder, Shape, value_of};
use crate::addr::{Part, Target};
use crate::config::ModuleSource;
use crate::config::test_file::{Checkable, PlanOptions, Run, RunModule};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::source::{Span, path};
use crate::syntax::{Block, Body, Traversal};

const RUN: Shape = Shape {
    optional: &["command", "providers", "expect_failures", "state_key", "parallel"],
    blocks: &[
        ("assert", &[]),
        ("variables", &[]),
        ("module", &[]),
        ("plan_options", &[]),
        ("override_resource", &[]),
        ("override_data", &[]),
        ("override_module", &[]),
    ],
    only: &[("state_key", Difference::TestStateKeys), ("parallel", Difference::TestStateKeys)],
    ..Shape::EMPTY
};

const MODULE: Shape = Shape { optional: &["source", "version"], ..Shape::EMPTY };

const PLAN_OPTIONS: Shape =
    Shape { optional: &["mode", "refresh", "replace", "target"], ..Shape::EMPTY };

impl Decoder<'_> {
    pub(super) fn run(&mut self, block: &Block, is_parallel: bool) -> Run {
        self.start_block();
        let known = self.content(block, &RUN);
        let module = self.only_block(&known, "module").and_then(|block| self.run_module(block));
        let options = self.only_block(&known, "plan_options").map(|it| self.plan_options(it));
        let state_key = self.text(&known, "state_key");
        let (mut expected_failures, mut faults) = (Vec::new(), Vec::new());
        for reference in self.references(&known, "expect_failures") {
            match checkable(&reference) {
                Some(checkable) => expected_failures.push((checkable, reference.span())),
                None => {
                    let title = "Invalid `expect_failures` reference";
                    let error = Diagnostic::error(title, message!("test-not-checkable"));
                    faults.push(error.at(reference.span()));
                }
            }
        }
        Run {
            name: self.identifier(&block.labels[0], "Invalid run block name"),
            header: block.header,
            applies: self.choice(&known, "command", ["apply", "plan"]) != Some("plan"),
            variables: self.test_variables(&known),
            providers: self.passed_providers(&known),
            state_key: state_key.or_else(|| module.as_ref().map(key_of)).unwrap_or_default(),
            module,
            is_parallel: self.flag(&known, "parallel").unwrap_or(is_parallel),
            options: options.unwrap_or_default(),
            overrides: self.overrides(&known, false),
            expected_failures,
            asserts: self.conditions(&known, "assert"),
            faults,
        }
    }

    /// An argument that is one of two bare words. Unlike in a module, quotes are refused.
    pub(super) fn choice(
        &mut self,
        known: &Body,
        name: &str,
        words: [&'static str; 2],
    ) -> Option<&'static str> {
        let written = value_of(known, name)?;
        let word = written.as_keyword();
        let chosen = words.into_iter().find(|it| word.as_deref() == Some(*it));
        if chosen.is_none() {
            let [first, second] = words;
            let detail =
                message!("config-keyword-wanted", name = name, first = first, second = second);
            let title = match name {
                "override_during" => format!("Invalid {name} value"),
                _ => format!("Invalid \"{name}\" keyword"),
            };
            self.error(title, detail, written.span);
        }
        chosen
    }

    fn references(&mut self, known: &Body, name: &str) -> Vec<Traversal> {
        let Some(written) = value_of(known, name) else { return Vec::new() };
        let mut references = Vec::new();
        for element in self.list(&written) {
            let element = self.without_quotes(element, "Quoted references are deprecated");
            references.extend(self.traversal(&element));
        }
        references
    }

    pub(super) fn address(&mut self, written: &Traversal) -> Option<Target> {
        let parts = written.parts().map_err(|_| message!("address-unreadable"));
        let target = parts.and_then(|parts| Target::from_parts(&parts));
        target.map_err(|detail| self.error("Invalid address", detail, written.span())).ok()
    }

    fn plan_options(&mut self, block: &Block) -> PlanOptions {
        let known = self.content(block, &PLAN_OPTIONS);
        let mode = self.choice(&known, "mode", ["normal", "refresh-only"]);
        let is_refresh_only = mode == Some("refresh-only");
        if self.flag(&known, "refresh") == Some(false) && is_refresh_only {
            let span = known.attribute("refresh").map_or(block.header, |it| it.span());
            self.error("Incompatible plan options", message!("test-refresh-off"), span);
        }
        let [targets, replace] = ["target", "replace"].map(|name| {
            let written = self.references(&known, name);
            written.iter().filter_map(|it| self.address(it)).collect::<Vec<_>>()
        });
        PlanOptions { is_refresh_only, targets, replace }
    }

    fn run_module(&mut self, block: &Block) -> Option<RunModule> {
        let known = self.content(block, &MODULE);
        let Some(span) = known.attribute("source").map(|it| it.span()) else {
            let detail = message!("config-argument-missing", name = "source");
            self.error("Missing \"source\" attribute for module block", detail, block.header);
            return None;
        };
        let source = self.text(&known, "source")?;
        let version = value_of(&known, "version").and_then(|it| self.version_constraint(&it));
        self.check_run_source(&source, version.is_some(), span);
        Some(RunModule { source, version, span })
    }

    fn check_run_source(&mut self, source: &str, has_version: bool, span: Span) {
        const TITLE: &str = "Invalid module source address";
        match ModuleSource::parse(source) {
            Some(ModuleSource::Registry) => {}
            _ if has_version => {
                let title = "Invalid registry module source address";
                self.error(title, message!("config-source-unversioned"), span);
            }
            None => self.error(TITLE, message!("config-source-invalid", source = source), span),
            Some(ModuleSource::Remote) if self.worded(true, false) => {
                self.error(TITLE, message!("test-source-remote"), span);
            }
            Some(_) => {}
        }
    }
}

/// `./setup` and `./setup/` are one module, with one state.
fn key_of(module: &RunModule) -> Rc<str> {
    match ModuleSource::parse(&module.source) {
        Some(ModuleSource::Local(folder)) => format!("./{}", path::clean(&folder)).into(),
        _ => module.source.clone(),
    }
}

fn checkable(reference: &Traversal) -> Option<Checkable> {
    let parts = reference.parts().ok()?;
    let [Part::Name(root), Part::Name(name), ..] = &parts[..] else { return None };
    match &**root {
        "var" => Some(Checkable::Variable(name.clone())),
        "output" => Some(Checkable::Output(name.clone())),
        "check" => Some(Checkable::Check(name.clone())),
        "local" | "module" | "path" | "terraform" | "run" | "count" | "each" => None,
        // Attributes after the address are passed over.
        _ => {
            (2..=parts.len().min(4)).rev().find_map(|end| match Target::from_parts(&parts[..end]) {
                Ok(Target::Resource(instance)) => Some(Checkable::Resource(instance)),
                _ => None,
            })
        }
    }
}
