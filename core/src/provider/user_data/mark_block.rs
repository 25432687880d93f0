//! Writes the block in which a user says what changing an argument does.

use crate::provider::ResourceType;
use crate::schema::Effect;

impl ResourceType {
    /// A block for a `*.tfschema.hcl` file. `argument` is as a path prints: `disk[0].size`.
    pub fn mark_block(&self, argument: &str, effect: Effect) -> String {
        let list =
            if effect == Effect::Replace { "forces_replacement" } else { "updates_in_place" };
        let block = hcl::Block::builder("resource")
            .add_label(&*self.name)
            .add_attribute((list, vec![without_keys(argument)]))
            .build();
        hcl::format::to_string(&block).unwrap_or_default()
    }
}

/// A mark covers all elements. A quoted key may hold dots, so the names end there.
fn without_keys(argument: &str) -> String {
    let steps = argument.split("[\"").next().unwrap_or_default().split('.');
    steps.filter_map(|step| step.split('[').next()).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_names_no_element() {
        assert_eq!(without_keys("disk[0].size"), "disk.size");
        assert_eq!(without_keys(r#"tags["a.b"]"#), "tags");
    }
}
