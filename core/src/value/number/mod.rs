//! Numbers as the real tools compute them: binary floats whose precision follows their operands.

mod decimal;
mod float;
mod parse;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, float::FloatCore};

use crate::limits;
use float::Float;

/// Bits of a number read from text.
const TEXT_PRECISION: u32 = 512;
/// Bits of a number that a function counted, such as a length.
const INTEGER_PRECISION: u32 = 64;

/// `==` is the language's: fractions are equal when they print the same.
#[derive(Clone, Debug)]
pub struct Number(Repr);

#[derive(Clone, Debug)]
enum Repr {
    /// A whole number that its precision holds exactly. Never negative zero.
    Small(i64, u32),
    Big(Rc<Float>, u32),
    Infinite {
        negative: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    /// Text that is no number, or a result such as `0 / 0`.
    NotANumber,
    /// Past [`limits::NUMBER_DIGITS`].
    OutOfRange,
}

impl Number {
    pub const ZERO: Self = Self(Repr::Small(0, INTEGER_PRECISION));

    pub fn infinity(negative: bool) -> Self {
        Self(Repr::Infinite { negative })
    }

    fn rounded(float: Float, precision: u32) -> Result<Self, NumberError> {
        let float = float.round(precision);
        if float.magnitude().unsigned_abs() > limits::NUMBER_DIGITS as u64 * 10 / 3 {
            return Err(NumberError::OutOfRange);
        }
        let fits = float.exponent >= 0 && float.magnitude() <= i64::from(precision.min(63));
        let small = fits && !(float.negative && float.is_zero());
        Ok(Self(match small.then(|| float.in_units(0).to_i64()).flatten() {
            Some(integer) => Repr::Small(integer, precision),
            None => Repr::Big(Rc::new(float), precision),
        }))
    }

    /// Exact, with as many bits as it needs and at least 64.
    pub fn from_bigint(integer: BigInt) -> Result<Self, NumberError> {
        let bits = u32::try_from(integer.bits()).map_err(|_| NumberError::OutOfRange)?;
        Self::rounded(Float::from_integer(integer), bits.max(INTEGER_PRECISION))
    }

    /// Keeps the 53 bits of precision.
    pub fn from_f64(float: f64) -> Result<Self, NumberError> {
        if float.is_nan() {
            return Err(NumberError::NotANumber);
        }
        if float.is_infinite() {
            return Ok(Self::infinity(float < 0.0));
        }
        let (mantissa, exponent, sign) = float.integer_decode();
        Self::rounded(Float::new(sign < 0, mantissa.into(), exponent.into()), f64::MANTISSA_DIGITS)
    }

    fn precision(&self) -> u32 {
        match self.0 {
            Repr::Small(_, precision) | Repr::Big(_, precision) => precision,
            Repr::Infinite { .. } => f64::MANTISSA_DIGITS,
        }
    }

    fn finite(&self) -> Option<Cow<'_, Float>> {
        match &self.0 {
            Repr::Small(integer, _) => Some(Cow::Owned(Float::from_integer((*integer).into()))),
            Repr::Big(float, _) => Some(Cow::Borrowed(float)),
            Repr::Infinite { .. } => None,
        }
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Infinite { .. })
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(..) => true,
            Repr::Big(float, _) => float.exponent >= 0,
            Repr::Infinite { .. } => false,
        }
    }

    pub fn is_zero(&self) -> bool {
        match &self.0 {
            Repr::Small(integer, _) => *integer == 0,
            Repr::Big(float, _) => float.is_zero(),
            Repr::Infinite { .. } => false,
        }
    }

    /// Below zero, which negative zero is not.
    pub fn is_negative(&self) -> bool {
        self.has_minus_sign() && !self.is_zero()
    }

    pub(super) fn has_minus_sign(&self) -> bool {
        match &self.0 {
            Repr::Small(integer, _) => *integer < 0,
            Repr::Big(float, _) => float.negative,
            Repr::Infinite { negative } => *negative,
        }
    }

    /// Only if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(integer, _) => Some(integer),
            _ => self.to_bigint()?.to_i64(),
        }
    }

    /// Only if it is whole and fits.
    pub fn to_usize(&self) -> Option<usize> {
        self.to_i64()?.try_into().ok()
    }

    /// Only if it is whole.
    pub fn to_bigint(&self) -> Option<BigInt> {
        self.truncated().filter(|_| self.is_integer())
    }

    /// The whole part; none of an infinity.
    pub fn truncated(&self) -> Option<BigInt> {
        Some(self.finite()?.in_units(0))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        let magnitude = self.finite().map_or(f64::INFINITY, |float| {
            let float = float.into_owned().round(f64::MANTISSA_DIGITS);
            // Two factors, since one alone could underflow where the product does not.
            let half = (float.exponent / 2) as i32;
            let scale = [half, float.exponent as i32 - half].map(|power| 2f64.powi(power));
            float.mantissa.to_f64().unwrap_or_default() * scale[0] * scale[1]
        });
        if self.has_minus_sign() { -magnitude } else { magnitude }
    }

    /// Equal, and also alike in every calculation.
    pub fn is_identical(&self, other: &Self) -> bool {
        let form = |number: &Self| (number.precision(), number.has_minus_sign());
        form(self) == form(other) && self.compare(other).is_eq()
    }

    /// Orders exactly, unlike `==`.
    pub fn compare(&self, other: &Self) -> Ordering {
        if let (Repr::Small(a, _), Repr::Small(b, _)) = (&self.0, &other.0) {
            return a.cmp(b);
        }
        let side = |n: &Self| i8::from(n.is_infinite()) * if n.has_minus_sign() { -1 } else { 1 };
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => a.compare(&b),
            _ => side(self).cmp(&side(other)),
        }
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        match (&self.0, self.finite()) {
            (&Repr::Small(integer, precision), _) if integer != 0 && integer != i64::MIN => {
                Self(Repr::Small(-integer, precision))
            }
            (_, Some(float)) => {
                let float = Float { negative: !float.negative, ..float.into_owned() };
                // The magnitude has not changed, so it is in range.
                Self::rounded(float, self.precision()).unwrap_or(Self::ZERO)
            }
            (_, None) => Self::infinity(!self.has_minus_sign()),
        }
    }

    #[must_use]
    pub fn abs(&self) -> Self {
        if self.has_minus_sign() { self.negated() } else { self.clone() }
    }

    /// The fast path, for when `operation` gives an exact whole result.
    fn small(&self, other: &Self, operation: fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let (&Repr::Small(a, p), &Repr::Small(b, q)) = (&self.0, &other.0) else { return None };
        let precision = Some(p.max(q)).filter(|bits| *bits >= INTEGER_PRECISION)?;
        Some(Self(Repr::Small(operation(a, b)?, precision)))
    }

    pub fn plus(&self, other: &Self) -> Result<Self, NumberError> {
        if let Some(sum) = self.small(other, i64::checked_add) {
            return Ok(sum);
        }
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => Self::rounded(a.sum(&b), self.precision().max(other.precision())),
            (None, None) if self != other => Err(NumberError::NotANumber),
            (None, _) => Ok(self.clone()),
            (_, None) => Ok(other.clone()),
        }
    }

    pub fn minus(&self, other: &Self) -> Result<Self, NumberError> {
        self.small(other, i64::checked_sub).map_or_else(|| self.plus(&other.negated()), Ok)
    }

    /// Unlike the other operations, this gains precision when the product needs it.
    pub fn times(&self, other: &Self) -> Result<Self, NumberError> {
        let exact = |a: i64, b: i64| a.checked_mul(b).filter(|n| *n != 0 || (a >= 0 && b >= 0));
        if let Some(product) = self.small(other, exact) {
            return Ok(product);
        }
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => {
                let product = a.product(&b).round(TEXT_PRECISION);
                let needed = product.mantissa.bits() as u32;
                Self::rounded(product, needed.max(self.precision()).max(other.precision()))
            }
            _ if self.is_zero() || other.is_zero() => Err(NumberError::NotANumber),
            _ => Ok(Self::infinity(self.has_minus_sign() != other.has_minus_sign())),
        }
    }

    /// Dividing by zero gives an infinity.
    pub fn divided_by(&self, other: &Self) -> Result<Self, NumberError> {
        let exact = |a: i64, b: i64| (a != 0 && a.checked_rem(b)? == 0).then(|| a / b);
        if let Some(quotient) = self.small(other, exact) {
            return Ok(quotient);
        }
        let negative = self.has_minus_sign() != other.has_minus_sign();
        let precision = self.precision().max(other.precision());
        match (self.finite(), other.finite()) {
            (None, None) => Err(NumberError::NotANumber),
            _ if self.is_zero() && other.is_zero() => Err(NumberError::NotANumber),
            (Some(a), Some(b)) if !b.is_zero() => {
                Self::rounded(a.quotient(&b, precision), precision)
            }
            (Some(_), None) => Self::rounded(Float::new(negative, 0u8.into(), 0), precision),
            _ => Ok(Self::infinity(negative)),
        }
    }

    /// Has the sign and precision of `self`. Modulo zero, a number is itself.
    pub fn modulo(&self, other: &Self) -> Result<Self, NumberError> {
        let precision = self.precision();
        if let Some(Self(Repr::Small(rest, _))) = self.small(other, i64::checked_rem)
            && precision >= INTEGER_PRECISION
        {
            return Ok(Self(Repr::Small(rest, precision)));
        }
        if other.is_zero() {
            return Ok(self.clone());
        }
        let (a, b) = self.finite().zip(other.finite()).ok_or(NumberError::NotANumber)?;
        let times = a.quotient(&b, precision.max(other.precision())).in_units(0);
        let taken = Float::from_integer(times).round(precision).product(&b).round(precision);
        Self::rounded(a.sum(&Float { negative: !taken.negative, ..taken }), precision)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        let exactly = self.compare(other).is_eq();
        let same_form = self.precision() == other.precision();
        if same_form || self.is_integer() || other.is_integer() {
            return exactly;
        }
        self.to_string() == other.to_string()
    }
}

impl From<i64> for Number {
    fn from(integer: i64) -> Self {
        Self(Repr::Small(integer, INTEGER_PRECISION))
    }
}

impl From<i32> for Number {
    fn from(integer: i32) -> Self {
        i64::from(integer).into()
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        i64::try_from(count).unwrap_or(i64::MAX).into()
    }
}
