//! A state that the release 06683dd wrote, with its configuration. Never write the sample again.

use serde_json::json;

use super::Folder;

#[test]
fn its_state_opens_whole_and_stays_unchanged_through_an_apply() {
    let folder = Folder::with(&[
        ("main.tf", include_str!("../06683dd/main.tf")),
        ("planground.tfstate", include_str!("../06683dd/state.json")),
    ]);
    let plan = folder.run("plan --json").json();
    let changes = plan["resource_changes"].as_array().expect("a list");
    assert_eq!(changes.len(), 8);
    assert!(changes.iter().all(|it| it["change"]["actions"] == json!(["no-op"])), "{plan}");
    // That release recorded no fingerprints.
    assert_eq!(plan["unjudged"][0]["address"], "terraform_data.tenancy");

    folder.run("apply").prints("Cannot tell");
    folder.run("plan --detailed-exitcode").prints("No changes.");
}
