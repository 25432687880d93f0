//! Expressions as they were written. No tree is deeper than `limits::NESTING`, so walks may recurse.

use std::ops::Deref;
use std::rc::Rc;

use crate::diag::Diagnostic;
use crate::source::Span;
use crate::value::Number;

/// An identifier or a block's label. The span of a quoted label includes its quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

/// A shared sub-tree: cloning costs nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Rc<Node>);

#[derive(Debug, PartialEq)]
pub struct Node {
    pub kind: ExpressionKind,
    pub span: Span,
    height: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExpressionKind {
    Null,
    Bool(bool),
    Number(Number),
    /// Quoted text or a heredoc without interpolations, or a template's literal part. In NFC.
    String(Rc<str>),
    /// Parts to convert to strings and concatenate. `%{ if }` is a [`ExpressionKind::Conditional`] part.
    Template(Vec<Expression>),
    /// `"${x}"` and nothing else, which yields `x` unconverted.
    Interpolation(Expression),
    /// `%{ for }`: concatenates the tuple that the inner [`ExpressionKind::For`] yields.
    Join(Expression),
    /// A string of the JSON syntax. Its value is that of `template`.
    JsonString {
        text: Rc<str>,
        template: Expression,
    },
    Tuple(Vec<Expression>),
    Object(Vec<Item>),
    /// An object's key written as a lone name: it stands for that name as a string.
    BareKey(Rc<str>),
    /// A name in scope, with as many steps as are written literally.
    Reference(Traversal),
    Attribute {
        source: Expression,
        name: Name,
    },
    /// `brackets` covers `[key]`.
    Index {
        source: Expression,
        key: Expression,
        brackets: Span,
    },
    /// `each` is evaluated for every element, which the [`ExpressionKind::SplatItem`] at its root stands for.
    Splat {
        source: Expression,
        each: Expression,
        marker: Span,
    },
    SplatItem,
    Call(Call),
    Unary {
        operator: UnaryOperator,
        operand: Expression,
    },
    Binary {
        operator: BinaryOperator,
        left: Expression,
        right: Expression,
    },
    Conditional {
        condition: Expression,
        if_true: Expression,
        if_false: Expression,
    },
    For(Box<For>),
    Parentheses(Expression),
    /// Text that could not be read. The parser has reported it, unless the diagnostic is here:
    /// a JSON string is faulty as a template only once something evaluates it.
    Error(Option<Diagnostic>),
}

/// `key = value`. A key that is a [`ExpressionKind::Reference`] is ambiguous, and may not be evaluated.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: Expression,
    pub value: Expression,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Traversal {
    pub root: Name,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The name's span leaves out the dot.
    Attribute(Name),
    /// `[key]` or `.0`. The key is a null, bool, number or string literal.
    Index { key: Expression, brackets: Span },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// With its namespace, if any: `provider::aws::arn_parse`.
    pub name: Name,
    pub arguments: Vec<Expression>,
    /// The last argument is followed by `...`.
    pub expands_last: bool,
    pub parentheses: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    pub key_variable: Option<Name>,
    pub value_variable: Name,
    pub collection: Expression,
    /// Present when the result is an object.
    pub key: Option<Expression>,
    pub value: Expression,
    /// The value is followed by `...`.
    pub groups: bool,
    pub condition: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

impl Expression {
    pub fn new(kind: ExpressionKind, span: Span) -> Self {
        let mut node = Node { kind, span, height: 0 };
        let mut below = 0;
        node.for_each_child(|child| below = below.max(child.height));
        node.height = below + 1;
        Self(Rc::new(node))
    }

    /// Whether both are the very same node, not merely alike.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Visits this expression and everything in it, parents first, in the order written.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }
}

impl Deref for Expression {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Node {
    /// The number of levels in this tree: 1 for a leaf.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Visits the direct sub-expressions in the order written. A reference has none.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expression)) {
        match &self.kind {
            ExpressionKind::Null
            | ExpressionKind::Bool(_)
            | ExpressionKind::Number(_)
            | ExpressionKind::String(_)
            | ExpressionKind::BareKey(_)
            | ExpressionKind::Reference(_)
            | ExpressionKind::SplatItem
            | ExpressionKind::Error(_) => {}
            ExpressionKind::Interpolation(only)
            | ExpressionKind::Join(only)
            | ExpressionKind::Parentheses(only)
            | ExpressionKind::JsonString { template: only, .. }
            | ExpressionKind::Attribute { source: only, .. }
            | ExpressionKind::Unary { operand: only, .. } => visit(only),
            ExpressionKind::Template(all)
            | ExpressionKind::Tuple(all)
            | ExpressionKind::Call(Call { arguments: all, .. }) => {
                all.iter().for_each(visit);
            }
            ExpressionKind::Object(items) => {
                items.iter().flat_map(|item| [&item.key, &item.value]).for_each(visit);
            }
            ExpressionKind::Index { source: left, key: right, .. }
            | ExpressionKind::Splat { source: left, each: right, .. }
            | ExpressionKind::Binary { left, right, .. } => {
                [left, right].into_iter().for_each(visit)
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                [condition, if_true, if_false].into_iter().for_each(visit);
            }
            ExpressionKind::For(each) => {
                [&each.collection].into_iter().chain(each.scoped()).for_each(visit)
            }
        }
    }
}

impl For {
    pub fn variables(&self) -> impl Iterator<Item = &Name> {
        self.key_variable.iter().chain([&self.value_variable])
    }

    /// The sub-expressions that see the variables.
    pub fn scoped(&self) -> impl Iterator<Item = &Expression> {
        self.key.iter().chain([&self.value]).chain(&self.condition)
    }
}

impl Traversal {
    pub fn span(&self) -> Span {
        self.span_of(self.steps.len())
    }

    /// The span of the root and the first `steps` steps.
    pub fn span_of(&self, steps: usize) -> Span {
        let last = self.steps[..steps.min(self.steps.len())].last();
        last.map_or(self.root.span, |step| self.root.span.to(step.span()))
    }
}

impl Step {
    pub fn span(&self) -> Span {
        match self {
            Self::Attribute(Name { span, .. }) | Self::Index { brackets: span, .. } => *span,
        }
    }

    pub fn as_attribute(&self) -> Option<&Name> {
        match self {
            Self::Attribute(name) => Some(name),
            Self::Index { .. } => None,
        }
    }
}
