//! Names each step after what it asks, so that progress follows a step that moves, and stays
//! behind when the step changes. These names are stored: what goes into them must not change.

use std::collections::BTreeMap;

use planground_lesson::{Fence, Lesson, Run, Step};

use crate::fingerprint;

/// Arguments that hold only words. Rewording or translating a lesson costs nobody their progress.
const WORDING: [&str; 3] = ["error_message", "question", "explanation"];

pub fn step_keys(lesson: &Lesson) -> Vec<String> {
    // Two steps of prose in a row ask the same: nothing.
    let mut occurrences = BTreeMap::new();
    let key = |step: &Step| {
        let task = task(step);
        let occurrence = occurrences.entry(task.clone()).and_modify(|it| *it += 1).or_insert(1);
        format!("{task}-{occurrence}")
    };
    lesson.steps.iter().map(key).collect()
}

fn task(step: &Step) -> String {
    let runs = step.starter.applied.iter().chain([&step.starter.current]);
    let runs =
        runs.map(|Run { files, variables, targets, excludes, replacements, destroy, .. }| {
            (files, variables, targets, excludes, replacements, destroy)
        });
    let fences = step.check.iter().chain(step.questions()).map(logic);
    fingerprint(&(runs.collect::<Vec<_>>(), fences.collect::<Vec<_>>()))
}

/// `choice "Yes" { condition = plan.add == 1 }` gives `condition=plan.add==1}`.
fn logic(fence: &Fence) -> String {
    let lines = fence.text.lines().map(str::trim_start).filter_map(|line| {
        match line.split([' ', '\t', '=', '"']).next()? {
            "choice" => line.get(line.rfind("condition")?..),
            word => (!WORDING.contains(&word) && !word.starts_with('#')).then_some(line),
        }
    });
    lines.flat_map(str::split_whitespace).collect()
}
