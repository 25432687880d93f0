//! Seeded properties over the recorded cases' files, and over mangled copies of them.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::dialect::Dialect;
use planground_core::provider::Shards;
use planground_core::syntax::{self, Body, Cursor, format, parse_file};
use planground_core::{engine, render};
use planground_messages::Catalog;

use super::source;
use crate::cases::casefile::{self, Step};
use crate::cases::in_folder;

const SCRAPS: &[&str] = &[
    "\"", "{", "}", "[", "]", "(", ")", ",", ".", "\n", "\r", "=", ":", "?", "${", "%{", "~}", "$",
    "\\", "\\u", "#", "/*", "*/", "[*]", ".*", "...", "=>", "::", "for ", " in ", "-", "1",
    "<<-E\n", "\nE\n", "%{else}", "я", "\u{feff}",
];

/// Xorshift, so that a failure repeats.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % limit as u64) as usize
    }

    fn damage(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..=self.below(3) {
            let start = text.floor_char_boundary(self.below(text.len() + 1));
            let end = text.floor_char_boundary(start + self.below(4));
            text.replace_range(start..end, SCRAPS[self.below(SCRAPS.len())]);
        }
        text
    }

    /// Changes spacing, and wraps some values in `"${ }"`, to give the formatter work.
    fn untidy(&mut self, text: &str) -> String {
        let lines = text.split_inclusive('\n').map(|line| match line.split_once(" = ") {
            Some((name, value))
                if value.starts_with(['l', 'v'])
                    && value.trim_end().ends_with(char::is_alphabetic) =>
            {
                format!("{name}=\"${{{}}}\"\n", value.trim_end())
            }
            _ => line.replace(' ', ["  ", "\t", " "][self.below(3)]),
        });
        lines.collect()
    }
}

fn steps() -> Vec<Step> {
    let paths = ["seeds", "expansion", "syntax", "config"].into_iter().flat_map(in_folder);
    let cases = paths.filter(|path| path.extension().is_some_and(|found| found == "case"));
    cases.flat_map(|path| casefile::steps(&std::fs::read_to_string(path).unwrap())).collect()
}

fn files() -> BTreeSet<(String, String)> {
    steps().into_iter().flat_map(|step| step.files).collect()
}

fn assert_sound_spans(body: &Body, text: &str) {
    for attribute in body.attributes.iter() {
        attribute.value.walk(&mut |part| {
            assert!(text.get(part.span.range()).is_some(), "{:?} in {text:?}", part.span);
            part.for_each_child(|child| assert!(part.span.encloses(child.span), "{text:?}"));
        });
    }
    body.blocks.iter().for_each(|block| assert_sound_spans(&block.body, text));
}

/// `ROUNDS=1000` turns this into a long fuzzing run.
#[test]
fn damaged_text_never_panics_and_spans_stay_inside_it() {
    let mut dice = Dice(1);
    let rounds = std::env::var("ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    for (name, text) in files() {
        for _ in 0..rounds {
            let text = dice.damage(&text);
            let source = source(&name, &text);
            let (body, mut errors) = parse_file(&source);
            assert_sound_spans(&body, &text);
            errors.extend(syntax::parse_expression(&source).1);
            errors.extend(syntax::parse_template(&source).1);
            errors.extend(syntax::parse_traversal(&source).err());
            errors.extend(format(&source).err().unwrap_or_default());
            assert!(
                errors.iter().all(|error| text.get(error.span.unwrap().range()).is_some()),
                "{text:?}"
            );
            let typed = &text[..text.floor_char_boundary(dice.below(text.len() + 1))];
            assert!(typed.is_char_boundary(Cursor::at_end_of(typed, 0).word_start));
        }
    }
}

#[test]
fn formatting_does_not_change_a_plan() {
    let (shards, catalog) = (Shards::bundled(), Catalog::english());
    let planned = |step: &Step| {
        let options = step.options(Dialect::Terraform);
        let outcome = engine::plan(step.project(), &Rc::default(), &shards, &options).unwrap();
        (!outcome.has_errors())
            .then(|| render::plan(&outcome.plan, Dialect::Terraform).to_plain(&catalog))
    };
    let mut dice = Dice(2);
    let mut compared = 0;
    for mut step in steps() {
        let is_native = |name: &str| name.ends_with(".tf") || name.ends_with(".tfvars");
        for (_, text) in step.files.iter_mut().filter(|(name, _)| is_native(name)) {
            *text = dice.untidy(text);
        }
        let Some(before) = planned(&step) else { continue };
        for (name, text) in step.files.iter_mut().filter(|(name, _)| is_native(name)) {
            *text = format(&source(name, text)).unwrap_or_else(|_| text.clone());
        }
        assert_eq!(planned(&step), Some(before), "{:?}", step.files);
        compared += 1;
    }
    assert!(compared > 100, "only {compared} plans were compared");
}

fn outline(body: &Body) -> Vec<String> {
    let arguments = body.attributes.iter().map(|attribute| attribute.name.text.to_string());
    let blocks = body.blocks.iter().map(|block| {
        let labels: Vec<&str> = block.labels.iter().map(|label| &*label.text).collect();
        format!("{} {labels:?} {:?}", block.type_name.text, outline(&block.body))
    });
    arguments.chain(blocks).collect()
}

fn outline_by_hcl_rs(body: &hcl::Body) -> Vec<String> {
    let arguments = body.attributes().map(|attribute| attribute.key().to_owned());
    let blocks = body.blocks().map(|block| {
        let labels: Vec<&str> = block.labels().iter().map(|label| label.as_str()).collect();
        format!("{} {labels:?} {:?}", block.identifier(), outline_by_hcl_rs(block.body()))
    });
    arguments.chain(blocks).collect()
}

/// hcl-rs refuses some valid text, so only what both read is compared.
#[test]
fn hcl_rs_finds_the_same_blocks_and_arguments() {
    let mut compared = 0;
    for (name, text) in files().into_iter().filter(|(name, _)| name.ends_with(".tf")) {
        if let (Ok(theirs), (ours, errors)) = (hcl::parse(&text), parse_file(&source(&name, &text)))
            && errors.is_empty()
        {
            assert_eq!(outline(&ours), outline_by_hcl_rs(&theirs), "{text}");
            compared += 1;
        }
    }
    assert!(compared > 200, "only {compared} files were compared");
}
