//! Functions of paths, and those that read the project's files.

use std::rc::Rc;

use super::encoding::to_base64;
use super::fault::{Blame, Result};
use super::signature::MarkRule::OuterLasting;
use super::signature::Shape::{Bool, Set, Text};
use super::signature::{Parameter, string};
use super::{Call, Fault, Function, glob};
use crate::source::{FileError, path};
use crate::value::{Cause, Fingerprint, Marks, Origin, Type, Value};
use crate::{limits, message};

/// Stands in for the user's home folder, which Planground neither knows nor reads.
const HOME: &str = "/home/planground";

const PATH: &[Parameter] = &[string("path")];
const FILE: Parameter = string("path").marks(OuterLasting);

pub const FUNCTIONS: &[Function] = &[
    Function::new("abspath", PATH, Text, |call| {
        Ok(path::join(&call.context.sources.files().working_directory(), call.text(0)).into())
    }),
    Function::new("basename", PATH, Text, basename),
    Function::new("dirname", PATH, Text, |call| {
        Ok(path::clean(call.text(0).trim_end_matches(|character| character != '/')).into())
    }),
    Function::new("file", &[FILE], Text, file),
    Function::new("filebase64", &[FILE], Text, |call| {
        Ok(read(call)
            .blame(0)?
            .map_or_else(|| out_of_reach(call), |bytes| to_base64(&bytes).into()))
    }),
    Function::new("fileexists", &[FILE], Bool, fileexists),
    Function::new(
        "fileset",
        &[FILE, string("pattern").marks(OuterLasting)],
        Set(&Text),
        glob::fileset,
    ),
    Function::new("pathexpand", PATH, Text, |call| {
        let expanded = expand(call.text(0))?;
        let marks = if expanded == call.text(0) { Marks::NONE } else { Marks::ASSUMED };
        Ok(Value::from(expanded).marked(marks))
    }),
];

fn basename(call: &Call) -> Result<Value> {
    let path = call.text(0);
    let name = path.rsplit('/').find(|name| !name.is_empty());
    Ok(name.unwrap_or(if path.is_empty() { "." } else { "/" }).into())
}

fn expand(path: &str) -> Result<String> {
    match path.strip_prefix('~') {
        None => Ok(path.to_owned()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            Ok(path::clean(&format!("{HOME}/{rest}")))
        }
        Some(_) => Err(message!("path-other-home").into()),
    }
}

/// The file that the first argument names; none if it lies in the home folder, where the real
/// tool would most likely find it.
pub fn read(call: &Call) -> Result<Option<Rc<[u8]>>> {
    read_up_to(call, limits::FILE_BYTES, 32)
}

/// As [`read`], for a hash: the file never becomes a value, so it may be far larger.
pub fn read_to_hash(call: &Call) -> Result<Option<Rc<[u8]>>> {
    read_up_to(call, limits::HASHED_BYTES, 256)
}

fn read_up_to(call: &Call, limit: usize, bytes_per_step: usize) -> Result<Option<Rc<[u8]>>> {
    let path = path::clean(&expand(call.text(0))?);
    match call.context.sources.files().read(&path) {
        Ok(bytes) if bytes.len() <= limit => {
            call.charge(bytes.len() / bytes_per_step).map(|()| Some(bytes))
        }
        Err(_) if path.starts_with(HOME) => Ok(None),
        Ok(_) | Err(FileError::TooLarge) => {
            Err(message!("limit-file-size", path = call.shown(call.text(0)), limit = limit).into())
        }
        Err(error) => Err(unreadable(call, &error)),
    }
}

fn unreadable(call: &Call, error: &FileError) -> Fault {
    error.explain(&call.shown(call.text(0))).into()
}

/// The result of reading a file that only the real tool could read.
pub fn out_of_reach(call: &Call) -> Value {
    let name = call.function.name;
    let origin = Origin::not_simulated(Cause::Function(name.into()));
    Value::symbolic(Type::String, &origin, Fingerprint::of(name).with(&call.arguments))
}

fn file(call: &Call) -> Result<Value> {
    let Some(bytes) = read(call).blame(0)? else { return Ok(out_of_reach(call)) };
    let binary = |_| message!("file-binary", path = call.shown(call.text(0)));
    Ok(str::from_utf8(&bytes).map_err(binary)?.into())
}

fn fileexists(call: &Call) -> Result<Value> {
    match call.context.sources.files().read(&path::clean(&expand(call.text(0))?)) {
        Ok(_) | Err(FileError::TooLarge) => Ok(true.into()),
        Err(FileError::Missing) => Ok(false.into()),
        Err(FileError::OutsideProject) => Ok(Value::bool(false).marked(Marks::ASSUMED)),
        Err(error) => Err(unreadable(call, &error)),
    }
}
