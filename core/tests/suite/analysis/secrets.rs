//! What only a provider marks sensitive is never a label or a key.

use planground_core::analysis::fixes::{Request, repair};
use planground_core::analysis::instance_table::AppliedElements;

use super::{Planned, plan, words};

const TOKENS: &str = r#"["hunter1", "hunter2", "hunter3"]"#;

fn parameters(repetition: &str, arguments: &str) -> String {
    format!(
        "resource \"aws_ssm_parameter\" \"p\" {{\n{repetition}\ntype = \"SecureString\"\n{arguments}\n}}\n"
    )
}

fn counted(value: &str) -> String {
    parameters("count = length(local.l)", &format!("name = \"/app/${{count.index}}\"\n{value}"))
}

fn edited(blocks: &str, before: &str, after: &str) -> Planned {
    let list = |list| format!("-- list.tf --\nlocals {{ l = {list} }}\n");
    let planned = plan(&format!("{blocks}\n{}== apply ==\n{}", list(before), list(after)));
    assert!(!planned.outcome.has_errors(), "{blocks}{:?}", planned.outcome.diagnostics);
    planned
}

/// Every label and sentence, with the elements remembered and not, and all that `fix` says and adds.
fn everything_said(planned: &Planned) -> String {
    let (analyzer, mut said) = (planned.analyzer(), String::new());
    for applied in [&planned.memory, &AppliedElements::default()] {
        let table = analyzer.instance_table(applied);
        said.extend(table.story().as_ref().map(words));
        for id in table.row_ids() {
            let sides = table[id].before.iter().chain(&table[id].after);
            said.extend(sides.map(|side| format!("{:?}", side.label)));
            said += &format!("{:?}", analyzer.dynamic_blocks(&table.address(id)));
        }
    }
    let elements = analyzer.feeding_literals().into_iter().flat_map(|list| list.elements);
    said.extend(elements.map(|element| element.name));
    let repair = repair(&planned.outcome, &Request::default());
    said.extend(repair.declined.iter().map(|(_, why)| words(&why.explain())));
    said + repair.files.get("main.tf").map_or("", String::as_str)
}

#[test]
fn an_element_that_only_a_sensitive_argument_sees_is_hidden() {
    let in_module = format!(
        "module \"m\" {{\nsource = \"./m\"\ncount = length(local.l)\ntoken = local.l[count.index]\n}}\n\
         -- m/main.tf --\nvariable \"token\" {{}}\n{}",
        parameters("", "name = \"/app\"\nvalue = base64encode(var.token)")
    );
    let sibling = "resource \"terraform_data\" \"hash\" {\ncount = length(local.l)\n\
                   input = md5(local.l[count.index])\n}\n";
    for blocks in [
        counted("value = local.l[count.index]"),
        counted("value = local.l[count.index]") + sibling,
        counted("value = \"Bearer ${element(local.l, count.index)}\""),
        counted("value_wo = local.l[count.index]\nvalue_wo_version = 1"),
        counted("value = local.e[count.index]") + "locals { e = [for t in local.l : sha1(t)] }\n",
        in_module,
    ] {
        for after in [TOKENS, r#"["hunter1", "hunter3"]"#, "[]"] {
            let said = everything_said(&edited(&blocks, TOKENS, after));
            assert!(!said.contains("hunter"), "{blocks}{after}\n{said}");
            assert!(after == "[]" || said.contains("The elements are sensitive"), "{blocks}{said}");
        }
    }
}

#[test]
fn objects_are_keyed_by_the_attribute_that_is_not_secret() {
    let list = r#"[{ key = "hunter1", path = "/db" }, { key = "hunter2", path = "/api" }]"#;
    let arguments = "name = local.l[count.index].path\nvalue = local.l[count.index].key";
    let said =
        everything_said(&edited(&parameters("count = length(local.l)", arguments), list, list));
    assert!(said.contains(r#"aws_ssm_parameter.p["/api"]"#) && !said.contains("hunter"), "{said}");
}

#[test]
fn a_name_that_the_plan_prints_anyway_is_no_secret() {
    let arguments =
        "name = \"/app/${local.l[count.index]}\"\nvalue = \"for ${local.l[count.index]}\"";
    let list = r#"["alpha", "beta"]"#;
    let said =
        everything_said(&edited(&parameters("count = length(local.l)", arguments), list, list));
    assert!(said.contains(r#"aws_ssm_parameter.p["beta"]"#), "{said}");
}

#[test]
fn a_list_of_secrets_is_not_wrapped_in_toset() {
    let block =
        parameters(&format!("for_each = {TOKENS}"), "name = md5(each.key)\nvalue = each.value");
    let planned = plan(&block);
    assert_eq!(planned.analyzer().hints()[0].text.code, "hint-list-needs-keys");
    assert!(repair(&planned.outcome, &Request::default()).files.is_empty());
}
