//! The provider versions that `init` chose and recorded in `.terraform.lock.hcl`.

use std::rc::Rc;

use crate::source::{Sources, Span};
use crate::syntax;

const PATH: &str = ".terraform.lock.hcl";

pub struct LockedProvider {
    /// `registry.terraform.io/hashicorp/aws`
    pub source: Rc<str>,
    pub version: Rc<str>,
    pub span: Span,
}

/// Errors in the file are reported, since a version that goes unread would pass for the measured one.
pub fn locked_providers(
    sources: &Sources,
    diagnostics: &mut Vec<crate::diag::Diagnostic>,
) -> Vec<LockedProvider> {
    let Ok(source) = sources.load(PATH) else { return Vec::new() };
    let (body, errors) = syntax::parse_file(&source);
    diagnostics.extend(errors);
    let locked = body.blocks_of("provider").filter_map(|block| {
        let version = &block.body.attribute("version")?.value;
        Some(LockedProvider {
            source: block.labels.first()?.text.clone(),
            version: version.as_string()?.clone(),
            span: version.span,
        })
    });
    locked.collect()
}
