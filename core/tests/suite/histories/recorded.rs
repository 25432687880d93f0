//! Puts the histories to the real tools, as `docs/cases.md` describes.

use std::path::PathBuf;

use super::generate;
use crate::cases;

const SEEDS: u64 = 500;

/// Each history's file under `HISTORIES`, with the name of its dialect.
fn files() -> impl Iterator<Item = (u64, &'static str, PathBuf)> {
    let folder = PathBuf::from(std::env::var("HISTORIES").expect("HISTORIES=folder"));
    let first = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().expect("a number"));
    (first..first + SEEDS).map(move |seed| {
        let (key, _) = cases::DIALECTS.iter().find(|it| it.1 == generate::dialect(seed)).unwrap();
        (seed, *key, folder.join(format!("{seed:03}.{key}.case")))
    })
}

#[test]
#[ignore = "a developer's tool"]
fn write_histories() {
    for (seed, _, path) in files() {
        std::fs::write(path, generate::history(seed)).unwrap();
    }
}

#[test]
#[ignore = "a developer's tool"]
fn compare_histories() {
    let (mut total, mut agreed) = (0, 0);
    for (seed, key, path) in files().filter(|(.., path)| path.with_extension("json").exists()) {
        let cases::Findings { faults, extras } = cases::replay(&path, key, generate::dialect(seed));
        extras.iter().for_each(|extra| println!("{seed:03} [{key}] ours alone, {extra}"));
        total += 1;
        agreed += usize::from(faults.is_empty());
        faults.iter().take(3).for_each(|fault| println!("{seed:03} [{key}] {fault}"));
    }
    println!("{agreed} of {total} agree with the real tools");
}
