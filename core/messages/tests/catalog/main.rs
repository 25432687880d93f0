//! Matches every `message!` in the workspace against the English entries.

mod entries;
mod russian;
mod uses;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use entries::Entries;
use planground_messages::{Catalog, Message};
use uses::Use;
use walkdir::WalkDir;

/// Starts the codes that are made from a function's name. The engine's own tests check those.
const COMPUTED: &str = "about-";

/// Source that shares one set of entries. Every part may also use the engine's.
struct Part {
    entries: Entries,
    uses: Vec<Use>,
}

impl Part {
    fn read(folders: &[&str]) -> Self {
        let workspace =
            Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(".".as_ref());
        let files: Vec<PathBuf> = (folders.iter())
            .flat_map(|folder| WalkDir::new(workspace.join(folder)).sort_by_file_name())
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .collect();
        let ending = |end: &'static str| {
            files.iter().filter(move |file| file.extension().is_some_and(|found| found == end))
        };
        let is_english = |file: &&PathBuf| {
            file.ends_with("en.ftl") || file.parent().is_some_and(|folder| folder.ends_with("en"))
        };
        Self {
            entries: Entries::read(ending("ftl").filter(is_english)),
            uses: ending("rs").flat_map(|file| uses::read(file)).collect(),
        }
    }
}

fn engine() -> Part {
    let sources =
        ["core/src", "core/answers/src", "core/api/src", "core/lesson/src", "app/engine/src"];
    Part::read(&[&sources[..], &["core/messages/en"]].concat())
}

fn hosts() -> [Part; 2] {
    [Part::read(&["app/cli"]), Part::read(&["app/ui", "app/protocol", "app/worker"])]
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn entries_parse_and_have_codes_of_their_own() {
    let engine = engine();
    let mut faults = engine.entries.faults.clone();
    for host in hosts() {
        let clashes = host.entries.by_code.iter().filter(|(code, _)| engine.entries.has(code));
        faults
            .extend(clashes.map(|(code, entry)| format!("{}: the engine has {code}", entry.file)));
        faults.extend(host.entries.faults);
    }
    assert_none(&faults);
}

#[test]
fn every_message_has_an_entry_and_gives_it_its_arguments() {
    let (engine, hosts) = (engine(), hosts());
    assert!(!engine.uses.is_empty());
    let mut faults = Vec::new();
    for part in hosts.iter().chain([&engine]) {
        for Use { file, code, arguments } in &part.uses {
            let entries = if part.entries.has(code) { &part.entries } else { &engine.entries };
            if !entries.has(code) {
                faults.push(format!("{file}: {code} has no entry"));
            }
            for variable in entries.variables(code).difference(arguments) {
                faults.push(format!("{file}: {code} needs the argument {variable}"));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn every_entry_is_used() {
    let (engine, hosts) = (engine(), hosts());
    let unused = |entries: &Entries, users: &[&Part]| -> Vec<String> {
        let direct = users.iter().flat_map(|part| &part.uses).map(|found| &found.code);
        let nested = entries.by_code.values().flat_map(|entry| &entry.references);
        let used: BTreeSet<&String> = direct.chain(nested).collect();
        (entries.by_code.iter())
            .filter(|(code, _)| !used.contains(code) && !code.starts_with(COMPUTED))
            .map(|(code, entry)| format!("{}: nothing uses {code}", entry.file))
            .collect()
    };
    let mut faults = unused(&engine.entries, &[&engine, &hosts[0], &hosts[1]]);
    faults.extend(hosts.iter().flat_map(|host| unused(&host.entries, &[host])));
    assert_none(&faults);
}

#[test]
fn the_catalog_holds_all_of_the_engines_files() {
    let catalog = Catalog::english();
    for (code, entry) in engine().entries.by_code {
        let message = Message { code: code.clone().into(), arguments: Vec::new() };
        assert_ne!(catalog.format(&message), code, "{} is not in the catalog", entry.file);
    }
}

#[test]
fn an_english_file_can_be_parsed_alone() {
    let [command_line, _] = hosts();
    for Part { entries, .. } in [engine(), command_line] {
        for (code, entry) in &entries.by_code {
            for other in &entry.references {
                assert_eq!(entries.by_code[other].file, entry.file, "{code} includes {other}");
            }
        }
    }
}

#[test]
fn a_hosts_entry_may_include_one_of_the_engines() {
    let plain = |code: &'static str| Message { code: code.into(), arguments: Vec::new() };
    let catalog = Catalog::english().with("own = Run { real-plan-how }");
    let how = Catalog::english().format(&plain("real-plan-how"));
    assert_eq!(catalog.format(&plain("own")), format!("Run {how}"));
}
