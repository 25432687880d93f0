use planground_protocol::{Reply, Request};

use super::Page;

/// The type is one whose `id` does not repeat its name: the real tools would print that `id`.
const SECRETS: &str = r#"
variable "tokens" {
  type      = list(string)
  sensitive = true
}
locals {
  by_token = { for token in var.tokens : token => length(token) }
  mixed    = [for token in ["plain", var.tokens[0]] : { name = token }]
}
resource "aws_api_gateway_rest_api" "counted" {
  count       = length(var.tokens)
  name        = var.tokens[count.index]
  description = jsonencode(local.by_token)
}
resource "aws_api_gateway_rest_api" "keyed" {
  for_each = { first = var.tokens[0] }
  name     = "user-${each.value}"
}
resource "aws_security_group" "unfolded" {
  dynamic "ingress" {
    for_each = local.mixed
    content {
      description = ingress.value.name
      from_port   = 1
      to_port     = 1
      protocol    = "tcp"
    }
  }
}
output "all" {
  value     = local.by_token
  sensitive = true
}
"#;

const MISTAKES: &str = r#"
resource "terraform_data" "by_secret" { for_each = toset(var.tokens) }
resource "terraform_data" "missing" { input = local.by_token["hunter"] }
"#;

fn everything(page: &mut Page) -> String {
    let report = page.plan();
    let mut requests = page.questions(&report);
    let console = |line: &str| Request::Console { scope: String::new(), expression: line.into() };
    requests.extend(
        [
            "var.tokens",
            "local.by_token",
            "local.mixed",
            "[local.by_token]",
            "tonumber(var.tokens[0])",
        ]
        .map(console),
    );
    requests.extend(
        (0..SECRETS.len() as u32)
            .step_by(3)
            .map(|offset| Request::Hover { file: "main.tf".into(), offset }),
    );
    let block = || "aws_api_gateway_rest_api.counted".to_owned();
    requests.extend([
        Request::ToForEach { block: block(), key: None },
        Request::Risks { block: block(), from: 0 },
    ]);
    let Reply::Loops(loops) = page.ask(&Request::Loops { file: "main.tf".into() }) else {
        panic!("no loops")
    };
    requests.extend(loops.into_iter().map(Request::Iterations));
    let replies = requests.iter().map(|request| format!("{:?}\n", page.ask(request)));
    format!("{report:?}\n{}", replies.collect::<String>())
}

#[track_caller]
fn assert_hidden(said: &str) {
    assert!(said.contains("Sensitive"));
    assert_eq!(said.lines().find(|line| line.contains("hunter_")), None);
}

#[test]
fn no_reply_holds_a_sensitive_value() {
    let mut page = Page::default();
    let tokens = [r#"["hunter_a", "hunter_b", "hunter_c"]"#, r#"["hunter_b", "hunter_c"]"#];
    for (text, tokens) in [SECRETS, SECRETS, &format!("{SECRETS}{MISTAKES}"), ""]
        .into_iter()
        .zip(tokens.into_iter().cycle())
    {
        page.write(text);
        page.project.current.variables.insert("tokens".into(), tokens.into());
        assert_hidden(&everything(&mut page));
        page.apply();
    }
}

#[test]
fn what_only_the_schema_calls_sensitive_is_hidden_in_an_imported_state() {
    let state = r#"{ "version": 4, "serial": 1, "lineage": "l", "outputs": {}, "resources": [{
        "mode": "managed", "type": "aws_ssm_parameter", "name": "p",
        "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
        "instances": [{ "attributes": { "id": "n", "name": "n", "type": "String", "value": "hunter_a" } }]
    }] }"#;
    let mut page = Page::with("# Nothing is left.");
    page.project.imported_state = Some(state.into());
    assert_hidden(&everything(&mut page));
}
