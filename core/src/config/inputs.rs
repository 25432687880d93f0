//! Values for the root module's variables: the environment, tfvars files and options.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::decode::Decoder;
use super::{Input, Module, Variable};
use crate::diag::Diagnostic;
use crate::message;
use crate::sort;
use crate::source::path;
use crate::syntax::{self, Attribute, Expression};
use crate::value::{Cause, Fingerprint, Origin, Value};

/// The real tools name this many undeclared variables, and then only count.
const UNDECLARED_NAMED: usize = 2;

/// A source of variable values outside the automatically loaded files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// `TF_VAR_name`. Every other source beats it, and it may name an undeclared variable.
    Environment { name: String, text: String },
    /// What follows `-var=`: `name=value`.
    Flag(String),
    /// What follows `-var-file=`: a path from the root module.
    File(String),
}

/// Text is read only once the variable's type is known, and only if nothing later replaces it.
#[derive(Clone)]
pub enum Given<'a> {
    Environment(&'a str),
    Flag(&'a str),
    File(Attribute),
}

pub type Collected<'a> = BTreeMap<Rc<str>, Given<'a>>;

/// Flags and named files apply last, in the order given.
pub fn collect<'a>(decoder: &mut Decoder, assignments: &'a [Assignment]) -> Collected<'a> {
    let mut collected = Collected::new();
    for assignment in assignments {
        if let Assignment::Environment { name, text } = assignment {
            collected.insert(name.as_str().into(), Given::Environment(text));
        }
    }
    add_automatic_files(decoder, ".", &mut collected);
    for assignment in assignments {
        match assignment {
            Assignment::Environment { .. } => {}
            Assignment::Flag(flag) => add_flag(decoder, flag, &mut collected),
            Assignment::File(path) => add_file(decoder, path, &mut collected),
        }
    }
    collected
}

pub fn read(
    decoder: &mut Decoder,
    root: &Module,
    assignments: &[Assignment],
) -> BTreeMap<Rc<str>, Input> {
    let collected = collect(decoder, assignments);
    if !root.incomplete {
        report_undeclared(decoder, root, &collected);
    }
    let input = |(name, variable): (&Rc<str>, &Variable)| {
        let input = match collected.get(name) {
            Some(given) => evaluate(decoder, variable, given),
            None => symbol(variable, decoder.context.sources.environment().symbols.as_ref()?)?,
        };
        Some((name.clone(), input))
    };
    let inputs = sort::into_map(root.variables.iter().filter_map(input));
    // After `defualt = 1` or `type = strng`, asking for a value would only mislead.
    let is_required = |it: &&Variable| it.default.is_none() && !it.declaration.broken;
    for variable in root.variables.values().filter(is_required) {
        if inputs.get(&variable.name).is_none_or(|input| input.value.has_failed()) {
            let detail = message!("config-input-missing", name = &variable.name);
            decoder.error("No value for required variable", detail, variable.declaration.header);
        }
    }
    inputs
}

/// Its fingerprint is its name, so it is the same in every plan.
fn symbol(variable: &Variable, also: &[String]) -> Option<Input> {
    let name = &variable.name;
    (variable.default.is_none() || also.iter().any(|it| **it == **name)).then(|| {
        let origin = Origin::not_simulated(Cause::Variable(name.clone()));
        let fingerprint = Fingerprint::of("variable").and_text(name);
        Input { value: Value::symbolic(variable.value_type(), &origin, fingerprint), written: None }
    })
}

pub fn add_automatic_files(decoder: &mut Decoder, folder: &str, collected: &mut Collected) {
    let entries = decoder.context.sources.files().list(folder).unwrap_or_default();
    let names = entries.into_iter().filter(|entry| !entry.is_folder).map(|entry| entry.name);
    let stem = |name: &str| name.strip_suffix(".json").unwrap_or(name).to_owned();
    let (mut first, mut rest): (Vec<_>, Vec<_>) =
        names.partition(|name| stem(name) == "terraform.tfvars");
    rest.retain(|name| stem(name).ends_with(".auto.tfvars"));
    first.append(&mut rest);
    for name in first {
        add_file(decoder, &path::join(folder, &name), collected);
    }
}

fn add_file(decoder: &mut Decoder, path: &str, collected: &mut Collected) {
    let body = match decoder.parse(path) {
        Ok(body) => body,
        Err(detail) => {
            return decoder.report(Diagnostic::error("Failed to read variables file", detail));
        }
    };
    let mut declarations = body.blocks_of("variable").peekable();
    if declarations.peek().is_some() {
        for block in declarations {
            let detail = message!("config-tfvars-declaration");
            decoder.error("Variable declaration in .tfvars file", detail, block.type_name.span);
        }
        return;
    }
    for argument in decoder.arguments(&body) {
        collected.insert(argument.name.text.clone(), Given::File(argument));
    }
}

fn add_flag<'a>(decoder: &mut Decoder, flag: &'a str, collected: &mut Collected<'a>) {
    match flag.split_once('=') {
        Some((name, text)) if !name.ends_with(' ') => {
            collected.insert(name.into(), Given::Flag(text));
        }
        _ => decoder.report(Diagnostic::error("Invalid -var option", message!("config-var-flag"))),
    }
}

fn report_undeclared(decoder: &mut Decoder, root: &Module, collected: &Collected) {
    const TITLE: &str = "Value for undeclared variable";
    let mut in_files = 0;
    for (name, given) in collected.iter().filter(|(name, _)| !root.variables.contains_key(*name)) {
        let detail = message!("config-input-undeclared", name = name);
        match given {
            Given::Environment(_) => {}
            Given::Flag(_) => decoder.report(Diagnostic::error(TITLE, detail)),
            Given::File(Attribute { name: written, .. }) => {
                in_files += 1;
                if in_files <= UNDECLARED_NAMED {
                    let declared = root.variables.keys().map(|name| &**name);
                    let warning = Diagnostic::warning(TITLE, detail).at(written.span);
                    decoder.report(warning.suggest(name, written.span, declared));
                }
            }
        }
    }
    if in_files > UNDECLARED_NAMED {
        let detail = message!("config-inputs-undeclared", count = in_files - UNDECLARED_NAMED);
        decoder.report(Diagnostic::warning("Values for undeclared variables", detail));
    }
}

pub fn evaluate(decoder: &mut Decoder, variable: &Variable, given: &Given) -> Input {
    let is_literal = variable.ty.as_ref().is_none_or(|constraint| constraint.ty.is_primitive());
    evaluate_as(decoder, &variable.name, is_literal, given)
}

/// Unless `is_literal`, text from an option or the environment is read as an expression.
pub fn evaluate_as(decoder: &mut Decoder, name: &str, is_literal: bool, given: &Given) -> Input {
    let (value, written) = match given {
        Given::File(Attribute { value, .. }) => (decoder.constant(value), Some(value.clone())),
        Given::Environment(text) | Given::Flag(text) if is_literal => {
            (Some(Value::string(*text)), None)
        }
        Given::Environment(text) | Given::Flag(text) => {
            let expression = parse(decoder, name, text);
            (expression.and_then(|expression| decoder.constant(&expression)), None)
        }
    };
    Input { value: value.unwrap_or_else(Value::failed), written }
}

fn parse(decoder: &mut Decoder, name: &str, text: &str) -> Option<Expression> {
    let source = decoder.context.sources.add(&format!("<value for var.{name}>"), text);
    let (expression, errors) = syntax::parse_expression(&source);
    let is_sound = errors.is_empty();
    errors.into_iter().for_each(|error| decoder.report(error));
    is_sound.then_some(expression)
}
