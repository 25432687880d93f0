//! The few kinds of request that installing makes.

use std::fs::File;
use std::io::{self, Seek};
use std::time::Duration;

use planground_api::{Message, message};
use serde::de::DeserializeOwned;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};
use url::Url;

const PATIENCE: Duration = Duration::from_secs(30);
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(600);
const DOWNLOAD_BYTES: u64 = 256 << 20;

pub struct Client(Agent);

/// A failure names the host alone: the rest of an address may hold a password or a signature.
fn failed(url: &Url, reason: impl ToString) -> Message {
    let host = url.host_str().unwrap_or_default();
    message!("cli-install-request", host = host, reason = reason.to_string())
}

pub fn parse(url: &str) -> Result<Url, Message> {
    Url::parse(url).map_err(|error| message!("cli-install-address", reason = error.to_string()))
}

impl Client {
    pub fn new() -> Self {
        let config = Agent::config_builder()
            .user_agent(concat!("planground/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_recv_body(Some(DOWNLOAD_PATIENCE));
        Self(config.build().into())
    }

    /// The token does not follow a redirect.
    pub fn get(&self, url: &Url, token: Option<&str>) -> Result<Response<Body>, Message> {
        let mut request = self.0.get(url.as_str());
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let response = request.call().map_err(|error| failed(url, error))?;
        let host = url.host_str().unwrap_or_default();
        match response.status().as_u16() {
            200..300 => Ok(response),
            401 | 403 => Err(message!("cli-install-forbidden", host = host)),
            404 => Err(message!("cli-install-not-found", host = host)),
            _ => Err(failed(url, response.status())),
        }
    }

    pub fn json<T: DeserializeOwned>(&self, url: &Url, token: Option<&str>) -> Result<T, Message> {
        read_json(url, self.get(url, token)?)
    }

    /// The source that an address stands for.
    pub fn referral(&self, url: &str) -> Result<String, Message> {
        let mut url = parse(url)?;
        url.query_pairs_mut().append_pair("terraform-get", "1");
        self.source_at(&url, None)
    }

    /// Terraform's registry names it in a header, and OpenTofu's in the body.
    pub fn source_at(&self, url: &Url, token: Option<&str>) -> Result<String, Message> {
        #[derive(serde::Deserialize)]
        struct Answer {
            location: String,
        }
        let response = self.get(url, token)?;
        let source = match response.headers().get("X-Terraform-Get").and_then(|it| it.to_str().ok())
        {
            Some(source) => source.to_owned(),
            None => read_json::<Answer>(url, response)?.location,
        };
        match ["/", "./", "../"].iter().any(|start| source.starts_with(start)) {
            true => url.join(&source).map(String::from).map_err(|error| failed(url, error)),
            false => Ok(source),
        }
    }

    /// A temporary file, to be read from its start.
    pub fn download(&self, url: &str) -> Result<File, Message> {
        let url = parse(url)?;
        let mut body =
            self.get(&url, None)?.into_body().into_with_config().limit(DOWNLOAD_BYTES).reader();
        let mut save = || {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut body, &mut file)?;
            file.rewind().map(|()| file)
        };
        save().map_err(|error| failed(&url, error))
    }
}

fn read_json<T: DeserializeOwned>(url: &Url, response: Response<Body>) -> Result<T, Message> {
    let bytes = response.into_body().read_to_vec().map_err(|error| failed(url, error))?;
    let host = url.host_str().unwrap_or_default();
    serde_json::from_slice(&bytes).map_err(|_| message!("cli-install-unexpected", host = host))
}
