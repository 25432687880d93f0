//! What a verdict rests on.

use planground_answers as answers;

use crate::{Message, message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A rule of the language, or of the provider that is built into the real tools.
    Language,
    /// What this release of the provider was measured to do.
    Measured { provider: &'static str, version: &'static str },
    /// Planground cannot know. The message says what it takes for granted.
    Assumed(Message),
}

impl Basis {
    /// What a real plan says. It is no variant, so that a caller's `match` on the others compiles.
    pub const OBSERVED: Self = Self::Measured { provider: "", version: "" };

    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Measured { provider: "", .. } => "observed",
            Self::Measured { .. } => "measured",
            Self::Assumed(_) => "assumed",
        }
    }

    pub fn answer(&self) -> answers::Basis {
        match self {
            Self::Language => answers::Basis::Language,
            Self::Measured { provider: "", .. } => answers::Basis::Observed,
            Self::Measured { provider, version } => answers::Basis::Measured {
                provider: (*provider).into(),
                version: (*version).into(),
            },
            Self::Assumed(assumption) => answers::Basis::Assumed(assumption.clone()),
        }
    }

    pub fn explain(&self) -> Message {
        match self {
            Self::Language => message!("basis-language"),
            Self::Measured { provider: "", .. } => message!("real-plan-basis"),
            Self::Measured { provider, version } => {
                message!("basis-measured", provider = *provider, version = *version)
            }
            Self::Assumed(assumption) => assumption.clone(),
        }
    }
}
