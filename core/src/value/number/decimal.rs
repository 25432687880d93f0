//! Printing a number.

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::{Float, Number, Repr};

/// `0.digits × 10^point`, without trailing zeros.
struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    /// Exactly `mantissa × 2^exponent`.
    fn new(mantissa: &BigUint, exponent: i64) -> Self {
        let scaled = match exponent {
            0.. => mantissa << exponent,
            _ => mantissa * Float::power_of_five(exponent.unsigned_abs() as u32).mantissa,
        };
        let digits = scaled.to_radix_be(10);
        let mut decimal = Self { point: digits.len() as i64 + exponent.min(0), digits };
        decimal.cut(decimal.digits.len(), false);
        decimal
    }

    /// The fewest digits that read back as the same number at this precision.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn shortest(float: &Float, precision: u32) -> Self {
        let mut decimal = Self::new(&float.mantissa, float.exponent);
        if float.is_zero() {
            return decimal;
        }
        // In these units, the points halfway to the neighbouring numbers are one away.
        let shift = (u64::from(precision) + 1).saturating_sub(float.mantissa.bits());
        let (units, exponent) = (&float.mantissa << shift, float.exponent - shift as i64);
        let ties_come_here = !units.bit(1);
        let below = Self::new(&(&units - 1u8), exponent);
        let above = Self::new(&(&units + 1u8), exponent);
        for length in 1..=decimal.digits.len() {
            let [low, own, high] = [&below, &decimal, &above].map(|d| d.digit(length as i64 - 1));
            let may_drop = low != own || (ties_come_here && length == below.digits.len());
            let may_raise =
                high != own && (ties_come_here || high > own + 1 || length < above.digits.len());
            match (may_drop, may_raise) {
                (false, false) => continue,
                (true, true) => decimal.round(length as i64),
                _ => decimal.cut(length, may_raise),
            }
            break;
        }
        decimal
    }

    fn digit(&self, index: i64) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).map_or(0, |d| *d)
    }

    /// Keeps `length` digits, rounding half to even.
    fn round(&mut self, length: i64) {
        let Ok(kept) = usize::try_from(length) else { return };
        let halfway = self.digit(length) == 5 && kept + 1 == self.digits.len();
        let up = if halfway { self.digit(length - 1) % 2 == 1 } else { self.digit(length) >= 5 };
        self.cut(kept, up);
    }

    fn cut(&mut self, length: usize, up: bool) {
        self.digits.truncate(length);
        while self.digits.pop_if(|digit| *digit == if up { 9 } else { 0 }).is_some() {}
        match (self.digits.last_mut(), up) {
            (Some(last), _) => *last += u8::from(up),
            (None, true) => (self.digits, self.point) = (vec![1], self.point + 1),
            (None, false) => self.point = 0,
        }
    }

    /// Digits with the point after `point` of them, and `decimals` more.
    fn spell(&self, point: i64, decimals: i64) -> String {
        let digit = |index| char::from(b'0' + self.digit(index));
        let mut text: String = if point > 0 { (0..point).map(digit).collect() } else { "0".into() };
        if decimals > 0 {
            text.push('.');
            text.extend((point..point + decimals).map(digit));
        }
        text
    }

    fn scientific(&self, decimals: i64, letter: char) -> String {
        let power = if self.digits.is_empty() { 0 } else { self.point - 1 };
        format!("{}{letter}{power:+03}", self.spell(1, decimals))
    }
}

impl Number {
    /// Prints as Go's verbs `e`, `E`, `f`, `g` and `G` do. Without a precision, prints the fewest
    /// digits that tell the number from its neighbours.
    pub fn format(&self, verb: char, precision: Option<usize>) -> String {
        let sign = if self.has_minus_sign() { "-" } else { "" };
        let Some(float) = self.finite() else {
            return if sign.is_empty() { "+Inf" } else { "-Inf" }.to_owned();
        };
        let precision = precision.map(|digits| digits as i64);
        let mut decimal = match precision {
            Some(_) => Decimal::new(&float.mantissa, float.exponent),
            None => Decimal::shortest(&float, self.precision()),
        };
        if let Some(precision) = precision {
            decimal.round(match verb {
                'e' | 'E' => precision + 1,
                'f' => decimal.point + precision,
                _ => precision.max(1),
            });
        }
        let (length, point) = (decimal.digits.len() as i64, decimal.point);
        let letter = if verb.is_ascii_uppercase() { 'E' } else { 'e' };
        let plain_powers = -4..precision.map_or(6, |digits| digits.max(1));
        let text = match verb {
            'e' | 'E' => decimal.scientific(precision.unwrap_or(length - 1), letter),
            'f' => decimal.spell(point, precision.unwrap_or(length - point)),
            _ if plain_powers.contains(&(point - 1)) => decimal.spell(point, length - point),
            _ => decimal.scientific(length - 1, letter),
        };
        format!("{sign}{text}")
    }
}

/// Prints as a conversion to string does: plain digits, never an exponent.
impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Small(integer, _) => integer.fmt(f),
            _ => f.pad(&self.format('f', None)),
        }
    }
}
