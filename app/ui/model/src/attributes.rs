//! Which lines of an instance's diff are shown at first.

use planground_protocol::{Attribute, Change};

/// How many lines are shown before the user asks for more.
const MOST: usize = 100;

/// The changed lines and those that enclose them; or all lines, if nothing changes.
pub fn essential(attributes: &[Attribute]) -> Vec<&Attribute> {
    let mut kept: Vec<&Attribute> = Vec::new();
    for attribute in attributes.iter().rev() {
        let encloses = kept.last().is_some_and(|next| attribute.depth < next.depth);
        if attribute.change != Change::Same || attribute.forces_replacement || encloses {
            kept.push(attribute);
        }
    }
    if kept.is_empty() {
        return attributes.iter().take(MOST).collect();
    }
    kept.into_iter().rev().take(MOST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(lines: &[(u16, &str, Change)]) -> String {
        let attribute = |&(depth, name, change): &(u16, &str, Change)| Attribute {
            depth,
            name: name.into(),
            change,
            ..Attribute::default()
        };
        let attributes: Vec<_> = lines.iter().map(attribute).collect();
        essential(&attributes).iter().map(|line| line.name.as_str()).collect()
    }

    #[test]
    fn a_change_is_shown_with_what_encloses_it() {
        let same = Change::Same;
        let lines = [(0, "a", same), (0, "b", same), (1, "c", same), (1, "d", Change::Added)];
        assert_eq!(names(&lines), "bd");
        assert_eq!(names(&lines[..3]), "abc");
    }
}
