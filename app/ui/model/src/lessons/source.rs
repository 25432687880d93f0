//! What follows `#lesson=` in an address.

use planground_lesson::{Lesson, limits};
use planground_messages::{Message, message};

use crate::intake::RawFile;
use crate::link;

const PACKED: &str = "v1:";
const PROGRESS: &str = "&progress=";

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A lesson of the course, in any language.
    BuiltIn(String),
    Url(String),
    Text(String),
    /// A file that the page around an iframe fetched from its own site; `None` if that failed.
    Lent {
        url: String,
        text: Option<String>,
    },
    /// A lesson, and a packed [`super::Handover`] to go on from.
    Continued(Box<Source>, String),
}

impl Source {
    pub fn read(name: &str) -> Result<Self, Message> {
        match name.split_once(PROGRESS) {
            Some((name, progress)) => {
                Ok(Self::Continued(Self::read_lesson(name)?.into(), progress.into()))
            }
            None => Self::read_lesson(name),
        }
    }

    fn read_lesson(name: &str) -> Result<Self, Message> {
        if let Some(payload) = name.strip_prefix(PACKED) {
            let bytes = link::inflate(payload, limits::FILE_BYTES);
            let text = bytes.and_then(|it| String::from_utf8(it).or(Err(link::LinkError::Damaged)));
            return text.map(Self::Text).map_err(|error| match error {
                link::LinkError::TooLarge => message!("ui-lesson-too-large"),
                other => other.explain(),
            });
        }
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
        Ok(if is_word { Self::BuiltIn(name.into()) } else { Self::Url(name.into()) })
    }

    pub fn of_files(picked: &[RawFile]) -> Result<Self, Message> {
        match picked {
            [file] => str::from_utf8(&file.bytes).ok().map(|text| Self::Text(text.into())),
            _ => None,
        }
        .ok_or(message!("ui-lesson-not-text"))
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) | Self::Url(name) | Self::Lent { url: name, .. } => name.clone(),
            Self::Continued(source, progress) => format!("{}{PROGRESS}{progress}", source.name()),
            Self::Text(text) => format!("{PACKED}{}", link::deflate(text.as_bytes())),
        }
    }

    /// The key of the lesson's progress in storage: its name, its URL, or else its title.
    pub fn identity(&self, lesson: &Lesson) -> String {
        match self {
            Self::Text(_) => format!("title:{}", lesson.title),
            _ => self.name(),
        }
    }
}
