//! One binary for all targets, since instrumenting the engine is the slow part. `run` starts it.

#![cfg_attr(feature = "link", no_main)]

use std::rc::Rc;
use std::sync::LazyLock;

use planground_api::ProviderData;
use planground_core::analysis::Analyzer;
use planground_core::analysis::instance_table::AppliedElements;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::source::{MemoryFiles, Sources};
use planground_core::state::State;
use planground_core::{addr, render, syntax};
use planground_lesson::grading::Grader;
use planground_messages::Catalog;
use planground_model::link;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("TARGET").unwrap_or_default());

thread_local! {
    static SHARDS: Shards = Shards::bundled();
    static PROVIDER_DATA: ProviderData = ProviderData::bundled();
    static CATALOG: Catalog = Catalog::english();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "hcl" => hcl(text),
        "format" => format(text),
        "state" => state(bytes),
        "link" => link(text),
        "lesson" => lesson(text),
        other => panic!("no target {other:?}"),
    }
});

fn plan(text: &str, state: State) -> Outcome {
    let files = Rc::new(MemoryFiles::new([("main.tf", text)]));
    let outcome = SHARDS.with(|it| engine::plan(files, &Rc::new(state), it, &Options::default()));
    let outcome = outcome.expect("all provider data is bundled");
    render::plan(&outcome.plan, Dialect::Terraform);
    render::diagnostics(&outcome.diagnostics, outcome.sources());
    outcome
}

fn hcl(text: &str) {
    let _ = syntax::format(&Sources::default().add("main.tf", text));
    let outcome = plan(text, State::default());
    let analyzer = Analyzer::new(&outcome);
    analyzer.unknown_keys();
    analyzer.feeding_literals();
    analyzer.hints();
    analyzer.instance_table(&AppliedElements::default());
    plan(text, outcome.apply().state);
}

/// The small languages that functions read.
fn format(text: &str) {
    let text = addr::quote(text);
    let calls = [
        format!("format({text}, 1.5, \"два\", [true], -7)"),
        format!("formatlist({text}, [1, 2], \"a\")"),
        format!("formatdate({text}, \"2024-03-05T07:08:09Z\")"),
        format!("timeadd({text}, {text})"),
        format!("regexall({text}, \"ab 12 ё\")"),
        format!("cidrsubnet({text}, 4, 1)"),
        format!("csvdecode({text})"),
        format!("jsondecode({text})"),
        format!("yamlencode(yamldecode({text}))"),
    ];
    plan(&format!("locals {{\n  all = [{}]\n}}\n", calls.join(", ")), State::default());
}

fn state(bytes: &[u8]) {
    if let Ok(state) = State::parse(bytes) {
        state.to_text(Dialect::Terraform);
        plan("resource \"terraform_data\" \"web\" {\n  count = 2\n}\n", state);
    }
}

/// A checksum guards the compressed form, so the text is tried both as it is and inside one.
fn link(text: &str) {
    use base64::Engine;
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1);
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed);
    for fragment in [text, &packed] {
        if let Some(Ok(project)) = link::read(&format!("#v1={fragment}")) {
            let _ = link::write(&project);
        }
    }
}

fn lesson(text: &str) {
    let Ok(lesson) = planground_lesson::read(text) else { return };
    PROVIDER_DATA.with(|provider_data| {
        let grader = Grader { provider_data, dialect: Dialect::Terraform };
        // One step keeps a run short, and mutations bring every other to the front.
        if let Some(step) = lesson.steps.first() {
            CATALOG.with(|catalog| grader.verify(step, catalog));
        }
    });
}

#[cfg(not(feature = "link"))]
fn main() {
    eprintln!("Start this with app/tools/fuzz/run.");
}
