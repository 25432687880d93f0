//! `fix` proves many rewrites with one plan. None may get through on the strength of another.

use std::rc::Rc;

use planground_core::addr::Target;
use planground_core::analysis::fixes::{Proposal, Repair, Request, repair, repair_checked};
use planground_core::analysis::{Analyzer, keyless};
use planground_core::engine::{self, Outcome};
use planground_core::message;
use planground_core::source::MemoryFiles;

use crate::analysis::plan;

/// One copy of the text for each name, which stands for `@`.
fn for_each_name(names: &str, text: &str) -> String {
    names.split(' ').map(|name| text.replace('@', name) + "\n").collect()
}

/// Applies the text with `applied` as `local.it`, and plans it with `edited`.
fn edited(text: &str, applied: &str, edited: &str) -> Outcome {
    let local = |value| format!("-- it.tf --\nlocals {{\nit = {value}\n}}\n");
    plan(&format!("{text}{}== apply ==\n{}", local(applied), local(edited))).outcome
}

fn fixed(outcome: &Outcome) -> Repair {
    repair(outcome, &Request::default())
}

fn address(outcome: &Outcome, text: &str) -> Target {
    engine::parse_address(outcome.sources(), text).unwrap()
}

fn declined(repair: &Repair) -> Vec<String> {
    repair.declined.iter().map(|(block, _)| block.to_string()).collect()
}

const TRIGGERED: &str = r#"resource "terraform_data" "watched_@" { input = local.it }
resource "terraform_data" "@" {
  lifecycle { replace_triggered_by = [terraform_data.watched_@] }
}"#;
const BY_POSITION: &str = r#"resource "terraform_data" "@" {
  for_each         = toset(local.it)
  triggers_replace = index(local.it, each.key)
}"#;
const QUOTED: &str = r#"resource "terraform_data" "@" {
  for_each = toset(local.it)
  input    = "each.key"
}"#;
const UNKNOWN_KEYS: &str = r#"resource "terraform_data" "source_@" { for_each = toset(local.it) }
resource "terraform_data" "@" {
  for_each = toset([for it in terraform_data.source_@ : it.id])
}"#;

#[test]
fn a_batch_writes_what_its_blocks_get_in_turn() {
    for (block, applied, planned) in [
        (TRIGGERED, "1", "2"),
        (BY_POSITION, r#"["x", "y", "z"]"#, r#"["x", "z"]"#),
        (BY_POSITION, r#"["x", "y"]"#, r#"["x", "y"]"#),
        (QUOTED, r#"["x"]"#, r#"["x"]"#),
        (UNKNOWN_KEYS, "[]", r#"["x", "y"]"#),
    ] {
        let mut outcome = edited(&for_each_name("a b c", block), applied, planned);
        let together = fixed(&outcome);
        assert_eq!((together.made.len(), together.declined.len()), (3, 0), "{block}");
        let text = |outcome: &Outcome, path| outcome.sources().find(path).unwrap().text.clone();
        for name in ["a", "b", "c"] {
            let only = address(&outcome, &format!("terraform_data.{name}"));
            let mut files = repair(&outcome, &Request { address: Some(&only), key: None }).files;
            files.insert("it.tf".into(), text(&outcome, "it.tf"));
            outcome = outcome.replan(Rc::new(MemoryFiles::new(files))).unwrap();
        }
        assert_eq!(together.files["main.tf"], text(&outcome, "main.tf"));
    }
}

#[test]
fn an_error_that_one_fix_removes_does_not_pay_for_another() {
    let outcome = plan(
        r#"locals { by_text = { "each.key" = 1 } }
resource "terraform_data" "listed" { for_each = ["x"] }
resource "terraform_data" "meant" {
  for_each = toset(["x"])
  input    = lookup(local.by_text, "each.key")
}"#,
    )
    .outcome;
    let hints = Analyzer::new(&outcome).hints();
    assert_eq!(hints.len(), 2, "{hints:?}");
    let text = &fixed(&outcome).files["main.tf"];
    assert!(text.contains(r#"{ for_each = toset(["x"]) }"#), "{text}");
    assert!(text.contains(r#"lookup(local.by_text, "each.key")"#), "{text}");
}

#[test]
fn a_fix_that_would_destroy_is_left_out_of_its_batch() {
    let replacing = QUOTED.replace("input   ", "triggers_replace");
    let text = [("a b", QUOTED), ("c", &replacing), ("d e", QUOTED)];
    let text: String = text.map(|(names, block)| for_each_name(names, block)).concat();
    let repair = fixed(&edited(&text, r#"["x"]"#, r#"["x"]"#));
    assert_eq!(repair.made.len(), 4);
    assert!(repair.made.iter().all(|it| it.summary.destroy == 0));
    assert!(repair.files["main.tf"].contains(r#"triggers_replace = "each.key""#));
}

#[test]
fn a_pitfall_that_an_earlier_cure_removes_gets_none_of_its_own() {
    let outcome = edited(
        r#"resource "terraform_data" "first" { input = local.it }
data "aws_caller_identity" "near" { depends_on = [terraform_data.first] }
resource "terraform_data" "second" { input = data.aws_caller_identity.near.account_id }
data "aws_caller_identity" "far" { depends_on = [terraform_data.second] }
resource "terraform_data" "third" { input = data.aws_caller_identity.far.account_id }
"#,
        "1",
        "2",
    );
    let repair = fixed(&outcome);
    assert_eq!(repair.made.iter().map(|it| it.summary.change).collect::<Vec<_>>(), [1]);
    assert!(repair.files["main.tf"].contains("depends_on = [terraform_data.second]"));
}

#[test]
fn the_host_can_refuse_one_rewrite_of_a_batch() {
    for (block, applied, planned) in
        [(TRIGGERED, "1", "2"), (QUOTED, r#"["x"]"#, r#"["x"]"#), (UNKNOWN_KEYS, "[]", r#"["x"]"#)]
    {
        let outcome = edited(&for_each_name("a b c d e", block), applied, planned);
        let protected = for_each_name("c", block);
        let check = |proposal: &Proposal| match proposal.after["main.tf"].contains(&protected) {
            true => Ok(()),
            false => Err(message!("rewrite-tangled")),
        };
        let repair = repair_checked(&outcome, &Request::default(), &Default::default(), &check);
        assert_eq!(declined(&repair), ["terraform_data.c"], "{block}");
        assert_eq!(repair.made.len(), 4, "{block}");
    }
}

#[test]
fn each_call_of_a_module_keeps_its_objects_when_its_keys_become_known() {
    let calls = for_each_name("a b", r#"module "@" { source = "./m" }"#);
    let module = for_each_name("it", UNKNOWN_KEYS).replace("local.it", r#"["x"]"#);
    let outcome = plan(&format!(
        r#"{calls}-- m/main.tf --
{module}== apply --target=module.a.terraform_data.source_it --target=module.b.terraform_data.source_it ==
== apply ==
-- edit m/main.tf --
["x"]
=>
["x", "y"]"#
    ))
    .outcome;
    let repair = fixed(&outcome);
    let made = repair.made.iter().map(|it| (&*it.description.code, it.summary.destroy));
    assert_eq!(made.collect::<Vec<_>>(), [("rewrite-known-keys", 0); 2]);
    assert_eq!(repair.files["main.tf"].matches("moved {").count(), 2);
}

#[test]
fn only_the_blocks_that_gain_by_them_get_commands() {
    let counted = |argument: &str| {
        format!(
            "resource \"terraform_data\" \"@\" {{\ncount = max(length(local.it), 1)\n{argument}\n}}"
        )
    };
    let text = for_each_name("a b", &counted("triggers_replace = local.it[count.index]"))
        + &for_each_name(
            "follows",
            &counted("triggers_replace = terraform_data.a[count.index].id"),
        )
        + &for_each_name("idle_1 idle_2 idle_3", &counted(""));
    let repair = fixed(&edited(&text, r#"["x", "y", "z"]"#, r#"["x", "z"]"#));
    let [made] = &repair.made[..] else { panic!("{:?}", repair.made) };
    let mut blocks: Vec<_> = made.moves.iter().map(|it| keyless(&it.from).to_string()).collect();
    blocks.dedup();
    assert_eq!(blocks, ["terraform_data.a", "terraform_data.b", "terraform_data.follows"]);
    assert_eq!((made.summary.add, made.summary.destroy), (0, 6));
}
