//! Which release's data a project gets, and data that the user measured.

use planground_core::engine::Outcome;
use planground_core::plan::Action;
use planground_core::provider::Basis;
use planground_core::state::State;

use super::{applied, change, errors, plan_files, verdict};

fn requiring(name: &str, source: &str, constraint: &str) -> String {
    let requirement = format!("{name} = {{ source = \"{source}\", version = \"{constraint}\" }}");
    format!("terraform {{\nrequired_providers {{\n{requirement}\n}}\n}}\n")
}

fn lock(source: &str, version: &str) -> String {
    format!("provider \"registry.terraform.io/{source}\" {{ version = \"{version}\" }}\n")
}

/// The version that the verdict names, after a `~` if it is only assumed to hold.
fn release(outcome: &Outcome, address: &str) -> String {
    match &change(outcome, address).basis {
        Basis::Measured { version, .. } => (*version).to_owned(),
        other => {
            let explained = other.explain();
            assert_eq!(explained.code, "basis-other-version");
            let (_, version) = explained.arguments.last().unwrap();
            format!("~{}", format!("{version:?}").split('"').nth(1).unwrap())
        }
    }
}

#[test]
fn the_lock_file_or_else_all_constraints_pick_the_nearest_release() {
    const SOURCE: &str = "hashicorp/kubernetes";
    for (root, module, locked, expected) in [
        (">= 1", ">= 2", None, "3.1.0"),
        ("~> 2.20", ">= 2", None, "2.38.0"),
        (">= 2", "< 3", None, "2.38.0"),
        ("2.11.0", ">= 2", None, "~2.38.0"),
        ("~> 1.13", ">= 1", None, "~2.38.0"),
        (">= 4", ">= 2", None, "~3.1.0"),
        (">= 2", ">= 2", Some("2.38.0"), "2.38.0"),
        (">= 2", ">= 2", Some("2.30.0"), "~2.38.0"),
        (">= 2", ">= 2", Some("3.0.1"), "~3.1.0"),
    ] {
        let main = requiring("kubernetes", SOURCE, root)
            + "module \"m\" { source = \"./m\" }
            resource \"kubernetes_namespace_v1\" \"a\" {\nmetadata { name = \"a\" }\n}";
        let inner = requiring("kubernetes", SOURCE, module);
        let locked = locked.map_or_else(String::new, |version| lock(SOURCE, version));
        let files = [("main.tf", &*main), ("m/main.tf", &inner), (".terraform.lock.hcl", &locked)];
        let outcome = plan_files(&files, &State::default());
        assert_eq!(release(&outcome, "kubernetes_namespace_v1.a"), expected, "{root} {locked}");
        assert_eq!(outcome.diagnostics.is_empty(), !expected.starts_with('~'), "{root} {locked}");
    }
}

#[test]
fn a_beta_provider_is_assumed_to_be_like_the_stable_one() {
    let text = r#"resource "google_compute_network" "a" {
      provider  = google-beta
      name      = "a"
      beta_only = true
    }"#;
    let outcome = plan_files(&[("main.tf", text)], &State::default());
    assert_eq!(errors(&outcome), [""; 0]);
    assert_eq!(release(&outcome, "google_compute_network.a"), "~7.33.0");
}

#[test]
fn an_outdated_release_counts_only_where_the_constraint_holds_init_back() {
    for (constraint, expected) in [("~> 5.0", "5.45.0"), (">= 5.0", "~5.45.0")] {
        let text = requiring("github", "integrations/github", constraint)
            + "resource \"github_repository\" \"a\" { name = \"a\" }";
        let outcome = plan_files(&[("main.tf", &text)], &State::default());
        assert_eq!(release(&outcome, "github_repository.a"), expected);
    }
}

/// What `planground-probe` wrote for a project with Cloudflare 2.8.0 and Datadog 2.12.0.
const MEASURED: &str = include_str!("../../measured.schema.json");

#[test]
fn a_provider_that_the_user_measured_gets_measured_verdicts_in_that_version() {
    let record = requiring("cloudflare", "cloudflare/cloudflare", ">= 2")
        + r#"resource "cloudflare_record" "a" {
          zone_id = "abc"
          name    = "www"
          type    = "A"
          value   = "192.0.2.1"
        }
        resource "cloudflare_filter" "not_measured" { paused = true }"#;
    let plan = |text: &str, version: &str, prior: &State| {
        let locked = lock("cloudflare/cloudflare", version);
        let files = [
            ("main.tf", text),
            ("measured.schema.json", MEASURED),
            (".terraform.lock.hcl", &locked),
        ];
        plan_files(&files, prior)
    };
    let state = applied(&plan(&record, "2.8.0", &State::default()));
    let edit = |from, to| plan(&record.replace(from, to), "2.8.0", &state);
    let of_record = |outcome: Outcome| verdict(&outcome, "cloudflare_record.a");
    assert_eq!(
        of_record(edit("192.0.2.1", "192.0.2.2")),
        (Action::Update, "basis-measured".into())
    );
    assert_eq!(of_record(edit("www", "api")), (Action::DeleteThenCreate, "basis-measured".into()));
    assert_eq!(release(&edit("www", "api"), "cloudflare_record.a"), "2.8.0");
    assert_eq!(errors(&edit("value ", "valeu ")), ["Unsupported argument:10"]);
    assert_eq!(
        verdict(&edit("true", "false"), "cloudflare_filter.not_measured").1,
        "basis-undecided"
    );

    let upgraded = plan(&record.replace("www", "api"), "4.0.0", &state);
    assert_eq!(release(&upgraded, "cloudflare_record.a"), "~2.8.0");
    assert_eq!(upgraded.diagnostics[0].title, "Provider data is for another version");
}
