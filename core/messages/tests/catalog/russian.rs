//! Matches the Russian entries against the English ones of the engine and the page.

use std::path::{Path, PathBuf};

use planground_messages::{Catalog, message};

use crate::assert_none;
use crate::entries::Entries;

fn files(language: &str) -> Vec<PathBuf> {
    let engine = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = [engine.join(language), engine.join("../../app/ui/messages").join(language)];
    let entries = folders.iter().flat_map(|folder| folder.read_dir().expect("a folder of entries"));
    entries.flatten().map(|entry| entry.path()).collect()
}

#[test]
fn every_entry_is_translated_with_the_same_arguments() {
    let [english, russian] = ["en", "ru"].map(|language| Entries::read(files(language).iter()));
    let mut faults = russian.faults.clone();
    for (code, entry) in &english.by_code {
        if !russian.has(code) {
            faults.push(format!("{}: {code} has no Russian", entry.file));
        } else if russian.variables(code) != english.variables(code) {
            faults.push(format!("{}: {code} has other arguments in Russian", entry.file));
        }
    }
    let surplus = russian.by_code.iter().filter(|(code, _)| !english.has(code));
    faults.extend(surplus.map(|(code, entry)| format!("{}: {code} has no English", entry.file)));
    assert_none(&faults);
}

#[test]
fn plurals_follow_the_russian_rules() {
    let texts = files("ru").into_iter().map(|path| std::fs::read_to_string(path).unwrap());
    let catalog = Catalog::english().translated("ru", &texts.collect::<Vec<_>>().join("\n"));
    let words = [1usize, 3, 5, 11, 21]
        .map(|count| catalog.format(&message!("ui-instances", count = count)));
    let expected =
        ["1 экземпляр", "3 экземпляра", "5 экземпляров", "11 экземпляров", "21 экземпляр"];
    assert_eq!(words, expected);
}
