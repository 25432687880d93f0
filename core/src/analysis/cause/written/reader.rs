//! Finds a spot's definition, and what the references in it name.

use std::rc::Rc;

use super::spot::{Piece, Reading, Slot, Spot, Step};
use crate::addr::{Key, ModuleInstance, PathStep, Target};
use crate::analysis::site::{Frame, step_of_key};
use crate::analysis::written_dynamic::WrittenDynamic;
use crate::analysis::{Analyzer, holder};
use crate::config::Repetition;
use crate::source::Span;
use crate::syntax::{Body, Expression};

/// Longer paths are cut, so that locals in a cycle cannot make them grow for ever.
const LONGEST_PATH: usize = 12;

/// How the key of `local.sizes[var.env]` and the side of a conditional are chosen.
#[derive(Clone, Copy)]
pub enum Choosing<'c> {
    /// Not at all: the answer holds for every instance of the block.
    Never,
    ByEvaluating,
    /// As in another text, so that only a difference in the texts themselves shows.
    As(&'c [Option<PathStep>]),
}

/// A variable of a `for`, or the iterator of a `dynamic` block.
#[derive(Clone)]
pub struct Bound {
    pub name: Rc<str>,
    pub role: Role,
    pub collection: Expression,
    pub element: Step,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Key,
    Value,
    Iterator,
}

pub struct Reader<'r> {
    pub analyzer: &'r Analyzer<'r>,
    choosing: Choosing<'r>,
    /// The module whose names the definition sees.
    pub module: ModuleInstance,
    /// The instance whose `count` or `each` it sees.
    pub instance: Option<Target>,
    pub bound: Vec<Bound>,
    pub function: Option<(Rc<str>, Span)>,
    pub steps: usize,
    pub depth: usize,
    pub reading: Reading,
}

/// `None` if the configuration does not have the spot's block or name.
pub fn read(analyzer: &Analyzer, spot: &Spot, choosing: Choosing) -> Option<Reading> {
    let (config, path) = (analyzer.config(), &spot.path[..]);
    let id = config.find(&spot.module)?;
    let module = config.module(id);
    let mut reader = Reader {
        analyzer,
        choosing,
        module: spot.module.clone(),
        instance: None,
        bound: Vec::new(),
        function: None,
        steps: 0,
        depth: 0,
        reading: Reading::default(),
    };
    let call = Target::Module(spot.module.clone());
    match &spot.slot {
        Slot::Local(name) => reader.definition(&module.locals.get(name)?.value, path),
        Slot::Output(name) => reader.definition(module.outputs.get(name)?.value.as_ref()?, path),
        Slot::Variable(name) => {
            let given = match config.call(id) {
                Some(call) => call.arguments.get(name).map(|argument| &argument.value),
                None => config.inputs.get(name).and_then(|input| input.written.as_ref()),
            };
            let is_flag = spot.module.is_root() && config.inputs.contains_key(name);
            let default = module.variables.get(name)?.written_default.as_ref().filter(|_| !is_flag);
            (reader.module, reader.instance) = (holder(&call), Some(call));
            given.or(default).into_iter().for_each(|value| reader.definition(value, path));
        }
        Slot::Resource(resource, _) => {
            reader.instance = spot.block();
            reader.body(&module.resources.get(resource)?.body, path);
        }
        Slot::Triggers(resource, _) => {
            reader.instance = spot.block();
            for trigger in &module.resources.get(resource)?.lifecycle.replace_triggered_by {
                reader.definition(&trigger.unquoted(), &[]);
            }
        }
        Slot::Repetition(_) => {
            let block = spot.block()?;
            let declared = analyzer.block(&block)?;
            reader.module = holder(&block);
            let value = declared.repetition.expr();
            let span = value.map_or(declared.declaration.header, |it| it.span);
            reader.piece(span, &|| keyword(declared.repetition).to_owned());
            value.into_iter().for_each(|value| reader.definition(value, path));
        }
        Slot::Provider(position) => reader.body(&module.providers.get(*position)?.body, &[]),
    }
    Some(reader.reading)
}

pub fn keyword(repetition: &Repetition) -> &'static str {
    match repetition {
        Repetition::Single | Repetition::Count(_) => "count",
        Repetition::ForEach(_) => "for_each",
        Repetition::Enabled(_) => "enabled",
    }
}

pub fn joined(first: impl IntoIterator<Item = Step>, rest: &[Step]) -> Vec<Step> {
    first.into_iter().chain(rest.iter().cloned()).take(LONGEST_PATH).collect()
}

impl Reader<'_> {
    fn definition(&mut self, value: &Expression, path: &[Step]) {
        self.reading.span.get_or_insert(value.span);
        self.expression(value, path);
    }

    pub fn piece(&mut self, span: Span, text: &dyn Fn() -> String) {
        if !matches!(self.choosing, Choosing::Never) {
            self.reading.pieces.push(Piece { text: text(), span });
        }
    }

    /// The value of a key. That of a condition is given as the index 0 for true, and 1 for false.
    pub fn choose(&mut self, expression: &Expression) -> Option<PathStep> {
        let choice = match self.choosing {
            Choosing::Never => return None,
            Choosing::As(choices) => choices.get(self.reading.choices.len()).cloned().flatten(),
            Choosing::ByEvaluating => {
                let frame = self.instance.as_ref().filter(|it| *it.key() != Key::None);
                let frame = frame.map_or_else(
                    || Frame::new(self.module.clone()),
                    |it| self.analyzer.frame_of(it),
                );
                let value = self.analyzer.value(&frame.at(expression));
                let side = value.as_bool().map(|truth| PathStep::Index(usize::from(!truth)));
                side.or_else(|| step_of_key(&value))
            }
        };
        self.reading.choices.push(choice.clone());
        choice
    }

    fn body(&mut self, body: &Body, path: &[Step]) {
        // A nested block's index does not tell which of the written ones is meant.
        let start = path.iter().position(|step| step.name().is_some()).unwrap_or(path.len());
        let (name, rest) = (path.get(start).and_then(Step::name), path.get(start + 1..));
        let is_wanted = |other: &Rc<str>| name.is_none_or(|name| name == other);
        let rest = rest.unwrap_or_default();
        for attribute in body.attributes.iter() {
            let own = &attribute.name;
            if is_wanted(&own.text) {
                self.piece(own.span, &|| own.text.to_string());
                self.definition(&attribute.value, if body.is_json { &[] } else { rest });
            } else if body.is_json && &*own.text == "dynamic" {
                let items = attribute.value.as_map().unwrap_or_default().iter();
                for item in items.filter(|it| it.key.as_string().is_some_and(is_wanted)) {
                    self.definition(&item.value, &[]);
                }
            }
        }
        for block in body.blocks.iter() {
            let dynamic = WrittenDynamic::of(block);
            let own =
                block.labels.first().filter(|_| dynamic.is_some()).unwrap_or(&block.type_name);
            if !is_wanted(&own.text) {
                continue;
            }
            self.reading.span.get_or_insert(block.header);
            self.piece(block.header, &|| own.text.to_string());
            match dynamic {
                None => self.body(&block.body, rest),
                Some(WrittenDynamic { iterator: name, for_each, content }) => {
                    self.expression(for_each, &[Step::Keys]);
                    let (role, collection) = (Role::Iterator, for_each.clone());
                    self.bound.push(Bound { name, role, collection, element: Step::Any });
                    self.body(content, rest);
                    self.bound.pop();
                }
            }
            self.piece(block.header, &String::new);
        }
    }
}

pub fn repetition_of(block: &Target, path: Vec<Step>) -> Spot {
    let resource = match block {
        Target::Resource(instance) => Some(instance.resource.clone()),
        Target::Module(_) => None,
    };
    Spot { module: block.module().clone(), slot: Slot::Repetition(resource), path }
}
