//! A plan's `configuration`: the blocks, and what each argument refers to.
//!
//! The real tools leave out locals, `dynamic` blocks and `lifecycle`.

use std::rc::Rc;

use foldhash::HashMap;

use crate::addr::{Mode, ModuleInstance, Resource, Target};
use crate::config::{Config, ModuleId};
use crate::value::Json;

/// One module. References are as written: `aws_vpc.main.id`.
#[derive(Debug, Default)]
pub struct Outline {
    pub resources: HashMap<Resource, BlockOutline>,
    pub calls: HashMap<Rc<str>, (BlockOutline, Outline)>,
    pub outputs: HashMap<Rc<str>, Vec<String>>,
}

/// A resource block or a module call.
#[derive(Debug, Default)]
pub struct BlockOutline {
    /// Nested blocks count as arguments.
    pub arguments: Vec<(Rc<str>, Vec<String>)>,
    /// Of `count` or `for_each`.
    pub repetition: Vec<String>,
    pub depends_on: Vec<String>,
}

impl Outline {
    /// Reading the JSON has already limited its depth.
    pub(super) fn read(module: &Json) -> Self {
        let members = |name| module.get(name).and_then(Json::as_object).unwrap_or_default().iter();
        let resources = module.get("resources").and_then(Json::as_array).unwrap_or_default();
        let resource = |block: &Json| {
            let text = |name| block.get(name)?.as_str();
            let mode = match text("mode")? {
                "managed" => Mode::Managed,
                "data" => Mode::Data,
                _ => return None,
            };
            let address =
                Resource { mode, type_name: text("type")?.into(), name: text("name")?.into() };
            Some((address, BlockOutline::read(block)))
        };
        let call = |(name, call): &(String, Json)| {
            let module = call.get("module").map(Self::read).unwrap_or_default();
            (Rc::from(&**name), (BlockOutline::read(call), module))
        };
        let output = |(name, output): &(String, Json)| {
            (Rc::from(&**name), references(output.get("expression")))
        };
        Self {
            resources: resources.iter().filter_map(resource).collect(),
            calls: members("module_calls").map(call).collect(),
            outputs: members("outputs").map(output).collect(),
        }
    }

    pub fn module(&self, address: &ModuleInstance) -> Option<&Self> {
        address.calls().try_fold(self, |outer, name| Some(&outer.calls.get(name)?.1))
    }

    pub fn block(&self, address: &Target) -> Option<&BlockOutline> {
        match address {
            Target::Resource(it) => self.module(&it.module)?.resources.get(&it.resource),
            Target::Module(module) => {
                let (last, outer) = module.steps().split_last()?;
                let holder = self.module(&outer.iter().cloned().collect())?;
                Some(&holder.calls.get(&last.name)?.0)
            }
        }
    }

    /// Whether `config` declares just these blocks, in every module that it has the files of.
    pub fn is_of(&self, config: &Config) -> bool {
        let mut pending = vec![(self, ModuleId::ROOT)];
        while let Some((outline, id)) = pending.pop() {
            let module = config.module(id);
            let resources = || module.resources.keys().filter(|it| it.mode != Mode::Ephemeral);
            if resources().count() != outline.resources.len()
                || resources().any(|it| !outline.resources.contains_key(it))
                || module.calls.len() != outline.calls.len()
            {
                return false;
            }
            for (name, (_, inner)) in &outline.calls {
                let Some(child) = config.child(id, name) else { return false };
                pending.extend(config.node(child).missing.is_none().then_some((inner, child)));
            }
        }
        let is_empty = self.resources.is_empty() && self.calls.is_empty();
        !config.has_syntax_error && !is_empty
    }
}

impl BlockOutline {
    fn read(block: &Json) -> Self {
        let arguments = block.get("expressions").and_then(Json::as_object).unwrap_or_default();
        let argument = |(name, it): &(String, Json)| (Rc::from(&**name), references(Some(it)));
        Self {
            arguments: arguments.iter().map(argument).collect(),
            repetition: references(
                block.get("count_expression").or(block.get("for_each_expression")),
            ),
            depends_on: strings(block.get("depends_on")).map(str::to_owned).collect(),
        }
    }

    pub fn argument(&self, name: &str) -> Option<&[String]> {
        self.arguments.iter().find(|(own, _)| **own == *name).map(|(_, references)| &**references)
    }

    /// Those of all its arguments.
    pub fn references(&self) -> impl Iterator<Item = &String> {
        self.arguments.iter().flat_map(|(_, references)| references)
    }
}

fn strings(list: Option<&Json>) -> impl Iterator<Item = &str> {
    list.and_then(Json::as_array).unwrap_or_default().iter().filter_map(Json::as_str)
}

/// Those of an expression, or of all the expressions in nested blocks.
fn references(expression: Option<&Json>) -> Vec<String> {
    let (mut pending, mut found) = (Vec::from_iter(expression), Vec::new());
    while let Some(json) = pending.pop() {
        // `a.b[0].id` is followed by `a.b[0]` and `a.b`, which are not read by themselves.
        let mut last = "";
        for reference in strings(json.get("references")) {
            let is_prefix =
                last.strip_prefix(reference).is_some_and(|it| it.starts_with(['.', '[']));
            found.extend((!is_prefix).then(|| reference.to_owned()));
            last = reference;
        }
        let members = json.as_object().unwrap_or_default().iter();
        let inner = members.filter(|(name, _)| name != "constant_value").map(|(_, inner)| inner);
        pending.extend(inner.chain(json.as_array().unwrap_or_default()).rev());
    }
    found
}
