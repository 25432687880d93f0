//! The names that the language itself gives to blocks and arguments.

use crate::dialect::{Dialect, Difference};
use crate::syntax::Cursor;

/// The top-level blocks, and how many labels each takes.
pub(super) const BLOCKS: &[(&str, usize)] = &[
    ("check", 1),
    ("data", 2),
    ("ephemeral", 2),
    ("import", 0),
    ("locals", 0),
    ("module", 1),
    ("moved", 0),
    ("output", 1),
    ("provider", 1),
    ("removed", 0),
    ("resource", 2),
    ("terraform", 0),
    ("variable", 1),
];

pub(super) const TYPES: &[&str] =
    &["any", "bool", "list", "map", "number", "object", "optional", "set", "string", "tuple"];

/// What the language accepts inside the blocks of these types, outermost first.
pub(super) fn keywords(blocks: &[&str], dialect: Dialect) -> Vec<&'static str> {
    let common: &[&str] = match blocks {
        [] => return BLOCKS.iter().map(|(name, _)| *name).collect(),
        ["resource"] => {
            &["count", "depends_on", "dynamic", "for_each", "lifecycle", "provider", "provisioner"]
        }
        ["data" | "ephemeral"] => {
            &["count", "depends_on", "dynamic", "for_each", "lifecycle", "provider"]
        }
        ["resource", "lifecycle"] => &[
            "create_before_destroy",
            "ignore_changes",
            "postcondition",
            "precondition",
            "prevent_destroy",
            "replace_triggered_by",
        ],
        ["data" | "ephemeral", "lifecycle"] => &["postcondition", "precondition"],
        ["module"] => &["count", "depends_on", "for_each", "providers", "source", "version"],
        ["variable"] => {
            &["default", "description", "ephemeral", "nullable", "sensitive", "type", "validation"]
        }
        ["output"] => {
            &["depends_on", "description", "ephemeral", "precondition", "sensitive", "value"]
        }
        ["moved"] => &["from", "to"],
        ["removed"] => &["from", "lifecycle"],
        ["removed", "lifecycle"] => &["destroy"],
        ["import"] => &["for_each", "id", "provider", "to"],
        ["check"] => &["assert", "data"],
        ["terraform"] => &["backend", "required_providers", "required_version"],
        [.., "assert" | "precondition" | "postcondition"] | ["variable", "validation"] => {
            &["condition", "error_message"]
        }
        [.., "dynamic"] => &["content", "for_each", "iterator"],
        _ => &[],
    };
    let can_be_disabled =
        matches!(blocks, ["resource" | "data" | "ephemeral" | "module", "lifecycle"]);
    let enabled = (can_be_disabled && dialect.has(Difference::Enabled)).then_some("enabled");
    common.iter().copied().chain(enabled).collect()
}

/// Reads from the top-level block that holds `offset`, so that faults above it do no harm.
pub(super) fn cursor(text: &str, offset: usize) -> Option<Cursor<'_>> {
    let before = text.get(..offset)?;
    let begins_block = |line: &str| {
        let after_name = BLOCKS.iter().filter_map(|(name, _)| line.strip_prefix(name));
        after_name.map(|rest| rest.trim_start_matches(' ')).any(|rest| rest.starts_with(['"', '{']))
    };
    let mut line_starts = before.rmatch_indices('\n').map(|(newline, _)| newline + 1);
    let start = line_starts.find(|&start| begins_block(&before[start..]));
    Some(Cursor::at_end_of(before, start.unwrap_or(0)))
}
