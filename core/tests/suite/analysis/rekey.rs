use std::rc::Rc;

use planground_core::analysis::EditedFiles;

use super::unknown::WORKERS;
use super::{Planned, plan};

fn fixed(planned: &Planned) -> Option<EditedFiles> {
    let analyzer = planned.analyzer();
    let keys = analyzer.unknown_keys().pop().expect("unknown keys");
    let fix = analyzer.rekey(&keys, &planned.outcome)?;
    EditedFiles::new(analyzer.sources(), &fix.edits)
}

/// The rewritten `for_each`, and what became of `each.key`.
fn rewrite(for_each: &str, rest: &str) -> Option<String> {
    let block = format!(
        "resource \"terraform_data\" \"x\" {{\nfor_each = {for_each}\ninput = each.key\n}}\n"
    );
    let files = fixed(&plan(&format!("{block}{WORKERS}{rest}")))?;
    let lines: Vec<_> = files.texts["main.tf"].lines().skip(1).take(2).collect();
    Some(lines.join("; ").replace("for_each = ", "").replace("terraform_data", "td"))
}

#[test]
fn ids_go_under_the_keys_of_their_source() {
    let by_key = "{ for key, w in td.worker : key => w.id }; input = each.value";
    assert_eq!(rewrite("toset([for w in terraform_data.worker : w.id])", "").unwrap(), by_key);
    assert_eq!(
        rewrite("toset(local.ids)", "locals { ids = [for w in terraform_data.worker : w.id] }")
            .unwrap(),
        by_key
    );
    assert_eq!(
        rewrite("toset(values(terraform_data.worker)[*].id)", "").unwrap(),
        "{ for key, item in td.worker : key => item.id }; input = each.value"
    );
    assert_eq!(
        rewrite(r#"{ for k, w in terraform_data.worker : w.id => w if k != "a" }"#, "").unwrap(),
        r#"{ for k, w in td.worker : k => w if k != "a" }; input = each.value.id"#
    );
    assert_eq!(
        rewrite(r#"toset(["a/b", terraform_data.one.id])"#, "").unwrap(),
        r#"{ "a/b" = "a/b", one = td.one.id }; input = each.value"#
    );
}

#[test]
fn a_counted_source_is_keyed_by_a_naming_argument_or_else_by_index() {
    let counted =
        |input| format!("resource \"terraform_data\" \"n\" {{\ncount = 2\ninput = {input}\n}}");
    assert_eq!(
        rewrite("toset(terraform_data.n[*].id)", &counted(r#"["p", "q"][count.index]"#)).unwrap(),
        "{ for item in td.n : item.input => item.id }; input = each.value"
    );
    assert_eq!(
        rewrite("toset(terraform_data.n[*].id)", &counted("1")).unwrap(),
        "{ for key, item in td.n : key => item.id }; input = each.value"
    );
}

#[test]
fn no_rewrite_is_offered_that_would_not_plan() {
    assert_eq!(
        rewrite(r#"toset([for w in terraform_data.worker : w.id if w.id != ""])"#, ""),
        None
    );
}

#[test]
fn a_module_with_one_caller_gets_a_map() {
    let files = fixed(&plan(&format!(
        r#"{WORKERS}
module "m" {{
  source = "./m"
  ids    = [for w in terraform_data.worker : w.id]
}}
-- m/main.tf --
variable "ids" {{ type = list(string) }}
resource "terraform_data" "x" {{ for_each = toset(var.ids) }}"#
    )));
    let texts = files.unwrap().texts;
    assert!(
        texts["main.tf"].contains("ids    = { for key, w in terraform_data.worker : key => w.id }")
    );
    assert_eq!(
        texts["m/main.tf"],
        "variable \"ids\" { type = map(string) }\nresource \"terraform_data\" \"x\" { for_each = var.ids }\n"
    );
}

#[test]
fn existing_instances_move_to_their_new_keys() {
    let planned = plan(&format!(
        r#"{WORKERS}
resource "terraform_data" "x" {{
  for_each = toset([for w in terraform_data.worker : w.id])
  input    = each.key
}}
== apply --target=terraform_data.worker ==
== apply ==
-- edit main.tf --
"b"
=>
"b", "c""#
    ));
    let after = planned.outcome.replan(Rc::new(fixed(&planned).unwrap())).unwrap();
    let summary = after.plan.summary();
    assert_eq!((summary.add, summary.change, summary.destroy), (2, 0, 0));
}
