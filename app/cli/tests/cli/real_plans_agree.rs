//! `explain --plan` on the real plan and `explain` on the simulation agree on what is collateral.

use std::path::Path;

use serde_json::Value;

use crate::real_plans::{Step, collateral, recordings, steps};
use crate::{Folder, Run};

fn run(folder: &Folder, words: &str, flags: &[String]) -> Run {
    folder.command(words).args(flags).output().expect("an exit").into()
}

fn actions(explanation: &Value) -> Vec<(&Value, &Value)> {
    let changes = explanation["changes"].as_array().expect("changes").iter();
    changes.map(|change| (&change["address"], &change["action"])).collect()
}

/// Adds a line for each disagreement, and counts the plans that update or destroy anything.
fn replay(path: &Path, lines: &mut Vec<String>) -> usize {
    let name =
        path.file_name().and_then(|it| it.to_str()?.strip_suffix(".json.gz")).expect("a name");
    let dialect = if name.ends_with("opentofu") { "--dialect=opentofu" } else { "" };
    let (folder, elsewhere, mut compared) = (Folder::with(&[]), Folder::with(&[]), 0);
    let mut written = Vec::new();
    for (number, Step { command, flags, files, plan }) in steps(path).into_iter().enumerate() {
        written.drain(..).for_each(|it: String| drop(std::fs::remove_file(folder.path(&it))));
        files.iter().for_each(|(path, text)| folder.write(path, text));
        written.extend(files.into_keys());
        let Some(plan) = plan.filter(|plan| plan["errored"] == false) else { continue };
        let changes = plan["resource_changes"].to_string();
        if changes.contains("\"delete\"") || changes.contains("\"update\"") {
            compared += 1;
            let simulated = run(&folder, &format!("explain --json {dialect}"), &flags).json();
            for (way, place) in [("alone", &elsewhere), ("with files", &folder)] {
                let real = place.feed("explain --json --plan -", &plan.to_string()).json();
                let [ours, theirs] = [&simulated, &real].map(collateral);
                if actions(&simulated).len() != actions(&real).len() {
                    lines.push(format!("{name} {number} {way}: other changes"));
                } else if ours != theirs {
                    let missed = ours.difference(&theirs).map(|it| format!(" -{it}"));
                    let added = theirs.difference(&ours).map(|it| format!(" +{it}"));
                    lines.push(format!(
                        "{name} {number} {way}:{}",
                        missed.chain(added).collect::<String>()
                    ));
                }
            }
        }
        if command == "apply" {
            run(&folder, &format!("apply {dialect}"), &flags);
        }
    }
    compared
}

/// `differences.txt` lists where a plan says too little. `PIN=1` rewrites it.
fn check(folder: &str) {
    let folder = recordings().join(folder);
    let mut paths: Vec<_> =
        folder.read_dir().expect("a folder").flatten().map(|it| it.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "gz"));
    paths.sort();
    let mut lines = Vec::new();
    let compared: usize = paths.iter().map(|path| replay(path, &mut lines)).sum();
    let found = format!(
        "{compared} plans compared\n{}",
        lines.iter().flat_map(|it| [it, "\n"]).collect::<String>()
    );
    if std::env::var_os("PIN").is_some() {
        std::fs::write(folder.join("differences.txt"), &found).expect("a writable file");
    }
    assert_eq!(found, std::fs::read_to_string(folder.join("differences.txt")).expect("a list"));
}

#[test]
fn in_generated_histories() {
    check("histories");
}

#[test]
fn in_written_cases() {
    check("cases");
}
