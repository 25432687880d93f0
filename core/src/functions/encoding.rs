//! Base64, URL and character encodings.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::fault::{Blame, Result};
use super::legacy_text::Legacy;
use super::signature::MarkRule::OuterLasting;
use super::signature::Shape::Text;
use super::signature::{Parameter, string};
use super::text::TEXT;
use super::{Call, Function};
use crate::dialect::Difference;
use crate::message;
use crate::value::Value;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

const TEXT_AND_ENCODING: &[Parameter] = &[string("text"), string("encoding")];

pub const FUNCTIONS: &[Function] = &[
    Function::new("base64decode", &[string("text").marks(OuterLasting)], Text, |call| {
        let text = String::from_utf8(from_base64(call.text(0))?);
        Ok(text.map_err(|_| message!("base64-not-text"))?.into())
    }),
    Function::new("base64encode", TEXT, Text, |call| Ok(to_base64(call.text(0).as_bytes()).into())),
    Function::new("textdecodebase64", TEXT_AND_ENCODING, Text, textdecodebase64),
    Function::new("textencodebase64", TEXT_AND_ENCODING, Text, textencodebase64),
    Function::new("urldecode", TEXT, Text, urldecode).only(Difference::UrlDecode),
    Function::new("urlencode", TEXT, Text, urlencode),
];

pub fn to_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

/// Line breaks are skipped.
pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    Ok(BASE64.decode(text.replace(['\r', '\n'], "")).map_err(|_| message!("base64-malformed"))?)
}

fn urlencode(call: &Call) -> Result<Value> {
    let mut encoded = String::new();
    for byte in call.text(0).bytes() {
        match byte {
            b' ' => encoded.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => {
                encoded.push(byte.into())
            }
            _ => encoded += &format!("%{byte:02X}"),
        }
    }
    Ok(encoded.into())
}

fn urldecode(call: &Call) -> Result<Value> {
    let (mut bytes, mut decoded) = (call.text(0).bytes(), Vec::new());
    while let Some(byte) = bytes.next() {
        let mut digit = || bytes.next().and_then(|digit| char::from(digit).to_digit(16));
        decoded.push(match byte {
            b'+' => b' ',
            b'%' => digit()
                .zip(digit())
                .map(|(high, low)| (high * 16 + low) as u8)
                .ok_or(message!("url-malformed"))?,
            _ => byte,
        });
    }
    Ok(String::from_utf8_lossy(&decoded).as_ref().into())
}

enum Charset {
    Utf8,
    /// With a byte order mark, which then has the last word on the order.
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
    /// One byte for each of the first so many code points.
    Leading(u32),
    Legacy(Legacy),
}

impl Charset {
    fn named(call: &Call) -> Result<Self> {
        let name = call.text(1).trim().to_ascii_lowercase();
        Ok(match name.as_str() {
            "utf-8" | "csutf8" => Self::Utf8,
            "utf-16" | "csutf16" => Self::Utf16 { big_endian: true, marked: true },
            "utf-16be" | "csutf16be" => Self::Utf16 { big_endian: true, marked: false },
            "utf-16le" | "csutf16le" => Self::Utf16 { big_endian: false, marked: false },
            "us-ascii" | "us" | "csascii" | "iso646-us" | "ansi_x3.4-1968" | "ansi_x3.4-1986"
            | "iso-ir-6" | "iso_646.irv:1991" | "ibm367" | "cp367" => Self::Leading(0x80),
            "iso-8859-1" | "iso_8859-1" | "iso_8859-1:1987" | "iso-ir-100" | "latin1" | "l1"
            | "ibm819" | "cp819" | "csisolatin1" => Self::Leading(0x100),
            _ => {
                let unknown = || message!("encoding-unknown", name = call.shown(call.text(1)));
                Self::Legacy(Legacy::named(&name).ok_or_else(unknown).blame(1)?)
            }
        })
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        match *self {
            Self::Utf8 => Some(text.into()),
            Self::Utf16 { big_endian, marked } => {
                let mark = marked.then_some(0xfeff);
                let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(mark.into_iter().chain(text.encode_utf16()).flat_map(order).collect())
            }
            Self::Leading(end) => {
                text.chars().map(|c| (u32::from(c) < end).then_some(c as u8)).collect()
            }
            Self::Legacy(legacy) => legacy.encode(text),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Option<String> {
        match *self {
            Self::Utf8 => str::from_utf8(bytes).ok().map(str::to_owned),
            Self::Utf16 { big_endian, marked } => {
                let (big_endian, bytes) = match bytes {
                    [0xfe, 0xff, rest @ ..] if marked => (true, rest),
                    [0xff, 0xfe, rest @ ..] if marked => (false, rest),
                    _ => (big_endian, bytes),
                };
                let order = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                let (pairs, []) = bytes.as_chunks() else { return None };
                String::from_utf16(&pairs.iter().copied().map(order).collect::<Vec<_>>()).ok()
            }
            Self::Leading(end) => bytes
                .iter()
                .map(|&byte| (u32::from(byte) < end).then_some(char::from(byte)))
                .collect(),
            Self::Legacy(legacy) => legacy.decode(bytes),
        }
    }
}

fn textencodebase64(call: &Call) -> Result<Value> {
    let bytes = Charset::named(call)?.encode(call.text(0));
    Ok(to_base64(&bytes.ok_or(message!("encoding-lacks-character")).blame(0)?).into())
}

fn textdecodebase64(call: &Call) -> Result<Value> {
    let text = Charset::named(call)?.decode(&from_base64(call.text(0)).blame(0)?);
    let text = text.filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
    Ok(text.ok_or(message!("encoding-bad-bytes")).blame(0)?.into())
}
