//! Function calls.

use super::Evaluator;
use crate::message;
use crate::source::Span;
use crate::syntax::Call;
use crate::value::Value;

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Value {
        let name = &call.name.text;
        if !self.scope.allows_functions() {
            let detail = message!("calls-not-allowed", name = name);
            return self.error("Function calls not allowed", detail, span);
        }
        self.error("Call to unknown function", message!("call-unknown", name = name), span)
    }
}
