//! Hover and completion. `‸` marks the pointer or the cursor.

use std::rc::Rc;

use planground_core::analysis::{self, Completions};
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::render::value::console;
use planground_core::source::MemoryFiles;

const BASE: &str = r#"
variable "secret" {
  default   = { key = { inner = "hunter2" } }
  sensitive = true
}
locals {
  servers = { a = { size = 1, disks = ["x", "y"] }, b = { size = 2, disks = [] } }
}
resource "terraform_data" "web" {
  count = 2
}
module "app" {
  source   = "./app"
  for_each = local.servers
  size     = each.value.size
}
"#;
const MODULE: &str =
    "variable \"size\" { type = number }\noutput \"double\" { value = var.size * 2 }\n";

fn planned(files: &[(&str, &str)]) -> Outcome {
    let files =
        [("base.tf", BASE), ("app/main.tf", MODULE)].into_iter().chain(files.iter().copied());
    engine::plan(
        Rc::new(MemoryFiles::new(files)),
        &Rc::default(),
        &Shards::bundled(),
        &Options::default(),
    )
    .unwrap()
}

fn unmarked(text: &str) -> (String, usize) {
    (text.replace('‸', ""), text.find('‸').unwrap())
}

/// The text that the hover is about, then its values, then its notes' codes.
fn hover_in(path: &str, marked: &str) -> Vec<String> {
    let (text, offset) = unmarked(marked);
    let Some(hover) = analysis::hover(&planned(&[(path, &text)]), path, offset) else {
        return Vec::new();
    };
    let values = hover.values.iter().map(|(place, value)| format!("{place}: {}", console(value)));
    let notes = hover.notes.iter().map(|note| note.code.to_string());
    let more = (hover.more > 0).then(|| format!("{} more", hover.more));
    [text[hover.span.range()].to_owned()]
        .into_iter()
        .chain(values)
        .chain(more)
        .chain(notes)
        .collect()
}

fn hover(marked: &str) -> Vec<String> {
    hover_in("main.tf", marked)
}

fn hover_on(expression: &str) -> Vec<String> {
    hover(&format!("locals {{\n  x = {expression}\n}}\n"))
}

/// The plan has never seen the text being typed.
fn completions(marked: &str) -> Completions {
    let (text, offset) = unmarked(marked);
    analysis::complete(&planned(&[]), "main.tf", &text, offset)
}

fn labels(marked: &str) -> Vec<String> {
    completions(marked).items.into_iter().map(|item| item.label).collect()
}

fn offers(marked: &str, label: &str) -> bool {
    labels(marked).iter().any(|offered| offered == label)
}

#[test]
fn hover_shows_the_innermost_expression() {
    assert_eq!(hover_on("1 + 2 ‸* 3"), ["2 * 3", ": 6"]);
    assert_eq!(hover_on("local.servers.a.‸size + 1"), ["local.servers.a.size", ": 1"]);
    assert_eq!(hover_on("‸local.servers.a")[0], "local.servers");
    assert_eq!(hover_on("\"n‸o${1}\""), ["\"no${1}\"", ": \"no1\""]);
    assert_eq!(
        hover_on("‸upper(\"a\")"),
        ["upper(\"a\")", ": \"A\"", "assist-function", "about-upper"]
    );
    assert_eq!(hover("locals {\n ‸ \n}\n"), [""; 0]);
}

#[test]
fn hover_shows_each_instance() {
    let block = |count| {
        format!(
            "resource \"terraform_data\" \"r\" {{\n  count = {count}\n  input = count.index ‸* 2\n}}\n"
        )
    };
    assert_eq!(hover(&block(2))[1..], ["terraform_data.r[0]: 0", "terraform_data.r[1]: 2"]);
    assert_eq!(hover(&block(0))[1..], ["assist-no-instances"]);
    assert_eq!(hover(&block(500)).last().unwrap(), "488 more");
    let in_module = hover_in("app/more.tf", "locals { x = var.‸size }\n");
    assert_eq!(in_module[1..], ["module.app[\"a\"]: 1", "module.app[\"b\"]: 2"]);
}

#[test]
fn hover_shows_each_round() {
    let nested = hover_on("[for server in local.servers : [for disk in server.disks : ‸disk]]");
    assert_eq!(nested, ["disk", "\"a\" · 0: \"x\"", "\"a\" · 1: \"y\""]);
    let dynamic = r#"resource "aws_security_group" "g" {
      dynamic "ingress" {
        for_each = [80, 443]
        iterator = port
        content { from_port = port.‸value }
      }
    }"#;
    assert_eq!(
        hover(dynamic)[1..],
        ["aws_security_group.g · 0: 80", "aws_security_group.g · 1: 443"]
    );
}

#[test]
fn hover_keeps_secrets() {
    for expression in [
        "var.secret.key.‸inner",
        "[for k, v in var.secret : v.‸inner]",
        "[for k, v in var.secret : ‸upper(k)]",
        "values(var.secret)[*].‸inner",
        "\"%{ for v in var.secret }${v.‸inner}%{ endfor }\"",
    ] {
        assert_eq!(hover_on(expression)[1], ": (sensitive value)", "{expression}");
    }
    assert_eq!(
        hover_in("base.tf", &BASE.replacen("secret", "‸secret", 1))[1],
        ": (sensitive value)"
    );
}

#[test]
fn hover_tells_what_forces_replacement() {
    let bucket = hover("resource \"aws_s3_bucket\" \"b\" {\n  ‸bucket = \"logs\"\n}\n");
    assert_eq!(bucket, ["bucket", ": \"logs\"", "assist-optional", "assist-effect-replace"]);
}

#[test]
fn hover_works_in_json() {
    let text = r#"{"output": {"o": {"value": "\t${local.servers.b.‸size}"}}}"#;
    assert_eq!(hover_in("main.tf.json", text), ["local.servers.b.size", ": 2"]);
}

#[test]
fn completes_references_and_functions() {
    let found = completions("locals {\n  x = \"${up‸");
    assert_eq!(found.from, "locals {\n  x = \"${".len());
    let detail =
        |label: &str| found.items.iter().find(|item| item.label == label).map(|item| &*item.detail);
    assert_eq!(detail("upper"), Some("(text string)"));
    assert_eq!(detail("local.servers"), Some("object"));
    assert_eq!(detail("count.index"), None);
    assert!(offers("resource \"a_b\" \"c\" {\n  count = 1\n  x = ‸", "count.index"));
    assert_eq!(labels("locals { x = var.‸"), ["secret"]);
}

#[test]
fn completes_attributes_after_a_dot() {
    assert_eq!(labels("locals { x = f(1, local.servers[\"a\"].s‸"), ["disks", "size"]);
    assert_eq!(labels("locals { x = module.app[\"a\"].‸"), ["double"]);
    assert_eq!(labels("locals { x = { for k, v in local.servers :\n k => v.‸"), ["disks", "size"]);
    assert_eq!(
        labels("module \"m\" {\n  for_each = local.servers\n  x = each.value.‸"),
        ["disks", "size"]
    );
    assert_eq!(labels("locals { x = \"%{ for s in local.servers }${s.‸"), ["disks", "size"]);
    assert!(offers("locals { x = terraform_data.web[*].‸", "output"));
    assert_eq!(labels("locals { x = var.secret.‸"), [""; 0]);
}

#[test]
fn completes_types_and_arguments() {
    assert!(offers("resource \"aws_s3‸", "aws_s3_bucket"));
    assert!(offers("locals { x = \"never closed\n}\nresource \"terra‸", "terraform_data"));
    assert!(offers("module \"app\" {\n  ‸", "size"));
    assert!(offers(
        "resource \"aws_instance\" \"i\" {\n dynamic \"ebs_block_device\" {\n content {\n ‸",
        "iops"
    ));
    let found = completions("resource \"aws_s3_bucket\" \"b\" {\n  tags = {}\n  bu‸");
    let item = |label: &str| found.items.iter().find(|item| item.label == label);
    assert_eq!(item("bucket").unwrap().note.as_ref().unwrap().code, "assist-effect-replace");
    assert!(item("arn").is_none() && item("tags").is_none() && item("count").is_some());
}

#[test]
fn offers_nothing_in_comments_and_text() {
    for text in [
        "# va‸",
        "/* a\nva‸",
        "locals { x = \"var.‸",
        "locals { x = <<E\nvar.‸",
        "locals { x = 1 ‸",
    ] {
        assert_eq!(labels(text), [""; 0], "{text}");
    }
}

#[test]
fn the_signature_follows_the_cursor() {
    let at = |marked| {
        let (text, offset) = unmarked(marked);
        analysis::signature(Dialect::Terraform, &text, offset)
            .map(|found| (found.name, found.active))
    };
    assert_eq!(at("a = substr(lower(\"a,b\"), [1, 2‸"), Some(("substr".into(), 1)));
    assert_eq!(at("a = core::max(1, 2, 3, ‸"), Some(("core::max".into(), 0)));
    assert_eq!(at("a = max(1) + (‸"), None);
}

#[test]
fn no_offset_panics() {
    let text = "resource \"terraform_data\" \"я\" {\n  input = [for s in local.servers : \"é${s.disks[*]}\"]\n}\n";
    let outcome = planned(&[("main.tf", text)]);
    for offset in 0..text.len() + 2 {
        let span = analysis::hover(&outcome, "main.tf", offset).map(|hover| hover.span);
        assert!(span.is_none_or(|span| text.get(span.range()).is_some()));
        assert!(analysis::complete(&outcome, "main.tf", text, offset).from <= offset);
    }
}
