//! `terraform_remote_state` with the `local` backend, whose file may be in the project.

use super::object::Object;
use super::quirks::{Finding, Query};
use crate::source::path;
use crate::state::State;
use crate::value::Value;

pub fn read(Query { request, config, files, .. }: &Query) -> Option<Finding> {
    let is_local = request.type_name() == "terraform_remote_state"
        && config.text("backend") == Some("local")
        && config.is_wholly_known();
    is_local.then_some(())?;
    let backend = config.field("config");
    let file = match config.text("workspace").filter(|name| *name != "default") {
        None => backend.text("path").unwrap_or("terraform.tfstate").to_owned(),
        Some(name) => {
            let folder = backend.text("workspace_dir").unwrap_or("terraform.tfstate.d");
            format!("{folder}/{name}/terraform.tfstate")
        }
    };
    let state = State::parse(files.read(&path::clean(&file)).ok()?).ok()?;
    let defaults = config.field("defaults").as_fields().into_iter().flat_map(|it| it.iter());
    let defaults = defaults.map(|(name, value)| (name.clone(), value.clone()));
    // The real tools do not pass on that an output is sensitive.
    let outputs = state.outputs.into_iter().map(|(name, output)| (name, output.value));
    Some(Finding::exact(vec![("outputs", Value::object(defaults.chain(outputs)))]))
}
