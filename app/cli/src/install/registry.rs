//! The module registry protocol, with the settings and tokens that the real tools would use.

use std::path::PathBuf;

use planground_api::{Dialect, Message, RegistrySettings, message};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::http::{self, Client};

pub struct Registry<'a> {
    client: &'a Client,
    /// Ends with a slash.
    modules: Url,
    token: Option<String>,
}

#[derive(Deserialize)]
struct Listing {
    modules: Vec<Module>,
}

#[derive(Deserialize)]
struct Module {
    versions: Vec<Release>,
}

#[derive(Deserialize)]
struct Release {
    version: String,
}

impl<'a> Registry<'a> {
    pub fn discover(client: &'a Client, host: &str, dialect: Dialect) -> Result<Self, Message> {
        let RegistrySettings { modules_url, token } =
            RegistrySettings::read(&settings(dialect), host);
        let token = token_in_environment(host).or(token).or_else(|| token_of_login(host));
        let discovery = http::parse(&format!("https://{host}/.well-known/terraform.json"))?;
        let path = match modules_url {
            Some(url) => Some(url),
            None => client.json::<Value>(&discovery, token.as_deref())?["modules.v1"]
                .as_str()
                .map(str::to_owned),
        };
        let modules =
            path.and_then(|it| discovery.join(&format!("{}/", it.trim_end_matches('/'))).ok());
        let modules = modules.ok_or_else(|| message!("cli-install-no-registry", host = host))?;
        Ok(Self { client, modules, token })
    }

    /// `name` is `NAMESPACE/NAME/SYSTEM`.
    pub fn versions(&self, name: &str) -> Result<Vec<String>, Message> {
        let url = http::parse(&format!("{}{name}/versions", self.modules))?;
        let listing: Listing = self.client.json(&url, self.token.as_deref())?;
        Ok(listing
            .modules
            .into_iter()
            .take(1)
            .flat_map(|it| it.versions)
            .map(|it| it.version)
            .collect())
    }

    /// The source from which that version is downloaded.
    pub fn location(&self, name: &str, version: &str) -> Result<String, Message> {
        let url = http::parse(&format!("{}{name}/{version}/download", self.modules))?;
        self.client.source_at(&url, self.token.as_deref())
    }
}

fn in_home(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(name))
}

/// The text of the first settings file that is there.
fn settings(dialect: Dialect) -> String {
    let named = std::env::var_os("TF_CLI_CONFIG_FILE").map(PathBuf::from);
    let usual = [in_home(&format!(".{}rc", dialect.command())), in_home(".terraformrc")];
    let paths = if named.is_some() { vec![named] } else { usual.into() };
    paths
        .into_iter()
        .flatten()
        .find_map(|path| std::fs::read_to_string(path).ok())
        .unwrap_or_default()
}

/// `TF_TOKEN_app_terraform_io`. A dash may be written as two underscores.
fn token_in_environment(host: &str) -> Option<String> {
    std::env::vars_os().find_map(|(name, token)| {
        let named = name.to_str()?.strip_prefix("TF_TOKEN_")?.replace("__", "-").replace('_', ".");
        named.eq_ignore_ascii_case(host).then(|| token.into_string().ok())?
    })
}

/// What `terraform login` has stored.
fn token_of_login(host: &str) -> Option<String> {
    let bytes = std::fs::read(in_home(".terraform.d/credentials.tfrc.json")?).ok()?;
    Some(
        serde_json::from_slice::<Value>(&bytes).ok()?["credentials"][host]["token"]
            .as_str()?
            .to_owned(),
    )
}
