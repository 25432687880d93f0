//! `hashicorp/tls`. Keys and certificates only look the part: they are noise inside the armour.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::Moment;
use crate::diag::Diagnostic;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::Quirks;
use crate::provider::table::Change;
use crate::schema::Effect;
use crate::value::Value;

pub struct Tls;

impl Quirks for Tls {
    /// The provider replaces only when the old value is a real key, which the probe's sample is not.
    fn effect(&self, _: &str, change: &Change, _: &Value) -> Option<Effect> {
        change.member.name.ends_with("_pem").then_some(Effect::Replace)
    }

    fn create(
        &self,
        request: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        let (armour, ssh_kind) = match planned.text("algorithm") {
            Some("ECDSA") => ("EC PRIVATE KEY", "ecdsa-sha2-nistp256"),
            Some("ED25519") => ("PRIVATE KEY", "ssh-ed25519"),
            _ => ("RSA PRIVATE KEY", "ssh-rsa"),
        };
        let md5: Vec<_> = (0..16).map(|_| chance.hex(2)).collect();
        let mut created: Attributes = vec![
            ("id", chance.hex(40).into()),
            ("private_key_pem", pem(armour, chance)),
            ("private_key_pem_pkcs8", pem("PRIVATE KEY", chance)),
            ("private_key_openssh", pem("OPENSSH PRIVATE KEY", chance)),
            ("public_key_pem", pem("PUBLIC KEY", chance)),
            ("public_key_openssh", format!("{ssh_kind} AAAA{}\n", noise(48, chance)).into()),
            ("public_key_fingerprint_md5", md5.join(":").into()),
            (
                "public_key_fingerprint_sha256",
                format!("SHA256:{}", noise(32, chance).trim_end_matches('=')).into(),
            ),
            ("cert_request_pem", pem("CERTIFICATE REQUEST", chance)),
            ("cert_pem", pem("CERTIFICATE", chance)),
        ];
        for (name, key) in
            [("key_algorithm", "private_key_pem"), ("ca_key_algorithm", "ca_private_key_pem")]
        {
            created.extend(planned.text(key).map(|pem| (name, algorithm(pem).into())));
        }
        let seconds = planned.integer("validity_period_hours").unwrap_or(0).saturating_mul(3600);
        for (name, offset) in [("validity_start_time", 0), ("validity_end_time", seconds)] {
            let moment = Moment::at(request.now.saturating_add(offset));
            created.extend(moment.map(|moment| (name, moment.to_string().into())));
        }
        Ok(created)
    }
}

/// As far as the armour of a key tells.
fn algorithm(pem: &str) -> &'static str {
    match pem {
        _ if pem.contains("BEGIN RSA") => "RSA",
        _ if pem.contains("BEGIN EC") => "ECDSA",
        _ => "ED25519",
    }
}

fn noise(bytes: usize, chance: &mut Chance) -> String {
    BASE64_STANDARD.encode(chance.bytes(bytes))
}

fn pem(kind: &str, chance: &mut Chance) -> Value {
    let (first, second) = (noise(48, chance), noise(32, chance));
    format!("-----BEGIN {kind}-----\n{first}\n{second}\n-----END {kind}-----\n").into()
}
