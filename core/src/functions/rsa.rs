//! `rsadecrypt`. It runs on the user's own machine with their own key, so timing hides nothing.

use num_bigint::BigUint;

use super::encoding::from_base64;
use super::fault::{Blame, Result};
use super::signature::Shape::Text;
use super::signature::string;
use super::{Call, Function};
use crate::message;
use crate::value::Value;

pub const FUNCTIONS: &[Function] = &[Function::new(
    "rsadecrypt",
    &[string("ciphertext"), string("private_key")],
    Text,
    rsadecrypt,
)];

fn rsadecrypt(call: &Call) -> Result<Value> {
    let ciphertext = BigUint::from_bytes_be(&from_base64(call.text(0)).blame(0)?);
    let key = Key::from_pem(call.text(1)).ok_or(message!("rsa-key")).blame(1)?;
    let words = |number: &BigUint| number.bits() as usize / 64 + 1;
    call.charge(words(&key.modulus).saturating_pow(2).saturating_mul(words(&key.exponent)))?;
    let plain = key.decrypt(&ciphertext).ok_or(message!("rsa-mismatch"))?;
    Ok(String::from_utf8_lossy(&plain).as_ref().into())
}

struct Key {
    modulus: BigUint,
    exponent: BigUint,
}

impl Key {
    fn new(modulus: &[u8], exponent: &[u8]) -> Self {
        Self {
            modulus: BigUint::from_bytes_be(modulus),
            exponent: BigUint::from_bytes_be(exponent),
        }
    }

    fn from_pem(text: &str) -> Option<Self> {
        let (label, rest) = text.split_once("-----BEGIN ")?.1.split_once("-----")?;
        let bytes = from_base64(&rest.split_once("-----END ")?.0.replace([' ', '\t'], "")).ok()?;
        match label {
            "RSA PRIVATE KEY" => Self::from_pkcs1(&bytes),
            "PRIVATE KEY" => Self::from_pkcs1(der_sequence(&bytes)?.get(2)?),
            "OPENSSH PRIVATE KEY" => Self::from_openssh(&bytes),
            _ => None,
        }
    }

    fn from_pkcs1(bytes: &[u8]) -> Option<Self> {
        let [_version, modulus, _public, exponent, _, _, ..] = der_sequence(bytes)?[..] else {
            return None;
        };
        Some(Self::new(modulus, exponent))
    }

    fn from_openssh(bytes: &[u8]) -> Option<Self> {
        let ([b"none", _, _], rest) = ssh_fields(bytes.strip_prefix(b"openssh-key-v1\0")?)? else {
            return None;
        };
        let ([_public, private], _) = ssh_fields(rest.get(4..)?)?;
        let ([b"ssh-rsa", modulus, _, exponent], _) = ssh_fields(private.get(8..)?)? else {
            return None;
        };
        Some(Self::new(modulus, exponent))
    }

    /// Undoes PKCS #1 v1.5 padding: 0, 2, at least eight other bytes, 0, the message.
    fn decrypt(&self, ciphertext: &BigUint) -> Option<Vec<u8>> {
        let padded = (*ciphertext < self.modulus)
            .then(|| ciphertext.modpow(&self.exponent, &self.modulus))?;
        let padded = padded.to_bytes_be();
        let is_padded =
            padded[0] == 2 && padded.len() as u64 + 1 == self.modulus.bits().div_ceil(8);
        let end = padded.iter().position(|byte| *byte == 0).filter(|end| is_padded && *end > 8)?;
        Some(padded[end + 1..].to_vec())
    }
}

fn big_endian(bytes: &[u8]) -> Option<usize> {
    bytes.iter().try_fold(0_usize, |sum, byte| Some(sum.checked_mul(256)? + usize::from(*byte)))
}

/// The contents of the first DER element, and what follows it.
fn der_element(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes {
        [_tag, length @ ..0x80, rest @ ..] => rest.split_at_checked((*length).into()),
        [_tag, width, rest @ ..] => {
            let (length, rest) = rest.split_at_checked((width & 0x7f).into())?;
            rest.split_at_checked(big_endian(length)?)
        }
        _ => None,
    }
}

fn der_sequence(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut rest, mut elements) = (der_element(bytes).filter(|_| bytes[0] == 0x30)?.0, Vec::new());
    while let Some((element, after)) = der_element(rest) {
        elements.push(element);
        rest = after;
    }
    Some(elements)
}

/// Reads fields that each start with their length, and answers with what follows them too.
fn ssh_fields<const COUNT: usize>(mut bytes: &[u8]) -> Option<([&[u8]; COUNT], &[u8])> {
    let mut fields = [&[][..]; COUNT];
    for field in &mut fields {
        let (length, rest) = bytes.split_at_checked(4)?;
        (*field, bytes) = rest.split_at_checked(big_endian(length)?)?;
    }
    Some((fields, bytes))
}
