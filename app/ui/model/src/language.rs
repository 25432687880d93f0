//! The languages that the page speaks.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    /// Also the name of its folders of messages and lessons.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
        }
    }

    /// In the language itself, for someone who cannot read the current one.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Russian => "Русский",
        }
    }

    /// The language of a tag such as `ru-RU`.
    pub fn of(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(primary))
    }

    pub fn best_of(tags: &[String]) -> Self {
        tags.iter().find_map(|tag| Self::of(tag)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_tag_that_the_page_speaks_wins() {
        let best = |tags: &[&str]| {
            Language::best_of(&Vec::from_iter(tags.iter().map(ToString::to_string)))
        };
        assert_eq!(best(&["kk-KZ", "RU-ru", "en"]), Language::Russian);
        assert_eq!(best(&["en-GB", "ru"]), Language::English);
        assert_eq!(best(&["de"]), Language::English);
    }
}
