//! Replays the cases under `tests/cases` and compares with the real tools' recorded answers.
//!
//! `CASE=text` keeps the cases whose file name holds the text, and `DIALECT=opentofu` one dialect.

pub mod casefile;
mod extras;
mod observe;
mod plan_format;
mod real_states;
mod replay;

use std::path::{Path, PathBuf};

use planground_core::dialect::Dialect;
use planground_core::value::Json;

pub use replay::Findings;

pub const DIALECTS: [(&str, Dialect); 2] =
    [("terraform", Dialect::Terraform), ("opentofu", Dialect::OpenTofu)];
/// How many of one case's differences are shown.
const SHOWN: usize = 8;

/// The `.case` and `.exprs` files of a folder under `tests/cases`.
pub fn in_folder(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder);
    let entries = folder.read_dir().expect("a folder of cases").flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == "case" || found == "exprs"));
    paths.sort();
    paths
}

fn is_wanted(variable: &str, name: &str) -> bool {
    std::env::var(variable).ok().is_none_or(|wanted| name.contains(&wanted))
}

pub fn replay(path: &Path, key: &str, dialect: Dialect) -> Findings {
    let text = std::fs::read_to_string(path).expect("a readable case");
    let recorded = std::fs::read_to_string(path.with_extension("json")).expect("recorded answers");
    let recorded = Json::parse(&recorded).expect("answers in JSON");
    let same = recorded.get(key).and_then(Json::as_str) == Some("same");
    match recorded.get(if same { "terraform" } else { key }) {
        Some(Json::Array(answers)) => replay::steps(&casefile::steps(&text), answers, dialect),
        Some(Json::Object(answers)) => Findings {
            faults: replay::table(casefile::prelude(&text), answers, dialect),
            extras: Vec::new(),
        },
        _ => Findings::default(),
    }
}

fn agree(folder: &str) {
    let paths = in_folder(folder);
    assert!(!paths.is_empty(), "{folder} has no cases");
    let (mut report, mut pins) = (Vec::new(), extras::Pins::beside(&paths[0]));
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        for (key, dialect) in DIALECTS {
            if is_wanted("CASE", &name) && is_wanted("DIALECT", key) {
                let faults = match std::panic::catch_unwind(|| replay(&path, key, dialect)) {
                    Ok(Findings { faults, extras }) if faults.is_empty() => {
                        pins.check(&format!("{name} [{key}]"), &extras)
                    }
                    Ok(found) => found.faults,
                    Err(_) => vec!["panicked".to_owned()],
                };
                if !faults.is_empty() {
                    let shown = faults[..faults.len().min(SHOWN)].join("\n    ");
                    report.push(format!("{folder}/{name} [{key}]\n    {shown}"));
                }
            }
        }
    }
    pins.save();
    assert!(
        report.is_empty(),
        "\n{}\n{} differ from the real tools",
        report.join("\n"),
        report.len()
    );
}

macro_rules! folders {
    ($($folder:ident)*) => {$(
        #[test]
        fn $folder() {
            agree(stringify!($folder));
        }
    )*};
}

folders!(seeds expansion language syntax config change providers clouds reports regressions rewrites field histories causes format cures);
