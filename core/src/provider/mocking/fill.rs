//! Gives computed attributes a mock's values, or else the tools' made-up ones.

use std::borrow::Cow;

use super::{Mock, Stage};
use crate::addr::{Path, PathStep};
use crate::diag::Diagnostic;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::invent::blank;
use crate::provider::object::{Object, awaits_apply};
use crate::schema::{Block, Member};
use crate::value::{Type, Value};
use crate::{Message, message};

pub struct Filler<'a> {
    pub request: &'a Request<'a>,
    pub mock: &'a Mock,
    /// With an attribute's path, it decides the attribute's made-up text.
    pub seed: String,
    /// OpenTofu's rules.
    pub is_eager: bool,
    /// Otherwise computed attributes wait for the apply.
    pub is_known: bool,
    pub stage: Stage<'a>,
    /// The first value that the mock may not give.
    pub fault: Option<Diagnostic>,
}

/// Terraform's made-up strings have 8 characters, and OpenTofu's 4 to 15 in both cases.
pub fn text(seed: &str, is_eager: bool) -> Value {
    const LOWER: &str = "abcdefghijklmnopqrstuvwxyz0123456789";
    let mut chance = Chance::from_text(seed);
    let length = 4 + chance.below(12);
    Value::string(match is_eager {
        true => chance.draw(&[LOWER, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"].concat(), length),
        false => chance.draw(LOWER, 8),
    })
}

impl Filler<'_> {
    /// One object in the mock serves every nested block of a type.
    pub fn block(
        &mut self,
        block: &Block,
        object: &Value,
        given: Option<&Value>,
        at: &Path,
    ) -> Value {
        if self.is_eager {
            self.check_names(block, object, given);
        }
        block.object(|member| {
            let (value, own) =
                (object.field(&member.name), given.and_then(|it| it.get(&member.name)));
            let path = at.child(PathStep::Attribute(member.name.clone()));
            let is_unset = match self.stage {
                Stage::Apply => awaits_apply(value),
                _ => value.is_null(),
            };
            let is_open = member.computed && member.as_block().is_none() && is_unset;
            match member.nested() {
                _ if member.write_only => member.absent(),
                _ if is_open && !self.is_known => {
                    Value::unknown(member.ty.clone(), self.request.after_apply(path))
                }
                _ if is_open => {
                    if given.is_some_and(|it| it.as_fields().is_none()) {
                        let detail = message!("test-mock-block-value", path = at.to_string());
                        self.refuse("Failed to compute attribute", detail);
                    }
                    self.attribute(member, own, &path)
                }
                Some(nested) if !self.is_eager || member.as_block().is_some() => {
                    nested.map(value, |inner| self.block(&nested.block, inner, own, &path))
                }
                _ => value.clone(),
            }
        })
    }

    /// Terraform passes over the values that OpenTofu refuses here.
    fn check_names(&mut self, block: &Block, object: &Value, given: Option<&Value>) {
        for (name, value) in given.and_then(Value::as_fields).into_iter().flat_map(|it| it.iter()) {
            let (written, of_block) =
                (object.field(name), format!("Invalid override for block field `{name}`"));
            let (title, detail) = match block.member(name).map(|it| (it, it.as_block())) {
                None if block.is_exact() => {
                    (of_block, message!("test-mock-no-attribute", name = name))
                }
                Some((_, Some(nested)))
                    if value.as_fields().is_none() || nested.objects(written).is_empty() =>
                {
                    (of_block, message!("test-mock-block-value", path = format!(".{name}")))
                }
                Some((_, None)) if !written.is_null() => (
                    format!("Invalid mock/override field `{name}`"),
                    message!("test-mock-not-computed", name = name),
                ),
                Some((member, None)) if !member.computed => (
                    format!("Non-computed field `{name}` is not allowed to be overridden"),
                    message!("test-mock-not-computed", name = name),
                ),
                _ => continue,
            };
            self.refuse(title, detail);
        }
    }

    fn attribute(&mut self, member: &Member, given: Option<&Value>, path: &Path) -> Value {
        let Some(given) = given else { return self.made_up(&member.ty, path) };
        let fitted = match member.nested() {
            _ if self.is_eager => given.convert(&member.ty).ok(),
            // Terraform wants one object for a nested collection, and then leaves that empty.
            Some(nested) if !nested.nesting.is_single() => {
                given.as_fields().map(|_| blank(&member.ty))
            }
            _ => self.completed(given, &member.ty, path),
        };
        fitted.unwrap_or_else(|| {
            let title = match self.is_eager {
                true => format!("Invalid mock/override field `{}`", member.name),
                false => "Failed to compute attribute".to_owned(),
            };
            let (name, wanted) = (&member.name, member.ty.name());
            self.refuse(title, message!("mock-attribute-type", name = name, wanted = wanted));
            member.absent()
        })
    }

    /// Converts a value, and makes up the attributes that its objects lack.
    fn completed(&self, given: &Value, ty: &Type, path: &Path) -> Option<Value> {
        if let Type::Object(object) = ty {
            let fields = given.as_fields()?;
            let values = object.iter().map(|(name, ty)| {
                let path = path.child(PathStep::Attribute(name.clone()));
                match fields.get(name) {
                    Some(given) => self.completed(given, ty, &path),
                    None => Some(self.made_up(ty, &path)),
                }
            });
            let values = values.collect::<Option<_>>()?;
            return Some(Value::object_with_names(object.names().clone(), values));
        }
        let Some(element @ Type::Object(_)) = ty.element() else { return given.convert(ty).ok() };
        let all = given.steps().map(|(step, it)| self.completed(it, element, &path.child(step)));
        let all: Vec<_> = all.collect::<Option<_>>()?;
        let whole = match given.as_fields() {
            Some(fields) => Value::object_with_names(fields.names().clone(), all),
            None => given.as_items().map(|_| Value::tuple(all))?,
        };
        whole.convert(ty).ok()
    }

    fn made_up(&self, ty: &Type, path: &Path) -> Value {
        match ty {
            Type::String => text(&format!("{}{path}", self.seed), self.is_eager),
            Type::Dynamic => Value::NULL,
            Type::Object(object) => {
                let values = (object.iter()).map(|(name, ty)| {
                    self.made_up(ty, &path.child(PathStep::Attribute(name.clone())))
                });
                Value::object_with_names(object.names().clone(), values.collect())
            }
            _ => blank(ty),
        }
    }

    fn refuse(&mut self, title: impl Into<Cow<'static, str>>, detail: Message) {
        let mut error = Diagnostic::error(title, detail);
        error.span = self.mock.span;
        self.fault.get_or_insert(error);
    }
}
