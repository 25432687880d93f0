//! Reading a number from text.

use std::str::FromStr;

use num_bigint::BigUint;

use super::{Float, Number, NumberError, Repr, TEXT_PRECISION};
use crate::limits::NUMBER_DIGITS;

/// Takes what `tonumber` takes: a sign, digits around a point, an `e` or `p` exponent, or `Inf`.
impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let negative = text.starts_with('-');
        match text.parse() {
            Ok(0) if negative => {}
            Ok(integer) => return Ok(Self(Repr::Small(integer, TEXT_PRECISION))),
            Err(_) => {}
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Ok(Self::infinity(negative));
        }
        let (digits, power) = unsigned.split_once(['e', 'E', 'p', 'P']).unwrap_or((unsigned, "0"));
        let power: i64 = power.parse().map_err(|_| NumberError::NotANumber)?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(NumberError::NotANumber);
        }
        if digits.len() as u64 + power.unsigned_abs() > 4 * NUMBER_DIGITS as u64 {
            return Err(NumberError::OutOfRange);
        }
        let mantissa: BigUint = digits.parse().map_err(|_| NumberError::NotANumber)?;
        // A power of ten is a power of two times a power of five.
        let twos = power - fraction.len() as i64;
        let fives = if unsigned.contains(['p', 'P']) { twos - power } else { twos };
        let float = Float::new(negative, mantissa, twos);
        let scale = Float::power_of_five(fives.unsigned_abs() as u32);
        let float =
            if fives < 0 { float.quotient(&scale, TEXT_PRECISION) } else { float.product(&scale) };
        Self::rounded(float, TEXT_PRECISION)
    }
}
