//! `*.tfschema.hcl`: which arguments force replacement, in the user's own words.

use std::collections::HashMap;
use std::rc::Rc;

use crate::addr::{Path, PathStep};
use crate::diag::Diagnostic;
use crate::message;
use crate::schema::Effect;
use crate::source::Span;
use crate::syntax::Body;

/// By resource type, then by an argument's names joined with dots.
#[derive(Default)]
pub struct ReplacementMarks(HashMap<Rc<str>, HashMap<Rc<str>, Effect>>);

impl ReplacementMarks {
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn read(&mut self, file: &Body, diagnostics: &mut Vec<Diagnostic>) {
        let mut refuse = |span: Span| {
            let detail = message!("replacement-mark-invalid");
            diagnostics.push(Diagnostic::error("Invalid replacement mark", detail).at(span));
        };
        file.attributes.iter().for_each(|stray| refuse(stray.name.span));
        for block in file.blocks.iter() {
            let ("resource", [type_name]) = (&*block.type_name.text, &block.labels[..]) else {
                refuse(block.header);
                continue;
            };
            block.body.blocks.iter().for_each(|stray| refuse(stray.header));
            let marks = self.0.entry(type_name.text.clone()).or_default();
            for attribute in block.body.attributes.iter() {
                let (effect, names) = match (&*attribute.name.text, attribute.value.as_list()) {
                    ("forces_replacement", Some(names)) => (Effect::Replace, names),
                    ("updates_in_place", Some(names)) => (Effect::Update, names),
                    _ => {
                        refuse(attribute.span());
                        continue;
                    }
                };
                for name in names {
                    match name.as_string() {
                        Some(name) => marks.extend([(name.clone(), effect)]),
                        None => refuse(name.span),
                    }
                }
            }
        }
    }

    /// A mark on a block covers what is in it, unless that has a mark of its own.
    pub fn effect(&self, type_name: &str, path: &Path) -> Option<Effect> {
        let marks = self.0.get(type_name)?;
        let names: Vec<&str> = (path.0.iter())
            .filter_map(
                |step| if let PathStep::Attribute(name) = step { Some(&**name) } else { None },
            )
            .collect();
        (1..=names.len()).rev().find_map(|count| marks.get(&*names[..count].join(".")).copied())
    }
}
