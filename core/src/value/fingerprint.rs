//! Hashes that tell how a value was made.

use std::fmt::{self, Display};

use super::{Data, Origin, Value};

/// State files store these, so the way they are computed must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    /// Of a value whose making was not recorded, and of everything made from one.
    pub const BLANK: Self = Self(0);

    pub fn of(text: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        let fnv = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, fnv).max(1))
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }

    pub fn number(self) -> u64 {
        self.0
    }

    pub fn is_blank(self) -> bool {
        self == Self::BLANK
    }

    #[must_use]
    pub fn and(self, next: Self) -> Self {
        if self.is_blank() || next.is_blank() {
            return Self::BLANK;
        }
        Self(scramble(scramble(self.0).wrapping_add(next.0)).max(1))
    }

    #[must_use]
    pub fn and_text(self, text: &str) -> Self {
        self.and(Self::of(text))
    }

    #[must_use]
    pub fn and_count(self, count: usize) -> Self {
        self.and(Self(count as u64 + 1))
    }

    #[must_use]
    pub fn with<'a>(self, values: impl IntoIterator<Item = &'a Value>) -> Self {
        values.into_iter().map(Value::fingerprint).fold(self, Self::and)
    }

    /// Of the attribute or map element `name` of the value that has this fingerprint.
    #[must_use]
    pub fn member(self, name: &str) -> Self {
        self.and_text("member").and_text(name)
    }
}

/// SplitMix64's finaliser.
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Value {
    /// Marks and the kinds of collections do not count, because a state file may lose them.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        match &self.data {
            Data::Null(_) => Fingerprint::of("null"),
            Data::Bool(truth) => Fingerprint::of(if *truth { "true" } else { "false" }),
            Data::Number(number) => Fingerprint::of("number").and_text(&number.to_string()),
            Data::String(text) => Fingerprint::of("string").and_text(text),
            Data::Unknown(unknown) => match unknown.origin {
                Origin::NotSimulated(_) => unknown.symbol.fingerprint,
                // No state holds one, so whatever is made from it differs from what is stored.
                Origin::AfterApply(_) => Fingerprint::of("after apply"),
                Origin::Failed | Origin::Unset => Fingerprint::of("failed"),
            },
            Data::Tuple(items) | Data::List(items) => {
                items.summary.fingerprint(|| Fingerprint::of("list").with(items.iter()))
            }
            Data::Set(items) => items.summary.fingerprint(|| {
                let mut members: Vec<_> = items.iter().map(Self::fingerprint).collect();
                crate::sort::ascending(&mut members);
                members.into_iter().fold(Fingerprint::of("list"), Fingerprint::and)
            }),
            Data::Object(fields) | Data::Map(fields) => fields.items.summary.fingerprint(|| {
                fields.iter().fold(Fingerprint::of("map"), |so_far, (name, value)| {
                    so_far.and_text(name).with([value])
                })
            }),
        }
    }
}
