//! `--plan`, on plans that the real tools made. `docs/cases.md` says how they were recorded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Folder, Run};

#[derive(Deserialize)]
pub struct Step {
    pub command: String,
    pub flags: Vec<String>,
    pub files: BTreeMap<String, String>,
    pub plan: Option<Value>,
}

pub fn recordings() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../core/tests/plans")
}

pub fn steps(path: &Path) -> Vec<Step> {
    let file = std::fs::File::open(path).expect("a recording");
    serde_json::from_reader(flate2::read::GzDecoder::new(file)).expect("a list of steps")
}

fn plan(name: &str, step: usize) -> Value {
    steps(&recordings().join(format!("{name}.json.gz"))).remove(step).plan.expect("a plan")
}

fn alone(plan: &Value) -> Folder {
    Folder::with(&[("plan.json", &plan.to_string())])
}

fn with_files(name: &str, step: usize) -> Folder {
    let folder = alone(&plan(name, step));
    let files = steps(&recordings().join(format!("{name}.json.gz"))).remove(step).files;
    files.iter().for_each(|(path, text)| folder.write(path, text));
    folder
}

pub fn collateral(explanation: &Value) -> BTreeSet<String> {
    let changes = explanation["changes"].as_array().expect("changes").iter();
    let collateral = changes.filter(|change| change["impact"] == "collateral");
    collateral.filter_map(|change| Some(change["address"].as_str()?.to_owned())).collect()
}

fn caveats(run: &Run) -> Vec<Value> {
    run.json()["caveats"].as_array().expect("caveats").iter().map(|it| it["code"].clone()).collect()
}

fn cause(explanation: &Value, address: &str) -> String {
    let mut changes = explanation["changes"].as_array().expect("changes").iter();
    changes.find(|it| it["address"] == address).expect("a change")["cause"].to_string()
}

#[test]
fn the_plan_alone_tells_intended_from_collateral() {
    for (name, command) in [("shift", "terraform"), ("shift.opentofu", "tofu")] {
        let (folder, text) = (Folder::with(&[]), plan(name, 1).to_string());
        let explanation = folder.feed("explain --plan - --json", &text).json();
        let expected = ["login[2]", "login[3]", "server[2]", "server[3]"];
        assert_eq!(
            collateral(&explanation),
            expected.map(|it| format!("terraform_data.{it}")).into()
        );
        assert_eq!(explanation["changes"][0]["basis"], json!({ "kind": "observed" }));
        assert_eq!(explanation["caveats"], json!([]));
        let first_move = "state mv 'terraform_data.login[1]' 'terraform_data.login[4]'";
        folder
            .feed("explain --plan -", &text)
            .prints("beta")
            .prints(&format!("{command} {first_move}"));
    }
}

#[test]
fn causes_pass_through_modules_locals_and_triggers_and_the_files_place_them() {
    for (folder, has_places) in
        [(alone(&plan("cascade", 1)), false), (with_files("cascade", 1), true)]
    {
        let explanation = folder.run("explain --plan plan.json --json").json();
        assert_eq!(collateral(&explanation).len(), 4);
        for name in ["reader", "hidden", "follower"] {
            let chain = cause(&explanation, &format!("terraform_data.{name}"));
            assert!(chain.contains("terraform_data.key"), "{chain}");
        }
        let chain = cause(&explanation, "terraform_data.reader");
        assert!(chain.contains("module.store.terraform_data.disk"), "{chain}");
        assert_eq!(chain.contains("store/main.tf"), has_places, "{chain}");
    }
}

#[test]
fn other_files_are_left_aside() {
    let edited = with_files("shift", 1);
    edited.write("main.tf", &edited.read("main.tf").replace("length(var.names)", "2"));
    let other = alone(&plan("shift", 1));
    other.write("main.tf", crate::NAMES);
    for folder in [edited, other] {
        let explanation = folder.run("explain --plan plan.json --json").json();
        assert_eq!(explanation["real_plan"]["files"], "different");
        assert_eq!(collateral(&explanation).len(), 4);
    }
}

#[test]
fn drift_is_listed_and_is_the_cause() {
    let explanation = alone(&plan("drift", 1)).run("explain --plan plan.json --json").json();
    let expected = json!([
        { "address": "aws_vpc.core", "deleted": false, "attributes": ["tags", "tags_all"] },
        { "address": "local_file.note", "deleted": true, "attributes": [] },
    ]);
    assert_eq!(explanation["real_plan"]["drift"], expected);
    assert!(cause(&explanation, "aws_vpc.core").contains("cause-drifted"));
    assert!(cause(&explanation, "local_file.note").contains("cause-vanished"));
}

#[test]
fn a_plan_that_is_not_whole_never_calms() {
    let mut deferred = plan("shift", 0);
    deferred["deferred_changes"] = json!([{ "resource_change": deferred["resource_changes"][0] }]);
    let simulated = Folder::with(&[("main.tf", crate::NAMES)]).run("plan --json").json();
    for (plan, code) in [
        (plan("errored", 1), "real-plan-caveat-errored"),
        (plan("shift", 2), "real-plan-caveat-incomplete"),
        (plan("shift.opentofu", 2), "real-plan-caveat-incomplete"),
        (deferred, "real-plan-caveat-deferred"),
        (simulated, "real-plan-caveat-simulated"),
    ] {
        assert_eq!(caveats(&alone(&plan).run("explain --plan plan.json --json")), [code]);
    }
    let errored = alone(&plan("errored", 1));
    errored.run("explain --plan plan.json").prints("Cannot tell").prints("terraform_data.last");
    assert_eq!(errored.run("explain --plan plan.json --json").json()["errored"], true);
    let narrowed = errored.run("explain terraform_data.first --plan plan.json --json");
    assert_eq!(caveats(&narrowed), ["real-plan-caveat-errored"]);
}

#[test]
fn no_output_shows_a_secret() {
    for name in ["shift", "shift.opentofu", "secret-names"] {
        assert!(plan(name, 1).to_string().contains("SECRET"));
        for folder in [alone(&plan(name, 1)), with_files(name, 1)] {
            let block = if name == "secret-names" { "token" } else { "login" };
            let one = format!("explain terraform_data.{block}[1]");
            for command in ["explain", &one, "fix", "fix --commands"] {
                let more =
                    if command == "explain" { &["--markdown", "--mermaid"][..] } else { &[] };
                for form in ["", "--json"].iter().chain(more) {
                    let run = folder.run(&format!("{command} {form} --plan plan.json"));
                    let printed = run.stdout + &run.stderr;
                    assert!(
                        printed.contains("terraform_data") && !printed.contains("SECRET"),
                        "{printed}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_plan_alone_suggests_moves_only_for_the_same_objects() {
    let folder = alone(&plan("renamed", 1));
    let run = folder.run("fix --plan plan.json");
    run.prints("from = terraform_data.old[1]\n  to   = terraform_data.new[1]");
    run.prints("from = terraform_data.user[1]\n  to   = terraform_data.user[\"bob\"]");
    assert!(!run.stdout.contains("gone"));
    assert_eq!(folder.run("fix --plan plan.json --commands").stdout.lines().count(), 4);
    assert_eq!(
        folder.run("fix terraform_data.user --plan plan.json --commands").stdout.lines().count(),
        2
    );
    assert_eq!(folder.run("fix --plan plan.json --json").json()["proved"], false);
    folder.run("fix --plan plan.json --write").fails_with("none was written");
    assert_eq!(folder.names(), ["plan.json"]);
}

#[test]
fn with_its_files_a_rewrite_is_proved_against_the_plans_state_and_variables() {
    let folder = with_files("shift", 1);
    let fixes = folder.run("fix --plan plan.json --json").json();
    assert_eq!(
        (&fixes["proved"], &fixes["applied"]["source"]),
        (&json!(true), &json!("plan")),
        "{fixes}"
    );
    folder.run("fix --plan plan.json --write").prints("for_each");
    let text = folder.read("main.tf");
    assert!(
        text.contains("from = terraform_data.server[2]\n  to   = terraform_data.server[\"gamma\"]")
    );
    assert_eq!(folder.names(), ["main.tf", "plan.json"]);
}

#[test]
fn another_kind_of_file_gets_the_command_that_makes_the_right_one() {
    let whole = plan("shift", 1);
    let text = whole.to_string();
    for (file, advice) in [
        ("PK\u{3}\u{4}tfplan", "saved plan in the tool's own format"),
        (
            "{\"@level\":\"info\",\"type\":\"version\"}\n{\"@level\":\"info\"}\n",
            "log of plan -json",
        ),
        (
            "a.b: Refreshing state...\n\nTerraform will perform the following actions:\n",
            "printed for people",
        ),
        (&whole["prior_state"].to_string(), "a state, not a plan"),
        (&text[..text.len() / 2], "cut off or damaged at line 1"),
        ("", "empty"),
        ("[]", "not a plan in JSON"),
    ] {
        let run = Folder::with(&[("file", file)]).run("explain --plan file");
        let said = run.fails_with("Failed to load plan").stderr.replace('\n', " ");
        assert!(
            said.contains(advice) && said.contains("show -json") && !said.contains("SECRET"),
            "{said}"
        );
    }
    let folder = Folder::with(&[("two.json", &format!("{text}\n{text}\n"))]);
    folder.run("explain --plan two.json").fails_with("more than one");
    folder.run("explain --plan missing.json").fails_with("missing.json");
    folder.run("explain --plan two.json --destroy").fails_with("--destroy cannot go with --plan");
}

#[test]
fn a_wrappers_lines_and_other_encodings_change_nothing() {
    let (plan, folder) = (plan("shift", 1), Folder::with(&[]));
    let expected = folder.feed("explain --plan -", &plan.to_string()).stdout;
    let pretty = format!("\u{feff}{plan:#}").replace('\n', "\r\n");
    let wide: Vec<_> = pretty.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wrapped =
        format!("[command]terraform-bin show -json tfplan\n{plan}\n::debug::stdout: {plan}\n");
    for bytes in [pretty.as_bytes(), &wide, wrapped.as_bytes()] {
        std::fs::write(folder.path("plan.json"), bytes).expect("a writable file");
        assert_eq!(folder.run("explain --plan plan.json").stdout, expected);
    }
}

#[test]
fn keys_that_are_positions_shift_too() {
    let plan = plan("cases/index-inside-key-still-shifts", 1);
    let found = collateral(&alone(&plan).run("explain --plan plan.json --json").json());
    assert!(found.contains(r#"terraform_data.index_in_key["02-ship"]"#), "{found:?}");
    assert!(!found.contains(r#"terraform_data.index_in_key["00-fetch"]"#), "{found:?}");
}

#[test]
fn the_gate_and_the_comment_take_a_real_plan() {
    let status =
        |plan, gate| alone(&plan).run(&format!("explain --plan plan.json --fail-on={gate}")).status;
    assert_eq!(status(plan("shift", 0), "collateral,destroy,unjudged"), Some(0));
    assert_eq!(status(plan("shift", 1), "collateral"), Some(3));
    assert_eq!(status(plan("shift", 1), "unjudged"), Some(0));
    assert_eq!(status(plan("shift.opentofu", 2), "unjudged"), Some(3));
    assert_eq!(status(plan("errored", 1), "unjudged"), Some(3));
    let words = "explain --plan plan.json --markdown";
    alone(&plan("shift", 1)).run(words).prints("```sh\nterraform state mv");
    with_files("shift", 1).run(words).prints("```diff").prints("+moved {");
    alone(&plan("drift", 1)).run(words).prints("no longer exists");
}
