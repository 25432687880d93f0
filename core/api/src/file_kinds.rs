//! Tells a repository's files and folders apart by name.

const MODULE_FILE_ENDINGS: [&str; 4] = [".tf", ".tofu", ".tf.json", ".tofu.json"];
const VALUE_FILE_ENDINGS: [&str; 2] = [".tfvars", ".tfvars.json"];

pub fn is_module_file(name: &str) -> bool {
    MODULE_FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_values_file(name: &str) -> bool {
    VALUE_FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether Terraform reads a root module's variable file of this name without being told to.
pub fn is_automatic_values_file(name: &str) -> bool {
    let name = name.trim_end_matches(".json");
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

/// Whether a folder of this name holds what a tool put there, and so no root module.
pub fn is_tool_folder(name: &str) -> bool {
    [".git", ".terraform", ".terragrunt-cache", "node_modules"].contains(&name)
}
