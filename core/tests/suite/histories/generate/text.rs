//! Writes a made-up configuration as HCL.

use super::model::{Argument, Block, GeneratedProject, Kind, Provider, Reading, Repetition};

/// Both sides of a `providers` argument must name the provider.
const REQUIREMENT: &str = r#"terraform {
  required_providers { terraform = { source = "terraform.io/builtin/terraform" } }
}
"#;

const MODULE: &str = r#"variable "input" { default = null }
variable "triggers_replace" { default = null }
resource "terraform_data" "main" {
  input            = var.input
  triggers_replace = var.triggers_replace
  lifecycle {}
}
resource "terraform_data" "helper" {
  count = 2
  input = [count.index, terraform_data.main.id]
}
output "id" { value = terraform_data.main.id }
output "output" { value = terraform_data.main.output }
"#;

const DEPRECATED: &str = r#"output "old_id" {
  value      = terraform_data.main.id
  deprecated = "Use id."
}
"#;

/// The files that a project needs in order to call the two modules.
pub fn modules() -> String {
    let early = MODULE.replace("lifecycle {}", "lifecycle { create_before_destroy = true }");
    format!(
        "-- versions.tf --\n{REQUIREMENT}-- part/main.tf --\n{REQUIREMENT}{MODULE}{DEPRECATED}\
         -- early/main.tf --\n{REQUIREMENT}{early}"
    )
}

fn nested(header: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body = lines.into_iter().map(|line| format!("  {}\n", line.replace('\n', "\n  ")));
    format!("{header} {{\n{}}}", body.collect::<String>())
}

fn precondition(condition: &str) -> String {
    let lines = [format!("condition = {condition}"), "error_message = \"No.\"".into()];
    nested("precondition", lines)
}

impl Block {
    /// Its instances as a list, whatever its repetition.
    fn instances(&self) -> String {
        match self.repetition {
            Repetition::Single => format!("[{}]", self.address()),
            Repetition::Count(_) => self.address(),
            _ => format!("values({})", self.address()),
        }
    }
}

impl GeneratedProject {
    pub fn text(&self) -> String {
        let wrapper = if self.is_version_secret { "sensitive" } else { "" };
        let version = format!("version = {wrapper}({})", self.version);
        let lists = self.lists.iter().enumerate().map(|(at, list)| format!("list{at} = {list:?}"));
        let mut parts = vec![
            nested("locals", lists.chain([version])),
            nested("variable \"ok\"", ["type = bool".into(), "default = true".into()]),
        ];
        let is_used = |provider| self.blocks.iter().any(|block| block.provider == provider);
        if is_used(Provider::Alias) {
            parts.push(nested("provider \"terraform\"", ["alias = \"spare\"".into()]));
        }
        if is_used(Provider::Keyed) {
            let lines = ["alias = \"by\"".into(), "for_each = toset(local.list0)".into()];
            parts.push(nested("provider \"terraform\"", lines));
        }
        if self.has_plugins {
            parts.push(nested("ephemeral \"random_password\" \"key\"", ["length = 8".into()]));
        }
        parts.extend(self.blocks.iter().map(|block| self.block(block)));
        for block in self.blocks.iter().filter(|block| block.has_output) {
            let value = format!("value = {}[*].id", block.instances());
            let check = block.lifecycle.precondition.then(|| precondition("var.ok"));
            parts.push(nested(
                &format!("output \"o{}\"", block.id),
                [value].into_iter().chain(check),
            ));
        }
        parts.join("\n") + "\n" + &self.refactoring
    }

    fn block(&self, block: &Block) -> String {
        let mut lines = Vec::from_iter(match block.repetition {
            Repetition::Single => None,
            Repetition::Count(at) => Some(format!("count = length(local.list{at})")),
            Repetition::Set(at) => Some(format!("for_each = toset(local.list{at})")),
            Repetition::Positions(at) => {
                Some(format!("for_each = {{ for at, it in local.list{at} : it => at }}"))
            }
        });
        let awaited = block.depends_on.and_then(|id| self.earlier(block, id));
        lines.extend(awaited.map(|it| format!("depends_on = [{}]", it.address())));
        let [input, trigger] = [block.input, block.trigger].map(|it| self.argument(it, block));
        if block.kind == Kind::Data {
            lines.push(format!("inputs = {{ it = jsonencode({input}) }}"));
            return nested(&format!("data \"null_data_source\" {:?}", block.name), lines);
        }
        lines.extend([format!("input = {input}"), format!("triggers_replace = {trigger}")]);
        let provider = match (block.provider, block.repetition) {
            (Provider::Default, _) => None,
            (Provider::Alias, _) => Some("terraform.spare"),
            (Provider::Keyed, Repetition::Set(0)) => Some("terraform.by[each.key]"),
            (Provider::Keyed, _) => Some("terraform.by[local.list0[0]]"),
        };
        if block.is_module() {
            let folder = if block.kind == Kind::Module { "part" } else { "early" };
            lines.push(format!("source = \"./{folder}\""));
            lines.extend(provider.map(|it| format!("providers = {{ terraform = {it} }}")));
            return nested(&format!("module {:?}", block.name), lines);
        }
        lines.extend(provider.map(|it| format!("provider = {it}")));
        lines.push(nested("lifecycle", self.lifecycle(block)));
        nested(&format!("resource \"terraform_data\" {:?}", block.name), lines)
    }

    fn lifecycle(&self, block: &Block) -> impl Iterator<Item = String> {
        let lifecycle = &block.lifecycle;
        let trigger = lifecycle.triggered_by.and_then(|(id, watches_input)| {
            let watched = self.earlier(block, id)?;
            let is_single = watched.repetition == Repetition::Single;
            let attribute = if watches_input && is_single { ".input" } else { "" };
            Some(format!("replace_triggered_by = [{}{attribute}]", watched.address()))
        });
        let condition = match self.has_plugins {
            true => "var.ok && length(ephemeral.random_password.key.result) == 8",
            false => "var.ok",
        };
        let settings = [
            lifecycle.create_before_destroy.then(|| "create_before_destroy = true".into()),
            lifecycle.prevent_destroy.then(|| "prevent_destroy = true".into()),
            lifecycle.ignores_input.then(|| "ignore_changes = [input]".into()),
            trigger,
            lifecycle.precondition.then(|| precondition(condition)),
        ];
        settings.into_iter().flatten()
    }

    fn argument(&self, argument: Argument, block: &Block) -> String {
        let (element, position) = match block.repetition {
            Repetition::Single => ("\"only\"".into(), "0"),
            Repetition::Count(list) => (format!("local.list{list}[count.index]"), "count.index"),
            Repetition::Set(_) => ("each.key".into(), "length(each.key)"),
            Repetition::Positions(_) => ("each.value".into(), "each.value"),
        };
        let (other, reading) = match argument {
            Argument::Unset => return "null".into(),
            Argument::Element => return element,
            Argument::Version => return format!("{{ name = {element}, version = local.version }}"),
            Argument::Secret => return format!("[sensitive(local.version), {element}]"),
            Argument::Read(id, reading) => (self.earlier(block, id), reading),
        };
        let Some(other) = other else { return element };
        let (address, all) = (other.address(), other.instances());
        match (reading, other.kind, other.repetition) {
            (Reading::OldName, Kind::Module, Repetition::Single) => format!("{address}.old_id"),
            (Reading::OldName, _, Repetition::Single) => format!("{address}.id"),
            (Reading::OldName, _, Repetition::Count(_)) => format!("{address}[0].id"),
            (Reading::Ids | Reading::OldName, ..) => format!("{all}[*].id"),
            (Reading::FirstOutput, Kind::Data, _) => format!("{all}[0].outputs"),
            (Reading::FirstOutput, ..) => format!("{all}[0].output"),
            (Reading::Size, ..) => format!("length({all})"),
            (Reading::Partner, ..) => format!("element({all}, {position}).id"),
        }
    }
}
