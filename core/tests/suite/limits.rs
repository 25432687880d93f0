//! Input past a limit is refused, even inside `try`. The browser tests try the same projects.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options};
use planground_core::provider::Shards;
use planground_core::source::MemoryFiles;
use serde::Deserialize;

/// A file is a row of these.
#[derive(Deserialize)]
#[serde(untagged)]
enum Piece {
    Once(String),
    Repeated(String, usize),
}

fn text(pieces: Vec<Piece>) -> String {
    let spell = |piece| match piece {
        Piece::Once(text) => text,
        Piece::Repeated(text, times) => text.repeat(times),
    };
    pieces.into_iter().map(spell).collect()
}

#[test]
fn each_excess_is_refused() {
    let projects: BTreeMap<String, BTreeMap<String, Vec<Piece>>> =
        serde_json::from_str(include_str!("../excesses.json")).unwrap();
    for (name, files) in projects {
        let files = MemoryFiles::new(files.into_iter().map(|(path, pieces)| (path, text(pieces))));
        // Terraform forbids all nesting of templates, so only OpenTofu reaches that limit.
        let options = Options { dialect: Dialect::OpenTofu, ..Options::default() };
        let outcome = engine::plan(Rc::new(files), &Rc::default(), &Shards::default(), &options);
        let diagnostics = outcome.unwrap().diagnostics;
        assert!(diagnostics.iter().any(Diagnostic::is_limit), "{name}: {diagnostics:?}");
    }
}

#[test]
fn ordinary_work_is_not_refused() {
    let script =
        ("echo 'a line of the start-up script'\n".repeat(32) + "echo ${name}\n").repeat(10);
    let each = |count: usize, input: &str| {
        format!("resource \"terraform_data\" \"a\" {{\ncount = {count}\ninput = {input}\n}}")
    };
    for (length, text) in [
        (0, each(2500, r#"base64encode(templatefile("start.tftpl", { name = count.index }))"#)),
        (2000, each(2000, r#"[for name in local.names : name if name == "n${count.index}"]"#)),
        (10_000, each(1, "[for it in local.names : contains(local.names, it)]")),
        (10_000, each(1, "[for it in local.names : index(local.names, it)]")),
    ] {
        let names: String = (0..length).map(|number| format!("\"n{number}\",")).collect();
        let main = format!("locals {{ names = [{names}] }}\n{text}");
        let files = Rc::new(MemoryFiles::new([("main.tf", main), ("start.tftpl", script.clone())]));
        let outcome = engine::plan(files, &Rc::default(), &Shards::default(), &Options::default());
        assert_eq!(outcome.unwrap().diagnostics, [], "{text}");
    }
}
