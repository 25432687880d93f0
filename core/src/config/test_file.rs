//! What a `.tftest.hcl` file declares.

use std::rc::Rc;

use super::{Condition, Constraint, PassedProvider, ProviderConfig, Variable};
use crate::addr::{Mode, ResourceInstance, Target};
use crate::diag::Diagnostic;
use crate::source::Span;
use crate::syntax::{Attribute, Expression};

#[derive(Default)]
pub struct TestFile {
    pub path: String,
    /// The arguments of its `variables` block.
    pub variables: Vec<Attribute>,
    /// Its `variable` blocks.
    pub declared: Vec<Variable>,
    pub providers: Vec<TestProvider>,
    pub overrides: Vec<Override>,
    pub runs: Vec<Run>,
}

/// A `provider` or `mock_provider` block.
pub struct TestProvider {
    pub config: ProviderConfig,
    pub mock: Option<MockProvider>,
}

#[derive(Default)]
pub struct MockProvider {
    pub types: Vec<MockType>,
    pub overrides: Vec<Override>,
    /// `override_during = plan`.
    pub during_plan: bool,
}

/// A `mock_resource` or `mock_data` block.
pub struct MockType {
    pub mode: Mode,
    pub name: Rc<str>,
    pub defaults: MockValues,
}

/// An `override_resource`, `override_data` or `override_module` block.
pub struct Override {
    pub target: Target,
    pub target_span: Span,
    pub values: MockValues,
}

/// `defaults`, `values` or `outputs`.
pub struct MockValues {
    pub written: Option<Expression>,
    pub during_plan: bool,
}

pub struct Run {
    pub name: Rc<str>,
    pub header: Span,
    /// Unless `command = plan`.
    pub applies: bool,
    pub variables: Vec<Attribute>,
    pub module: Option<RunModule>,
    pub providers: Vec<PassedProvider>,
    /// Runs with the same key share a state. That of the module under test is empty.
    pub state_key: Rc<str>,
    pub is_parallel: bool,
    pub options: PlanOptions,
    pub overrides: Vec<Override>,
    pub expected_failures: Vec<(Checkable, Span)>,
    pub asserts: Vec<Condition>,
    /// Mistakes that are reported only when the run is reached, and so stop no other file.
    pub faults: Vec<Diagnostic>,
}

/// The module that a run takes in place of the one under test.
pub struct RunModule {
    pub source: Rc<str>,
    pub version: Option<Constraint>,
    pub span: Span,
}

#[derive(Default)]
pub struct PlanOptions {
    pub is_refresh_only: bool,
    pub targets: Vec<Target>,
    pub replace: Vec<Target>,
}

/// Something in the root module that can have conditions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checkable {
    Variable(Rc<str>),
    Output(Rc<str>),
    Check(Rc<str>),
    Resource(ResourceInstance),
}

impl Run {
    pub fn assert_expressions(&self) -> impl Iterator<Item = &Expression> {
        self.asserts.iter().flat_map(|assert| [&assert.condition, &assert.error_message])
    }
}
