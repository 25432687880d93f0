//! A time as the `time` provider shifts it and takes it apart.

use std::fmt::{self, Display};

use time::{Date, Duration, Month, OffsetDateTime};

use crate::functions::timestamp::{Spelling, Timestamp};
use crate::provider::object::Attributes;

#[derive(Clone, Copy)]
pub struct Moment(Timestamp);

impl Moment {
    pub fn at(unix: i64) -> Option<Self> {
        let clock = OffsetDateTime::from_unix_timestamp(unix).ok()?;
        Some(Self(Timestamp { clock, offset_minutes: 0 }))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Timestamp::parse(text, Spelling::Lenient).map(Self)
    }

    /// A day that the new month lacks spills into the next: January 31 plus a month is in March.
    pub fn plus_months(self, months: i64) -> Option<Self> {
        let (year, month, day) = self.0.clock.to_calendar_date();
        let count = (i64::from(year) * 12 + i64::from(u8::from(month)) - 1).checked_add(months)?;
        let month = Month::January.nth_next(u8::try_from(count.rem_euclid(12)).ok()?);
        let first = Date::from_calendar_date(i32::try_from(count.div_euclid(12)).ok()?, month, 1);
        let clock = self.0.clock.replace_date(first.ok()?);
        Self(Timestamp { clock, ..self.0 }).plus_seconds((i64::from(day) - 1) * 86_400)
    }

    pub fn plus_seconds(self, seconds: i64) -> Option<Self> {
        let clock = self.0.clock.checked_add(Duration::seconds(seconds))?;
        Some(Self(Timestamp { clock, ..self.0 }))
    }

    pub fn parts(self) -> Attributes {
        let (clock, number) = (self.0.clock, |part: u8| i64::from(part).into());
        vec![
            ("year", clock.year().into()),
            ("month", number(clock.month().into())),
            ("day", number(clock.day())),
            ("hour", number(clock.hour())),
            ("minute", number(clock.minute())),
            ("second", number(clock.second())),
            ("unix", self.0.instant().unix_timestamp().into()),
        ]
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
