//! What the starter is rehearsed on: what a visitor does in the first seconds.

use planground_model::examples::Example;
use planground_model::steps;
use planground_protocol::{Dialect, Project, Request};

const CLOCK: i64 = 1_800_000_000;

/// The first example as it opens, once applied, and without one of its elements.
fn first_example(seed: u32, dialect: Dialect) -> [Project; 3] {
    let opened = Project { dialect, ..Example::first().project(seed, CLOCK) };
    let mut applied = opened.clone();
    steps::apply(&mut applied);
    let mut edited = applied.clone();
    for file in &mut edited.current.files {
        file.text = file.text.replacen("\"beta\", ", "", 1).into();
    }
    [opened, applied, edited]
}

pub fn requests() -> Vec<Request> {
    // The seed decides identifiers, and with them which ways sorting and encoding take.
    let visits = (0..u32::MAX)
        .step_by(300_000_007)
        .zip([Dialect::Terraform, Dialect::OpenTofu].into_iter().cycle());
    visits.flat_map(|(seed, dialect)| first_example(seed, dialect)).map(Request::Plan).collect()
}
