//! Follows a mock's random strings into arguments that must have a certain form.
//!
//! A mocked provider still validates, so the real tools refuse `policy_arn = "x8k2m0qa"`. Planground
//! has not measured such rules. It goes by the argument's name, and leaves the run undecided.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::doubts::doubt;
use crate::addr::{Path, PathStep, ResourceInstance, Target};
use crate::diag::Diagnostic;
use crate::message;
use crate::value::Value;

/// By the start of a type's name: how the names of its arguments with a form end.
const FORMS: [(&str, &[&str]); 3] = [
    ("aws_", &["arn", "policy", "policy_document", "json", "cidr_block", "launch_template.id"]),
    ("azurerm_", &["_id", "address_prefixe", "address_space", "scope"]),
    ("google_", &["policy_data", "member", "cidr_range"]),
];

/// Those of one test file, since its state carries them from run to run.
#[derive(Default)]
pub struct RandomStrings {
    drawn: RefCell<HashSet<Rc<str>>>,
    doubts: RefCell<Vec<Diagnostic>>,
}

impl RandomStrings {
    /// Notes the strings of a mock's answer that none of its `sources` gave.
    pub fn note(&self, answer: &Value, sources: [&Value; 2]) {
        let given: HashSet<_> = sources.into_iter().flat_map(strings).map(|(_, it)| it).collect();
        let all = strings(answer).into_iter().map(|(_, text)| text);
        self.drawn.borrow_mut().extend(all.filter(|text| !given.contains(text)));
    }

    pub fn check(&self, address: &ResourceInstance, config: &Value) {
        let drawn = self.drawn.borrow();
        let form = FORMS.iter().find(|(start, _)| address.resource.type_name.starts_with(start));
        let Some((_, endings)) = form.filter(|_| !drawn.is_empty()) else { return };
        for (path, _) in strings(config).iter().filter(|(_, text)| drawn.contains(text)) {
            let names = path.0.iter().filter_map(|step| match step {
                PathStep::Attribute(name) => Some(&**name),
                _ => None,
            });
            let name = names.collect::<Vec<_>>().join(".");
            if endings.iter().any(|ending| name.trim_end_matches('s').ends_with(ending)) {
                let detail = message!("test-mock-random", name = name, address = address.keyless());
                let instance = Target::Resource(address.clone());
                self.doubts
                    .borrow_mut()
                    .push(doubt("Provider validation", detail).in_instance(instance));
            }
        }
    }

    pub fn take_doubts(&self) -> Vec<Diagnostic> {
        self.doubts.take()
    }
}

fn strings(value: &Value) -> Vec<(Path, Rc<str>)> {
    let mut found = Vec::new();
    value.walk(&mut |path, part| {
        found.extend(part.as_string().map(|text| (path.clone(), text.clone())));
        true
    });
    found
}
