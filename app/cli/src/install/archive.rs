//! Unpacks an archive into one folder, and refuses one that would write anywhere else.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use flate2::read::GzDecoder;
use planground_api::{Message, message};

const MOST_MEGABYTES: usize = 1024;

/// Writes plain files only. An archive's links are left out, so nothing can be written through one.
struct Unpacker<'a> {
    target: &'a Path,
    /// In bytes.
    room: u64,
}

pub fn unpack(
    kind: &str,
    download: impl FnOnce() -> Result<File, Message>,
    target: &Path,
) -> Result<(), Message> {
    let mut unpacker = Unpacker { target, room: (MOST_MEGABYTES as u64) << 20 };
    match kind {
        "zip" => unpacker.zip(download()?),
        "tar" => unpacker.tar(download()?),
        "tar.gz" | "tgz" => unpacker.tar(GzDecoder::new(download()?)),
        _ => Err(message!("cli-install-unsupported")),
    }
}

fn damaged(error: impl ToString) -> Message {
    message!("cli-install-archive", reason = error.to_string())
}

impl Unpacker<'_> {
    fn zip(&mut self, file: File) -> Result<(), Message> {
        let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(damaged)?;
            if entry.is_file() {
                let (name, mode) = (entry.name().replace('\\', "/"), entry.unix_mode());
                self.write(Path::new(&name), mode, entry)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, bytes: impl Read) -> Result<(), Message> {
        for entry in tar::Archive::new(bytes.take(self.room)).entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            if entry.header().entry_type().is_file() {
                let (name, mode) =
                    (entry.path().map_err(damaged)?.into_owned(), entry.header().mode().ok());
                self.write(&name, mode, entry)?;
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        name: &Path,
        mode: Option<u32>,
        contents: impl Read,
    ) -> Result<(), Message> {
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(message!("cli-install-archive-escapes", path = name.display().to_string()));
        }
        let path = self.target.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.target)).map_err(damaged)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            0o644 | mode.unwrap_or_default() & 0o111,
        );
        let mut file =
            options.write(true).create(true).truncate(true).open(&path).map_err(damaged)?;
        let size = io::copy(&mut contents.take(self.room + 1), &mut file).map_err(damaged)?;
        let too_large = || message!("cli-install-archive-large", megabytes = MOST_MEGABYTES);
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        Ok(())
    }
}
