//! Downloads modules. Nothing else in the command line uses the network.

mod archive;
mod http;
mod registry;
mod repository;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use planground_api::answers::{ModuleCall, Package, RemoteModule};
use planground_api::{
    Dialect, Downloaded, Failure, Message, choose_version, message, remote_module,
};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::terminal::Terminal;
use http::Client;
use registry::Registry;

/// How many times one source may name another.
const MOST_REFERRALS: usize = 10;
/// Modules that call each other could go on for ever.
const MOST_MODULES: usize = 5000;

/// Fetches each package once, into a temporary folder.
pub struct Downloader<'a> {
    terminal: &'a Terminal,
    dialect: Dialect,
    client: Client,
    scratch: TempDir,
    calls: usize,
    folders: BTreeMap<Package, PathBuf>,
    /// By registry module and constraint: the version that was chosen, and where it is.
    releases: BTreeMap<(Package, Option<String>), (String, RemoteModule)>,
}

pub struct Download {
    /// Holds the whole package.
    pub folder: PathBuf,
    /// The call, with the subfolder that its registry may have added.
    pub call: ModuleCall,
    /// Empty unless it is from a registry.
    pub version: String,
}

impl<'a> Downloader<'a> {
    pub fn new(terminal: &'a Terminal, dialect: Dialect) -> Result<Self, Failure> {
        let scratch = TempDir::new().map_err(|error| unwritable(&std::env::temp_dir(), &error))?;
        let (folders, releases) = Default::default();
        Ok(Self { terminal, dialect, client: Client::new(), scratch, calls: 0, folders, releases })
    }

    pub fn download(&mut self, call: &ModuleCall) -> Result<Download, Failure> {
        self.follow(call).map_err(|reason| {
            let detail = message!(
                "cli-install-failed",
                key = &call.key,
                source = &call.source,
                reason = reason
            );
            Failure::new("Failed to download module", detail)
        })
    }

    fn follow(&mut self, call: &ModuleCall) -> Result<Download, Message> {
        self.calls += 1;
        if self.calls > MOST_MODULES {
            return Err(message!("modules-too-many", limit = MOST_MODULES));
        }
        let mut remote = call.remote.clone().ok_or(message!("cli-install-unsupported"))?;
        let (mut package, mut version) = (remote.package.clone(), String::new());
        for _ in 0..MOST_REFERRALS {
            let named = match &package {
                Package::Registry { .. } if version.is_empty() => {
                    let release;
                    (version, release) = self.release(&package, call.version.as_deref())?;
                    release
                }
                Package::Http { url, archive: None } => {
                    self.referred(&self.client.referral(url)?)?
                }
                _ => {
                    let folder = self.fetch(&package, call, &version)?;
                    remote.subfolder = subfolder(&folder, &remote.subfolder)?;
                    let call = ModuleCall { remote: Some(remote), ..call.clone() };
                    return Ok(Download { folder, call, version });
                }
            };
            let subfolders = [named.subfolder, remote.subfolder];
            remote.subfolder = subfolders.join("/").trim_matches('/').to_owned();
            package = named.package;
        }
        Err(message!("cli-install-referrals", limit = MOST_REFERRALS))
    }

    fn release(
        &mut self,
        package: &Package,
        constraint: Option<&str>,
    ) -> Result<(String, RemoteModule), Message> {
        let wanted = (package.clone(), constraint.map(str::to_owned));
        if let (Package::Registry { host, name, .. }, false) =
            (package, self.releases.contains_key(&wanted))
        {
            let registry = Registry::discover(&self.client, host, self.dialect)?;
            let versions = registry.versions(name)?;
            let version = choose_version(constraint, &versions)?;
            let location = self.referred(&registry.location(name, &version)?)?;
            self.releases.insert(wanted.clone(), (version, location));
        }
        self.releases.get(&wanted).cloned().ok_or(message!("cli-install-unsupported"))
    }

    /// A server may name any other server, but no folder of this machine.
    fn referred(&self, source: &str) -> Result<RemoteModule, Message> {
        let is_remote = |it: &RemoteModule| {
            !matches!(it.package, Package::Folder(_) | Package::Registry { .. })
        };
        remote_module(source, self.dialect)
            .filter(is_remote)
            .ok_or(message!("cli-install-unsupported"))
    }

    fn fetch(
        &mut self,
        package: &Package,
        call: &ModuleCall,
        version: &str,
    ) -> Result<PathBuf, Message> {
        if let Some(folder) = self.folders.get(package) {
            return Ok(folder.clone());
        }
        let source = format!("{} {version}", call.source);
        self.terminal.progress(&message!(
            "cli-install-progress",
            source = source.trim_end(),
            key = &call.key
        ));
        crate::progress::report(message!("cli-progress-downloading", key = &call.key));
        let mut folder = self.scratch.path().join(self.folders.len().to_string());
        match package {
            Package::Git { url, reference, depth } => {
                repository::clone(url, reference.as_deref(), depth.as_deref(), &folder)?;
            }
            Package::Http { url, archive: Some(kind) } => {
                archive::unpack(kind, || self.client.download(url), &folder)?;
            }
            Package::Folder(path) => folder = path.into(),
            _ => return Err(message!("cli-install-unsupported")),
        }
        self.folders.insert(package.clone(), folder.clone());
        Ok(folder)
    }
}

/// A first `*` stands for the only folder at the top, as in GitHub's archives.
fn subfolder(package: &Path, written: &str) -> Result<String, Message> {
    let absent = || message!("modules-no-folder", path = written);
    let mut found = written.to_owned();
    if let Some(rest) = written.strip_prefix('*') {
        let entries = package.read_dir().into_iter().flatten().flatten();
        let folders: Vec<_> = entries.filter(|entry| entry.path().is_dir()).collect();
        let [only] = &folders[..] else { return Err(absent()) };
        found = format!("{}{rest}", only.file_name().to_string_lossy());
    }
    package.join(&found).is_dir().then_some(found).ok_or_else(absent)
}

impl Download {
    pub fn into_memory(self) -> Result<Downloaded, Failure> {
        let read = |(name, path)| Ok((name, std::fs::read(path)?.into()));
        let files: io::Result<_> =
            self.files().and_then(|files| files.into_iter().map(read).collect());
        let files = files.map_err(|error| crate::root_module::unreadable(&self.folder, &error))?;
        Ok(Downloaded { call: self.call, version: self.version, files })
    }

    /// Each file's path in the package, and where it lies. A link counts as the file that it leads
    /// to, unless that is outside the package.
    pub fn files(&self) -> io::Result<Vec<(String, PathBuf)>> {
        let (top, mut files) = (self.folder.canonicalize()?, Vec::new());
        let is_inside = |entry: &walkdir::DirEntry| {
            entry.file_name() != ".git"
                && entry.path().canonicalize().is_ok_and(|it| it.starts_with(&top))
        };
        for entry in WalkDir::new(&top).follow_links(true).into_iter().filter_entry(is_inside) {
            let entry = match entry {
                // A link that leads nowhere, or back to a folder above it.
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                entry => entry?,
            };
            if let (true, Ok(inside)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(&top))
            {
                let name = inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                files.push((name, entry.path().to_owned()));
            }
        }
        Ok(files)
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let detail = message!(
        "cli-install-unwritable",
        path = path.display().to_string(),
        reason = error.to_string()
    );
    Failure::new("Failed to install module", detail)
}
