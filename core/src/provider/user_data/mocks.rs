//! `*.tfmock.hcl`: values for computed attributes, in the syntax of `terraform test`.

use std::rc::Rc;

use crate::addr::{Key, Mode, ResourceInstance, Target};
use crate::diag::Diagnostic;
use crate::eval::{Constants, Evaluator, Scope};
use crate::functions::Context;
use crate::message;
use crate::provider::restore::convert_loosely;
use crate::provider::{Request, ResourceType};
use crate::source::Span;
use crate::syntax::{Block, Body, Expression, Traversal};
use crate::value::{Marks, Value};

pub struct Mock {
    subject: Subject,
    pub values: Vec<Given>,
}

enum Subject {
    Type(Mode, Rc<str>),
    Address(ResourceInstance),
}

pub struct Given {
    pub name: Rc<str>,
    pub value: Value,
    span: Span,
}

impl Mock {
    pub fn precedence(&self) -> usize {
        match &self.subject {
            Subject::Type(..) => 0,
            Subject::Address(target) => 1 + usize::from(target.key != Key::None),
        }
    }

    /// An address without keys stands for every instance, of modules too.
    pub fn applies_to(&self, address: &ResourceInstance) -> bool {
        let admits = |wanted: &Key, key: &Key| *wanted == Key::None || wanted == key;
        match &self.subject {
            Subject::Type(mode, name) => {
                address.resource.mode == *mode && address.resource.type_name == *name
            }
            Subject::Address(target) => {
                let mut steps = target.module.steps().iter().zip(address.module.steps());
                target.resource == address.resource
                    && admits(&target.key, &address.key)
                    && target.module.calls().eq(address.module.calls())
                    && steps.all(|(wanted, step)| admits(&wanted.key, &step.key))
            }
        }
    }
}

/// Functions, such as `jsonencode`, and no names.
struct MockScope;

impl Scope for MockScope {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        Constants.resolve(reference)
    }
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn read(file: &Body, context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Vec<Mock> {
    let mut evaluator = Evaluator::new(context, &MockScope);
    for stray in file.attributes.iter().filter(|stray| &*stray.name.text != "override_during") {
        evaluator.report(
            Diagnostic::error("Unsupported argument", message!("mock-block")).at(stray.name.span),
        );
    }
    let mut mocks = Vec::new();
    for block in file.blocks.iter() {
        match read_block(block, &mut evaluator) {
            Ok(mock) => mocks.push(mock),
            Err(error) => evaluator.report(error),
        }
    }
    diagnostics.extend(evaluator.finish());
    mocks
}

fn read_block(block: &Block, evaluator: &mut Evaluator) -> Result<Mock, Diagnostic> {
    let (subject, argument) = match (&*block.type_name.text, &block.labels[..]) {
        ("mock_data", [name]) => (Subject::Type(Mode::Data, name.text.clone()), "defaults"),
        ("mock_resource", [name]) => (Subject::Type(Mode::Managed, name.text.clone()), "defaults"),
        ("override_data", []) => (Subject::Address(target(block, Mode::Data)?), "values"),
        ("override_resource", []) => (Subject::Address(target(block, Mode::Managed)?), "values"),
        _ => {
            return Err(Diagnostic::error("Unsupported block type", message!("mock-block"))
                .at(block.header));
        }
    };
    let is_override = argument == "values";
    let is_allowed = |name: &str| {
        name == argument || name == "override_during" || (is_override && name == "target")
    };
    let arguments = block.body.attributes.iter().map(|attribute| &attribute.name);
    let blocks = block.body.blocks.iter().map(|block| &block.type_name);
    if let Some(stray) = arguments.filter(|name| !is_allowed(&name.text)).chain(blocks).next() {
        let detail = message!("mock-values", argument = argument);
        return Err(Diagnostic::error("Unsupported argument", detail).at(stray.span));
    }
    let Some(written) = block.body.attribute(argument).map(|attribute| &attribute.value) else {
        return Ok(Mock { subject, values: Vec::new() });
    };
    let object = evaluator.evaluate(written);
    if object.as_fields().is_none() && object.is_known() {
        let detail = message!("mock-values", argument = argument);
        return Err(
            Diagnostic::error(format!("Invalid {argument} attribute"), detail).at(written.span)
        );
    }
    let given = |(name, value): (&Rc<str>, &Value)| Given {
        name: name.clone(),
        value: value.clone(),
        span: key_span(written, name),
    };
    let values =
        object.as_fields().into_iter().flat_map(|fields| fields.iter().map(given)).collect();
    Ok(Mock { subject, values })
}

fn target(block: &Block, mode: Mode) -> Result<ResourceInstance, Diagnostic> {
    let Some(written) = block.body.attribute("target") else {
        return Err(
            Diagnostic::error("Missing target attribute", message!("mock-target")).at(block.header)
        );
    };
    let parts = written.value.as_traversal().and_then(|traversal| traversal.parts().ok());
    match parts.map(|parts| Target::from_parts(&parts)) {
        Some(Ok(Target::Resource(target))) if target.resource.mode == mode => Ok(target),
        _ => Err(Diagnostic::error("Invalid override target", message!("mock-target"))
            .at(written.value.span)),
    }
}

fn key_span(object: &Expression, name: &str) -> Span {
    let mut keys = object.as_map().unwrap_or_default().iter().map(|item| &item.key);
    let key = keys.find(|key| key.as_keyword().as_deref() == Some(name));
    key.unwrap_or(object).span
}

impl ResourceType {
    /// The values that mocks give an instance, in the schema's types.
    pub(in crate::provider) fn mocked_attributes(
        &self,
        request: &Request,
    ) -> Result<Vec<(Rc<str>, Value)>, Diagnostic> {
        let fit = |Given { name, value, span }: &Given| {
            let refuse = |detail| Diagnostic::error("Invalid mock value", detail).at(*span);
            let Some(member) = self.schema.member(name) else {
                let detail = message!("mock-attribute-unknown", kind = &self.name, name = name);
                return Err(refuse(detail).suggest(name, *span, self.schema.names()));
            };
            let wrong_type =
                || refuse(message!("mock-attribute-type", name = name, wanted = member.ty.name()));
            // As in `terraform test`, one object may stand for a collection of them.
            let fitted = convert_loosely(value, &member.ty).or_else(|| {
                value
                    .as_fields()
                    .and_then(|_| convert_loosely(&Value::tuple([value.clone()]), &member.ty))
            });
            Ok((name.clone(), fitted.ok_or_else(wrong_type)?.marked(Marks::ASSUMED)))
        };
        self.user_data.mocked(request.address).into_iter().map(fit).collect()
    }
}
