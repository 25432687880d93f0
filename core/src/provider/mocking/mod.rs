//! What a test's `mock_provider` and overrides answer in a provider's place.

mod fill;
mod schemaless;

use fill::Filler;

use super::chance::Chance;
use super::object::Object;
use super::{Request, ResourceType};
use crate::addr::{Mode, ModuleInstance, Path};
use crate::config::{Node, ProviderConfig};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::schema::{Block, Coverage, Nesting};
use crate::source::Span;
use crate::value::Value;

/// What a running test replaces. It is a trait so that a page without tests does not load its code.
pub trait Mocks {
    /// `None` leaves the answer to the provider's data.
    fn answer(
        &self,
        of: &ResourceType,
        request: &Request,
        stage: Stage,
        object: &Value,
    ) -> Option<Result<Value, Diagnostic>>;

    /// The values of a `provider` block that came from the test file.
    fn settings(&self, block: &ProviderConfig) -> Option<Value>;

    /// The outputs of a module instance that is overridden.
    fn outputs(&self, address: &ModuleInstance, node: &Node) -> Option<Value>;
}

#[derive(Clone, Copy)]
pub enum Stage<'a> {
    /// With the object that exists, if there is one.
    Plan(Option<&'a Value>),
    Apply,
    Read,
}

/// The values that a test gives for computed attributes.
#[derive(Clone)]
pub struct Mock {
    pub values: Value,
    pub span: Option<Span>,
    pub during_plan: bool,
}

impl ResourceType {
    /// `object` is the configuration, or in an apply the planned value.
    pub(crate) fn mock_answer(
        &self,
        mock: Option<&Mock>,
        request: &Request,
        stage: Stage,
        object: &Value,
    ) -> Option<Result<Value, Diagnostic>> {
        let is_eager = self.user_data.dialect.has(Difference::MocksKnownInPlan);
        let is_known = match stage {
            Stage::Plan(None) => mock.is_some_and(|mock| is_eager || mock.during_plan),
            _ => true,
        };
        // OpenTofu draws the same strings for every object of a type.
        let seed = if is_eager { self.name.to_string() } else { Chance::of(request).hex(16) };
        if self.mode == Mode::Ephemeral {
            let title = "No ephemeral resource types in mock providers";
            return mock.map(|_| Err(Diagnostic::error(title, message!("test-mock-ephemeral"))));
        }
        if self.schema.coverage == Coverage::Open && (mock.is_some() || self.mode == Mode::Managed)
        {
            let id = fill::text(&seed, is_eager);
            return Some(Ok(schemaless::answer(
                mock,
                request,
                stage,
                is_known.then_some(id),
                object,
            )));
        }
        let mock = mock?;
        let mut filler = Filler { request, mock, seed, is_eager, is_known, stage, fault: None };
        let value = match stage {
            Stage::Apply if is_eager => object.clone(),
            Stage::Plan(Some(prior)) if !is_eager => proposed(&self.schema, prior, object),
            _ => filler.block(&self.schema, object, Some(&mock.values), &Path::default()),
        };
        Some(match filler.fault {
            Some(fault) => Err(fault),
            None if self.schema.is_exact() => Ok(value),
            None => Ok(value.opened(request.not_simulated(Path::default()))),
        })
    }
}

/// An update keeps every computed attribute that the configuration leaves unset.
fn proposed(block: &Block, prior: &Value, config: &Value) -> Value {
    block.object(|member| {
        let (old, new) = (prior.field(&member.name), config.field(&member.name));
        let nested = match member.nested() {
            _ if member.write_only => return member.absent(),
            _ if member.computed && new.is_null() => return old.clone(),
            Some(nested) => nested,
            None => return new.clone(),
        };
        let mut in_order = nested.objects(old).iter();
        nested.map(new, |inner| {
            let fits = |old: &&Value| proposed(&nested.block, old, inner).same_data(old);
            let counterpart = match nested.nesting {
                Nesting::Set => nested.objects(old).iter().find(fits),
                _ => in_order.next(),
            };
            counterpart.map_or_else(|| inner.clone(), |old| proposed(&nested.block, old, inner))
        })
    })
}
