//! A comparison of two texts, against the plan that follows the whole of a recorded history.

use std::collections::BTreeSet;

use planground_api::answers::{Explanation, File, Versions};
use planground_api::{
    Comparison, Dialect, Options, ProviderData, Revision, Scope, State, Workspace, files,
};
use planground_protocol::{Reply, Request};

use super::casefile::{self, Step};
use super::{NAMES, Page, workspace};

fn recorded_cases() -> Vec<(String, String)> {
    let folders = workspace().join("core/tests/cases").read_dir().expect("cases").flatten();
    let paths = folders.flat_map(|it| it.path().read_dir().into_iter().flatten().flatten());
    let paths =
        paths.map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "case"));
    paths
        .map(|it| (it.display().to_string(), std::fs::read_to_string(it).expect("a case")))
        .collect()
}

fn collateral(explanation: &Explanation) -> BTreeSet<String> {
    let changes = explanation.changes.iter().filter(|it| it.collateral.is_some());
    changes.map(|it| format!("{} {}", it.action.name(), it.address)).collect()
}

fn compared(base: &Step, head: &Step, data: &ProviderData) -> Option<BTreeSet<String>> {
    // Naming a variable file keeps those that the case does not name from being read.
    let scope = Scope {
        options: Options {
            variables: head.options(Dialect::default()).variables,
            ..Options::default()
        },
        roots: vec![".".into()],
        var_files: vec!["<none>".into()],
        given: [("<none>".to_owned(), Default::default())].into(),
        ..Scope::default()
    };
    let [base, head] = [base, head].map(|step| Revision::in_memory(&step.files));
    let compared = Comparison::new(base, head, scope, data.clone()).ok()?.run().ok()?;
    Some(compared.iter().flat_map(|it| collateral(&it.review.explanation)).collect())
}

/// Two texts say nothing of options, so it takes the steps that follow a whole apply with the same
/// variables. `explain` starts from the state file alone, as it does in a terminal.
#[test]
fn two_texts_show_the_same_collateral_changes_as_the_history() {
    let (data, mut faults) = (ProviderData::bundled(), Vec::new());
    let (mut pairs, mut with_collateral) = (0, 0);
    let is_plain = |step: &Step| step.flags.iter().all(|flag| flag.starts_with("--var"));
    for (name, text) in recorded_cases() {
        let steps = casefile::steps(&text);
        let (mut state, mut applied) = (State::default(), None::<&Step>);
        for (position, step) in steps.iter().enumerate().filter(|_| steps.len() > 1) {
            let given = step.options(Dialect::default());
            let options = Options {
                variables: given.variables,
                targets: given.targets,
                excludes: given.excludes,
                replace: given.replace,
                destroy: given.destroy,
                ..Options::default()
            };
            let mut workspace = Workspace::new(files(&step.files), options, data.clone());
            workspace.start_from(state.clone());
            let snapshot = workspace.plan().expect("bundled data");
            if let Some(base) =
                applied.filter(|it| it.flags == step.flags && !snapshot.has_errors())
            {
                let (wanted, found) =
                    (collateral(&snapshot.explain()), compared(base, step, &data));
                (pairs, with_collateral) =
                    (pairs + 1, with_collateral + usize::from(!wanted.is_empty()));
                if found.as_ref() != Some(&wanted) {
                    faults.push(format!("{name}, step {position}: {found:?}, and not {wanted:?}"));
                }
            }
            if step.applies && !snapshot.has_errors() {
                let done = snapshot.apply();
                applied = Some(step).filter(|it| is_plain(it) && !done.diagnostics.has_errors());
                state = State::parse(done.state.to_text(Dialect::default()).as_bytes())
                    .expect("a state");
            }
        }
    }
    println!("{pairs} pairs of texts, {with_collateral} with collateral changes");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(pairs > 100 && with_collateral > 10, "{pairs}, {with_collateral}");
}

#[test]
fn the_page_compares_without_losing_its_plan() {
    let mut page = Page::with("output \"a\" { value = 1 }");
    page.plan();
    let text = format!("{NAMES}resource \"random_pet\" \"name\" {{}}");
    let version = |text: &str| vec![File { path: "live/main.tf".into(), text: text.into() }];
    let (base, head) = (version(&text), version(&text.replace("\"beta\", ", "")));
    let before = page.ask(&Request::PlanText);
    let reply = page.ask(&Request::Compare(Versions { base, head, ..Versions::default() }));
    let Reply::Compare(Ok(reviews)) = reply else { panic!("{reply:?}") };
    assert_eq!(reviews[0].deployment.as_ref().unwrap().root, "live");
    assert_eq!(
        collateral(&reviews[0].explanation),
        ["delete terraform_data.by_index[2]".to_owned()].into()
    );
    assert_eq!(page.ask(&Request::PlanText), before);
}
