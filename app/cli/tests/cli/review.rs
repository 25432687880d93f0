//! `--fail-on` and `--markdown`, through both `explain` and `diff`.

use crate::{Folder, NAMES, Run};

/// Runs both commands on one edit.
fn review(before: &str, after: &str, options: &str) -> [Run; 2] {
    let folder = Folder::with(&[("old/main.tf", before), ("new/main.tf", before)]);
    folder.run("apply new");
    folder.write("new/main.tf", after);
    ["-chdir=new explain", "diff old new"]
        .map(|command| folder.run(&format!("{command} {options}")))
}

fn without(name: &str, text: &str) -> String {
    text.replace(&format!(", \"{name}\""), "")
}

#[test]
fn the_gate_closes_on_what_it_is_told_to() {
    let unknown = "resource \"acme_disk\" \"a\" { size = 1 }";
    for (before, after, closing) in [
        (NAMES, without("beta", NAMES), "collateral destroy"),
        (NAMES, without("gamma", NAMES), "destroy"),
        (NAMES, NAMES.replace("\"gamma\"", "\"gamma\", \"delta\""), ""),
        (NAMES, NAMES.replace("length(var.names)", "length(var.nope)"), "unjudged"),
        (unknown, unknown.replace('1', "2"), "unjudged"),
    ] {
        for finding in ["collateral", "destroy", "unjudged"] {
            let status = if closing.contains(finding) { 3 } else { 0 };
            for run in review(before, &after, &format!("--fail-on={finding}")) {
                assert_eq!(run.status, Some(status), "{finding}: {after}\n{}", run.stdout);
                assert_eq!(run.stderr.contains("--fail-on="), status == 3);
            }
        }
        assert_eq!(review(before, &after, "").map(|run| run.status), [Some(0); 2]);
    }
    let runs = review(NAMES, &without("gamma", NAMES), "--json --fail-on=collateral,destroy");
    assert!(runs.iter().all(|run| run.status == Some(3) && run.json().is_object()));
}

#[test]
fn a_mistyped_gate_is_refused() {
    for run in review(NAMES, NAMES, "--fail-on=destroy,colateral") {
        run.fails_with("does not know \"colateral\"");
    }
    assert_eq!(review(NAMES, NAMES, "--json --markdown").map(|run| run.status), [Some(1); 2]);
    assert_eq!(review(NAMES, "locals {", "--fail-on=destroy").map(|run| run.status), [Some(1); 2]);
}

#[test]
fn a_comment_has_its_parts_in_order() {
    let unknown = "resource \"acme_disk\" \"a\" { size = 1 }\n";
    let (before, after) =
        (format!("{unknown}{NAMES}"), unknown.replace('1', "2") + &without("beta", NAMES));
    for run in review(&before, &after, "--markdown") {
        let parts = [
            "**2 to destroy (1 collateral); 1 to add, 1 to change. Not everything could be judged",
            "**delete** `terraform_data.by_index[2]`",
            "  - because ",
            "**replace** `terraform_data.by_index[1]`",
            "```diff\n--- a/main.tf",
            "### Not judged",
            "<details>",
            "**update** `acme_disk.a`",
        ];
        let places = parts.map(|part| run.stdout.find(part));
        assert!(places[0] == Some(0) && places.is_sorted(), "{places:?}\n{}", run.stdout);
    }
}

#[test]
fn users_text_stays_text_and_secrets_stay_out() {
    let hostile = "</details> @all [a](https://example.com) ``` #1";
    let secret = "variable \"token\" {\n  sensitive = true\n  default   = \"hunter2\"\n}";
    let before =
        NAMES.replace("beta", hostile).replace("  count ", "  input = var.token\n  count ")
            + secret;
    for run in review(&before, &without(hostile, &before), "--markdown") {
        run.prints("collateral");
        assert!(!run.stdout.contains("hunter2"), "{}", run.stdout);
        let mut text = run.stdout.clone();
        while let Some(start) = text.find('`') {
            let fence: String = text[start..].chars().take_while(|it| *it == '`').collect();
            let length = text[start + fence.len()..].find(&fence).expect("closed code");
            text.replace_range(start..start + length + 2 * fence.len(), "");
        }
        assert!(
            !text.contains(['@', '[']) && !text.contains("#1") && !text.contains("https"),
            "{text}"
        );
        assert_eq!(text.matches("<details>").count(), text.matches("</details>").count());
    }
}

#[test]
fn a_comment_fits_however_much_is_destroyed() {
    let names =
        format!("locals {{ names = [for n in range(1000) : \"${{n}}{}\"] }}", "я".repeat(100));
    let before = NAMES.replace("var.names", "local.names") + &names;
    for run in review(&before, &before.replace("range(1000)", "range(1, 1000)"), "--markdown") {
        run.prints("**1000 to destroy (999 collateral)").prints("not fit in a comment");
        assert!(run.stdout.len() < 65_536, "{}", run.stdout.len());
    }
}
