//! Cuts the output of `providers schema -json`, often megabytes, down to the types in use.

use std::collections::{BTreeMap, BTreeSet};

use planground_protocol::{File, Project};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{kinds, steps};

type Types = BTreeMap<String, Box<RawValue>>;

#[derive(Serialize, Deserialize)]
struct Document {
    #[serde(default)]
    format_version: String,
    provider_schemas: BTreeMap<String, Provider>,
    /// Tells the engine not to call a type invalid for being absent.
    #[serde(default)]
    planground_trimmed: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Provider {
    resource_schemas: Types,
    data_source_schemas: Types,
    ephemeral_resource_schemas: Types,
}

/// Keeps the types that any step's configuration mentions.
pub fn trim_schemas(project: &mut Project) {
    let versions = steps::versions(project);
    let texts = versions.iter().filter(|file| kinds::is_configuration(&file.path));
    let is_separator = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
    let words: BTreeSet<_> = texts.flat_map(|file| file.text.split(is_separator)).collect();
    for schema in versions.iter().filter(|file| is_schema(file)) {
        let Some(text) = trimmed(&schema.text, &words) else { continue };
        let text = std::sync::Arc::<str>::from(text);
        let files = steps::all_mut(project).flat_map(|step| &mut step.files);
        files.filter(|file| **file == *schema).for_each(|file| file.text = text.clone());
    }
}

pub fn is_schema(file: &File) -> bool {
    kinds::is_schema_name(&file.path) && kinds::is_provider_schema(file.text.as_bytes())
}

fn trimmed(text: &str, words: &BTreeSet<&str>) -> Option<String> {
    let json = text.trim_start_matches('\u{feff}').as_bytes();
    let mut document: Document = serde_json::from_slice(json).ok()?;
    document.planground_trimmed = true;
    for it in document.provider_schemas.values_mut() {
        let Provider { resource_schemas, data_source_schemas, ephemeral_resource_schemas } = it;
        for types in [resource_schemas, data_source_schemas, ephemeral_resource_schemas] {
            types.retain(|name, _| words.contains(&**name));
        }
    }
    Some(crate::to_json(&document))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn the_types_of_every_step_stay_and_no_others() {
        let schema = r#"{"provider_schemas": {"a/b/vm": {"resource_schemas":
            {"vm_disk": {"version": 1}, "vm_disk_set": {}, "vm_host": {"version": 2}}}}}"#;
        let using = |text| step(&[("main.tf", text), ("vm.schema.json", schema)]);
        let applied = vec![using(r#"resource "vm_disk" "a" {}"#)];
        let current = using("resource vm_host b {}");
        let mut project = Project { applied, current, ..Project::default() };
        trim_schemas(&mut project);
        let text = &project.current.files[1].text;
        assert!(text.contains(r#"{"vm_disk":{"version": 1},"vm_host":{"version": 2}}"#), "{text}");
        assert_eq!(project.applied[0].files[1].text, *text);
    }
}
