use std::borrow::Cow;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Something to tell the user. `code` is stable, and names an entry of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub code: Cow<'static, str>,
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Argument {
    Text(String),
    /// A number that can select a plural form.
    Count(usize),
    /// A reason inside a longer explanation.
    Message(Message),
}

impl Message {
    pub const fn new(code: &'static str) -> Self {
        Self { code: Cow::Borrowed(code), arguments: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, argument: impl Into<Argument>) -> Self {
        self.arguments.push((Cow::Borrowed(name), argument.into()));
        self
    }
}

/// Builds a [`Message`]: `message!("unknown-name", name = name)`.
///
/// The code is a literal so that a test can match the source against the catalogue.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident = $argument:expr)* $(,)?) => {
        $crate::Message::new($code)$(.with(stringify!($name), $argument))*
    };
}

macro_rules! text_arguments {
    ($($text:ty),*) => {$(
        impl From<$text> for Argument {
            fn from(text: $text) -> Self {
                Self::Text(text.to_string())
            }
        }
    )*};
}

text_arguments!(&str, String, &String, Rc<str>, &Rc<str>, char);

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
