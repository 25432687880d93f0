//! Keeps the JavaScript library's types the same as the documents. `UPDATE=1` rewrites them.

use std::any::TypeId;
use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/engine/js/documents.ts");
const HEAD: &str =
    "// Generated from `core/answers/src/json`: `UPDATE=1 cargo test -p planground-answers`.\n";

/// A value of the configuration.
#[derive(TS)]
#[ts(type = "null | boolean | number | string | Json[] | { [name: string]: Json }")]
pub struct Json;

/// The declarations of a type and of all that it names.
#[derive(Default)]
struct Declarations(BTreeMap<TypeId, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_some() && !self.0.contains_key(&TypeId::of::<T>()) {
            let (docs, declaration) = (T::docs().unwrap_or_default(), T::decl(&Config::new()));
            self.0.insert(TypeId::of::<T>(), format!("{docs}export {declaration}\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_library_declares_the_documents_as_they_are() {
    let mut declarations = Declarations::default();
    declarations.visit::<super::Plan<Json>>();
    declarations.visit::<super::Explanation>();
    declarations.visit::<super::Comparison>();
    declarations.visit::<crate::Dialect>();
    let mut parts: Vec<_> = declarations.0.into_values().collect();
    parts.sort_by_key(|part| part.split_once("export type").map(|(_, rest)| rest.to_owned()));
    let text = format!("{HEAD}\n{}", parts.join("\n")).replace(" \n", "\n");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(FILE).unwrap(), text);
}
