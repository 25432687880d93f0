//! A time as the `time` provider reads, shifts and prints it.

use std::fmt::{self, Display};

use time::format_description::well_known::Rfc3339;
use time::{Date, Duration, Month, OffsetDateTime};

use crate::provider::object::Attributes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(OffsetDateTime);

impl Moment {
    pub fn at(unix: i64) -> Option<Self> {
        OffsetDateTime::from_unix_timestamp(unix).ok().map(Self)
    }

    pub fn parse(text: &str) -> Option<Self> {
        OffsetDateTime::parse(text, &Rfc3339).ok().map(Self)
    }

    /// A day that the new month lacks spills into the next: January 31 plus a month is in March.
    pub fn plus_months(self, months: i64) -> Option<Self> {
        let count = (i64::from(self.0.year()) * 12 + i64::from(u8::from(self.0.month())) - 1)
            .checked_add(months)?;
        let month = Month::January.nth_next(u8::try_from(count.rem_euclid(12)).ok()?);
        let first =
            Date::from_calendar_date(i32::try_from(count.div_euclid(12)).ok()?, month, 1).ok()?;
        Self(self.0.replace_date(first)).plus_seconds((i64::from(self.0.day()) - 1) * 86_400)
    }

    pub fn plus_seconds(self, seconds: i64) -> Option<Self> {
        self.0.checked_add(Duration::seconds(seconds)).map(Self)
    }

    pub fn parts(self) -> Attributes {
        let number = |part: u8| i64::from(part).into();
        vec![
            ("year", self.0.year().into()),
            ("month", number(self.0.month().into())),
            ("day", number(self.0.day())),
            ("hour", number(self.0.hour())),
            ("minute", number(self.0.minute())),
            ("second", number(self.0.second())),
            ("unix", self.0.unix_timestamp().into()),
        ]
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.0.to_calendar_date();
        let (hour, minute, second) = self.0.to_hms();
        write!(f, "{year:04}-{:02}-{day:02}T{hour:02}:{minute:02}:{second:02}", u8::from(month))?;
        match self.0.offset().whole_minutes() {
            0 => f.write_str("Z"),
            minutes => {
                let sign = if minutes < 0 { '-' } else { '+' };
                write!(f, "{sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60)
            }
        }
    }
}
