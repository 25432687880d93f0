//! The JavaScript library's edge: a request in, the command line's JSON documents out.

mod comparison;
mod request;

use planground_api::answers::{Explanation, json};
use planground_api::{Catalog, Diagnostics, Dialect, Failure, ProviderData, Snapshot, message};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use request::{Request, invalid};

thread_local! {
    /// Keeps the provider data that one call inflates for the next.
    static PROVIDER_DATA: ProviderData = ProviderData::bundled();
}

/// A value of the configuration, which the engine has as JSON text.
#[derive(Serialize)]
#[serde(transparent)]
struct Parsed(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

impl From<String> for Parsed {
    fn from(json: String) -> Self {
        Self(js_sys::JSON::parse(&json).unwrap_or(JsValue::NULL))
    }
}

/// A request that has been read and planned, as far as it could be.
struct Call {
    dialect: Dialect,
    catalog: Catalog,
    address: Option<String>,
    planned: Result<Snapshot, Diagnostics>,
}

impl Call {
    fn new(request: Result<Request, Failure>) -> Self {
        match request {
            Ok(request) => Self {
                dialect: request.dialect.unwrap_or_default(),
                catalog: request.language.unwrap_or_default().catalog(),
                planned: request.plan(PROVIDER_DATA.with(Clone::clone)),
                address: request.address,
            },
            Err(failure) => Self {
                dialect: Dialect::default(),
                catalog: Catalog::english(),
                planned: Err(failure.into()),
                address: None,
            },
        }
    }
}

#[wasm_bindgen]
pub fn plan(request: JsValue) -> Result<JsValue, JsValue> {
    let request = Request::read(request).and_then(|request| match request.has_real_plan() {
        true => Err(invalid(message!("real-plan-request-explain-only"))),
        false => Ok(request),
    });
    let Call { dialect, catalog, planned, .. } = Call::new(request);
    to_js(&match planned {
        Ok(snapshot) => snapshot.plan_json::<Parsed>(&snapshot.diagnostics(), &catalog),
        Err(refusal) => json::Plan::empty(dialect, refusal.json(&catalog)),
    })
}

#[wasm_bindgen]
pub fn explain(request: JsValue) -> Result<JsValue, JsValue> {
    let Call { catalog, address, planned, .. } = Call::new(Request::read(request));
    let explained = planned.and_then(|snapshot| {
        let explanation = match address.filter(|_| snapshot.is_readable()) {
            Some(address) => snapshot.explain_address(&address).map_err(invalid)?,
            None => snapshot.explain(),
        };
        Ok((explanation, snapshot.diagnostics()))
    });
    let (explanation, diagnostics) =
        explained.unwrap_or_else(|refusal| (Explanation::default(), refusal));
    to_js(&explanation.json(diagnostics.json(&catalog), &catalog))
}

#[wasm_bindgen]
pub fn diff(request: JsValue) -> Result<JsValue, JsValue> {
    to_js(&comparison::answer(request, PROVIDER_DATA.with(Clone::clone)))
}

fn to_js(document: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(document.serialize(&Serializer::json_compatible())?)
}
