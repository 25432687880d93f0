//! The logic of Planground's page, without a browser.

pub mod advice;
pub mod answers;
pub mod attributes;
pub mod cards;
pub mod cascade;
pub mod comparison;
pub mod console;
pub mod drafts;
pub mod edits;
pub mod embed;
pub mod examples;
pub mod file_changes;
pub mod files;
pub mod intake;
pub mod kinds;
pub mod language;
pub mod left_out;
pub mod lessons;
pub mod link;
pub mod marks;
pub mod modules;
pub mod names;
pub mod phrases;
pub mod picture;
pub mod project_file;
pub mod queue;
pub mod real_plan;
pub mod run_context;
pub mod sharing;
pub mod steps;
pub mod stored;
pub mod summary;
pub mod test_results;
pub mod timeline;
pub mod window;
pub mod words;

/// For the page's own plain types, which cannot fail to serialise.
fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Tells values apart, and stays the same in every release, which `DefaultHasher` does not promise.
fn fingerprint(value: &impl serde::Serialize) -> String {
    use std::hash::Hasher;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(to_json(value).as_bytes());
    format!("{:016x}", hasher.finish())
}
