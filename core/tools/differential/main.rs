//! Compares Planground with the real console on random expressions.
//!
//!     cargo run -p planground-core --example differential -- terraform|tofu SEED COUNT
//!
//! Needs the tool and util-linux's `script` on PATH. Compares each value and its type, or the title
//! of the first error, and prints the shortest disagreements whose parts all agree.

mod console;
mod generator;
mod inputs;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::error::Error;
use std::process::ExitCode;

use generator::{Generator, Sample};
use inputs::Inputs;
use planground_core::dialect::Dialect;
use planground_core::functions;
use planground_core::render::value::console;

const USAGE: &str = "usage: differential terraform|tofu SEED COUNT";
const SHOWN_PER_FORM: usize = 3;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [binary, seed, count] = &arguments[..] else { return Err(USAGE.into()) };
    let dialect = match &**binary {
        "terraform" => Dialect::Terraform,
        "tofu" => Dialect::OpenTofu,
        _ => return Err(USAGE.into()),
    };
    let mut generator = Generator::new(seed.parse()?);
    // Without the function, its type would be read as a reference.
    let has_convert = functions::find("convert", dialect).is_some();
    let roots: Vec<Sample> = std::iter::repeat_with(|| generator.sample())
        .filter(|sample| has_convert || !sample.text.contains("convert("))
        .take(count.parse()?)
        .collect();
    let mut seen = HashSet::new();
    let mut samples: Vec<_> = roots.iter().flat_map(flattened).collect();
    samples.retain(|sample| seen.insert(&sample.text));

    let inputs = Inputs::new(|_| None);
    let exams: Vec<_> = samples.iter().map(|sample| exam(&sample.text, &inputs, dialect)).collect();
    let questions: Vec<_> = exams.iter().flatten().map(|(question, _)| question.clone()).collect();
    let mut answers = console::ask(binary, &questions)?.into_iter();
    let (mut disagreements, mut crashed, mut errors) = (HashMap::new(), HashSet::new(), 0);
    for (sample, exam) in samples.iter().zip(exams) {
        let real: Vec<_> = answers.by_ref().take(exam.len()).collect();
        errors += usize::from(real[0].starts_with("Error: "));
        // Parts come before the whole, whose answer means nothing if the tool panicked on one.
        if real[0] == console::CRASH || sample.parts.iter().any(|part| crashed.contains(&part.text))
        {
            crashed.insert(&sample.text);
        } else if let Some(((question, ours), real)) =
            exam.into_iter().zip(real).find(|((_, ours), real)| !ours.contains(real))
        {
            let [real, ours] = [real, ours.join(", ")].map(|text| one_line(&text));
            disagreements
                .insert(&*sample.text, format!("{question}\n    real: {real}\n    ours: {ours}"));
        }
    }
    report(&samples, &disagreements);
    println!(
        "{} expressions compared ({errors} of them errors), {} disagree; {} more crash {binary}",
        samples.len() - crashed.len(),
        disagreements.len(),
        crashed.len(),
    );
    Ok(if disagreements.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Questions about an expression, each with Planground's answer: its value, or its errors.
fn exam(text: &str, inputs: &Inputs, dialect: Dialect) -> Vec<(String, Vec<String>)> {
    let mut questions = vec![text.to_owned()];
    if let Ok(value) = inputs.evaluate(text, dialect) {
        questions.push(format!("type({text})"));
        // The console shows neither the marks nor the refinements of an unknown.
        if !value.is_known() {
            let probes =
                "issensitive(v), v == null, v == \"\", try(length(v) > 0, 0), try(v >= 0, 0)";
            questions.push(format!("[for v in [{text}] : [{probes}]]"));
        }
    }
    let answered = |question: String| {
        let answer = match inputs.evaluate(&question, dialect) {
            Ok(value) => vec![console(&value)],
            Err(errors) => errors.iter().map(|error| format!("Error: {}", error.title)).collect(),
        };
        (question, answer)
    };
    questions.into_iter().map(answered).collect()
}

/// An expression and everything in it, parts first.
fn flattened(sample: &Sample) -> Vec<&Sample> {
    sample.parts.iter().flat_map(flattened).chain([sample]).collect()
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim_start).collect::<Vec<_>>().join(" ")
}

fn report(samples: &[&Sample], disagreements: &HashMap<&str, String>) {
    let disagrees = |sample: &&Sample| disagreements.contains_key(&*sample.text);
    let mut by_form: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for sample in samples.iter().copied().filter(disagrees) {
        if !sample.parts.iter().flat_map(flattened).any(|part| disagrees(&part)) {
            by_form.entry(sample.form).or_default().push(&*sample.text);
        }
    }
    for (form, mut texts) in by_form {
        println!("# {form} ({})", texts.len());
        texts.sort_by_key(|text| text.len());
        for text in texts.into_iter().take(SHOWN_PER_FORM) {
            println!("{}", disagreements[text]);
        }
    }
}
