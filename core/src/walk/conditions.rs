//! Validations, preconditions, postconditions and the assertions of `check` blocks.

use std::cell::Ref;

use super::{Evaluation, InstanceId, Place};
use crate::addr::Key;
use crate::config::Condition;
use crate::diag::{Diagnostic, Severity};
use crate::source::Span;
use crate::value::{Origin, Type, Value};
use crate::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A failure is reported where the variable got its value.
    Validation {
        given_at: Span,
    },
    ResourcePrecondition,
    ResourcePostcondition,
    OutputPrecondition,
    Assertion,
}

/// How one condition fared in one instance.
pub(crate) struct Tested {
    pub condition: Span,
    pub module: InstanceId,
    pub key: Key,
    pub verdict: Verdict,
}

pub(crate) enum Verdict {
    Holds,
    Fails(Message),
    /// Also if it rests on a placeholder.
    Unknown,
    Invalid,
}

impl Rule {
    fn failure(self, explanation: Message, condition: Span) -> Diagnostic {
        let title = match self {
            Self::Validation { given_at } => {
                return Diagnostic::error("Invalid value for variable", explanation).at(given_at);
            }
            Self::Assertion => {
                return Diagnostic::warning("Check block assertion failed", explanation)
                    .at(condition);
            }
            Self::ResourcePrecondition => "Resource precondition failed",
            Self::ResourcePostcondition => "Resource postcondition failed",
            Self::OutputPrecondition => "Module output value precondition failed",
        };
        Diagnostic::error(title, explanation).at(condition)
    }

    /// Whether this reports the failure of a precondition, a postcondition or an assertion.
    pub(crate) fn has_failed(diagnostic: &Diagnostic) -> bool {
        ["condition failed", "assertion failed"].iter().any(|end| diagnostic.title.ends_with(end))
    }

    /// Whether the validate pass tests it, and so even in a module that has no instances.
    fn is_tested_early(self) -> bool {
        matches!(self, Self::Validation { .. } | Self::OutputPrecondition)
    }

    fn is_validation(self) -> bool {
        matches!(self, Self::Validation { .. })
    }
}

impl Evaluation {
    /// Answers whether the rules let things go on. One that is not known yet does.
    pub fn holds(
        &self,
        rule: Rule,
        conditions: &[Condition],
        place: &Place,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> bool {
        let before = diagnostics.len();
        for condition in conditions {
            let verdict = self.test(rule, condition, place, diagnostics);
            let (condition, key) = (condition.condition.span, place.each.key.clone());
            self.tested.borrow_mut().push(Tested { condition, module: place.module, key, verdict });
        }
        !diagnostics[before..].iter().any(Diagnostic::is_error)
    }

    pub(crate) fn tested(&self) -> Ref<'_, Vec<Tested>> {
        self.tested.borrow()
    }

    fn test(
        &self,
        rule: Rule,
        block: &Condition,
        place: &Place,
        found: &mut Vec<Diagnostic>,
    ) -> Verdict {
        let span = block.condition.span;
        let result = self.evaluate(place, &block.condition, found);
        let text = self.evaluate(place, &block.error_message, found);
        let verdict = result.convert(&Type::Bool).unwrap_or(Value::NULL);
        // Only a validation's message goes unexamined while its condition holds.
        let is_examined = !rule.is_validation() || verdict.as_bool() == Some(false);
        let is_ready = text.is_known() || !self.is_validating();
        let explanation = match is_examined && is_ready {
            true => explanation(rule, &text, block.error_message.span, found),
            false => message!("condition-false"),
        };
        if self.is_validating() && !(rule.is_tested_early() && is_ready) {
            return Verdict::Unknown;
        }
        // A plan goes on past a condition that may hold. A test must not pass on that.
        let is_guess = verdict.marks().made_up() && verdict.as_bool() == Some(true)
            || matches!(verdict.origin(), Some(Origin::NotSimulated(_)));
        if is_guess && self.project.providers.test().is_some() {
            let detail = message!("test-condition-undecided");
            found.push(Diagnostic::warning("Condition not simulated", detail).at(span));
        }
        match (verdict.as_bool(), verdict.origin()) {
            (_, Some(Origin::AfterApply(_))) if rule == Rule::Assertion => {
                let title = "Check block assertion known after apply";
                found.push(Diagnostic::warning(title, message!("check-waits")).at(span));
                Verdict::Unknown
            }
            (_, Some(Origin::Failed)) => Verdict::Invalid,
            (Some(true), None) if !verdict.marks().assumed() => Verdict::Holds,
            (_, Some(_)) | (Some(true), None) => Verdict::Unknown,
            (None, None) => {
                let title = match rule.is_validation() {
                    true => "Invalid variable validation result",
                    false => "Invalid condition result",
                };
                found.push(Diagnostic::error(title, message!("rule-not-bool")).at(span));
                Verdict::Invalid
            }
            (Some(false), None) => {
                let regardless = self.without_placeholders(place, &block.condition, &verdict);
                let (mut failure, verdict) = match regardless.is_some_and(|it| !it.is_known()) {
                    true => (rests_on_placeholder(explanation).at(span), Verdict::Unknown),
                    false => (rule.failure(explanation.clone(), span), Verdict::Fails(explanation)),
                };
                if self.is_destroying && !rule.is_validation() {
                    failure.severity = Severity::Warning;
                }
                found.push(failure);
                verdict
            }
        }
    }
}

/// The real tool would test the real value, so its error may not be quoted.
fn rests_on_placeholder(explanation: Message) -> Diagnostic {
    let detail = message!("condition-on-placeholder", explanation = explanation);
    Diagnostic::warning("Condition not simulated", detail)
}

fn as_text(value: &Value, span: Span, diagnostics: &mut Vec<Diagnostic>) -> Option<Value> {
    let text = value.convert(&Type::String).ok().filter(|text| !text.is_null());
    if text.is_none() {
        let detail = message!("error-message-not-text");
        diagnostics.push(Diagnostic::error("Invalid error message", detail).at(span));
    }
    text
}

/// The author's own `error_message`, unless it would give a secret away.
pub fn explanation(rule: Rule, value: &Value, span: Span, found: &mut Vec<Diagnostic>) -> Message {
    let Some(text) = as_text(value, span, found) else { return message!("condition-false") };
    let severity = if rule.is_validation() { Severity::Error } else { Severity::Warning };
    let (title, detail) = match text.as_str() {
        _ if text.marks().sensitive() => {
            ("Error message refers to sensitive values", message!("error-message-secret"))
        }
        _ if text.marks().ephemeral() => {
            ("Error message refers to ephemeral values", message!("error-message-secret"))
        }
        Some(text) => return message!("condition-failed", text = text.trim()),
        None if rule.is_validation() && matches!(text.origin(), Some(Origin::AfterApply(_))) => {
            ("Invalid error message", message!("error-message-unknown"))
        }
        None => return message!("condition-false"),
    };
    found.push(Diagnostic::new(severity, title, detail).at(span));
    message!("condition-false")
}
