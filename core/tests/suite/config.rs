//! What loading promises beyond the real tools' answers, which the recorded cases cover.

use std::rc::Rc;

use planground_core::config::{self, Assignment, Config, Missing, ModuleId, Node};
use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::engine;
use planground_core::functions::{Context, Phase};
use planground_core::provider::Shards;
use planground_core::source::{MemoryFiles, Sources};
use planground_core::value::Value;

fn load_with(files: &[(&str, &str)], given: &[Assignment]) -> (Config, Vec<Diagnostic>) {
    let sources = Sources::new(Rc::new(MemoryFiles::new(files.iter().copied())));
    config::load(&Context::new(Rc::new(sources), Dialect::Terraform, Phase::Plan, 0, 0), given)
}

fn load(files: &[(&str, &str)]) -> (Config, Vec<String>) {
    let (config, diagnostics) = load_with(files, &[]);
    (config, diagnostics.iter().map(|diagnostic| diagnostic.detail.code.to_string()).collect())
}

fn call(name: &str, source: &str) -> String {
    format!("module \"{name}\" {{ source = \"{source}\" }}\n")
}

fn child<'a>(config: &'a Config, name: &str) -> &'a Node {
    config.node(config.child(ModuleId::ROOT, name).unwrap())
}

#[test]
fn a_folder_called_twice_is_read_and_reported_once() {
    let root = call("a", "./m") + &call("b", "./x/../m/");
    let (config, codes) = load(&[("main.tf", &root), ("m/main.tf", "output \"o\" {}")]);
    assert!(Rc::ptr_eq(&child(&config, "a").module, &child(&config, "b").module));
    assert_eq!(codes, ["config-argument-missing"]);
}

#[test]
fn a_bad_block_stays_declared_and_spoils_no_other() {
    let text = r#"
        resource "terraform_data" "bad" {
          count    = 1
          for_each = {}
        }
        resource "terraform_data" "good" {}
    "#;
    let (config, _) = load(&[("main.tf", text)]);
    let broken: Vec<_> = config.root().resources.values().map(|it| it.declaration.broken).collect();
    assert_eq!(broken, [true, false]);
    assert!(!config.root().incomplete && !config.has_syntax_error);
}

#[test]
fn a_block_that_is_lost_makes_its_module_incomplete() {
    for text in ["resorce \"a\" \"b\" {}", "resource \"a\" {}", "moved { from = a.b }", "module {"]
    {
        assert!(load(&[("main.tf", text)]).0.root().incomplete, "{text}");
    }
}

#[test]
fn a_module_that_calls_itself_is_refused_at_once() {
    let (config, codes) = load(&[("main.tf", &(call("a", "./") + &call("b", "./")))]);
    assert_eq!(codes, ["limit-module-depth"; 2]);
    assert_eq!(config.nodes.len(), 3);
}

#[test]
fn modules_that_double_at_every_level_meet_a_limit() {
    let level = |depth: usize| {
        let next = format!("../{}", depth + 1);
        (format!("{depth}/main.tf"), call("a", &next) + &call("b", &next))
    };
    let mut files: Vec<_> = (0..30).map(level).collect();
    files.push(("main.tf".to_owned(), call("top", "./0")));
    let files: Vec<_> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
    let (config, codes) = load(&files);
    assert!(codes.contains(&"limit-repeated-declarations".to_owned()));
    assert!(config.nodes.len() < planground_core::limits::REPEATED_DECLARATIONS / 10);
}

#[test]
fn a_source_may_come_from_a_very_long_chain_of_locals() {
    let chain: String = (0..20_000).map(|n| format!("l{n} = local.l{}\n", n + 1)).collect();
    let text = format!("locals {{\n{chain}l20000 = \"./m\"\n}}\n{}", call("m", "${local.l0}"));
    let (config, codes) = load(&[("main.tf", &text), ("m/main.tf", "")]);
    assert_eq!((&*child(&config, "m").folder, codes.len()), ("m", 0));
}

#[test]
fn downloaded_modules_are_used_only_where_they_fit_the_call() {
    let manifest = r#"{"Modules": [
        {"Key": "", "Source": "", "Dir": "."},
        {"Key": "vpc", "Source": "registry.terraform.io/acme/vpc/aws", "Version": "5.1.0",
         "Dir": ".terraform/modules/vpc"}
    ]}"#;
    let versioned = |name: &str, version: &str| {
        format!("module \"{name}\" {{\nsource = \"acme/vpc/aws\"\nversion = \"{version}\"\n}}\n")
    };
    let root = versioned("vpc", "~> 5.0") + &versioned("newer", "~> 6.0");
    let (config, diagnostics) = load_with(
        &[
            ("main.tf", &(root + &call("renamed", "acme/vpc/aws"))),
            (".terraform/modules/modules.json", manifest),
            (".terraform/modules/vpc/main.tf", ""),
        ],
        &[],
    );
    assert_eq!(&*child(&config, "vpc").folder, ".terraform/modules/vpc");
    assert_eq!(&*child(&config, "renamed").folder, ".terraform/modules/vpc");
    let missing = Missing::NotInstalled { source: "acme/vpc/aws".into() };
    assert_eq!(child(&config, "newer").missing, Some(missing));
    assert!(diagnostics.len() == 1 && !diagnostics[0].is_error());
}

fn plan(files: &[(&str, &str)]) -> engine::Outcome {
    let files = Rc::new(MemoryFiles::new(files.iter().copied()));
    engine::plan(files, &Rc::default(), &Shards::default(), &Default::default()).unwrap()
}

#[test]
fn a_plan_lists_the_modules_that_it_could_not_look_into() {
    let manifest = r#"{"Modules": [{"Key": "old", "Source": "registry.terraform.io/acme/vpc/aws",
        "Version": "5.1.0", "Dir": ".terraform/modules/old"}]}"#;
    let root = r#"
        module "absent" { source = "acme/dns/aws" }
        module "off" {
          source = "acme/dns/aws"
          count  = 0
        }
        module "old" {
          source  = "acme/vpc/aws"
          version = "6.0.0"
        }
    "#;
    let outcome = plan(&[
        ("main.tf", root),
        (".terraform/modules/modules.json", manifest),
        (".terraform/modules/old/main.tf", ""),
    ]);
    let missing: Vec<_> = outcome.plan.missing_modules.iter().map(ToString::to_string).collect();
    assert_eq!(missing, ["module.absent", "module.old"]);
    assert_eq!(outcome.diagnostics[2].detail.code, "config-module-outdated");

    for (target, hidden) in [("module.absent.aws_vpc.a", 1), ("module.old", 1), ("aws_vpc.a", 0)] {
        let options = engine::Options { targets: vec![target.into()], ..Default::default() };
        let files = Rc::new(MemoryFiles::new([("main.tf", root)]));
        let outcome = engine::plan(files, &Rc::default(), &Shards::default(), &options).unwrap();
        assert_eq!(outcome.plan.missing_modules.len(), hidden, "{target}");
    }
}

#[test]
fn a_missing_module_may_be_given_its_own_outputs() {
    let root = r#"
        module "a" {
          source = "acme/a/aws"
          own    = local.own
          other  = module.b.id
          wrong  = upper(1, 2)
        }
        module "b" {
          source = "acme/b/aws"
          other  = terraform_data.between.id
        }
        locals { own = module.a.name }
        resource "terraform_data" "between" { input = module.a.id }
    "#;
    let errors = |root: &str| -> Vec<String> {
        let found = plan(&[("main.tf", root)]).diagnostics;
        found.iter().filter(|it| it.is_error()).map(|it| it.title.to_string()).collect()
    };
    assert_eq!(errors(root), ["Too many function arguments"]);
    // Whatever the module holds, its instances come before its outputs.
    assert!(errors(&root.replace("own    =", "count =")).iter().any(|it| it.starts_with("Cycle")));
}

#[test]
fn the_environment_gives_way_to_files_and_may_name_anything() {
    let variables = "variable \"a\" {}\nvariable \"b\" { type = list(number) }\nvariable \"c\" {}";
    let environment = [("a", "shell"), ("b", "[1]"), ("other", "x")]
        .map(|(name, text)| Assignment::Environment { name: name.into(), text: text.into() });
    let files = [("main.tf", variables), ("terraform.tfvars", "a = \"file\"")];
    let (config, diagnostics) = load_with(&files, &environment);
    assert_eq!(config.inputs["a"].value, Value::string("file"));
    assert_eq!(config.inputs["b"].value, Value::tuple([Value::number(1)]));
    assert_eq!(config.unset_variables().map(|it| &*it.name).collect::<Vec<_>>(), ["c"]);
    assert_eq!(diagnostics.len(), 1);
}

#[test]
fn a_secret_of_the_wrong_type_is_not_quoted() {
    let variable = "variable \"v\" {\ntype = map(number)\nsensitive = true\n}";
    let given = [Assignment::Flag("v={ hunter2 = \"hunter2\" }".to_owned())];
    let (config, _) = load_with(&[("main.tf", variable)], &given);
    let error = config.root().variables["v"].fit(config.inputs.get("v"), Dialect::Terraform);
    assert!(!format!("{:?}", error.unwrap_err()).contains("hunter2"));
}

#[test]
fn a_misspelled_attribute_is_reported_once() {
    let text = r#"
        resource "terraform_data" "a" { for_each = toset(["k"]) }
        output "o" { value = terraform_data.a["k"].ouptut }
    "#;
    let files = Rc::new(MemoryFiles::new([("main.tf", text)]));
    let outcome = engine::plan(files, &Rc::default(), &Shards::default(), &Default::default());
    assert_eq!(outcome.ok().unwrap().diagnostics.len(), 1);
}
