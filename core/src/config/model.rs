//! What one module declares.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Constraint, ProviderSource};
use crate::addr::{self, Path, Target};
use crate::eval::TypeConstraint;
use crate::source::Span;
use crate::syntax::{Attribute, Body, Expression};
use crate::value::Value;

/// The files of one folder, with overrides applied.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// The paths of the files that were read.
    pub files: Vec<String>,
    pub variables: BTreeMap<Rc<str>, Variable>,
    pub locals: BTreeMap<Rc<str>, Local>,
    pub outputs: BTreeMap<Rc<str>, Output>,
    /// All three modes, and the data sources inside `check` blocks.
    pub resources: BTreeMap<addr::Resource, Resource>,
    pub calls: BTreeMap<Rc<str>, ModuleCall>,
    pub providers: Vec<ProviderConfig>,
    /// By local name.
    pub required_providers: BTreeMap<Rc<str>, RequiredProvider>,
    pub moved: Vec<Moved>,
    pub removed: Vec<Removed>,
    pub imports: Vec<Import>,
    pub checks: BTreeMap<Rc<str>, Check>,
    /// A file or a block could not be read at all, so a name's absence proves nothing.
    pub incomplete: bool,
}

/// Where a block is written, and whether it could be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The keyword and labels: where the real tools point.
    pub header: Span,
    pub span: Span,
    /// An error in it was reported. Its name counts as declared, and nothing else can be trusted.
    pub broken: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Rc<str>,
    pub declaration: Declaration,
    pub description: Option<Rc<str>>,
    /// `None` accepts anything, as `any` does, but takes `-var` as literal text.
    pub ty: Option<TypeConstraint>,
    /// Already of the variable's type. `None` makes the variable required.
    pub default: Option<Value>,
    pub written_default: Option<Expression>,
    pub nullable: bool,
    pub sensitive: bool,
    pub ephemeral: bool,
    /// Terraform's `const`: a module's source may depend on it.
    pub constant: bool,
    pub deprecated: Option<Rc<str>>,
    pub deprecated_span: Option<Span>,
    pub validations: Vec<Condition>,
}

/// A value given to a variable from outside its module.
#[derive(Clone, Debug)]
pub struct Input {
    pub value: Value,
    /// The expression in a module call or a tfvars file. `None` for `-var` and the environment.
    pub written: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Rc<str>,
    /// Both spans cover `name = value`.
    pub declaration: Declaration,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub name: Rc<str>,
    pub declaration: Declaration,
    pub description: Option<Rc<str>>,
    /// `None` only when the block is broken.
    pub value: Option<Expression>,
    pub ty: Option<TypeConstraint>,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub deprecated: Option<Rc<str>>,
    pub deprecated_span: Option<Span>,
    /// Plain references, as in every `depends_on`.
    pub depends_on: Vec<Expression>,
    pub preconditions: Vec<Condition>,
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Clone, Debug)]
pub struct Condition {
    pub declaration: Declaration,
    pub condition: Expression,
    pub error_message: Expression,
}

#[derive(Clone, Debug, Default)]
pub enum Repetition {
    #[default]
    Single,
    Count(Expression),
    ForEach(Expression),
    /// OpenTofu's `lifecycle { enabled = … }`.
    Enabled(Expression),
}

impl Repetition {
    pub fn expr(&self) -> Option<&Expression> {
        match self {
            Self::Single => None,
            Self::Count(expr) | Self::ForEach(expr) | Self::Enabled(expr) => Some(expr),
        }
    }
}

/// A `resource`, `data` or `ephemeral` block.
#[derive(Clone, Debug)]
pub struct Resource {
    pub address: addr::Resource,
    pub declaration: Declaration,
    /// The first label.
    pub type_span: Span,
    pub repetition: Repetition,
    /// What is left for the provider's schema: no meta-arguments.
    pub body: Body,
    /// `None` means the default configuration of the provider that the type's prefix names.
    pub provider: Option<ProviderReference>,
    pub depends_on: Vec<Expression>,
    pub lifecycle: Lifecycle,
    pub provisioners: Vec<Provisioner>,
    pub connection: Option<Body>,
    /// The `check` block that holds this data source, and alone may read it.
    pub check: Option<Rc<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct Lifecycle {
    /// `None` when it is not written, which differs from `false` once it spreads to dependencies.
    pub create_before_destroy: Option<bool>,
    pub prevent_destroy: bool,
    pub ignore_all_changes: bool,
    /// As written: `tags.Name` has two attribute steps, `tags["Name"]` ends with a key.
    pub ignore_changes: Vec<(Path, Span)>,
    /// Each refers to one resource, and otherwise only to `count.index` or `each.key`.
    pub replace_triggered_by: Vec<Expression>,
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
}

/// Never run. Its argument names are checked on loading; its expressions may use `self`.
#[derive(Clone, Debug)]
pub struct Provisioner {
    pub kind: Rc<str>,
    pub declaration: Declaration,
    pub on_destroy: bool,
    pub body: Body,
    pub connection: Option<Body>,
}

#[derive(Clone, Debug)]
pub struct ModuleCall {
    pub name: Rc<str>,
    pub declaration: Declaration,
    /// `None` only when the block is broken.
    pub source: Option<Expression>,
    pub version: Option<Expression>,
    pub repetition: Repetition,
    /// By variable. Loading reports those that are missing or that the module does not declare.
    pub arguments: BTreeMap<Rc<str>, Attribute>,
    pub depends_on: Vec<Expression>,
    pub providers: Vec<PassedProvider>,
    pub ignore_nested_deprecations: bool,
    /// The whole body, meta-arguments included.
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct PassedProvider {
    pub in_child: ProviderReference,
    pub in_parent: ProviderReference,
}

/// `aws`, `aws.west`, or in OpenTofu `aws.by_region[each.key]`.
#[derive(Clone, Debug)]
pub struct ProviderReference {
    pub name: Rc<str>,
    pub alias: Option<Rc<str>>,
    pub key: Option<Expression>,
    pub span: Span,
}

/// A `provider` block.
#[derive(Clone, Debug)]
pub struct ProviderConfig {
    pub name: Rc<str>,
    pub alias: Option<Rc<str>>,
    pub declaration: Declaration,
    pub for_each: Option<Expression>,
    /// The deprecated way to constrain the provider's version.
    pub version: Option<Constraint>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct RequiredProvider {
    pub source: ProviderSource,
    pub version: Option<Constraint>,
    pub configuration_aliases: Vec<Rc<str>>,
    pub span: Span,
}

/// Both ends are relative to the declaring module, and both are modules or both resources.
#[derive(Clone, Debug)]
pub struct Moved {
    pub declaration: Declaration,
    pub from: Target,
    pub to: Target,
}

#[derive(Clone, Debug)]
pub struct Removed {
    pub declaration: Declaration,
    /// Relative to the declaring module, and without keys.
    pub from: Target,
    /// With the dialect's default filled in.
    pub destroy: bool,
    pub provisioners: Vec<Provisioner>,
    pub connection: Option<Body>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub declaration: Declaration,
    pub to: ImportTarget,
    /// Exactly one of `id` and `identity` is set.
    pub id: Option<Expression>,
    pub identity: Option<Expression>,
    pub for_each: Option<Expression>,
    pub provider: Option<ProviderReference>,
}

/// An address whose keys are expressions.
#[derive(Clone, Debug)]
pub struct ImportTarget {
    pub calls: Vec<(Rc<str>, Option<Expression>)>,
    pub resource: addr::Resource,
    pub key: Option<Expression>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub name: Rc<str>,
    pub declaration: Declaration,
    /// Its own data source, which is listed among the module's resources.
    pub data: Option<addr::Resource>,
    pub asserts: Vec<Condition>,
}
