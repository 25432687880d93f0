//! Ten times the instances may take little more than ten times the work.
//!
//! Work is counted in allocations and allocated bytes, which no machine's speed changes.

use planground_api::{Options, ProviderData, Workspace, files};
use planground_protocol::{File, Outcome, Project, Reply, Request, Step};
use planground_worker::Worker;

const BENCHMARK: &str = include_str!("../../../tools/benchmark/workload/resources.tf");
const FEW: usize = 60;
/// Above ten, because vectors and tables grow by doubling. Quadratic work nears a hundred.
const MOST_GROWTH: u64 = 14;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Applied,
    Planned,
}

/// Writes a shape out, as the head of `shapes.txt` describes.
fn step(shape: &str, names: usize, version: Version) -> Step {
    let (own, other) = if version == Version::Applied { ('-', '+') } else { ('+', '-') };
    let numbers = || (0..names).filter(|it| version == Version::Applied || *it != names / 2);
    let expand = |line: &str| match line.contains('@') {
        true => numbers()
            .map(|number| line.replace('@', &number.to_string()).replace("\\n", "\n") + "\n")
            .collect(),
        false => format!("{line}\n"),
    };
    let file = |path: &str, text: &str| {
        let lines = text.lines().filter(|line| !line.starts_with(other));
        let text: String = lines.map(|line| expand(line.trim_start_matches(own))).collect();
        File { path: path.into(), text: text.into() }
    };
    let (root, child) = shape.split_once("-- child\n").unwrap_or((shape, ""));
    let list = file("names.tf", "locals {\nnames = [\n\"n@\",\n]\n}");
    Step {
        files: vec![list, file("main.tf", root), file("child/main.tf", child)],
        ..Step::default()
    }
}

/// What the page asks for as someone applies, edits and looks at the result.
fn requests(shape: &str, names: usize) -> [(&'static str, Request); 5] {
    let applied = step(shape, names, Version::Applied);
    let plan = |current| {
        Request::Plan(Project { applied: vec![applied.clone()], current, ..Project::default() })
    };
    [
        ("apply", plan(applied.clone())),
        ("edit", plan(step(shape, names, Version::Planned))),
        ("causes", Request::Causes),
        ("plan text", Request::PlanText),
        ("state", Request::State),
    ]
}

fn work(title: &str, shape: &str, names: usize) -> [(&'static str, [u64; 2]); 5] {
    let mut worker = Worker::default();
    requests(shape, names).map(|(name, request)| {
        let mut reply = None;
        let counted = allocation_counter::measure(|| reply = worker.answer(&request).ok());
        if let Reply::Plan(report) = reply.expect("no shape needs provider data") {
            // A shape that fails by mistake would do next to no work.
            let fails = name == "edit" && ["error", "unknown"].iter().any(|it| title.contains(it));
            let expected = if fails { Outcome::Partial } else { Outcome::Planned };
            assert_eq!(
                report.outcome,
                expected,
                "{title}, {name}: {:?}",
                report.diagnostics.first()
            );
        }
        (name, [counted.count_total, counted.bytes_total])
    })
}

/// The work of `fix`, after the same apply and edit.
fn fix_work(title: &str, shape: &str, names: usize) -> [(&'static str, [u64; 2]); 1] {
    let mut workspace =
        Workspace::new(files([("", ""); 0]), Options::default(), ProviderData::default());
    workspace.set_step(&step(shape, names, Version::Applied));
    let mut workspace = workspace.plan().expect("no provider data").apply().workspace();
    workspace.set_step(&step(shape, names, Version::Planned));
    let (snapshot, mut fixes) = (workspace.plan().expect("no provider data"), None);
    let counted = allocation_counter::measure(|| fixes = snapshot.fixes(None, None).ok());
    let fixes = fixes.expect("no address");
    assert!(!fixes.made.is_empty() && fixes.declined.is_empty(), "{title}: {:?}", fixes.declined);
    [("fix", [counted.count_total, counted.bytes_total])]
}

fn excesses(title: &str, shape: &str) -> Vec<String> {
    compare(title, &work(title, shape, FEW), &work(title, shape, 10 * FEW))
}

fn compare(title: &str, few: &[(&str, [u64; 2])], many: &[(&str, [u64; 2])]) -> Vec<String> {
    let mut found = Vec::new();
    for ((name, small), (_, large)) in few.iter().zip(many) {
        for (unit, (small, large)) in ["allocations", "bytes"].iter().zip(small.iter().zip(large)) {
            if *large > MOST_GROWTH * small {
                found.push(format!("{title}, {name}: {small} {unit} became {large}"));
            }
        }
    }
    found
}

#[test]
fn the_benchmark_grows_in_proportion() {
    assert_eq!(excesses("one module", BENCHMARK), [""; 0]);
    let in_modules = format!(
        "module \"group\" {{\nsource = \"./child\"\ncount = length(local.names)\n}}\n-- child\n\
         locals {{\n-names = [\"a\", \"b\", \"c\"]\n+names = [\"a\", \"c\"]\n}}\n{BENCHMARK}"
    );
    assert_eq!(excesses("in modules", &in_modules), [""; 0]);
}

#[test]
fn every_shape_grows_in_proportion() {
    let shapes = include_str!("shapes.txt").split("\n== ").skip(1);
    let shapes = shapes.map(|shape| shape.split_once('\n').unwrap());
    let found: Vec<_> = shapes.flat_map(|(title, shape)| excesses(title, shape)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn fix_grows_in_proportion() {
    let shapes = include_str!("fix-shapes.txt").split("\n== ").skip(1);
    let found = shapes.map(|shape| shape.split_once('\n').unwrap()).flat_map(|(title, shape)| {
        compare(title, &fix_work(title, shape, FEW / 2), &fix_work(title, shape, 5 * FEW))
    });
    assert_eq!(found.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn quadratic_work_is_noticed() {
    let shape = r#"output "pairs" { value = length(setproduct(local.names, local.names)) }"#;
    assert!(!excesses("pairs", shape).is_empty());
}
