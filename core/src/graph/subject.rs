//! What a reference names: `var.size` in `var.size.width`.

use std::rc::Rc;

use crate::addr::{self, Mode};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::message;
use crate::syntax::{Name, Step, Traversal};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Variable(Rc<str>),
    Local(Rc<str>),
    Resource(addr::Resource),
    Call(Rc<str>),
    CountIndex,
    EachKey,
    EachValue,
    /// `self`.
    This,
    ModulePath,
    RootPath,
    WorkingDirectory,
    Workspace,
    Applying,
}

/// A subject, and how many steps after the root spell it.
#[derive(Clone, Debug)]
pub struct Reference {
    pub subject: Subject,
    pub steps: usize,
}

impl Reference {
    pub fn parse(traversal: &Traversal, dialect: Dialect) -> Result<Self, Diagnostic> {
        let root = &*traversal.root.text;
        let name = |position: usize| {
            traversal.steps.get(position).and_then(Step::as_attribute).ok_or_else(|| {
                Diagnostic::error("Invalid reference", incomplete(root)).at(traversal.span())
            })
        };
        let resource = |mode, type_name: &Name, name: &Name| {
            let (type_name, name) = (type_name.text.clone(), name.text.clone());
            Subject::Resource(addr::Resource { mode, type_name, name })
        };
        let one_of = |choices: &[(&str, Subject)]| fixed_attribute(traversal, name(0)?, choices);
        let tool = || one_of(&[("workspace", Subject::Workspace), ("applying", Subject::Applying)]);
        let (subject, steps) = match root {
            "var" => (Subject::Variable(name(0)?.text.clone()), 1),
            "local" => (Subject::Local(name(0)?.text.clone()), 1),
            "module" => (Subject::Call(name(0)?.text.clone()), 1),
            "self" => (Subject::This, 0),
            "count" => (one_of(&[("index", Subject::CountIndex)])?, 1),
            "each" => (one_of(&[("key", Subject::EachKey), ("value", Subject::EachValue)])?, 1),
            "path" => {
                let paths = [
                    ("module", Subject::ModulePath),
                    ("root", Subject::RootPath),
                    ("cwd", Subject::WorkingDirectory),
                ];
                (one_of(&paths)?, 1)
            }
            "terraform" => (tool()?, 1),
            "tofu" if dialect.has(Difference::TofuObject) => (tool()?, 1),
            "data" => (resource(Mode::Data, name(0)?, name(1)?), 2),
            "ephemeral" => (resource(Mode::Ephemeral, name(0)?, name(1)?), 2),
            "resource" => (resource(Mode::Managed, name(0)?, name(1)?), 2),
            "template" | "lazy" | "arg" => {
                let detail = message!("reference-reserved", name = root);
                return Err(Diagnostic::error("Reserved symbol name", detail).at(traversal.span()));
            }
            _ => (resource(Mode::Managed, &traversal.root, name(0)?), 1),
        };
        Ok(Self { subject, steps })
    }

    /// The steps that go on into the subject's value.
    pub fn rest<'a>(&self, traversal: &'a Traversal) -> &'a [Step] {
        traversal.steps.get(self.steps..).unwrap_or_default()
    }
}

/// A word such as `string`, which `convert` takes for a type, and so is not refused on sight.
pub fn is_type_keyword(traversal: &Traversal, dialect: Dialect) -> bool {
    traversal.steps.is_empty()
        && matches!(&*traversal.root.text, "string" | "number" | "bool" | "any")
        && dialect.has(Difference::ConvertFunction)
}

/// The one output that `.name` or `["key"].name` picks from a module call.
pub fn picked_output(rest: &[Step]) -> Option<&Name> {
    match rest {
        [Step::Attribute(name), ..] | [Step::Index { .. }, Step::Attribute(name), ..] => Some(name),
        _ => None,
    }
}

fn incomplete(root: &str) -> crate::Message {
    match root {
        "var" | "local" | "module" | "count" | "each" | "path" | "terraform" => {
            message!("reference-lacks-name", root = root)
        }
        "data" | "ephemeral" | "resource" => message!("reference-lacks-type-and-name", root = root),
        _ => message!("reference-bare-word", word = root),
    }
}

fn fixed_attribute(
    traversal: &Traversal,
    name: &Name,
    choices: &[(&str, Subject)],
) -> Result<Subject, Diagnostic> {
    let names = || choices.iter().map(|(choice, _)| *choice);
    let found = choices.iter().find(|(choice, _)| *choice == &*name.text);
    found.map(|(_, subject)| subject.clone()).ok_or_else(|| {
        let root = &traversal.root.text;
        let choices = names().collect::<Vec<_>>().join(", ");
        let detail = message!("reference-no-such-part", root = root, choices = choices);
        Diagnostic::error(format!("Invalid \"{root}\" attribute"), detail)
            .at(traversal.span_of(1))
            .suggest(&name.text, name.span, names())
    })
}
