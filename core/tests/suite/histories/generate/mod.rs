//! Makes up a configuration and a series of edits to it, written as a case.

mod edit;
mod model;
mod text;

use std::fmt::Write;

use fastrand::Rng;
use planground_core::dialect::Dialect;

use model::GeneratedProject;

const STEPS: usize = 4;

/// A history is for one tool, so that it may use what only that tool has.
pub fn dialect(seed: u64) -> Dialect {
    if seed.is_multiple_of(2) { Dialect::Terraform } else { Dialect::OpenTofu }
}

/// The text of a `.case` file in which every step applies.
pub fn history(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut project = GeneratedProject::random(rng, dialect(seed));
    let (mut steps, mut flags) = (String::new(), String::new());
    for _ in 0..STEPS {
        writeln!(steps, "-- main.tf --\n{}== apply{flags} ==", project.text()).unwrap();
        project.refactoring.clear();
        (0..rng.usize(1..4)).for_each(|_| project.edit(rng));
        flags = project.flags(rng);
    }
    // Without modules, the recorder need not run `init`.
    let modules = if steps.contains("source = ") { text::modules() } else { String::new() };
    format!("Generated from seed {seed}.\n{modules}{steps}")
}
