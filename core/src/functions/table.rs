//! Every function, by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::signature::Shape::{self, Any, Bool, Text};
use super::signature::{Body, MarkRule, any, string};
use super::{Function, Parameter, Phase, Special};
use crate::dialect::{Dialect, Difference};

static FAMILIES: &[&[Function]] = &[
    EVALUATED,
    super::chance::FUNCTIONS,
    super::collection::FUNCTIONS,
    super::conversion::FUNCTIONS,
    super::csv::FUNCTIONS,
    super::date::FUNCTIONS,
    super::encoding::FUNCTIONS,
    super::files::FUNCTIONS,
    super::format::FUNCTIONS,
    super::gzip::FUNCTIONS,
    super::hash::FUNCTIONS,
    super::json::FUNCTIONS,
    super::mapping::FUNCTIONS,
    super::network::FUNCTIONS,
    super::numeric::FUNCTIONS,
    super::regex::FUNCTIONS,
    super::rsa::FUNCTIONS,
    super::search::FUNCTIONS,
    super::set::FUNCTIONS,
    super::text::FUNCTIONS,
    super::tfvars::FUNCTIONS,
    super::yaml::FUNCTIONS,
];

const fn special(
    name: &'static str,
    parameters: &'static [Parameter],
    returns: Shape,
    special: Special,
) -> Function {
    Function::with_body(name, parameters, returns, Body::Special(special)).nullable()
}

const TEMPLATE_VARIABLES: Parameter = any("vars").marks(MarkRule::Kept);

const EVALUATED: &[Function] = &[
    special("can", &[any("expression")], Bool, Special::Can),
    special("try", &[any("expressions")], Any, Special::Try).variadic(),
    special("templatefile", &[string("path"), TEMPLATE_VARIABLES], Any, Special::TemplateFile),
    special(
        "templatestring",
        &[string("template"), TEMPLATE_VARIABLES],
        Text,
        Special::TemplateString,
    ),
    special("convert", &[any("value").or_null(), any("type")], Any, Special::Convert)
        .only(Difference::ConvertFunction),
    special("type", &[any("value").or_null().or_unknown()], Any, Special::Type)
        .only_while(|phase| phase == Phase::Console),
    special("provider::terraform::decode_tfvars", &[string("text")], Any, Special::DecodeTfvars),
];

fn every() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().copied().flatten()
}

/// A dialect's functions, in no particular order.
pub fn all(dialect: Dialect) -> impl Iterator<Item = &'static Function> {
    every().filter(move |function| function.belongs_to(dialect))
}

/// Finds `upper`, `core::upper` or `provider::terraform::encode_expr`.
pub fn find(name: &str, dialect: Dialect) -> Option<&'static Function> {
    static BY_NAME: LazyLock<HashMap<&str, &Function>> = LazyLock::new(|| {
        every()
            .chain(super::conversion::RETIRED)
            .map(|function| (function.name, function))
            .collect()
    });
    let name = name.strip_prefix("core::").filter(|rest| !rest.contains(':')).unwrap_or(name);
    BY_NAME.get(name).copied().filter(|function| function.belongs_to(dialect))
}
