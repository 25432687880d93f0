//! Binary floating point of any precision, rounding half to even.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Zero};

/// `±mantissa × 2^exponent`, with an odd mantissa unless it is zero.
#[derive(Clone, Debug)]
pub(super) struct Float {
    pub negative: bool,
    pub mantissa: BigUint,
    pub exponent: i64,
}

impl Float {
    pub fn new(negative: bool, mantissa: BigUint, exponent: i64) -> Self {
        match mantissa.trailing_zeros() {
            Some(zeros) => {
                Self { negative, mantissa: mantissa >> zeros, exponent: exponent + zeros as i64 }
            }
            None => Self { negative, mantissa, exponent: 0 },
        }
    }

    pub fn from_integer(integer: BigInt) -> Self {
        let (sign, magnitude) = integer.into_parts();
        Self::new(sign == Sign::Minus, magnitude, 0)
    }

    pub fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    /// The number of bits before the binary point.
    pub fn magnitude(&self) -> i64 {
        self.mantissa.bits() as i64 + self.exponent
    }

    pub fn round(self, precision: u32) -> Self {
        let excess = self.mantissa.bits().saturating_sub(precision.into());
        if excess == 0 {
            return self;
        }
        // The mantissa is odd, so it lies exactly halfway only when a single bit is cut.
        let up = self.mantissa.bit(excess - 1) && (excess > 1 || self.mantissa.bit(excess));
        let kept = (self.mantissa >> excess) + u32::from(up);
        Self::new(self.negative, kept, self.exponent + excess as i64)
    }

    /// The value in units of `2^exponent`, cut towards zero.
    pub fn in_units(&self, exponent: i64) -> BigInt {
        let shift = self.exponent - exponent;
        let magnitude = if shift >= 0 { &self.mantissa << shift } else { &self.mantissa >> -shift };
        BigInt::from_biguint(if self.negative { Sign::Minus } else { Sign::Plus }, magnitude)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        self.in_units(exponent).cmp(&other.in_units(exponent))
    }

    pub fn sum(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let (sign, mantissa) = (self.in_units(exponent) + other.in_units(exponent)).into_parts();
        Self::new(sign == Sign::Minus || (self.negative && other.negative), mantissa, exponent)
    }

    pub fn product(&self, other: &Self) -> Self {
        let mantissa = &self.mantissa * &other.mantissa;
        Self::new(self.negative != other.negative, mantissa, self.exponent + other.exponent)
    }

    /// `divisor` must not be zero.
    pub fn quotient(&self, divisor: &Self, precision: u32) -> Self {
        let shift = u64::from(precision) + divisor.mantissa.bits() + 2;
        let dividend = &self.mantissa << shift;
        let whole = &dividend / &divisor.mantissa;
        // A last bit stands for the remainder, so that rounding sees it.
        let inexact = &whole * &divisor.mantissa != dividend;
        let exponent = self.exponent - divisor.exponent - shift as i64 - 1;
        let mantissa = (whole << 1u8) + u32::from(inexact);
        Self::new(self.negative != divisor.negative, mantissa, exponent).round(precision)
    }

    pub fn power_of_five(power: u32) -> Self {
        Self::new(false, if power == 0 { BigUint::one() } else { BigUint::from(5u8).pow(power) }, 0)
    }
}
