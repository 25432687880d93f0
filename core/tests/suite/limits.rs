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
