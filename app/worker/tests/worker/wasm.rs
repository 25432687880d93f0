//! The engine in the built site answers byte for byte as the native one does.

use std::io::Write;
use std::process::{Command, Stdio};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use planground_protocol::{Dialect, File, Project, Reply, Request, Step, decode, encode};

use super::{Page, casefile, generate, workspace};

const GENERATED: u64 = 60;
const FOLDERS: [&str; 7] =
    ["seeds", "expansion", "language", "config", "change", "providers", "reports"];

fn cases() -> Vec<(String, String)> {
    let folders = FOLDERS.map(|folder| workspace().join("core/tests/cases").join(folder));
    let files = folders.iter().flat_map(|folder| folder.read_dir().expect("cases").flatten());
    let mut paths: Vec<_> = files.map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "case"));
    paths.sort();
    let recorded = paths
        .iter()
        .map(|path| (path.display().to_string(), std::fs::read_to_string(path).expect("a case")));
    (0..GENERATED)
        .map(|seed| (format!("history {seed}"), generate::history(seed)))
        .chain(recorded)
        .collect()
}

fn step(case: &casefile::Step) -> Step {
    let options = case.options(Default::default());
    let file =
        |(path, text): (&String, &String)| File { path: path.clone(), text: text.as_str().into() };
    let variables =
        case.flags.iter().filter_map(|flag| flag.strip_prefix("--var=")?.split_once('='));
    Step {
        files: case.files.iter().map(file).collect(),
        variables: variables.map(|(name, text)| (name.into(), text.into())).collect(),
        targets: options.targets,
        excludes: options.excludes,
        replacements: options.replace,
        destroy: options.destroy,
        ..Step::default()
    }
}

/// Each request with the name of its case and the native reply.
fn transcript() -> Vec<(String, Request, Reply)> {
    let (mut page, mut transcript) = (Page::default(), Vec::new());
    for (seed, (name, text)) in (0..).zip(cases()) {
        let dialect = [Dialect::Terraform, Dialect::OpenTofu][seed as usize % 2];
        page.project = Project { dialect, seed, clock: 1_800_000_000, ..Project::default() };
        for case in casefile::steps(&text) {
            page.project.current = step(&case);
            let report = page.plan();
            let questions = page.questions(&report);
            transcript.push((
                name.clone(),
                Request::Plan(page.project.clone()),
                Reply::Plan(report.into()),
            ));
            for request in questions {
                let reply = page.ask(&request);
                transcript.push((name.clone(), request, reply));
            }
            if case.applies {
                page.apply();
            }
        }
    }
    transcript
}

/// What the built site's worker replies to each request, loading the engine's parts as it goes.
fn replay<'a>(requests: impl Iterator<Item = &'a Request>) -> Vec<Reply> {
    let lines: Vec<_> = requests.map(|it| BASE64_STANDARD.encode(encode(it).unwrap())).collect();
    let mut replay = Command::new(workspace().join("node_modules/.bin/tsx"));
    replay.arg("app/worker/tests/replay.ts").current_dir(workspace());
    let mut replay = replay.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    replay.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let output = String::from_utf8(replay.wait_with_output().unwrap().stdout).unwrap();
    let reply = |line: &str| decode(&BASE64_STANDARD.decode(line).unwrap()).unwrap();
    assert_eq!(output.lines().count(), lines.len());
    output.lines().map(reply).collect()
}

#[test]
#[ignore = "needs the built site; app/tools/test runs it"]
fn native_and_wasm_agree() {
    let transcript = transcript();
    // As the page does, ask again after the first plan, which is a sketch.
    let asked = transcript.iter().take(1).chain(&transcript);
    let mut replies = replay(asked.map(|(_, request, _)| request)).into_iter();
    assert!(matches!(replies.next(), Some(Reply::Plan(report)) if report.is_sketch));
    for ((name, request, native), wasm) in transcript.iter().zip(replies) {
        assert_eq!(&wasm, native, "{name}: {request:?}");
    }
    println!("{} replies agree", transcript.len());
}
