//! Moments with a UTC offset, in the spellings that the real tools read and write.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use regex_lite::Regex;
use time::{Date, Duration, Month, OffsetDateTime};

/// Which spellings a function accepts.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// RFC 3339 to the letter.
    Strict,
    /// Also a one-digit hour, a decimal comma, and an offset up to 24:60.
    Lenient,
    /// Also one-digit fields, a date alone, and a space in place of `T` and the offset.
    Yaml,
}

impl Spelling {
    fn admits(self, text: &str) -> bool {
        static PATTERNS: LazyLock<[Option<Regex>; 3]> = LazyLock::new(|| {
            [
                r"\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)",
                r"\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[+-]([01]\d|2[0-4]):([0-5]\d|60))",
                r"\d\d?-\d\d?( +\d\d?(:\d\d?){2}([.,]\d+)?|[Tt]\d\d?(:\d\d?){2}([.,]\d+)?(Z|[+-]([01]\d|2[0-4]):([0-5]\d|60)))?",
            ]
            .map(|after_year| Regex::new(&format!(r"^\d{{4}}-{after_year}$")).ok())
        });
        text.as_bytes().get(4) == Some(&b'-')
            && PATTERNS[self as usize].as_ref().is_some_and(|pattern| pattern.is_match(text))
    }
}

#[derive(Clone, Copy)]
pub struct Timestamp {
    /// What the clock on the wall shows. Its own offset is always zero.
    pub clock: OffsetDateTime,
    pub offset_minutes: i64,
}

impl Timestamp {
    pub fn at_unix(seconds: i64) -> Self {
        let clock = OffsetDateTime::from_unix_timestamp(seconds);
        Self { clock: clock.unwrap_or(OffsetDateTime::UNIX_EPOCH), offset_minutes: 0 }
    }

    pub fn parse(text: &str, spelling: Spelling) -> Option<Self> {
        spelling.admits(text).then_some(())?;
        let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, "0:0:0"));
        let (time, offset) = time.split_at(time.find(['Z', '+', '-']).unwrap_or(time.len()));
        let (time, fraction) =
            time.trim_start().split_once(['.', ',']).unwrap_or((time.trim_start(), ""));
        let ([month, day], [hour, minute, second]) = (fields(&date[5..])?, fields(time)?);
        let date =
            Date::from_calendar_date(date[..4].parse().ok()?, Month::try_from(month).ok()?, day);
        let nanosecond = format!("{fraction:0<9.9}").parse().ok()?;
        let clock = date.ok()?.with_hms_nano(hour, minute, second, nanosecond).ok()?.assume_utc();
        let [hours, minutes] = offset.get(1..).and_then(fields).unwrap_or_default().map(i64::from);
        let sign = if offset.starts_with('-') { -1 } else { 1 };
        Some(Self { clock, offset_minutes: sign * (hours * 60 + minutes) })
    }

    pub fn plus_nanoseconds(self, nanoseconds: i64) -> Self {
        Self { clock: self.clock.saturating_add(Duration::nanoseconds(nanoseconds)), ..self }
    }

    /// The same for every spelling of one moment.
    pub fn instant(self) -> OffsetDateTime {
        self.clock.saturating_sub(Duration::minutes(self.offset_minutes))
    }

    /// The offset as `+05:45`, with `separator` for the colon; `utc`, if given, stands for zero.
    pub fn offset(self, separator: &str, utc: Option<&str>) -> String {
        let (sign, minutes) =
            (if self.offset_minutes < 0 { '-' } else { '+' }, self.offset_minutes.abs());
        match utc {
            Some(name) if minutes == 0 => name.to_owned(),
            _ => format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60),
        }
    }
}

fn fields<const COUNT: usize>(text: &str) -> Option<[u8; COUNT]> {
    text.split(['-', ':'])
        .map(|field| field.parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// RFC 3339, in whole seconds.
impl Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.clock.to_calendar_date();
        let (hour, minute, second) = self.clock.to_hms();
        let sign = if year < 0 { "-" } else { "" };
        write!(f, "{sign}{:04}-{:02}-{day:02}", year.abs(), u8::from(month))?;
        write!(f, "T{hour:02}:{minute:02}:{second:02}{}", self.offset(":", Some("Z")))
    }
}
