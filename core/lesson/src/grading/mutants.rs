//! Spoils a solution in small ways, to find the wrong answers that its check lets through.

use std::ops::Range;

use planground_answers::Shown;
use planground_api::Snapshot;
use planground_api::query::{Argument, Block, Body};
use planground_messages::{Message, message};

use super::judge::Judge;
use super::{Grader, Stop};
use crate::{Files, Step, limits};

/// Their expressions are addresses or types, for which no literal can stand.
const STATIC_BLOCKS: [&str; 5] = ["variable", "lifecycle", "moved", "removed", "import"];
const STATIC_ARGUMENTS: [&str; 4] = ["depends_on", "provider", "providers", "iterator"];
/// The characters of a literal that a report shows.
const LONGEST_LITERAL: usize = 60;

/// A mutant that passes the check. It may be a right answer too: that is for the author to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Survivor {
    /// The line of the check.
    pub line: usize,
    pub what: Message,
}

struct Mutant {
    range: Range<usize>,
    replacement: String,
    what: Message,
}

/// One file of a solution.
struct Original<'a> {
    path: &'a str,
    text: &'a str,
    /// The solution's plan in each variation.
    plans: &'a [Snapshot],
}

impl Grader<'_> {
    /// Empty unless the step has a check that its solution passes, as [`Self::verify`] demands.
    pub fn survivors(&self, step: &Step) -> Result<Vec<Survivor>, Stop> {
        let (Some(check), Some(solution)) = (&step.check, &step.solution) else {
            return Ok(Vec::new());
        };
        let judge = Judge::new(self, &step.starter, check)?;
        if judge.judge(solution)?.is_some() {
            return Ok(Vec::new());
        }
        let mut plans = Vec::new();
        for position in 0..judge.check.variations.len() {
            plans.extend(judge.plan(solution, position)?);
        }
        let mut mutants = Vec::new();
        for (path, text) in
            solution.iter().filter(|(path, _)| is_configuration(path) && !crate::is_installed(path))
        {
            let Ok(body) = Body::parse(text, 1) else { continue };
            let mut own = Vec::new();
            for block in &body.blocks {
                Original { path, text, plans: &plans }.mutate(block, "", false, &mut own);
            }
            mutants.extend(own.into_iter().map(|mutant| (path, text, mutant)));
        }
        let mut found = Vec::new();
        let is_cut = mutants.len() > limits::MUTANTS;
        for (path, text, Mutant { range, replacement, what }) in
            mutants.into_iter().take(limits::MUTANTS)
        {
            let (mut files, mut text) = (Files::clone(solution), text.to_string());
            text.replace_range(range, &replacement);
            files.insert(path.clone(), text.into());
            if judge.judge(&files)?.is_none() {
                found.push(message!("lesson-mutant-passes", path = path, what = what));
            }
        }
        found.extend(is_cut.then(|| message!("lesson-mutants-cut", limit = limits::MUTANTS)));
        Ok(found.into_iter().map(|what| Survivor { line: check.line - 1, what }).collect())
    }
}

fn is_configuration(path: &str) -> bool {
    path.ends_with(".tf") || path.ends_with(".tofu")
}

impl Original<'_> {
    /// `outer` names the blocks around this one.
    fn mutate(&self, block: &Block, outer: &str, is_static: bool, found: &mut Vec<Mutant>) {
        // Settings, descriptions and types leave no trace in a plan, so no check can miss them.
        if block.type_name == "terraform" {
            return;
        }
        let is_traceless = |argument: &str| match &*block.type_name {
            "variable" => matches!(argument, "description" | "type"),
            "output" => argument == "description",
            _ => false,
        };
        let labels: String = block.labels.iter().map(|label| format!(" \"{label}\"")).collect();
        let name = format!("{outer}{}{labels}", block.type_name);
        let is_static = is_static || STATIC_BLOCKS.contains(&&*block.type_name);
        let dropped = |range: &Range<usize>, what| Mutant {
            range: range.clone(),
            replacement: String::new(),
            what,
        };
        found.push(dropped(&block.range, message!("lesson-mutant-no-block", block = &name)));
        for argument in block.body.arguments.iter().filter(|it| !is_traceless(&it.name)) {
            if found.len() > limits::MUTANTS {
                return;
            }
            let what = message!("lesson-mutant-no-argument", name = &argument.name, block = &name);
            found.push(dropped(&argument.range, what));
            if is_static
                || STATIC_ARGUMENTS.contains(&&*argument.name)
                || argument.value.is_constant()
            {
                continue;
            }
            found.extend(self.literals(argument).into_iter().map(|literal| {
                let written = format!("{} = {}", argument.name, abridged(&literal));
                let what = message!("lesson-mutant-literal", written = written, block = &name);
                Mutant { range: argument.value.range(), replacement: literal, what }
            }));
        }
        for inner in &block.body.blocks {
            self.mutate(inner, &format!("{name} > "), is_static, found);
        }
    }

    /// The argument's first value in each plan, and its expression in quotes.
    fn literals(&self, argument: &Argument) -> Vec<String> {
        let offset = self.text[..argument.range.start].encode_utf16().count() as u32;
        let value = |plan: &Snapshot| match plan
            .hover(self.path, offset)?
            .values
            .into_iter()
            .next()?
            .1
            .value
        {
            Shown::Text(text) | Shown::Assumed(text) => Some(text),
            _ => None,
        };
        let source = &self.text[argument.value.range()];
        let quoted = (!source.contains(['"', '\n'])).then(|| format!("\"{source}\""));
        let mut literals: Vec<String> = self.plans.iter().filter_map(value).chain(quoted).collect();
        literals.sort();
        literals.dedup();
        literals
    }
}

fn abridged(literal: &str) -> String {
    let mut line = literal.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST_LITERAL) {
        line.replace_range(end.., "…");
    }
    line
}
