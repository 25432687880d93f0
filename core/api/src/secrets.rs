//! Finds the values of sensitive variables in texts that are about to be shared.
//!
//! It reads the texts and not the plan, since a link also carries earlier steps and tfvars files
//! that no plan loads.

use std::collections::BTreeSet;

use planground_answers::{File, Secrets, WrittenSecret};
use planground_core::source::Sources;
use planground_core::syntax::{self, Block, Body, Expression, ExpressionKind, Role};

/// Where these texts give sensitive variables their values.
pub fn secrets(files: &[File]) -> Secrets {
    let mut variables = BTreeSet::new();
    let mut written = BTreeSet::new();
    for (path, body) in parsed(files, &[".tf", ".tofu"]) {
        let role =
            |name: &str| if name == "variable" { Role::Block { labels: 1 } } else { Role::Unknown };
        let body = body.read(role, &mut Vec::new());
        for block in body.blocks_of("variable").filter(|block| is_secret(block)) {
            let Some(name) = block.labels.first().map(|it| it.text.to_string()) else { continue };
            if argument(block, "default").is_some_and(is_filled) {
                written.insert((path, name.clone()));
            }
            variables.insert(name);
        }
    }
    for (path, body) in parsed(files, &[".tfvars"]) {
        let given = body.attributes.iter().filter(|attribute| is_filled(&attribute.value));
        let names = given.map(|attribute| attribute.name.text.to_string());
        written.extend(names.filter(|name| variables.contains(name)).map(|name| (path, name)));
    }
    let written =
        written.into_iter().map(|(file, variable)| WrittenSecret { variable, file: file.into() });
    Secrets { variables: variables.into_iter().collect(), written: written.collect() }
}

/// The files with one of these endings, in either syntax.
fn parsed<'a>(files: &'a [File], endings: &'a [&str]) -> impl Iterator<Item = (&'a str, Body)> {
    let is_wanted = |file: &&File| {
        endings.iter().any(|ending| file.path.trim_end_matches(".json").ends_with(ending))
    };
    files.iter().filter(is_wanted).map(|file| {
        let source = Sources::default().add(&file.path, &file.text);
        (file.path.as_str(), syntax::parse_file(&source).0)
    })
}

fn is_secret(block: &Block) -> bool {
    let is_set = |flag| {
        argument(block, flag).is_some_and(|it| !matches!(it.kind, ExpressionKind::Bool(false)))
    };
    is_set("sensitive") || is_set("ephemeral")
}

fn argument<'a>(block: &'a Block, name: &str) -> Option<&'a Expression> {
    block.body.attribute(name).map(|attribute| &attribute.value)
}

fn is_filled(value: &Expression) -> bool {
    !matches!(value.kind, ExpressionKind::Null)
        && value.as_string().is_none_or(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_and_tfvars_of_sensitive_variables_are_found() {
        let file = |(path, text): (&str, &str)| File { path: path.into(), text: text.into() };
        let files = [
            ("a.tf.json", r#"{"variable": {"pin": {"sensitive": true, "default": 1}}}"#),
            ("b.tf", "variable \"key\" {\n sensitive = true\n default = \"\"\n}"),
            ("c.tf", "variable \"zone\" {\n sensitive = false\n default = 1\n}"),
            ("prod.tfvars", "\u{feff}key = \"k\"\r\nzone = 2\r\npin = null\r\n"),
            ("test.tfvars.json", r#"{"pin": 3}"#),
        ];
        let secrets = secrets(&files.map(file));
        assert_eq!(secrets.variables, ["key", "pin"]);
        let places: Vec<_> = secrets.written.iter().map(|it| (&*it.file, &*it.variable)).collect();
        assert_eq!(
            places,
            [("a.tf.json", "pin"), ("prod.tfvars", "key"), ("test.tfvars.json", "pin")]
        );
    }
}
