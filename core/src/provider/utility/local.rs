//! `hashicorp/local`. Nothing is written or run, and only the project's files are read.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use md5::Md5;
use sha1::{Digest, Sha1};
use sha2::{Sha256, Sha512};

use super::random::hex;
use crate::diag::Diagnostic;
use crate::limits;
use crate::message;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::{Finding, Query, Quirks};
use crate::provider::validate::Complaint;
use crate::value::Value;

pub struct Local;

const CONTENTS: [&str; 4] = ["content", "sensitive_content", "content_base64", "source"];

impl Quirks for Local {
    fn validate(&self, _: &str, config: &Value) -> Option<Complaint> {
        // Only the resources have it, and not the data sources of the same names.
        config.get("source")?;
        let choices = CONTENTS.into_iter().filter(|name| config.get(name).is_some());
        let written: Vec<_> =
            choices.clone().filter(|name| !config.field(name).is_null()).collect();
        let is_settled = written.iter().all(|name| config.field(name).is_known());
        let detail =
            message!("argument-exactly-one", names = choices.collect::<Vec<_>>().join(", "));
        let argument = written.first().copied().unwrap_or_default();
        (written.len() != 1 && is_settled).then_some(Complaint {
            argument,
            title: "Invalid Attribute Combination",
            detail,
        })
    }

    fn create(
        &self,
        _: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        let plain =
            planned.field("content").as_str().or(planned.field("sensitive_content").as_str());
        let decoded = || BASE64_STANDARD.decode(planned.text("content_base64")?).ok();
        let bytes = plain.map(|text| text.as_bytes().to_vec()).or_else(decoded);
        Ok(checksums(&bytes.unwrap_or_else(|| chance.bytes(16))))
    }

    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        let bytes = query.files.read(query.config.text("filename")?).ok()?;
        (bytes.len() <= limits::FILE_BYTES).then_some(())?;
        let mut attributes = checksums(&bytes);
        attributes.push(("content", Value::string(String::from_utf8_lossy(&bytes))));
        attributes.push(("content_base64", BASE64_STANDARD.encode(&bytes).into()));
        Some(Ok(Finding::exact(attributes)))
    }
}

fn checksums(bytes: &[u8]) -> Attributes {
    let (sha1, sha256, sha512) =
        (Sha1::digest(bytes), Sha256::digest(bytes), Sha512::digest(bytes));
    vec![
        ("id", hex(&sha1).into()),
        ("content_md5", hex(&Md5::digest(bytes)).into()),
        ("content_sha1", hex(&sha1).into()),
        ("content_sha256", hex(&sha256).into()),
        ("content_sha512", hex(&sha512).into()),
        ("content_base64sha256", BASE64_STANDARD.encode(sha256).into()),
        ("content_base64sha512", BASE64_STANDARD.encode(sha512).into()),
    ]
}
