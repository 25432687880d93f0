//! Where chains end.

use std::rc::Rc;

use planground_core::dialect::Dialect;
use planground_core::source::MemoryFiles;

use super::{A, B, Step, data, edited, steps};

#[test]
fn a_template_file_is_an_edit() {
    let main = data("a", r#"triggers_replace = templatefile("start.sh", { port = 1 })"#);
    let case = format!(
        "-- main.tf --\n{main}-- start.sh --\nrun ${{port}}\n== apply ==\n-- edit start.sh --\nrun\n=>\nexec\n== plan ==\n"
    );
    let [text, _] = steps(&case, Dialect::Terraform)[1].both(&[]);
    text.ends(A, "reads a file that you edited @main.tf:2");
}

#[test]
fn a_timestamp_needs_no_edit() {
    let main =
        "locals { now = timestamp() }\n".to_owned() + &data("a", "triggers_replace = local.now");
    for explained in edited(&main, "locals", "locals").both(&[A]) {
        explained.ends(
            A,
            "local.now @main.tf:1\ntimestamp() gives a new value at every apply @main.tf:1",
        );
    }
}

#[test]
fn an_import_that_differs_is_a_root_cause() {
    let main = data("a", "triggers_replace = 1") + "import {\nto = terraform_data.a\nid = \"x\"\n}";
    let explained =
        steps(&format!("-- main.tf --\n{main}\n== plan ==\n"), Dialect::Terraform)[0].explain();
    assert_eq!(explained.headlines(), ["An import block replaces 1 object."]);
}

#[test]
fn a_taint_is_a_root_cause() {
    let step =
        edited(&(data("a", "") + &data("b", "input = terraform_data.a.id")), "input", "input");
    let mut state = (*step.outcome.prior).clone();
    state.instances.values_mut().next().unwrap().current.as_mut().unwrap().tainted = true;
    let files = step.outcome.sources().files().read("main.tf").unwrap();
    let files = Rc::new(MemoryFiles::new([("main.tf", files)]));
    let outcome = Rc::new(step.outcome.replan_whole(files, &Rc::new(state)).unwrap());
    for explained in (Step { outcome, ..step }).both(&[B]) {
        explained.says(B, "it is tainted");
        assert_eq!(explained.headlines(), ["A taint replaces 1 object and updates 1."]);
    }
}

#[test]
fn default_tags_are_an_edit_to_the_provider() {
    let main = r#"provider "aws" {
  default_tags { tags = { env = "dev" } }
}
resource "aws_s3_bucket" "logs" { bucket = "logs" }"#;
    let [text, _] = edited(main, r#""dev""#, r#""prod""#).both(&[]);
    text.ends("aws_s3_bucket.logs", "you edited provider.aws @main.tf:2");
}

#[test]
fn flags_are_root_causes() {
    let main = data("a", "") + &data("b", "input = terraform_data.a.id");
    let case = format!("-- main.tf --\n{main}== apply ==\n== plan --replace={A} ==\n");
    let [text, _] = steps(&case, Dialect::Terraform)[1].both(&[B]);
    text.ends(B, "-replace names it @main.tf:1");
    assert_eq!(text.headlines(), ["-replace replaces 1 object and updates 1."]);
}

#[test]
fn an_edit_is_found_behind_a_targeted_apply() {
    let main = "locals { size = 1 }\n".to_owned()
        + &data("a", "input = local.size")
        + &data("b", "input = local.size");
    let case = format!(
        "-- main.tf --\n{main}== apply ==\n-- edit main.tf --\n= 1\n=>\n= 2\n== apply --target={A} ==\n== plan ==\n"
    );
    steps(&case, Dialect::Terraform)[2].explain().ends(B, "you edited local.size @main.tf:1");
}

#[test]
fn a_chain_crosses_modules_to_a_variable_that_is_given_another_value() {
    let case = r#"-- main.tf --
variable "env" {}
module "app" {
  source = "./app"
  size   = { dev = 1, prod = 2 }[var.env]
}
-- app/main.tf --
variable "size" {}
resource "terraform_data" "a" { triggers_replace = var.size > 1 ? "large" : "small" }
== apply --var=env=dev ==
== plan --var=env=prod ==
"#;
    let [text, _] = steps(case, Dialect::Terraform)[1].both(&[]);
    let end =
        "it comes from module.app.var.size @main.tf:4\nvar.env is given another value @main.tf:1";
    text.ends("module.app.terraform_data.a", end);
}

#[test]
fn each_member_of_a_local_has_its_own_edit() {
    let main = "locals {\nsizes = {\nx = 1\ny = 2\nz = 3\n}\n}\n".to_owned()
        + &data("a", "for_each = local.sizes\ninput = each.value")
        + &data("b", "input = merge({ y = 0 }, local.sizes)[\"y\"]");
    let [text, _] = edited(&main, "x = 1\ny = 2", "x = 5\ny = 6").both(&[]);
    text.ends("terraform_data.a[\"x\"]", "you edited local.sizes @main.tf:3");
    text.ends("terraform_data.a[\"y\"]", "you edited local.sizes @main.tf:4");
    text.ends(B, "you edited local.sizes @main.tf:4");
    assert_eq!(text.headlines().len(), 2);
}

#[test]
fn equal_differences_are_one_group_without_the_earlier_text() {
    let main = "locals { env = \"dev\" }\n".to_owned()
        + &data("a", "input = local.env")
        + &data("b", "input = local.env");
    let [text, state] = edited(&main, "dev", "prod").both(&[]);
    assert_eq!(text.headlines(), ["One edit (local.env) updates 2 objects."]);
    assert_eq!(
        state.headlines(),
        [r#"The same change in 2 blocks (input from "dev" to "prod") updates 2 objects."#]
    );
}

#[test]
fn a_removal_is_one_edit_for_a_list_and_its_indexes() {
    let main = "locals { zones = [1, 2, 3] }\n".to_owned()
        + &data("a", "input = local.zones[0]")
        + &data("b", "input = local.zones");
    let explained = edited(&main, "1, ", "").explain();
    assert_eq!(explained.headlines(), ["One edit (local.zones) updates 2 objects."]);
}
