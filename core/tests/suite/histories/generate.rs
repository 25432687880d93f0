//! Makes up a configuration and a series of edits to it, written as a case.

use std::fmt::Write;

use fastrand::Rng;

const WORDS: [&str; 8] = ["oak", "elm", "ash", "fir", "yew", "ель", "two words", "7"];
const LISTS: usize = 2;

const MODULE: &str = r#"
variable "input" { default = null }
variable "triggers_replace" { default = null }
resource "terraform_data" "main" {
  input            = var.input
  triggers_replace = var.triggers_replace
}
resource "terraform_data" "helper" {
  count = 2
  input = [count.index, terraform_data.main.id]
}
output "id" { value = terraform_data.main.id }
output "output" { value = terraform_data.main.output }
"#;

#[derive(Clone, Copy, PartialEq)]
enum Repetition {
    Single,
    Count(usize),
    Set(usize),
    /// Keyed by element, with the position as the value.
    Positions(usize),
}

#[derive(Clone, Copy)]
enum Argument {
    Unset,
    Element,
    Version,
    Secret,
    Ids(usize),
    FirstOutput(usize),
    Size(usize),
    Partner(usize),
}

struct Block {
    name: String,
    is_module: bool,
    repetition: Repetition,
    input: Argument,
    trigger: Argument,
    depends_on: Option<usize>,
    lifecycle: String,
}

struct GeneratedProject {
    lists: [Vec<&'static str>; LISTS],
    version: u32,
    blocks: Vec<Block>,
    /// For one step only: a move may not outlive a return to its source.
    moved: String,
}

/// The text of a `.case` file in which every step applies.
pub fn history(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let lists = [(); LISTS].map(|()| {
        let length = rng.usize(1..5);
        rng.choose_multiple(WORDS, length)
    });
    let mut project =
        GeneratedProject { lists, version: 1, blocks: Vec::new(), moved: String::new() };
    (0..rng.usize(2..6)).for_each(|_| project.add_block(rng));
    let mut case = format!("Generated from seed {seed}.\n-- part/main.tf --{MODULE}");
    let mut flag = String::new();
    for _ in 0..4 {
        writeln!(case, "-- main.tf --\n{}== apply{flag} ==", project.text()).unwrap();
        project.moved.clear();
        (0..rng.usize(1..3)).for_each(|_| project.edit(rng));
        flag = if project.moved.is_empty() { project.flag(rng) } else { String::new() };
    }
    case
}

impl Repetition {
    fn random(rng: &mut Rng) -> Self {
        let list = rng.usize(..LISTS);
        rng.choice([Self::Single, Self::Count(list), Self::Set(list), Self::Positions(list)])
            .unwrap()
    }
}

impl Argument {
    fn random(rng: &mut Rng, earlier: usize) -> Self {
        let other = rng.usize(..earlier.max(1));
        let own = [Self::Unset, Self::Element, Self::Element, Self::Version, Self::Secret];
        let borrowed =
            [Self::Ids, Self::FirstOutput, Self::Size, Self::Partner].map(|it| it(other));
        if earlier > 0 && rng.bool() { rng.choice(borrowed) } else { rng.choice(own) }.unwrap()
    }
}

impl Block {
    fn address(&self) -> String {
        format!("{}.{}", if self.is_module { "module" } else { "terraform_data" }, self.name)
    }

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
    fn add_block(&mut self, rng: &mut Rng) {
        let earlier = self.blocks.len();
        let lifecycle = match (rng.usize(..8), self.blocks.first().filter(|it| !it.is_module)) {
            (0, _) => "create_before_destroy = true".into(),
            (1, _) => "ignore_changes = [input]".into(),
            (2, Some(first)) => format!("replace_triggered_by = [{}]", first.address()),
            _ => String::new(),
        };
        self.blocks.push(Block {
            name: format!("b{}", rng.u32(..)),
            is_module: rng.usize(..4) == 0,
            repetition: Repetition::random(rng),
            input: Argument::random(rng, earlier),
            trigger: Argument::random(rng, earlier),
            depends_on: (earlier > 0 && rng.usize(..5) == 0).then(|| rng.usize(..earlier)),
            lifecycle,
        });
    }

    fn edit(&mut self, rng: &mut Rng) {
        let list = &mut self.lists[rng.usize(..LISTS)];
        let (count, word) = (self.blocks.len(), rng.choice(WORDS).unwrap());
        let position = rng.usize(..count);
        let block = &mut self.blocks[position];
        match rng.usize(..10) {
            0 | 1 if list.len() > 1 => _ = list.remove(rng.usize(..list.len())),
            2 if !list.contains(&word) => list.insert(rng.usize(..=list.len()), word),
            3 => rng.shuffle(list),
            4 => block.repetition = Repetition::random(rng),
            5 => block.input = Argument::random(rng, position),
            6 if position > 0 => {
                let from = block.address();
                block.name.push('x');
                let to = block.address();
                writeln!(self.moved, "moved {{\n  from = {from}\n  to   = {to}\n}}").unwrap();
            }
            7 if count > 1 => _ = self.blocks.pop(),
            8 => self.add_block(rng),
            _ => self.version += 1,
        }
    }

    fn flag(&self, rng: &mut Rng) -> String {
        let block = &self.blocks[rng.usize(..self.blocks.len())];
        let key = match block.repetition {
            Repetition::Single => String::new(),
            Repetition::Count(_) => "[0]".into(),
            Repetition::Set(list) | Repetition::Positions(list) => {
                format!("[{:?}]", self.lists[list][0])
            }
        };
        let (address, inside) =
            (block.address(), if block.is_module { ".terraform_data.main" } else { "" });
        match rng.usize(..10) {
            0 | 1 => format!(" '--replace={address}{key}{inside}'"),
            2 => format!(" '--target={address}{key}'"),
            3 => format!(" --target={address}"),
            4 => format!(" --destroy --target={address}"),
            _ => String::new(),
        }
    }

    fn argument(&self, argument: Argument, repetition: Repetition) -> String {
        let (element, position) = match repetition {
            Repetition::Single => ("\"only\"".into(), "0"),
            Repetition::Count(list) => (format!("local.list{list}[count.index]"), "count.index"),
            Repetition::Set(_) => ("each.key".into(), "length(each.key)"),
            Repetition::Positions(_) => ("each.value".into(), "each.value"),
        };
        let all = |other: usize| self.blocks[other].instances();
        match argument {
            Argument::Unset => "null".into(),
            Argument::Element => element,
            Argument::Version => format!("{{ name = {element}, version = local.version }}"),
            Argument::Secret => format!("[sensitive(local.version), {element}]"),
            Argument::Ids(other) => format!("{}[*].id", all(other)),
            Argument::FirstOutput(other) => format!("{}[0].output", all(other)),
            Argument::Size(other) => format!("length({})", all(other)),
            Argument::Partner(other) => format!("element({}, {position}).id", all(other)),
        }
    }

    fn text(&self) -> String {
        let mut lines = vec!["locals {".to_owned(), format!("  version = {}", self.version)];
        lines.extend(
            self.lists.iter().enumerate().map(|(at, list)| format!("  list{at} = {list:?}")),
        );
        lines.push("}".into());
        for block in &self.blocks {
            lines.push(match block.is_module {
                true => format!("module {:?} {{\n  source = \"./part\"", block.name),
                false => format!("resource \"terraform_data\" {:?} {{", block.name),
            });
            lines.extend(match block.repetition {
                Repetition::Single => None,
                Repetition::Count(at) => Some(format!("  count = length(local.list{at})")),
                Repetition::Set(at) => Some(format!("  for_each = toset(local.list{at})")),
                Repetition::Positions(at) => {
                    Some(format!("  for_each = {{ for at, it in local.list{at} : it => at }}"))
                }
            });
            for (name, argument) in [("input", block.input), ("triggers_replace", block.trigger)] {
                lines.push(format!("  {name} = {}", self.argument(argument, block.repetition)));
            }
            lines.extend(
                block
                    .depends_on
                    .map(|it| format!("  depends_on = [{}]", self.blocks[it].address())),
            );
            if !block.is_module {
                lines.push(format!("  lifecycle {{ {} }}", block.lifecycle));
            }
            lines.push("}".into());
        }
        lines.push(format!("output \"ids\" {{ value = {}[*].id }}", self.blocks[0].instances()));
        lines.join("\n") + "\n" + &self.moved
    }
}
