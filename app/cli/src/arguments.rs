//! Reads the command line the way the real tools do: one dash or two, `=value` or a next word.

use std::ffi::OsString;

use planground_api::{Failure, Message, message, nearest};

use crate::commands;

#[derive(Clone, Copy)]
pub enum Flag {
    /// On when given, unless as `=false`.
    Switch(&'static str),
    Valued(&'static str),
}

impl Flag {
    pub fn name(self) -> &'static str {
        let (Self::Switch(name) | Self::Valued(name)) = self;
        name
    }
}

/// Those that every command takes, before or after its name.
const GENERAL: &[Flag] = &[
    Flag::Valued("chdir"),
    Flag::Switch("json"),
    Flag::Switch("no-color"),
    Flag::Switch("help"),
    Flag::Switch("h"),
    Flag::Switch("version"),
];

#[derive(Default)]
pub struct Arguments {
    pub command: Option<String>,
    /// The words that are neither the command nor an option.
    pub operands: Vec<String>,
    /// In the order given, which decides among variables.
    pub options: Vec<(&'static str, String)>,
}

pub fn invalid(detail: Message) -> Failure {
    Failure::new("Invalid command line", detail)
}

impl Arguments {
    /// Reads on past the first fault, so that `--json` is honoured when it is reported.
    pub fn parse(words: impl Iterator<Item = OsString>) -> (Self, Option<Failure>) {
        let mut arguments = Self::default();
        let words = match words.map(OsString::into_string).collect::<Result<Vec<_>, _>>() {
            Ok(words) => words,
            Err(word) => {
                let word = word.display().to_string();
                return (arguments, Some(invalid(message!("cli-not-utf8", word = word))));
            }
        };
        let (mut words, mut fault) = (words.into_iter(), None);
        while let Some(word) = words.next() {
            let read = if word == "--" {
                arguments.operands.extend(&mut words);
                Ok(())
            } else if word == "-" && arguments.command.as_deref() == Some("fmt") {
                arguments.operands.push(word);
                Ok(())
            } else if word.starts_with('-') {
                arguments.read_option(&word, &mut words, &[])
            } else if arguments.command.is_none() {
                commands::find(arguments.command.insert(word)).map(drop)
            } else {
                arguments.operands.push(word);
                Ok(())
            };
            fault = fault.or(read.err());
        }
        (arguments, fault.map(invalid))
    }

    /// Those that the command takes.
    pub fn flags(&self) -> impl Iterator<Item = Flag> + Clone + use<> {
        let command = self.command.as_deref().and_then(|name| commands::find(name).ok());
        let own = command.into_iter().flat_map(|command| command.flags).copied();
        own.flatten().chain(GENERAL).copied()
    }

    /// `more` are accepted beside the command's own.
    pub fn read_option(
        &mut self,
        word: &str,
        rest: &mut impl Iterator<Item = String>,
        more: &[Flag],
    ) -> Result<(), Message> {
        let (option, value) =
            word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let name = option.strip_prefix("--").unwrap_or(&option[1..]);
        let flags = self.flags().chain(more.iter().copied());
        let value = match (flags.clone().find(|flag| flag.name() == name), value) {
            (Some(Flag::Switch(name)), None | Some("1" | "t" | "T" | "true" | "True" | "TRUE")) => {
                (name, "true".to_owned())
            }
            (Some(Flag::Switch(name)), Some("0" | "f" | "F" | "false" | "False" | "FALSE")) => {
                (name, "false".to_owned())
            }
            (Some(Flag::Switch(_)), Some(_)) => {
                return Err(message!("cli-switch-value", option = option));
            }
            (Some(Flag::Valued(name)), value) => {
                let value = value.map(str::to_owned).or_else(|| rest.next());
                (name, value.ok_or_else(|| message!("cli-value-missing", option = option))?)
            }
            (None, _) if name == "out" => return Err(message!("cli-option-out")),
            (None, _) => {
                return Err(
                    match nearest(name, flags.map(Flag::name).filter(|name| name.len() > 1)) {
                        Some(near) => {
                            message!("cli-option-misspelled", option = option, near = near)
                        }
                        None => message!("cli-option-unknown", option = option),
                    },
                );
            }
        };
        self.options.push(value);
        Ok(())
    }

    pub fn all(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.options.iter().filter(move |(name, _)| *name == flag).map(|(_, value)| value.as_str())
    }

    pub fn last(&self, flag: &str) -> Option<&str> {
        self.all(flag).last()
    }

    pub fn is_on(&self, switch: &str) -> bool {
        self.last(switch) == Some("true")
    }

    /// The only operand, if there is one.
    pub fn operand(&self) -> Result<Option<&str>, Failure> {
        match self.operands.as_slice() {
            [_, extra, ..] => Err(invalid(message!("cli-extra-word", word = extra))),
            operands => Ok(operands.first().map(String::as_str)),
        }
    }
}
