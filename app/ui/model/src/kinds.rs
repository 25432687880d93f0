//! Tells files apart by name and by look.

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Empty for the project's top.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn is_configuration(path: &str) -> bool {
    let native = path.trim_end_matches(".json");
    native.ends_with(".tf") || native.ends_with(".tofu")
}

pub fn is_tfvars(path: &str) -> bool {
    path.trim_end_matches(".json").ends_with(".tfvars")
}

/// The `.terraform/` folder that holds a file, if `init` put it there.
pub fn installed_in(path: &str) -> Option<&str> {
    const FOLDER: &str = ".terraform/";
    let mut starts = path.match_indices(FOLDER).map(|(start, _)| start);
    let start = starts.find(|start| *start == 0 || path[..*start].ends_with('/'))?;
    Some(&path[..start + FOLDER.len()])
}

/// Whether a file is, or holds, a state of any kind: also a saved plan, or a damaged state.
/// Such a file must never become one of the project's, which are saved and shared.
pub fn holds_state(path: &str, bytes: &[u8]) -> bool {
    if is_configuration(path) || is_tfvars(path) {
        return false;
    }
    let has = |key: &str| has_key(bytes, key);
    name(path).split('.').skip(1).any(|ending| matches!(ending, "tfstate" | "tfplan"))
        || is_saved_plan(bytes)
        || has("terraform_version") && (has("lineage") || has("format_version"))
        || has("encrypted_data") && has("lineage")
}

/// Whether it is a plan in the real tools' own format, which is a zip.
pub fn is_saved_plan(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && contains(bytes, "tfplan")
}

/// The engine knows a provider schema by the end of its name.
pub fn is_schema_name(path: &str) -> bool {
    path.ends_with("schema.json") || path.ends_with("schemas.json")
}

/// Whether it is the output of `providers schema -json`.
pub fn is_provider_schema(bytes: &[u8]) -> bool {
    has_key(bytes, "provider_schemas")
}

/// Whether it looks like a JSON object with such a key, however deep and however damaged.
pub(crate) fn has_key(bytes: &[u8], key: &str) -> bool {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    json.starts_with(b"{") && contains(json, &format!("\"{key}\""))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.utf8_chunks().any(|chunk| chunk.valid().contains(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn state_is_known_under_any_name() {
        let shown = br#"{"format_version":"1.0","terraform_version":"1.15.5","values":{"#;
        assert!(holds_state("out/current.json", shown));
        assert!(holds_state("terraform.tfstate.backup", b""));
        assert!(holds_state("plan", b"PK\x03\x04\xff\xfftfplan"));
        assert!(!holds_state("backend.tfstate.tf", b""));
        assert!(!holds_state("versions.json", br#"{"terraform_version":"1.15.5"}"#));
        assert!(!holds_state("README.md", br#"Has "terraform_version" and "lineage"."#));
    }

    #[test]
    fn installed_modules_are_told_from_the_users_own() {
        assert_eq!(installed_in("live/.terraform/modules/a/main.tf"), Some("live/.terraform/"));
        assert_eq!(installed_in("my.terraform/main.tf"), None);
    }
}
