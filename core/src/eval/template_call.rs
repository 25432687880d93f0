//! `templatefile` and `templatestring`.

use std::rc::Rc;

use super::Evaluator;
use super::call::{CALL_FAILED, INVALID_ARGUMENT, Partial};
use super::evaluator::{Rendering, pending};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::functions::{Function, Special};
use crate::source::{Source, Span};
use crate::syntax::{Call, Expression, ExpressionKind, is_identifier, parse_template, references};
use crate::value::{Fingerprint, Marks, Type, Value};
use crate::{Message, message};

/// One use of a template.
struct Use<'a> {
    source: &'a Rc<Source>,
    /// Its place among the templates that the context keeps parsed.
    kept_at: Span,
    variables: Value,
    variables_span: Span,
    call_span: Span,
    reads_files: bool,
    /// Of the template and its variables. If any is secret, errors may not quote the template.
    marks: Marks,
}

impl Evaluator<'_> {
    pub(super) fn refusal_in_template(&self, function: &Function) -> Option<Message> {
        let rendering = self.template.as_ref()?;
        let name = function.name;
        match function.special() {
            _ if self.context.dialect.has(Difference::NestedTemplates) => None,
            Some(Special::TemplateFile | Special::TemplateString) => {
                Some(message!("template-nested", name = name))
            }
            _ => (function.reads_files() && !rendering.reads_files)
                .then(|| message!("template-reads-file", name = name)),
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn template_file(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<Value> {
        let [(path, path_span), (variables, variables_span)] =
            self.exact_arguments(function, call, span)?;
        let path = self.text_argument(&path, path_span)?;
        let marks = path.marks() | variables.deep_marks();
        self.check_variables(&variables, variables_span)?;
        let (Some(name), true) = (path.as_str(), variables.is_known()) else {
            let text = pending(Type::Dynamic, [&path, &variables]).traced(|| {
                let source = path.as_str().and_then(|name| self.context.sources.load(name).ok());
                let template = source.map_or(path.fingerprint(), |it| Fingerprint::of(&it.text));
                template.and_text(function.name).with([&variables])
            });
            return Ok(text.marked(marks));
        };
        let source = self.context.sources.load(name).map_err(|error| {
            let shown = if path.marks().secret() { "(sensitive value)" } else { name };
            self.error(INVALID_ARGUMENT, error.explain(shown), path_span)
        })?;
        let variables = variables.deeply_unmarked();
        let template = Use {
            source: &source,
            kept_at: Span::new(source.id, 0..0),
            variables,
            variables_span,
            call_span: span,
            reads_files: true,
            marks,
        };
        let parsed = self.parse(&template, CALL_FAILED, span)?;
        Ok(self.render(&parsed, &template)?.marked(marks))
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn template_string(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<Value> {
        let strict = self.context.dialect.has(Difference::StrictTemplateString);
        let [(text, text_span), (variables, variables_span)] =
            self.exact_arguments(function, call, span)?;
        self.check_variables(&variables, variables_span)?;
        let (ty, lifted) = match strict {
            true => (Type::String, variables.deep_marks()),
            false => (Type::Dynamic, variables.marks()),
        };
        let how = || Fingerprint::of(function.name).with([&text, &variables]);
        let unknown = pending(ty, [&text, &variables]).not_null().traced(how);
        if strict && variables.ty().is_dynamic() {
            return Ok(pending(Type::Dynamic, [&variables]).traced(how).marked(lifted));
        } else if strict && !variables.is_known() {
            return Ok(unknown.marked(lifted));
        } else if strict && !call.arguments.first().is_some_and(is_reference) {
            return Err(self.error(
                INVALID_ARGUMENT,
                message!("template-not-reference"),
                text_span,
            ));
        } else if strict && !text.is_known() {
            return Ok(unknown.marked(lifted));
        } else if strict && *text.ty() != Type::String {
            return Err(self.error(INVALID_ARGUMENT, message!("template-not-text"), text_span));
        }
        let text = self.text_argument(&text, text_span)?;
        let (Some(written), true) = (text.as_str(), variables.is_known()) else {
            return Ok(unknown);
        };
        let last = self.context.templates.borrow().get(&span).map(|(source, _)| source.clone());
        let same = last.filter(|source| source.text == written);
        let template = Use {
            source: &same.unwrap_or_else(|| self.context.sources.add("<templatestring>", written)),
            kept_at: span,
            variables: if strict { variables.deeply_unmarked() } else { variables.unmarked() },
            variables_span,
            call_span: span,
            reads_files: false,
            marks: text.marks() | lifted,
        };
        let (title, blamed) =
            if strict { (INVALID_ARGUMENT, text_span) } else { (CALL_FAILED, span) };
        let parsed = self.parse(&template, title, blamed)?;
        let mut result = self.render(&parsed, &template)?;
        if strict {
            result = result.convert(&Type::String).map(Value::not_null).map_err(|_| {
                let detail = message!("template-collection", kind = result.ty().keyword());
                self.error(CALL_FAILED, detail, span)
            })?;
        }
        Ok(result.marked(template.marks))
    }

    fn text_argument(&mut self, given: &Value, span: Span) -> Partial<Value> {
        let text = given.convert(&Type::String).ok().filter(|text| !text.is_null());
        text.ok_or_else(|| self.error(INVALID_ARGUMENT, message!("template-not-text"), span))
    }

    fn check_variables(&mut self, variables: &Value, span: Span) -> Partial<()> {
        if variables.is_null() {
            return Err(self.error(INVALID_ARGUMENT, message!("template-variables"), span));
        }
        Ok(())
    }

    fn parse(&mut self, template: &Use, title: &'static str, blamed: Span) -> Partial<Expression> {
        let kept = self.context.templates.borrow().get(&template.kept_at).cloned();
        if let Some((_, parsed)) = kept.filter(|(source, _)| source.id == template.source.id) {
            return Ok(parsed);
        }
        let _ = self.context.budget.charge(template.source.text.len() / 4);
        let (parsed, errors) = parse_template(template.source);
        match errors.into_iter().next() {
            Some(error) => Err(self.fail(template.fault(error, title, blamed))),
            None => {
                let entry = (template.source.clone(), parsed.clone());
                self.context.templates.borrow_mut().insert(template.kept_at, entry);
                Ok(parsed)
            }
        }
    }

    fn render(&mut self, parsed: &Expression, template: &Use) -> Partial<Value> {
        // Checking the variables goes through the whole template, untaken branches included.
        self.charge_bulk(template.source.text.len() / 4);
        if let Some(detail) = template.unfit_variables(parsed) {
            return Err(self.error(INVALID_ARGUMENT, detail, template.variables_span));
        }
        let Use { variables, reads_files, call_span, .. } = template;
        let rendering = Rendering { variables: variables.clone(), reads_files: *reads_files };
        let outer = (self.template.replace(rendering), std::mem::take(&mut self.bindings));
        let start = self.diagnostics.len();
        let result = self.value(parsed);
        (self.template, self.bindings) = outer;
        self.inside.operand_failed = false;
        // The text of a `templatestring` is in no file, so every error is shown at the call.
        match self.diagnostics.split_off(start).into_iter().next() {
            Some(error) => Err(self.fail(template.fault(error, CALL_FAILED, *call_span))),
            None if result.is_null() && !self.context.dialect.has(Difference::NestedTemplates) => {
                Err(self.error(CALL_FAILED, message!("template-null"), *call_span))
            }
            None => Ok(result),
        }
    }
}

impl Use<'_> {
    fn unfit_variables(&self, parsed: &Expression) -> Option<Message> {
        let Some(fields) = self.variables.as_fields() else {
            return Some(message!("template-variables"));
        };
        let invalid = fields.names().iter().find(|name| !is_identifier(name));
        let roots = references(parsed).into_iter().map(|reference| &reference.root);
        let missing = roots.into_iter().find(|root| fields.get(&root.text).is_none());
        Some(match (invalid, missing) {
            (None, None) => return None,
            _ if self.marks.secret() && (invalid.is_some() || !self.reads_files) => {
                message!("template-secret")
            }
            (Some(name), _) => message!("template-variable-name", name = name),
            (_, Some(root)) => {
                let line = self.source.line_of(root.span.start).0;
                message!("template-variable-missing", name = &root.text, line = line)
            }
        })
    }

    fn fault(&self, inner: Diagnostic, title: &'static str, blamed: Span) -> Diagnostic {
        if inner.is_limit() {
            return inner.at(blamed);
        }
        let line = self.source.line_of(inner.span.map_or(0, |span| span.start)).0;
        let detail = match self.marks.secret() {
            true => message!("template-failed-secret", line = line),
            false => message!("template-failed", line = line, reason = inner.detail.clone()),
        };
        Diagnostic::error(title, detail).at(blamed)
    }
}

fn is_reference(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Reference(_) => true,
        ExpressionKind::Attribute { source, .. }
        | ExpressionKind::Index { source, .. }
        | ExpressionKind::Splat { source, .. } => is_reference(source),
        _ => false,
    }
}
