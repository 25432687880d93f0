//! Hashes of strings and of files.

use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};
use uuid::Uuid;

use super::encoding::to_base64;
use super::fault::Result;
use super::signature::Shape::Text;
use super::signature::{Parameter, string};
use super::text::TEXT;
use super::{Call, Function, files};
use crate::message;
use crate::value::Value;

const PATH: &[Parameter] = &[string("path")];

pub const FUNCTIONS: &[Function] = &[
    Function::new("base64sha256", TEXT, Text, |call| of_text(call, in_base64::<Sha256>)),
    Function::new("base64sha512", TEXT, Text, |call| of_text(call, in_base64::<Sha512>)),
    Function::new("filebase64sha256", PATH, Text, |call| of_file(call, in_base64::<Sha256>)),
    Function::new("filebase64sha512", PATH, Text, |call| of_file(call, in_base64::<Sha512>)),
    Function::new("filemd5", PATH, Text, |call| of_file(call, in_hex::<Md5>)),
    Function::new("filesha1", PATH, Text, |call| of_file(call, in_hex::<Sha1>)),
    Function::new("filesha256", PATH, Text, |call| of_file(call, in_hex::<Sha256>)),
    Function::new("filesha512", PATH, Text, |call| of_file(call, in_hex::<Sha512>)),
    Function::new("md5", TEXT, Text, |call| of_text(call, in_hex::<Md5>)),
    Function::new("sha1", TEXT, Text, |call| of_text(call, in_hex::<Sha1>)),
    Function::new("sha256", TEXT, Text, |call| of_text(call, in_hex::<Sha256>)),
    Function::new("sha512", TEXT, Text, |call| of_text(call, in_hex::<Sha512>)),
    Function::new("uuidv5", &[string("namespace"), string("name")], Text, uuidv5),
];

fn in_hex<D: Digest>(bytes: &[u8]) -> String {
    let digits = D::digest(bytes).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

fn in_base64<D: Digest>(bytes: &[u8]) -> String {
    to_base64(&D::digest(bytes))
}

fn of_text(call: &Call, hash: fn(&[u8]) -> String) -> Result<Value> {
    Ok(hash(call.text(0).as_bytes()).into())
}

fn of_file(call: &Call, hash: fn(&[u8]) -> String) -> Result<Value> {
    let bytes = files::read_to_hash(call)?;
    Ok(bytes.map_or_else(|| files::out_of_reach(call), |bytes| hash(&bytes).into()))
}

fn uuidv5(call: &Call) -> Result<Value> {
    let namespace = match call.text(0) {
        "dns" => Uuid::NAMESPACE_DNS,
        "url" => Uuid::NAMESPACE_URL,
        "oid" => Uuid::NAMESPACE_OID,
        "x500" => Uuid::NAMESPACE_X500,
        other => Uuid::try_parse(other).map_err(|_| message!("uuid-namespace"))?,
    };
    let digest = Sha1::new().chain_update(namespace).chain_update(call.text(1)).finalize();
    let bytes = std::array::from_fn(|at| digest[at]);
    Ok(uuid::Builder::from_sha1_bytes(bytes).into_uuid().to_string().into())
}
