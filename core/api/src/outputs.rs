//! The outputs that a state holds, as `terraform output` shows them.

use planground_core::render;
use planground_core::value::{Json, Type, Value};

use crate::State;

/// Secrets are in the clear here, as they are in the real tools' `output`.
pub struct StoredOutput {
    pub name: String,
    pub is_sensitive: bool,
    value: Value,
}

impl State {
    pub fn outputs(&self) -> Vec<StoredOutput> {
        let outputs = self.0.outputs.iter().map(|(name, output)| StoredOutput {
            name: name.to_string(),
            is_sensitive: output.sensitive,
            value: output.value.clone(),
        });
        outputs.collect()
    }
}

impl StoredOutput {
    /// Otherwise some part of it is a value that only the real tool would know.
    pub fn is_simulated(&self) -> bool {
        self.value.is_wholly_known()
    }

    pub fn printed(&self) -> String {
        render::value::console(&self.value)
    }

    /// A string, number or bool, without quotes.
    pub fn raw(&self) -> Option<String> {
        Some(self.value.convert(&Type::String).ok()?.as_str()?.to_owned())
    }

    pub fn json(&self) -> String {
        self.value.to_json().to_string()
    }

    /// The document of `output -json`.
    pub fn all_json<'a>(outputs: impl IntoIterator<Item = &'a Self>) -> String {
        let member = |Self { name, is_sensitive, value }: &Self| {
            let parts = [
                ("sensitive", Json::Bool(*is_sensitive)),
                ("type", value.ty().to_json()),
                ("value", value.to_json()),
            ];
            (name.clone(), Json::object(parts))
        };
        Json::object(outputs.into_iter().map(member)).pretty()
    }
}
