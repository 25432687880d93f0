use super::{Number, NumberError};

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn text_reads_back_as_it_was_written() {
    for text in ["0", "-0", "0.1", "-2.75", "123456789012345678901234567890.5", "+Inf", "-Inf"] {
        assert_eq!(number(text).to_string(), text);
    }
    assert_eq!(number("1e21").to_string(), "1000000000000000000000");
    assert_eq!(number(".5p2").to_string(), "2");
}

#[test]
fn what_is_no_number_is_told_from_what_is_too_large() {
    for text in ["", ".", "1e", " 1", "1_000", "0x10", "--1", "NaN"] {
        assert_eq!(text.parse::<Number>(), Err(NumberError::NotANumber), "{text}");
    }
    for text in ["1e999999999", "1e-999999999", "1e20000"] {
        assert_eq!(text.parse::<Number>(), Err(NumberError::OutOfRange), "{text}");
    }
}

#[test]
fn precision_follows_the_operands() {
    let third = Number::from(1).divided_by(&Number::from(3)).unwrap();
    assert_eq!(third.to_string(), "0.33333333333333333334");
    assert_eq!(number("1").divided_by(&Number::from(3)).unwrap().to_string().len(), 157);
    assert_eq!(number("0.1").plus(&number("0.2")).unwrap(), number("0.3"));
}

#[test]
fn small_integers_overflow_into_exact_ones() {
    let most = number("9223372036854775807");
    assert_eq!(most.plus(&number("1")).unwrap().to_string(), "9223372036854775808");
    assert_eq!(most.times(&most).unwrap().to_string(), "85070591730234615847396907784232501249");
}

#[test]
fn arithmetic_at_53_bits_is_that_of_f64() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| (random.f64() - 0.5) * 10f64.powi(random.i32(-20..20)));
        let [x, y] = [a, b].map(|float| Number::from_f64(float).unwrap());
        assert_eq!(x.plus(&y).unwrap().to_f64(), a + b);
        assert_eq!(x.divided_by(&y).unwrap().to_f64(), a / b);
        assert_eq!(x.format('f', Some(7)), format!("{a:.7}"));
        assert_eq!(x.to_string().parse(), Ok(a));
    }
}
