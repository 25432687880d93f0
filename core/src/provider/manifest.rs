//! Reads `core/providers/manifest.txt` while compiling, so that no plan waits for it to be fetched,
//! and a mistake in it stops the build.

use super::Release;

const TEXT: &str = include_str!("../../providers/manifest.txt");

pub const fn count() -> usize {
    let (mut rest, mut count) = (next_entry(TEXT), 0);
    while !rest.is_empty() {
        (rest, count) = (next_entry(until(rest, b'\n').1), count + 1);
    }
    count
}

pub const fn releases<const COUNT: usize>() -> [Release; COUNT] {
    let (mut releases, mut rest, mut at) = ([Release::BLANK; COUNT], TEXT, 0);
    while at < COUNT {
        let (line, after) = until(next_entry(rest), b'\n');
        let (source, line) = word(line);
        let (version, line) = word(line);
        let (folder, line) = word(line);
        let (shards, line) = word(line);
        let (words, line) = word(line);
        let (_licence, line) = word(line);
        let is_outdated = matches!(line.trim_ascii().as_bytes(), b"outdated");
        let (shards, words) = (positive(shards), positive(words));
        releases[at] = Release { source, version, folder, shards, words, is_outdated };
        (rest, at) = (after, at + 1);
    }
    releases
}

/// Skips empty lines and comments.
const fn next_entry(mut text: &str) -> &str {
    while let [b'#', ..] = text.trim_ascii_start().as_bytes() {
        text = until(text.trim_ascii_start(), b'\n').1;
    }
    text.trim_ascii_start()
}

const fn word(line: &str) -> (&str, &str) {
    until(line.trim_ascii_start(), b' ')
}

const fn until(text: &str, end: u8) -> (&str, &str) {
    let mut at = 0;
    while at < text.len() && text.as_bytes()[at] != end {
        at += 1;
    }
    text.split_at(at)
}

const fn positive(word: &str) -> u32 {
    let number = match u32::from_str_radix(word, 10) {
        Ok(number) => number,
        Err(_) => 0,
    };
    assert!(number > 0, "in manifest.txt, `shards` and `words` are numbers above zero");
    number
}
