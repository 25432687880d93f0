//! The commands that scripts and Terragrunt expect: `validate`, `fmt`, `init`, `output`, `-version`.

use serde_json::json;

use crate::{Folder, NAMES};

#[test]
fn validate_needs_no_values_and_no_state() {
    let module = "variable \"size\" { type = number }\noutput \"twice\" { value = var.size * 2 }";
    let files =
        [("main.tf", module), ("terraform.tfvars", "size = \"x\""), ("planground.tfstate", "{")];
    let folder = Folder::with(&files);
    folder.run("validate").prints("Success! The configuration is valid.\n");
    folder.write("more.tf", "output \"b\" { value = var.sise }");
    folder.run("validate").fails_with("Reference to undeclared input variable");
    let run = folder.run("validate -json");
    let found = run.json();
    assert_eq!(
        (run.status, &found["valid"], &found["error_count"]),
        (Some(1), &json!(false), &json!(1))
    );
    assert_eq!(found["diagnostics"][0]["range"]["filename"], "more.tf");
}

#[test]
fn validate_reads_tests_and_their_modules() {
    let test = "run \"a\" {\n module { source = \"./setup\" }\n}";
    let setup = "output \"a\" { value = local.none }";
    let folder =
        Folder::with(&[("main.tf", NAMES), ("tests/a.tftest.hcl", test), ("setup/main.tf", setup)]);
    folder.run("validate").fails_with("Reference to undeclared local value");
    folder.run("validate -no-tests").prints("Success!");
}

#[test]
fn validate_calls_nothing_valid_that_it_could_not_check() {
    let folder = Folder::with(&[("main.tf", r#"resource "acme_server" "a" { sise = 1 }"#)]);
    folder.run("validate").prints("hashicorp/acme were not checked");
    folder.write("main.tf", r#"module "net" { source = "acme/net/aws" }"#);
    folder.run("validate").fails_with("Module not installed");
}

#[test]
fn fmt_has_the_real_statuses() {
    let files = ["a.tf", "b.tfvars", "c.tofu", "d.txt", ".hidden/e.tf", "sub/f.tftest.hcl"];
    let folder = Folder::with(&files.map(|name| (name, "a=1\n")));
    let said = |words| Some(folder.run(words)).map(|run| (run.status, run.stdout)).unwrap();
    assert_eq!(said("fmt -check"), (Some(3), "a.tf\nb.tfvars\n".into()));
    assert_eq!(said("fmt -check -list=false"), (Some(3), String::new()));
    assert_eq!(said("fmt -write=false -list=false a.tf"), (Some(0), "a = 1\n".into()));
    let diff = "a.tf\n--- old/a.tf\n+++ new/a.tf\n@@ -1 +1 @@\n-a=1\n+a = 1\n";
    assert_eq!(said("fmt -check -diff a.tf"), (Some(3), diff.into()));
    assert_eq!((said("fmt d.txt").0, said("fmt none.tf").0), (Some(2), Some(2)));
    assert_eq!(folder.read("a.tf"), "a=1\n");
    folder.write("0.tf", "locals {");
    assert_eq!(said("fmt -recursive"), (Some(2), "a.tf\nb.tfvars\nsub/f.tftest.hcl\n".into()));
    assert_eq!(
        files.map(|name| folder.read(name) == "a = 1\n"),
        [true, true, false, false, false, true]
    );
    assert_eq!(said("fmt -dialect=opentofu c.tofu"), (Some(0), "c.tofu\n".into()));
    assert_eq!(folder.feed("fmt -", "a=1\n").stdout, "a = 1\n");
    assert_eq!(folder.feed("fmt -check -", "a=1\n").status, Some(3));
}

#[test]
fn terragrunts_commands_are_answered_from_the_simulated_state() {
    let module = r#"
        terraform {
          backend "s3" {}
        }
        variable "name" {}
        data "acme_zones" "all" {}
        output "name" { value = var.name }
        output "zones" { value = data.acme_zones.all.names }
        output "key" {
          value     = [1]
          sensitive = true
        }"#;
    let folder = Folder::with(&[("main.tf", module)]);
    assert!(folder.run("-version").stdout.starts_with("Terraform v1.15.5\nPlanground "));
    assert!(folder.run("--version").stdout.starts_with("Planground "));
    folder
        .run("init -backend-config=bucket=none -input=false -reconfigure -upgrade")
        .prints("ready");
    assert!(folder.path(".terraform").is_dir());
    assert_eq!(folder.run("output -json").json(), json!({}));
    folder.run("apply -auto-approve -input=false -var=name=web").prints("Simulated apply");
    let run = folder.run("output -json");
    let key = json!({"sensitive": true, "type": ["tuple", ["number"]], "value": [1]});
    let name = json!({"sensitive": false, "type": "string", "value": "web"});
    assert_eq!(run.json(), json!({"key": key, "name": name}));
    assert!(run.stderr.contains("\"zones\" is left out"));
    folder.run("output").prints("key = <sensitive>\nname = \"web\"\n");
    assert_eq!(folder.run("output -raw name").stdout, "web");
    assert_eq!(folder.run("output -json key").stdout, "[1]\n");
    folder.run("output -raw key").fails_with("Unsupported value for raw output");
    folder.run("output -raw zones").fails_with("Output not simulated");
    folder.run("output nmae").fails_with("Output \"nmae\" not found");
}

#[test]
fn out_explains_itself() {
    Folder::with(&[("main.tf", NAMES)]).run("plan -out=saved").fails_with("writes no plan file");
}
