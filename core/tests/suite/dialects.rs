//! The manual lists exactly the differences that the engine has.

use std::collections::BTreeSet;

use planground_core::dialect::Difference;

#[test]
fn the_manual_lists_every_difference_and_no_other() {
    let row = |difference: &Difference| {
        let behaviour = difference.description().replace('|', "\\|");
        format!("| {} | {behaviour} |", difference.dialect().name())
    };
    let expected: BTreeSet<String> = Difference::ALL.iter().map(row).collect();
    let listed: BTreeSet<String> = (include_str!("../../../docs/dialects.md").lines())
        .filter(|line| line.starts_with("| ") && !line.starts_with("| Only in"))
        .map(str::to_owned)
        .collect();
    let unmatched: Vec<_> = expected.symmetric_difference(&listed).map(String::as_str).collect();
    assert!(
        unmatched.is_empty(),
        "add to or remove from docs/dialects.md:\n{}",
        unmatched.join("\n")
    );
}
