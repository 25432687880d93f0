//! Variables, locals and outputs.

use super::{Decoder, MODULE_CALL, Shape, value_of};
use crate::config::{Local, Output, Variable};
use crate::dialect::Difference;
use crate::eval::TypeConstraint;
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Expression, ExpressionKind, Role};
use crate::value::{Type, Value};

pub const VARIABLE: Shape = Shape {
    optional: &[
        "description",
        "default",
        "type",
        "sensitive",
        "ephemeral",
        "deprecated",
        "nullable",
        "const",
    ],
    blocks: &[("validation", &[])],
    only: &[("const", Difference::ConstVariables)],
    ..Shape::EMPTY
};

pub const OUTPUT: Shape = Shape {
    required: &["value"],
    optional: &["description", "depends_on", "sensitive", "ephemeral", "deprecated", "type"],
    blocks: &[("precondition", &[]), ("postcondition", &[])],
    only: &[("type", Difference::OutputTypes)],
};

impl Decoder<'_> {
    /// `base` is what the block gave before the latest override was merged in.
    pub fn variable(&mut self, block: &Block, base: Option<&Variable>) -> Variable {
        let label = &block.labels[0];
        let name = self.identifier(label, "Invalid variable name");
        if MODULE_CALL.role(&name, self.dialect) != Role::Unknown {
            let detail = message!("config-variable-name-reserved", name = &name);
            self.error("Invalid variable name", detail, label.span);
        }
        let known = self.content(block, &VARIABLE);
        let mut variable = Variable {
            description: self.text(&known, "description"),
            ty: known.attribute("type").map(|ty| self.variable_type(&ty.value)),
            default: None,
            written_default: value_of(&known, "default"),
            nullable: self.flag(&known, "nullable").unwrap_or(true),
            sensitive: self.flag(&known, "sensitive").unwrap_or(false),
            ephemeral: self.flag(&known, "ephemeral").unwrap_or(false),
            constant: self.flag(&known, "const").unwrap_or(false),
            deprecated: self.text(&known, "deprecated"),
            deprecated_span: known.attribute("deprecated").map(Attribute::span),
            validations: self.validations(&known, &name),
            declaration: self.declaration(block),
            name,
        };
        variable.default = self.default(&known, &variable, base);
        self.require_reason(
            variable.deprecated.as_deref(),
            "Invalid `deprecated` value",
            label.span,
        );
        for (is_set, flag) in [(variable.sensitive, "sensitive"), (variable.ephemeral, "ephemeral")]
        {
            if variable.constant && is_set {
                let detail = message!("config-const-conflict", name = flag);
                self.error(format!("Const variable cannot be {flag}"), detail, block.header);
            }
        }
        Variable { declaration: self.declaration(block), ..variable }
    }

    fn variable_type(&mut self, written: &Expression) -> TypeConstraint {
        if let ExpressionKind::String(word) = &written.kind {
            let title = match &**word {
                "string" | "list" | "map" => "Invalid quoted type constraints",
                _ => "Invalid legacy variable type hint",
            };
            self.error(title, message!("config-type-quoted"), written.span);
            return Type::Dynamic.into();
        }
        match written.as_keyword().as_deref() {
            Some("list") => Type::list(Type::Dynamic).into(),
            Some("map") => Type::map(Type::Dynamic).into(),
            _ => self.type_constraint(written),
        }
    }

    fn type_constraint(&mut self, written: &Expression) -> TypeConstraint {
        let context = self.context;
        self.collect(|found| TypeConstraint::parse(written, context, found))
    }

    fn default(
        &mut self,
        known: &Body,
        variable: &Variable,
        base: Option<&Variable>,
    ) -> Option<Value> {
        let written = &known.attribute("default")?.value;
        // A clash between two files is the fault of the override as a whole.
        let place = |decoder: &Self, rival: &str| {
            let elsewhere = |rival: &Attribute| rival.name.span.file != written.span.file;
            let clash = known.attribute(rival).is_some_and(elsewhere);
            decoder.overriding.filter(|_| clash).unwrap_or(written.span)
        };
        // An inherited default has been converted to the type that it was written under.
        let inherited =
            base.filter(|base| base.written_default.as_ref().is_some_and(|it| it.is(written)));
        let value = inherited.map_or_else(|| self.constant(written), |base| base.default.clone());
        let Some(value) = value else { return Some(Value::failed()) };
        self.warn_of_ignored_attributes(variable, written);
        let (detail, rival) =
            match variable.ty.as_ref().map_or(Ok(value.clone()), |ty| ty.fit(&value)) {
                Ok(value) if variable.nullable || !value.is_null() => return Some(value),
                Ok(_) => (message!("config-default-null"), "nullable"),
                Err(error) => (message!("config-default-unfit", reason = error.explain()), "type"),
            };
        self.error("Invalid default value for variable", detail, place(self, rival));
        Some(Value::failed())
    }

    fn require_reason(&mut self, deprecated: Option<&str>, title: &'static str, span: Span) {
        if self.dialect.has(Difference::DeprecationNeedsReason)
            && deprecated.is_some_and(|reason| reason.trim().is_empty())
        {
            self.error(title, message!("config-deprecated-empty"), span);
        }
    }

    pub fn locals(&mut self, block: &Block) -> Vec<Local> {
        let arguments = self.arguments(&block.body);
        let local = |argument: Attribute| {
            self.start_block();
            let name = self.identifier(&argument.name, "Invalid local value name");
            let declaration = self.declaration_at(argument.span(), argument.span());
            Local { name, declaration, value: argument.value }
        };
        arguments.into_iter().map(local).collect()
    }

    /// Two settings speak to an output's caller, and the root module has none.
    pub fn root_output(&mut self, output: &Output) {
        if output.ephemeral {
            let title = self.worded("Ephemeral output not allowed", "Invalid output configuration");
            self.error(title, message!("config-root-output-ephemeral"), output.declaration.header);
        }
        let refuses = self.dialect.has(Difference::RootOutputsNotDeprecated);
        if let Some(span) = output.deprecated_span.filter(|_| refuses) {
            let detail = message!("config-root-output-deprecated");
            self.error("Root module output deprecated", detail, span);
        }
    }

    pub fn output(&mut self, block: &Block) -> Output {
        let known = self.content(block, &OUTPUT);
        for Block { type_name, .. } in known.blocks_of("postcondition") {
            let detail = message!("config-output-postcondition");
            self.error("Postconditions are not allowed", detail, type_name.span);
        }
        let deprecated = self.text(&known, "deprecated");
        if let Some(written) = value_of(&known, "deprecated") {
            self.require_reason(
                deprecated.as_deref(),
                "Invalid `deprecated` attribute",
                written.span,
            );
        }
        Output {
            name: self.identifier(&block.labels[0], "Invalid output name"),
            description: self.text(&known, "description"),
            value: value_of(&known, "value"),
            ty: known.attribute("type").map(|ty| self.type_constraint(&ty.value)),
            sensitive: self.flag(&known, "sensitive").unwrap_or(false),
            ephemeral: self.flag(&known, "ephemeral").unwrap_or(false),
            deprecated,
            deprecated_span: known.attribute("deprecated").map(Attribute::span),
            depends_on: self.depends_on(&known),
            preconditions: self.conditions(&known, "precondition"),
            declaration: self.declaration(block),
        }
    }
}
