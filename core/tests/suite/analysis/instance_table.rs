use planground_core::analysis::Label;
use planground_core::analysis::instance_table::{AppliedElements, InstanceTable, Side};

use super::{Planned, plan, words};

const NAMES: &str = r#"["alpha", "beta", "gamma", "delta"]"#;
const WITHOUT_BETA: &str = r#"["alpha", "gamma", "delta"]"#;

fn counted(arguments: &str) -> String {
    format!("resource \"terraform_data\" \"x\" {{\ncount = length(local.l)\n{arguments}\n}}\n")
}

fn edited(blocks: &str, before: &str, after: &str) -> Planned {
    let list = |list| format!("-- list.tf --\nlocals {{ l = {list} }}\n");
    let planned = plan(&format!("{blocks}\n{}== apply ==\n{}", list(before), list(after)));
    assert!(!planned.outcome.has_errors(), "{:?}", planned.outcome.diagnostics);
    planned
}

/// For each instance of a block: its element before, where that went, and `!` for collateral.
fn picture(table: &InstanceTable, block: &str) -> String {
    let name = |side: &Option<Side>| match side.as_ref().and_then(|side| side.label.as_ref()) {
        Some(Label::Text { text, .. }) => text.to_string(),
        other => other.map_or(String::new(), Label::to_string),
    };
    let row_ids = table
        .row_ids()
        .filter(|row_id| table.groups[row_id.group].block.to_string().ends_with(block));
    let rows = row_ids.map(|row_id| {
        let member = &table[row_id];
        let keys =
            |row_id| table.address(row_id).to_string().replace(|it: char| !it.is_ascii_digit(), "");
        let fate = match (&member.before, member.went_to) {
            (None, _) => format!("+{}", name(&member.after)),
            (_, None) => "-".to_owned(),
            (_, Some(other)) if other == row_id => "=".to_owned(),
            (_, Some(other)) => format!(">{}", keys(other)),
        };
        format!("{}{fate}{}", name(&member.before), if member.is_collateral { "!" } else { "" })
    });
    rows.collect::<Vec<_>>().join(" ")
}

/// The answer must be the same whether the earlier elements are remembered or only stored.
#[track_caller]
fn check(planned: &Planned, pictures: &[(&str, &str)], story: &str) {
    for (kind, memory) in [("remembered", &planned.memory), ("stored", &AppliedElements::default())]
    {
        let table = planned.analyzer().instance_table(memory);
        for (block, expected) in pictures {
            assert_eq!(picture(&table, block), *expected, "{block}, {kind}");
        }
        assert_eq!(table.story().as_ref().map(words).unwrap_or_default(), story, "{kind}");
    }
}

#[test]
fn a_removal_destroys_one_as_meant_and_replaces_the_rest() {
    let keyed = r#"resource "terraform_data" "k" { for_each = toset(local.l) }"#;
    let blocks =
        counted(r#"triggers_replace = "data-${local.l[count.index]}-${count.index + 8}""#) + keyed;
    check(
        &edited(&blocks, NAMES, WITHOUT_BETA),
        &[(".x", "alpha= beta- gamma>1! delta>2!"), (".k", "alpha= beta- delta= gamma=")],
        r#"You removed "beta", but shifted indexes also replace 2 other instances."#,
    );
    check(
        &edited(keyed, NAMES, WITHOUT_BETA),
        &[],
        r#"You removed "beta", and no other instance shifts."#,
    );
}

#[test]
fn an_update_into_a_neighbour_is_collateral() {
    check(
        &edited(&counted("input = element(local.l, count.index)"), NAMES, WITHOUT_BETA),
        &[(".x", "alpha= beta-! gamma>1! delta>2!")],
        r#"You removed "beta", but shifted indexes also change 2 instances in place and destroy one instance that is still wanted."#,
    );
}

#[test]
fn other_edits_of_a_list_are_told_apart() {
    let block = counted("triggers_replace = local.l[count.index]");
    let edit = |after, picture, story| {
        check(&edited(&block, r#"["a", "b", "c"]"#, after), &[(".x", picture)], story)
    };
    edit(r#"["a", "b"]"#, "a= b= c-", r#"You removed "c", and no other instance shifts."#);
    edit(r#"["a", "b", "c", "d"]"#, "a= b= c= +d", "");
    edit(r#"["a", "z", "c"]"#, "a= b= c=", "");
    edit(
        r#"["a", "n", "b", "c"]"#,
        "a= b>2! c>3! +c!",
        r#"You inserted "n", but shifted indexes also replace 2 other instances."#,
    );
    edit(
        r#"["c", "b", "a"]"#,
        "a>2! b= c>0!",
        "You changed the order of the elements, but shifted indexes also replace 2 other instances.",
    );
}

#[test]
fn among_duplicates_the_right_one_is_gone() {
    let planned = edited(
        &counted("triggers_replace = local.l[count.index]"),
        r#"["a", "b", "a", "c"]"#,
        r#"["b", "a", "c"]"#,
    );
    check(
        &planned,
        &[(".x", "a- b>0! a>1! c>2!")],
        r#"You removed "a", but shifted indexes also replace 3 other instances."#,
    );
}

#[test]
fn objects_go_by_the_attribute_that_names_them() {
    let planned = edited(
        &counted("triggers_replace = local.l[count.index]"),
        r#"[{ az = "p", host = "h1" }, { az = "p", host = "h2" }, { az = "q", host = "h3" }]"#,
        r#"[{ az = "q", host = "h2" }, { az = "q", host = "h3" }]"#,
    );
    check(
        &planned,
        &[(".x", "h1- h2>0! h3>1!")],
        r#"You removed "h1", but shifted indexes also replace 2 other instances."#,
    );
}

#[test]
fn keys_built_from_indexes_shift_too() {
    let block = "resource \"terraform_data\" \"x\" {\nfor_each = { for i, n in local.l : \"n${i}\" => n }\ntriggers_replace = each.value\n}";
    check(
        &edited(block, NAMES, WITHOUT_BETA),
        &[(".x", "alpha= beta- gamma>1! delta>2!")],
        r#"You removed "beta", but shifted indexes also replace 2 other instances."#,
    );
}

#[test]
fn a_name_that_is_not_stored_still_shows_the_shift() {
    let planned =
        edited(&counted("triggers_replace = upper(local.l[count.index])"), NAMES, WITHOUT_BETA);
    let drawn = |memory| picture(&planned.analyzer().instance_table(memory), ".x");
    assert_eq!(drawn(&planned.memory), "alpha= beta- gamma>1! delta>2!");
    assert_eq!(drawn(&AppliedElements::default()), "alpha= - gamma>1! delta>2!");
    let story = planned.analyzer().instance_table(&AppliedElements::default()).story().unwrap();
    assert!(words(&story).starts_with(r#"You removed the element with triggers_replace "BETA","#));
}

#[test]
fn damage_is_followed_into_dependants() {
    let blocks = counted("triggers_replace = local.l[count.index]")
        + r#"
locals { ids = terraform_data.x[*].id }
resource "terraform_data" "each" {
  count            = length(local.ids)
  triggers_replace = local.ids[count.index]
}
resource "terraform_data" "gamma" { triggers_replace = local.ids[index(local.l, "gamma")] }
resource "terraform_data" "second" { triggers_replace = "to-${terraform_data.x[1].triggers_replace}" }
resource "terraform_data" "all" { triggers_replace = local.ids }
resource "terraform_data" "joined" { triggers_replace = join(",", local.ids) }"#;
    check(
        &edited(&blocks, NAMES, WITHOUT_BETA),
        &[
            (".each", "alpha= beta- gamma>1! delta>2!"),
            (".gamma", "=!"),
            (".second", "=!"),
            (".all", "="),
            (".joined", "="),
        ],
        r#"You removed "beta", but shifted indexes also replace 6 other instances (4 in blocks that depend on them)."#,
    );
}

#[test]
fn a_module_with_count_shifts_everything_in_it() {
    let blocks = r#"module "m" {
  source = "./m"
  count  = length(local.l)
  name   = local.l[count.index]
}
-- m/main.tf --
variable "name" {}
resource "terraform_data" "x" {
  for_each         = toset(["k"])
  triggers_replace = "${var.name}-${each.key}"
}"#;
    check(
        &edited(blocks, NAMES, WITHOUT_BETA),
        &[("module.m", "alpha= beta- gamma>1! delta>2!"), (".x", "k= k- k>1! k>2!")],
        r#"You removed "beta", but shifted indexes also replace 2 other instances."#,
    );
}

#[test]
fn a_change_to_for_each_is_no_shift() {
    let planned = plan(&format!(
        "locals {{ l = [\"a\", \"b\"] }}\n{}== apply ==\n-- edit main.tf --\ncount = length(local.l)\ninput = local.l[count.index]\n=>\nfor_each = toset(local.l)\ninput = each.key",
        counted("input = local.l[count.index]")
    ));
    check(&planned, &[(".x", "a> b> +a +b")], "");
}

#[test]
fn secret_elements_shift_without_their_names() {
    let planned = edited(
        &counted("triggers_replace = local.l[count.index]"),
        NAMES,
        &format!("sensitive({WITHOUT_BETA})"),
    );
    let hidden = "(sensitive value)";
    check(
        &planned,
        &[(".x", &format!("{hidden}= {hidden}- {hidden}>1! {hidden}>2!"))],
        "You removed a sensitive element, but shifted indexes also replace 2 other instances.",
    );
}
