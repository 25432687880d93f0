//! `base64gzip` and `base64gunzip`.

mod deflate;
mod huffman;
mod matches;

use std::io::Read;

use super::encoding::{from_base64, to_base64};
use super::fault::Result;
use super::signature::MarkRule::Outer;
use super::signature::Shape::Text;
use super::signature::string;
use super::text::TEXT;
use super::{Call, Function};
use crate::dialect::Difference;
use crate::value::Value;
use crate::{limits, message};

const SHORT_TEXT: usize = 1 << 16;
const CANDIDATES_PER_STEP: usize = 16;

pub const FUNCTIONS: &[Function] = &[
    Function::new("base64gunzip", &[string("text").marks(Outer)], Text, gunzip)
        .only(Difference::Base64Gunzip),
    Function::new("base64gzip", TEXT, Text, gzip),
];

fn gzip(call: &Call) -> Result<Value> {
    const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    let text = call.text(0).as_bytes();
    // What the search for repeats takes is known only afterwards, which is too late for a long text.
    call.charge(text.len() / 8 + text.len().saturating_sub(SHORT_TEXT))?;
    let mut checksum = flate2::Crc::new();
    checksum.update(text);
    let mut bits = huffman::Bits::default();
    bits.push_bytes(&HEADER);
    call.charge(deflate::deflate(text, &mut bits) / CANDIDATES_PER_STEP)?;
    bits.push_bytes([checksum.sum(), checksum.amount()].map(u32::to_le_bytes).as_flattened());
    Ok(to_base64(&bits.into_bytes()).into())
}

fn gunzip(call: &Call) -> Result<Value> {
    let (packed, mut bytes) = (from_base64(call.text(0))?, Vec::new());
    let mut reader =
        flate2::bufread::MultiGzDecoder::new(&*packed).take(limits::VALUE_SIZE as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(|_| message!("gzip-malformed"))?;
    call.allow_text(bytes.len())?;
    Ok(String::from_utf8_lossy(&bytes).as_ref().into())
}
