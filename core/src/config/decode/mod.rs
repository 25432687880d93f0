//! Reads one block at a time. A mistake is reported, and the rest of the block is still read.

mod condition;
mod ignored;
mod import;
mod meta;
mod module_call;
mod named_value;
mod provider;
mod provisioner;
mod refactoring;
mod resource;
mod settings;
mod shape;
mod test_file;
mod test_mock;
mod test_run;

use std::borrow::Cow;
use std::rc::Rc;

pub use meta::second_name;
pub use module_call::MODULE_CALL;
pub use named_value::{OUTPUT, VARIABLE};
pub use provider::PROVIDER;
pub use resource::{LIFECYCLE, READ_ONLY, RESOURCE};
pub use settings::Settings;
pub use shape::{Shape, missing_item};

use super::Declaration;
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::eval::{Constants, Evaluator};
use crate::functions::Context;
use crate::source::Span;
use crate::syntax::{self, Block, Body, Expression, Name};
use crate::value::{Type, Value};
use crate::{Message, message};

pub struct Decoder<'a> {
    pub context: &'a Context,
    pub dialect: Dialect,
    pub diagnostics: Vec<Diagnostic>,
    /// The header of the override block that was merged into the block being read.
    pub overriding: Option<Span>,
    pub has_syntax_error: bool,
    /// How many expressions were evaluated that may call functions, and so read other files.
    pub open_evaluations: usize,
    errors: usize,
    errors_before_block: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            dialect: context.dialect,
            diagnostics: Vec::new(),
            overriding: None,
            has_syntax_error: false,
            open_evaluations: 0,
            errors: 0,
            errors_before_block: 0,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, title: impl Into<Cow<'static, str>>, detail: Message, span: Span) {
        self.report(Diagnostic::error(title, detail).at(span));
    }

    pub fn warning(&mut self, title: impl Into<Cow<'static, str>>, detail: Message, span: Span) {
        self.report(Diagnostic::warning(title, detail).at(span));
    }

    /// Runs something that reports into a list, and takes over what it reports.
    pub fn collect<T>(&mut self, run: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> T {
        let mut found = Vec::new();
        let result = run(&mut found);
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
        result
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Picks between the two tools' titles, or places, for one mistake.
    pub fn worded<T>(&self, terraform: T, opentofu: T) -> T {
        if self.dialect.has(Difference::OwnDeclarationErrors) { opentofu } else { terraform }
    }

    /// Reads a file in the syntax that its name implies.
    pub fn parse(&mut self, path: &str) -> Result<Body, Message> {
        let source = self.context.sources.load(path).map_err(|error| error.explain(path))?;
        let (body, errors) = syntax::parse_file(&source);
        self.has_syntax_error |= !errors.is_empty();
        errors.into_iter().for_each(|error| self.report(error));
        syntax::runaway_comment(&source).into_iter().for_each(|warning| self.report(warning));
        Ok(body)
    }

    /// Errors from here on count against the next declaration.
    pub fn start_block(&mut self) {
        self.errors_before_block = self.errors;
    }

    /// Call it last: it records whether reading the block went wrong.
    pub fn declaration(&self, block: &Block) -> Declaration {
        self.declaration_at(block.header, block.span())
    }

    fn declaration_at(&self, header: Span, span: Span) -> Declaration {
        Declaration { header, span, broken: self.errors > self.errors_before_block }
    }

    /// The value of an expression that may use no names and no functions.
    pub fn constant(&mut self, expression: &Expression) -> Option<Value> {
        let mut evaluator = Evaluator::new(self.context, &Constants);
        let value = evaluator.evaluate(&expression.without_json_templates());
        evaluator.finish().into_iter().for_each(|diagnostic| self.report(diagnostic));
        value.is_wholly_known().then_some(value)
    }

    fn constant_of(&mut self, body: &Body, name: &str, ty: &Type) -> Option<Value> {
        let expression = &body.attribute(name)?.value;
        let value = self.constant(expression).and_then(|value| value.convert(ty).ok());
        let value = value.filter(|value| !value.is_null());
        if value.is_none() {
            let detail = message!("config-literal-wanted", name = name, kind = ty.to_string());
            self.error("Unsuitable value type", detail, expression.span);
        }
        value
    }

    fn flag(&mut self, body: &Body, name: &str) -> Option<bool> {
        self.constant_of(body, name, &Type::Bool)?.as_bool()
    }

    fn text(&mut self, body: &Body, name: &str) -> Option<Rc<str>> {
        self.constant_of(body, name, &Type::String)?.as_str().map(Rc::from)
    }

    fn identifier(&mut self, name: &Name, title: &'static str) -> Rc<str> {
        if !syntax::is_identifier(&name.text) {
            self.error(title, message!("config-name-invalid", name = &name.text), name.span);
        }
        name.text.clone()
    }
}

fn value_of(body: &Body, name: &str) -> Option<Expression> {
    body.attribute(name).map(|attribute| attribute.value.clone())
}
