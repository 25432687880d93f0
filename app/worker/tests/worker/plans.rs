use planground_protocol::{Action, Cell, File, Outcome, Reply, Request, Shown};
use planground_worker::{Needs, Worker};

use super::{NAMES, Page, totals};

fn text(cell: &Option<Cell>) -> String {
    match cell {
        Some(Cell { key, label: Some(Shown::Text(label)) }) => format!("{key}{label}"),
        other => other.as_ref().map(|cell| cell.key.clone()).unwrap_or_default(),
    }
}

#[test]
fn a_removal_is_drawn_whatever_precedes_it_in_the_file() {
    let mut page = Page::with(&format!("\u{feff}# привет 🙂{NAMES}").replace('\n', "\r\n"));
    let beta = page.plan().removables.remove(1);
    assert_eq!((&*beta.name, &beta.feeds[..]), ("\"beta\"", &[0][..]));
    page.apply();
    page.edit(&[beta.edit]);
    let report = page.plan();
    let rows = report.blocks[0].rows.iter().map(|row| {
        let (before, after) = (text(&row.before), text(&row.after));
        format!("{before}>{after} {:?} {:?} {}", row.action, row.went_to, row.collateral)
    });
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "[0]alpha>[0]alpha None Some(0) false",
            "[1]beta>[1]gamma Replace None false",
            "[2]gamma> Destroy Some(1) true"
        ]
    );
    assert_eq!(totals(&report), [1, 0, 2]);
}

#[test]
fn a_fresh_worker_answers_as_one_that_saw_every_step() {
    let mut page = Page::default();
    for name in ["beta", "bravo", "brass"] {
        page.write(&NAMES.replace("beta", name));
        page.plan();
        page.apply();
    }
    let (all, rewritten) = (page.project.applied.clone(), page.project.applied[2].clone());
    for applied in [all.clone(), all[..1].to_vec(), vec![all[0].clone(), rewritten], all] {
        page.project.applied = applied;
        let mut fresh = Page { project: page.project.clone(), ..Page::default() };
        assert_eq!(page.plan(), fresh.plan());
        assert_eq!(page.ask(&Request::State), fresh.ask(&Request::State));
    }
}

#[test]
fn a_step_that_fails_on_replay_is_reported() {
    let mut page = Page::with("output \"a\" { value = local.nope }");
    page.apply();
    page.write(NAMES);
    let report = page.plan();
    assert_eq!(
        (report.outcome, &*report.diagnostics[0].detail.code),
        (Outcome::Planned, "step-failed")
    );
}

#[test]
fn after_a_syntax_error_questions_are_about_the_last_plan() {
    let mut page = Page::with(NAMES);
    page.plan();
    page.write("locals {");
    assert_eq!(page.plan().outcome, Outcome::Unparsed);
    let request = Request::Console { scope: String::new(), expression: "local.names[1]".into() };
    let Reply::Console(Ok(answer)) = page.ask(&request) else { panic!("no answer") };
    assert_eq!(answer.value, Shown::Text("\"beta\"".into()));
}

#[test]
fn what_exists_behind_an_error_is_not_shown_as_destroyed() {
    let mut page = Page::with(NAMES);
    page.apply();
    page.write(&NAMES.replace("length(local.names)", "length(local.nope)"));
    let report = page.plan();
    assert!(report.blocks[0].failed && report.diagnostics[0].block == Some(0));
    assert_eq!(
        report.blocks[0].rows.iter().map(|row| row.action).collect::<Vec<_>>(),
        [Action::Unjudged; 3]
    );
}

#[test]
fn places_are_named_from_the_top_of_the_project() {
    let mut page = Page::default();
    let file = |path: &str, text: &str| File { path: path.into(), text: text.into() };
    page.project.current.root = "env/prod".into();
    page.project.current.files = vec![
        file("env/prod/main.tf", "module \"m\" { source = \"../../m\" }"),
        file("m/main.tf", NAMES),
    ];
    let report = page.plan();
    let files = report.blocks.iter().map(|block| &*block.span.as_ref().unwrap().file);
    assert_eq!(files.collect::<Vec<_>>(), ["env/prod/main.tf", "m/main.tf"]);
    let offset = NAMES.find("local.names").unwrap() as u32;
    assert!(matches!(
        page.ask(&Request::Hover { file: "m/main.tf".into(), offset }),
        Reply::Hover(Some(_))
    ));
}

#[test]
fn provider_data_is_asked_for_until_it_arrives_whole() {
    let mut page = Page::with("resource \"aws_s3_bucket\" \"b\" {}");
    let request = Request::Plan(page.project.clone());
    let Err(Needs(paths)) = page.worker.answer(&request) else { panic!("nothing was needed") };
    assert!(page.worker.add_shard(&paths[0], b"<html>").is_err());
    let Reply::Plan(report) = Worker::give_up(&request, paths.clone()) else { panic!("no report") };
    assert_eq!(report.failed_downloads, paths);
    assert_eq!(totals(&page.plan()), [1, 0, 0]);
}

#[test]
fn a_cascade_is_announced_and_leads_to_the_edit() {
    let text = r#"locals { size = 1 }
resource "terraform_data" "key" { triggers_replace = local.size }
resource "terraform_data" "lock" { triggers_replace = terraform_data.key.id }"#;
    let mut page = Page::with(text);
    assert!(!page.plan().has_cascade);
    page.apply();
    page.write(&text.replace("size = 1", "size = 2"));
    let report = page.plan();
    let marks: Vec<_> = report.blocks.iter().map(|block| block.rows[0].collateral).collect();
    assert_eq!((report.has_cascade, &marks[..]), (true, &[false, true][..]));

    let address = "terraform_data.lock".to_owned();
    let Reply::Details(Some(details)) = page.ask(&Request::Details { address }) else { panic!() };
    let edit = details.cause.steps.last().unwrap();
    assert_eq!((&*edit.text.code, edit.span.as_ref().unwrap().from), ("cause-edited", 16));

    let Reply::Causes(causes) = page.ask(&Request::Causes) else { panic!() };
    assert_eq!(causes.groups[0].effects[0].chain, details.cause);
    assert!(causes.graph.nodes.iter().any(|node| node.span == edit.span));
}

#[test]
fn a_sketch_has_the_whole_plan_and_the_next_report_explains_it() {
    let mut page = Page::with(NAMES);
    page.apply();
    page.write(&NAMES.replace(r#""beta", "#, ""));
    let mut timeline = planground_api::Timeline::default();
    timeline.sketches_first = true;
    let [sketch, next] = [(); 2].map(|()| timeline.plan(&page.project).unwrap());
    assert_eq!(next, page.plan());
    assert!(sketch.is_sketch && sketch.story.is_empty() && !next.story.is_empty());
    let actions = |report: &planground_protocol::Report| {
        Vec::from_iter(report.blocks[0].rows.iter().map(|row| (row.address.clone(), row.action)))
    };
    assert_eq!((sketch.totals, actions(&sketch)), (next.totals, actions(&next)));
}
