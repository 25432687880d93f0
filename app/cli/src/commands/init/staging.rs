//! Installs beside the last install, and takes its place only once every download has succeeded.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use planground_api::answers::{ModuleCall, ModuleManifest, ModuleRecord};
use planground_api::{Failure, Workspace};
use tempfile::TempDir;

use crate::install::{Download, Downloader, unwritable};

pub struct Staging<'a> {
    root: &'a Path,
    /// From the root module, as the manifest has them.
    data_dir: String,
    own_dir: String,
    /// Reads its modules through the staged manifest.
    workspace: Workspace,
    manifest: ModuleManifest,
    /// The keys of the calls whose packages are staged.
    staged: BTreeSet<String>,
    folder: TempDir,
}

impl<'a> Staging<'a> {
    pub fn new(root: &'a Path, workspace: &Workspace) -> Result<Self, Failure> {
        let data_dir = workspace.options.data_dir.clone().unwrap_or(".terraform".to_owned());
        let path = root.join(&data_dir);
        let create = || {
            fs::create_dir_all(&path)?;
            let folder = TempDir::with_prefix_in("staging-", &path)?;
            fs::create_dir(folder.path().join("modules")).map(|()| folder)
        };
        let folder = create().map_err(|error| unwritable(&path, &error))?;
        let name = folder.path().file_name().unwrap_or_default().to_string_lossy();
        let (own_dir, mut workspace) = (format!("{data_dir}/{name}"), workspace.clone());
        workspace.options.data_dir = Some(own_dir.clone());
        let manifest =
            ModuleManifest::parse(&fs::read(path.join(ModuleManifest::PATH)).unwrap_or_default());
        Ok(Self { root, data_dir, own_dir, workspace, manifest, staged: BTreeSet::new(), folder })
    }

    pub fn data_dir(&self) -> PathBuf {
        self.root.join(&self.data_dir)
    }

    /// Gives the number of modules that were installed. With `upgrade`, that is all of them.
    pub fn install(mut self, downloader: &mut Downloader, upgrade: bool) -> Result<usize, Failure> {
        let data_dir = self.data_dir();
        let failed = |error| unwritable(&data_dir, &error);
        loop {
            self.write_manifest().map_err(failed)?;
            let calls = self.workspace.module_calls();
            let wanted: Vec<_> = calls.iter().filter(|it| self.is_wanted(it, upgrade)).collect();
            // What an outdated module calls may not be called by the new one.
            let Some(least) = wanted.iter().map(|it| it.key.matches('.').count()).min() else {
                return self.commit(&calls).map_err(failed);
            };
            for call in wanted.into_iter().filter(|it| it.key.matches('.').count() == least) {
                self.stage(&downloader.download(call)?).map_err(failed)?;
            }
        }
    }

    /// A plan makes do with another call's copy, but the real tools want each call to have its own.
    fn is_wanted(&self, call: &ModuleCall, upgrade: bool) -> bool {
        let own = self.manifest.get(&call.key).map(|record| self.root.join(&record.dir));
        let is_there = own.is_some() && own == call.folder.as_ref().map(|it| self.root.join(it));
        call.remote.is_some() && !self.staged.contains(&call.key) && (upgrade || !is_there)
    }

    fn stage(&mut self, download: &Download) -> io::Result<()> {
        let folder = format!("{}/modules/{}", self.own_dir, download.call.key);
        fs::create_dir_all(self.root.join(&folder))?;
        for (name, source) in download.files()? {
            let path = self.root.join(&folder).join(name);
            fs::create_dir_all(path.parent().unwrap_or(self.root))?;
            fs::copy(source, path)?;
        }
        self.manifest.record(&download.call, &download.version, &folder);
        self.staged.insert(download.call.key.clone());
        Ok(())
    }

    fn write_manifest(&self) -> io::Result<()> {
        fs::write(self.folder.path().join(ModuleManifest::PATH), self.manifest.to_text())
    }

    /// The real tools' manifest also lists the root module and every local call.
    fn commit(mut self, calls: &[ModuleCall]) -> io::Result<usize> {
        self.manifest.modules.retain(|record| !record.key.is_empty());
        self.manifest
            .modules
            .insert(0, ModuleRecord { dir: ".".to_owned(), ..ModuleRecord::default() });
        for call in calls.iter().filter(|call| call.remote.is_none()) {
            call.folder.iter().for_each(|folder| self.manifest.record(call, "", folder));
        }
        let name = self.own_dir.rsplit('/').next().unwrap_or_default();
        for record in &mut self.manifest.modules {
            record.dir = record.dir.replacen(&format!("/{name}/"), "/", 1);
        }
        self.write_manifest()?;
        let (staged, installed) =
            (self.folder.path().join("modules"), self.data_dir().join("modules"));
        let outdated = self.folder.path().join("outdated");
        fs::create_dir_all(&installed).and(fs::create_dir(&outdated))?;
        for key in &self.staged {
            if installed.join(key).symlink_metadata().is_ok() {
                fs::rename(installed.join(key), outdated.join(key))?;
            }
            fs::rename(staged.join(key), installed.join(key))?;
        }
        fs::rename(staged.join("modules.json"), installed.join("modules.json"))?;
        Ok(self.staged.len())
    }
}
