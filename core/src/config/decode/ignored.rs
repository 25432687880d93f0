//! Finds the attributes written for a variable that its type silently drops.

use super::Decoder;
use crate::config::Variable;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::syntax::{Expression, ExpressionKind, Item};
use crate::value::Type;

impl Decoder<'_> {
    pub fn warn_of_ignored_attributes(&mut self, variable: &Variable, written: &Expression) {
        if let Some(constraint) = &variable.ty
            && self.dialect.has(Difference::IgnoredAttributeWarning)
        {
            self.warn_of_ignored(&variable.name, &constraint.ty, written);
        }
    }

    /// Follows the brackets and braces written in a value alongside its type.
    fn warn_of_ignored(&mut self, variable: &str, ty: &Type, written: &Expression) {
        match (ty, &written.kind) {
            (Type::Object(object), ExpressionKind::Object(items)) => {
                for Item { key, value } in items {
                    let Some(name) = key.as_string().cloned().or_else(|| key.as_keyword()) else {
                        continue;
                    };
                    if let Some(ty) = object.get(&name) {
                        self.warn_of_ignored(variable, ty, value);
                        continue;
                    }
                    let detail =
                        message!("config-attribute-ignored", name = &name, variable = variable);
                    let warning =
                        Diagnostic::warning("Object attribute is ignored", detail).at(key.span);
                    let warning = match key.as_string() {
                        Some(_) => warning,
                        None => {
                            warning.suggest(&name, key.span, object.names().iter().map(|it| &**it))
                        }
                    };
                    self.report(warning);
                }
            }
            (Type::Map(element), ExpressionKind::Object(items)) => {
                items.iter().for_each(|item| self.warn_of_ignored(variable, element, &item.value));
            }
            (Type::List(element) | Type::Set(element), ExpressionKind::Tuple(elements)) => {
                elements.iter().for_each(|it| self.warn_of_ignored(variable, element, it));
            }
            (Type::Tuple(parts), ExpressionKind::Tuple(elements)) => {
                parts
                    .iter()
                    .zip(elements)
                    .for_each(|(ty, it)| self.warn_of_ignored(variable, ty, it));
            }
            (
                Type::List(element) | Type::Set(element) | Type::Map(element),
                ExpressionKind::For(each),
            ) => {
                self.warn_of_ignored(variable, element, &each.value);
            }
            _ => {}
        }
    }
}
