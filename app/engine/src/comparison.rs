//! What a caller of `diff` asks for. `js/request.ts` describes each member.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_api::answers::json;
use planground_api::{
    Assignment, Catalog, Comparison, Diagnostics, Dialect, Failure, Options, ProviderData,
    Revision, Scope, VALUES_FILE,
};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use wasm_bindgen::JsValue;

use crate::request::{self, Language, Texts};

const MEMBERS: [&str; 8] =
    ["before", "files", "roots", "variables", "varFiles", "dialect", "workspaces", "language"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    before: Texts,
    files: Texts,
    roots: Option<Vec<String>>,
    variables: Option<Map<String, Value>>,
    var_files: Option<Vec<String>>,
    dialect: Option<Dialect>,
    workspaces: Option<Vec<String>>,
    language: Option<Language>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

pub fn answer(request: JsValue, provider_data: ProviderData) -> json::Comparison {
    let request = request::read(request, &MEMBERS, |it: &Request| &it.unknown);
    let language = request.as_ref().ok().and_then(|it| it.language);
    let catalog = language.unwrap_or_default().catalog();
    let compared = request.and_then(|it| it.compare(provider_data, &catalog));
    compared.unwrap_or_else(|failure| {
        json::Comparison::refused(Diagnostics::from(failure).json(&catalog))
    })
}

impl Request {
    fn compare(self, data: ProviderData, catalog: &Catalog) -> Result<json::Comparison, Failure> {
        let text = self.variables.as_ref().map(request::json_text);
        let given = text.map(|text| (VALUES_FILE.to_owned(), Rc::<[u8]>::from(text.as_bytes())));
        let scope = Scope {
            options: Options {
                dialect: self.dialect.unwrap_or_default(),
                variables: given.iter().map(|(name, _)| Assignment::File(name.clone())).collect(),
                now: request::now(),
                ..Options::default()
            },
            roots: self.roots.unwrap_or_default(),
            var_files: self.var_files.unwrap_or_default(),
            given: given.into_iter().collect(),
            workspaces: self.workspaces.unwrap_or_default(),
        };
        let (base, head) = (Revision::in_memory(&self.before), Revision::in_memory(&self.files));
        let comparison = Comparison::new(base, head, scope, data).map_err(request::invalid)?;
        let mut compared = comparison.run().map_err(request::lacks_provider_data)?;
        comparison.suggest_patches(&mut compared);
        Ok(Comparison::json(&compared, catalog))
    }
}
