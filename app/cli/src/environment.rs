//! Options that the real tools take from `TF_CLI_ARGS` and `TF_CLI_ARGS_name`.

use planground_api::{Message, message};

use crate::arguments::{Arguments, Flag};
use crate::root_module::{IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS};

/// A pipeline may set these for the real tool. They change no plan, so they are passed over.
const PASSED_OVER: &[Flag] = &[
    Flag::Valued("out"),
    Flag::Valued("backup"),
    Flag::Valued("state-out"),
    Flag::Valued("generate-config-out"),
    Flag::Valued("deprecation"),
    Flag::Switch("consolidate-errors"),
    Flag::Switch("consolidate-warnings"),
    Flag::Switch("ignore-remote-version"),
    Flag::Switch("show-sensitive"),
];

/// Puts them before the typed options, which thus win.
pub fn add_options(arguments: &mut Arguments) -> Result<(), Message> {
    let (real, is_real) = match arguments.command.as_deref() {
        Some(name @ ("plan" | "apply" | "console")) => (name.to_owned(), true),
        // They speak of the plan that `plan` would make, but answer in their own way.
        Some("explain" | "fix") => ("plan".to_owned(), false),
        Some(name @ ("test" | "validate" | "fmt" | "init" | "output")) => (name.to_owned(), true),
        None if arguments.is_on("version") => ("version".to_owned(), false),
        _ => return Ok(()),
    };
    let own: Vec<_> = arguments.flags().map(Flag::name).chain(["dialect"]).collect();
    let shapes_plan = |name| [INPUT_FLAGS, PLAN_FLAGS].concat().iter().any(|it| it.name() == name);
    for variable in ["TF_CLI_ARGS".to_owned(), format!("TF_CLI_ARGS_{real}")] {
        let Some(text) = std::env::var_os(&variable) else { continue };
        let mut options = match read(&text.to_string_lossy(), &real) {
            // Only the dialect matters there, and the other options are meant for other commands.
            Err(_) if real == "version" => continue,
            read => read
                .map_err(|reason| message!("cli-environment", name = &variable, reason = reason))?,
        };
        options.retain(|(name, _)| own.contains(name) && (is_real || shapes_plan(*name)));
        arguments.options.splice(..0, options);
    }
    Ok(())
}

fn read(text: &str, command: &str) -> Result<Vec<(&'static str, String)>, Message> {
    let mut words = shlex::split(text).ok_or(message!("cli-quote-unclosed"))?.into_iter();
    let mut found = Arguments { command: Some(command.to_owned()), ..Arguments::default() };
    while let Some(word) = words.next() {
        if !word.starts_with('-') {
            return Err(message!("cli-extra-word", word = word));
        }
        found.read_option(
            &word,
            &mut words,
            &[PASSED_OVER, INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS].concat(),
        )?;
    }
    Ok(found.options)
}
