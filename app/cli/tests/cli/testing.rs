//! `planground test`: the recorded cases of `tests/tftest`, and what only Planground has.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Folder, Run};

/// As `core/tools/cases/tests` records it: by file and run, the status and the errors' titles.
fn results(run: &Run) -> BTreeMap<String, Value> {
    let mut seen = BTreeMap::<String, Value>::new();
    for line in run.stdout.lines() {
        let event: Value = serde_json::from_str(line).expect("a line of JSON");
        let about = [&event["@testfile"], &event["@testrun"]].map(Value::as_str);
        let subject = about.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let kind = event["type"].as_str().expect("a type");
        let body = &event[kind];
        if ["test_run", "test_file"].contains(&kind) && body["status"].is_string() {
            seen.entry(subject).or_default()["status"] = body["status"].clone();
        } else if kind == "diagnostic" && body["severity"] == "error" {
            let errors = &mut seen.entry(subject).or_default()["errors"];
            let earlier = errors.as_array().into_iter().flatten().cloned();
            *errors = earlier.chain([body["summary"].clone()]).collect();
        }
    }
    seen
}

/// Writes a case's files, and gives the results of each of its commands.
fn replay(case: &str, dialect: &str) -> Vec<BTreeMap<String, Value>> {
    let (folder, mut all) = (Folder::with(&[]), Vec::new());
    let is_mark = |line: &str| line.starts_with("-- ") || line.starts_with("== ");
    let lines: Vec<_> = case.split_inclusive('\n').skip_while(|line| !is_mark(line)).collect();
    for section in lines.chunk_by(|_, line| !is_mark(line)) {
        let (mark, body) = (section[0].trim_end(), section[1..].concat());
        let name = &mark[3..mark.len() - 3];
        match name.split_once(' ') {
            _ if mark.starts_with("==") => {
                all.push(results(&folder.run(&format!("{name} -json -dialect={dialect}"))));
            }
            Some(("delete", name)) => std::fs::remove_file(folder.path(name)).unwrap(),
            Some(("edit", name)) => {
                let (old, new) = body.trim_end().split_once("\n=>\n").unwrap();
                folder.write(name, &folder.read(name).replace(old, new));
            }
            _ => folder.write(name, &body),
        }
    }
    all
}

/// The real tools often add errors that follow from the first, so one shared title is enough.
fn agrees(found: &Value, wanted: &Value) -> bool {
    let shares_error = match (found["errors"].as_array(), wanted["errors"].as_array()) {
        (Some(found), Some(wanted)) => found.iter().any(|title| wanted.contains(title)),
        (found, wanted) => found == wanted,
    };
    found["status"] == wanted["status"] && shares_error
}

#[test]
fn recorded_cases_have_the_real_tools_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tftest");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (mut faults, mut compared) = (Vec::new(), 0);
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "case")) {
        let case = std::fs::read_to_string(&path).unwrap();
        let answers = std::fs::read(path.with_extension("json")).unwrap();
        let answers: BTreeMap<String, Vec<BTreeMap<String, Value>>> =
            serde_json::from_slice(&answers).unwrap();
        for (dialect, steps) in answers {
            let replayed = replay(&case, &dialect);
            assert_eq!(replayed.len(), steps.len(), "record {} again", path.display());
            for (step, (found, wanted)) in replayed.iter().zip(&steps).enumerate() {
                for subject in
                    wanted.keys().chain(found.keys().filter(|it| !wanted.contains_key(*it)))
                {
                    let [found, wanted] =
                        [found, wanted].map(|it| it.get(subject).unwrap_or(&Value::Null));
                    compared += 1;
                    if !agrees(found, wanted) {
                        let case = path.file_stem().unwrap().display();
                        faults.push(format!(
                            "{case} {dialect} {step} {subject}: {found}, not {wanted}"
                        ));
                    }
                }
            }
        }
    }
    assert!(compared > 300 && faults.is_empty(), "{compared} compared\n{}", faults.join("\n"));
}

fn asserting(module: &str, command: &str, condition: &str) -> Folder {
    let test = format!(
        "run \"it\" {{\n command = {command}\n assert {{\n  condition = {condition}\n  error_message = \"No <\\u0007>.\"\n }}\n}}\n"
    );
    Folder::with(&[("main.tf", module), ("main.tftest.hcl", &test)])
}

#[test]
fn what_is_not_simulated_is_undecided_either_way() {
    let account = r#"data "aws_caller_identity" "me" {}"#;
    let zones = r#"data "acme_zones" "all" {}
        resource "terraform_data" "zone" { for_each = toset(data.acme_zones.all.names) }"#;
    let server = r#"resource "acme_server" "web" { ports = [80] }"#;
    let queue = r#"resource "aws_sqs_queue" "a" {}"#;
    let guarded = r#"data "acme_zones" "all" {}
        output "one" {
          value = 1
          precondition {
            condition     = data.acme_zones.all.is_up
            error_message = "Down."
          }
        }"#;
    let provisioned = "resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"false\" }\n}";
    let either_way = [
        (account, "plan", r#"data.aws_caller_identity.me.account_id == "123456789012""#),
        (zones, "plan", "length(terraform_data.zone) == 3"),
        (queue, "apply", r#"strcontains(aws_sqs_queue.a.arn, "123456789012")"#),
        (queue, "apply", r#"alltrue([for it in [aws_sqs_queue.a] : length(it.arn) > 40])"#),
        (server, "plan", "acme_server.web.size == 1"),
        (server, "apply", r#"startswith(acme_server.web.id, "srv-")"#),
        (server, "plan", "acme_server.web.ports == [80]"),
        (r#"module "net" { source = "acme/net/aws" }"#, "plan", "module.net.size == 1"),
    ];
    let negated = either_way.map(|(module, command, it)| (module, command, format!("!({it})")));
    let negated = negated.iter().map(|(module, command, it)| (*module, *command, it.as_str()));
    let despite_true = [
        (guarded, "plan", "output.one == 1"),
        (provisioned, "apply", "terraform_data.a.input == null"),
    ];
    for (module, command, condition) in either_way.into_iter().chain(negated).chain(despite_true) {
        let run = asserting(module, command, condition).run("test");
        assert_eq!(run.status, Some(2), "{condition}\n{}{}", run.stdout, run.stderr);
        assert!(
            run.stdout.ends_with("Undecided! 0 passed, 0 failed, 1 undecided.\n"),
            "{}",
            run.stdout
        );
    }
    asserting(server, "plan", "acme_server.web.ports[0] == 80").run("test").prints("1 passed");
}

#[test]
fn a_real_provider_is_stood_in_for_with_the_test_files_settings() {
    let module = r#"resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
        resource "aws_subnet" "a" { vpc_id = aws_vpc.main.id }"#;
    let condition = r#"aws_subnet.a.vpc_id == aws_vpc.main.id && aws_vpc.main.id != "" && aws_vpc.main.tags_all.Team == "web""#;
    let folder = asserting(module, "apply", condition);
    let provider = "provider \"aws\" {\n region = \"eu-west-1\"\n default_tags { tags = { Team = \"web\" } }\n}\n";
    folder.write("main.tftest.hcl", &(folder.read("main.tftest.hcl") + provider));
    folder.run("test").prints("Success! 1 passed, 0 failed.");
    assert_eq!(folder.names(), ["main.tf", "main.tftest.hcl"]);
}

#[test]
fn a_mocks_random_string_is_not_taken_for_an_arn() {
    let module = r#"resource "aws_iam_policy" "a" { policy = "{}" }
        resource "aws_iam_role_policy_attachment" "a" {
          role       = aws_iam_policy.a.name
          policy_arn = aws_iam_policy.a.arn
        }"#;
    let test = |mocks| format!("mock_provider \"aws\" {{\n{mocks}\n}}\nrun \"it\" {{}}");
    let folder = Folder::with(&[("main.tf", module), ("main.tftest.hcl", &test(""))]);
    for words in ["test", "test -dialect=opentofu"] {
        let run = folder.run(words);
        assert!(run.status == Some(2) && run.stderr.contains("policy_arn of"), "{}", run.stderr);
    }
    let arn =
        r#"mock_resource "aws_iam_policy" { defaults = { arn = "arn:aws:iam::aws:policy/a" } }"#;
    folder.write("main.tftest.hcl", &test(arn));
    folder.run("test").prints("1 passed");
}

#[test]
fn a_failure_shows_values_but_no_secret() {
    let module = "variable \"open\" { default = \"a\" }\nvariable \"key\" {\n default = \"hunter2\"\n sensitive = true\n}";
    let folder = asserting(module, "plan", "var.open == var.key");
    let run = folder.run("test -junit-xml=out.xml");
    run.fails_with("  var.open = \"a\"\n  var.key = (sensitive value)\n");
    let progress =
        "main.tftest.hcl... in progress\n  run \"it\"... fail\nmain.tftest.hcl... tearing down\n";
    assert_eq!(
        run.stdout,
        format!("{progress}main.tftest.hcl... fail\n\nFailure! 0 passed, 1 failed.\n")
    );
    let xml = folder.read("out.xml");
    assert!(xml.contains(
        r#"<testsuite name="main.tftest.hcl" tests="1" skipped="0" failures="1" errors="0">"#
    ));
    assert!(
        xml.contains("<failure message=\"1 of 1 assertions failed: No &lt;\u{fffd}&gt;.\">"),
        "{xml}"
    );
    assert!(!xml.contains("hunter2") && !run.stderr.contains("hunter2"));
}

#[test]
fn undecided_is_green_in_no_format() {
    let folder = asserting(r#"data "acme_zones" "all" {}"#, "plan", "data.acme_zones.all.is_up");
    let run = folder.run("test -json -junit-xml out.xml");
    let last: Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    let totals = json!({"status": "undecided", "passed": 0, "failed": 0, "errored": 0, "skipped": 0, "undecided": 1});
    assert_eq!((run.status, &last["test_summary"]), (Some(2), &totals));
    assert!(folder.read("out.xml").contains(r#"errors="1""#));
}

#[test]
fn files_are_chosen_by_directory_and_filter() {
    let module = r#"resource "terraform_data" "a" {}"#;
    let test = "\u{feff}run \"проверка\" {\r\n\tcommand = plan\r\n}\r\n";
    let folder = Folder::with(&[("main.tf", module), ("spec/a.tftest.hcl", test)]);
    folder.run("test").prints("Success! 0 passed");
    folder
        .run("test -test-directory=spec -verbose")
        .prints("  run \"проверка\"... pass\n")
        .prints("1 to add");
    folder.run("test -test-directory=spec -filter=./spec/a.tftest.hcl").prints("1 passed");
    assert!(folder.run("test -filter=b.tftest.hcl").stderr.contains("Unknown test file"));
    folder.run("test -test-directory=../spec").fails_with("Invalid testing directory");
}
