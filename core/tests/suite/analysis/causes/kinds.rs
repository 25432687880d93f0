//! The ways in which one change leads to another.

use super::{B, data, edited};

#[test]
fn an_unknown_value_is_followed_through_the_function_that_spreads_it() {
    let main = data("a", r#"triggers_replace = "one""#)
        + "locals { policy = jsonencode({ id = terraform_data.a.id }) }\n"
        + &data("b", "triggers_replace = local.policy");
    let [text, state] = edited(&main, r#""one""#, r#""two""#).both(&[B]);
    let chain = r#"
triggers_replace is known only after apply, which forces replacement @main.tf:6
it comes from local.policy @main.tf:4
it goes through jsonencode(), whose whole result is unknown if any part is @main.tf:4
it comes from terraform_data.a, which is replaced @main.tf:1
triggers_replace changes from "one" to "two", which forces replacement @main.tf:2"#;
    assert_eq!(state.chain(B), chain);
    text.ends(B, "you edited triggers_replace of terraform_data.a @main.tf:2");
}

#[test]
fn a_known_value_that_flows_is_intended() {
    let main = data("a", r#"triggers_replace = "one""#)
        + &data("b", "triggers_replace = md5(terraform_data.a.triggers_replace)");
    for explained in edited(&main, r#""one""#, r#""two""#).both(&[]) {
        explained.says(B, "it comes from terraform_data.a, which is replaced");
        assert_eq!(
            explained.headlines(),
            ["One edit (triggers_replace of terraform_data.a) replaces 2 objects."]
        );
    }
}

#[test]
fn an_edit_of_its_own_makes_a_change_intended_only_if_that_decides_it() {
    let main = "locals { size = 1 }\n".to_owned()
        + &data("a", "triggers_replace = local.size")
        + &data("b", "triggers_replace = terraform_data.a.id\ninput = local.size")
        + &data("c", "triggers_replace = [terraform_data.a.id, local.size]");
    edited(&main, "size = 1", "size = 2").both(&[B]);
}

#[test]
fn pointing_at_a_new_object_is_intended_but_a_rename_is_not() {
    let main = data("a", "input = 1") + &data("b", "triggers_replace = terraform_data.a.id");
    let added = format!("terraform_data.c.id\n}}\n{}", data("c", "").trim_end_matches("}\n"));
    edited(&main, "terraform_data.a.id", &added).both(&[]);
    let renamed = main.replace("\"a\"", "\"c\"").replace(".a.", ".c.");
    for explained in edited(&main, main.trim_end(), &renamed).both(&[B]) {
        explained.says(B, "it takes the place of terraform_data.a, which is destroyed");
        assert_eq!(explained.headlines().len(), 1);
    }
}

#[test]
fn a_block_that_grows_leaves_a_sorted_pick_unknown() {
    let main = data("a", "count = 2")
        + &data("b", "triggers_replace = sort(terraform_data.a[*].id)[0]")
        + &data("c", "triggers_replace = terraform_data.a[*].id");
    for explained in edited(&main, "count = 2", "count = 3").both(&[B]) {
        explained
            .says(B, "sort()")
            .says("terraform_data.c", "it reads the instances of terraform_data.a");
    }
}

#[test]
fn instances_go_with_those_that_they_are_repeated_for() {
    let main =
        data("a", r#"for_each = toset(["x", "y"])"#) + &data("b", "for_each = terraform_data.a");
    for explained in edited(&main, r#""x", "#, "").both(&[]) {
        explained.says(
            r#"terraform_data.b["x"]"#,
            r#"it is repeated for terraform_data.a["x"], which is destroyed"#,
        );
        assert_eq!(explained.headlines().len(), 1);
    }
}

#[test]
fn a_value_goes_with_the_only_instance() {
    let main =
        data("a", "count = 1") + &data("b", "triggers_replace = one(terraform_data.a[*].id)");
    for explained in edited(&main, "count = 1", "count = 0").both(&[]) {
        explained.says(B, "it comes from terraform_data.a[0], which is destroyed");
    }
}

#[test]
fn a_secret_stays_out_of_its_chain() {
    let main = data("a", r#"triggers_replace = sensitive({ hunter = "hunter1" })"#)
        + &data("b", r#"triggers_replace = sensitive("hunter1")"#);
    for explained in edited(&main, main.trim_end(), &main.replace("hunter1", "hunter2")).both(&[]) {
        assert!(!format!("{:?}{:?}", explained.chains, explained.causes).contains("hunter"));
    }
}

#[test]
fn many_instances_share_one_chain_and_a_long_chain_is_cut() {
    let mut main = data("a", "triggers_replace = \"one\"")
        + &data("b", "count = 500\ntriggers_replace = terraform_data.a.id")
        + &data("c0", "triggers_replace = terraform_data.a.id");
    for link in 1..40 {
        main += &data(
            &format!("c{link}"),
            &format!("triggers_replace = terraform_data.c{}.id", link - 1),
        );
    }
    let explained = edited(&main, r#""one""#, r#""two""#).explain();
    assert_eq!(
        explained.headlines(),
        ["One edit (triggers_replace of terraform_data.a) replaces 541 objects."]
    );
    assert!(explained.edges().contains(&"terraform_data.a ×1 > terraform_data.b ×500".to_owned()));
    explained.says("terraform_data.c39", "through further objects, to terraform_data.a");
    assert!(explained.chain("terraform_data.c39").lines().count() < 30);
}
