//! Logarithms and powers in 64-bit floats, rounded at the same steps as in the real tools.
//!
//! The last bit shows: `ceil(log(125, 5))` is 4. The platform's own functions round elsewhere,
//! and not alike in a browser and on the command line.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

/// A positive finite number as a fraction in `0.5..1` and a power of two.
fn split(number: f64) -> (f64, i64) {
    let (normal, shift) = if number.is_normal() { (number, 0) } else { (number * two_to(52), 52) };
    let exponent = (normal.to_bits() >> 52) as i64 - 1022;
    (f64::from_bits(normal.to_bits() & ((1 << 52) - 1) | 1022 << 52), exponent - shift)
}

fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// `number` times a power of two, rounded once.
fn scale(number: f64, exponent: i64) -> f64 {
    if number == 0.0 || !number.is_finite() {
        return number;
    }
    let (fraction, own) = split(number);
    let total = (own + exponent).clamp(-2000, 2000);
    fraction * two_to(total / 2) * two_to(total - total / 2)
}

fn polynomial(x: f64, highest_first: &[f64]) -> f64 {
    highest_first.iter().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The natural logarithm, by the series in `s = f / (2 + f)` that most C libraries use.
pub fn ln(number: f64) -> f64 {
    const ODD: [f64; 4] = [
        0.147_981_986_051_165_86,
        0.181_835_721_616_180_5,
        0.285_714_287_436_623_9,
        0.666_666_666_666_673_5,
    ];
    const EVEN: [f64; 3] =
        [0.153_138_376_992_093_73, 0.222_221_984_321_497_84, 0.399_999_999_994_094_2];
    const LN_2_PARTS: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    if !(number > 0.0 && number.is_finite()) {
        return number.ln();
    }
    let (near_one, twos) = match split(number) {
        (fraction, twos) if fraction < FRAC_1_SQRT_2 => (fraction * 2.0, twos as f64 - 1.0),
        (fraction, twos) => (fraction, twos as f64),
    };
    let f = near_one - 1.0;
    let s = f / (2.0 + f);
    let (second, fourth) = (s * s, (s * s) * (s * s));
    let tail = second * polynomial(fourth, &ODD) + fourth * polynomial(fourth, &EVEN);
    let half_square = 0.5 * f * f;
    twos * LN_2_PARTS.0 - (half_square - (s * (half_square + tail) + twos * LN_2_PARTS.1) - f)
}

/// Taylor's series for a sixteenth of the reduced argument, then four squarings.
fn exp(number: f64) -> f64 {
    const FACTORIALS: [f64; 8] = [40320.0, 5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0];
    const LN_2_PARTS: (f64, f64) = (0.693_147_180_559_663, 2.823_529_056_303_157_7e-13);
    let twos = (number * LOG2_E).round_ties_even();
    let x = (-twos).mul_add(LN_2_PARTS.1, (-twos).mul_add(LN_2_PARTS.0, number)) / 16.0;
    let less_one = x * FACTORIALS.iter().fold(0.0, |sum: f64, next| sum.mul_add(x, 1.0 / next));
    let less_one = (0..3).fold(less_one, |less_one, _| less_one * (less_one + 2.0));
    scale(less_one.mul_add(less_one + 2.0, 1.0), twos as i64)
}

/// The fraction of the exponent goes through `exp`, its whole part through repeated squaring.
pub fn pow(base: f64, exponent: f64) -> f64 {
    let is_ordinary = base != 0.0 && base.is_finite() && exponent.abs() < two_to(63);
    if !is_ordinary || base.abs() == 1.0 {
        return base.powf(exponent);
    }
    if exponent.abs() == 0.5 {
        return if exponent > 0.0 { base.sqrt() } else { 1.0 / base.sqrt() };
    }
    let rounded_up = exponent.abs().fract() > 0.5;
    let whole = exponent.abs() as u64 + u64::from(rounded_up);
    let fraction = exponent.abs().fract() - f64::from(u8::from(rounded_up));
    if base < 0.0 && fraction != 0.0 {
        return f64::NAN;
    }
    let (mut product, mut twos) = (exp(fraction * ln(base.abs())), 0);
    let (mut square, mut square_twos) = split(base.abs());
    for bit in 0..u64::BITS - whole.leading_zeros() {
        if whole >> bit & 1 == 1 {
            (product, twos) = (product * square, twos + square_twos);
        }
        let (next, next_twos) = split(square * square);
        (square, square_twos) = (next, (2 * square_twos + next_twos).clamp(-1 << 20, 1 << 20));
    }
    let size = if exponent < 0.0 { scale(1.0 / product, -twos) } else { scale(product, twos) };
    if base < 0.0 && whole % 2 == 1 { -size } else { size }
}
