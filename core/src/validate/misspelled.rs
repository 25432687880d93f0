//! Misspelled meta-arguments in a resource whose type has no schema here.

use crate::diag::Diagnostic;
use crate::message;
use crate::schema::{Block, Coverage};
use crate::syntax::Body;

/// Without a schema any name passes, so `foreach = …` would plan one instance in silence.
pub fn check_meta_arguments(body: &Body, schema: &Block, found: &mut Vec<Diagnostic>) {
    if schema.coverage != Coverage::Open {
        return;
    }
    for name in body.attributes.iter().map(|attribute| &attribute.name) {
        let meant = match &*name.text.to_ascii_lowercase().replace(['-', '_'], "") {
            "foreach" => "for_each",
            "dependson" | "dependon" => "depends_on",
            _ => continue,
        };
        if &*name.text != meant {
            let detail = message!("argument-like-meta", name = &name.text, meant = meant);
            let warning = Diagnostic::warning("Unsupported argument", detail).at(name.span);
            found.push(warning.suggest(&name.text, name.span, [meant]));
        }
    }
}
