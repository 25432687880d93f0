//! Counts the work of each thing that can be asked about a shape.

use planground_api::{
    Catalog, Comparison, Options, ProviderData, Revision, Scope, State, Workspace, files,
};
use planground_model::cascade;
use planground_protocol::{Outcome, Project, Reply, Request};
use planground_worker::Worker;

use crate::shape::{Shape, Version};

/// What was asked, and the allocations and allocated bytes that it took.
#[derive(Default)]
pub struct Work(pub Vec<(&'static str, [u64; 2])>);

impl Work {
    fn count<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let mut result = None;
        let counted = allocation_counter::measure(|| result = Some(work()));
        self.0.push((name, [counted.count_total, counted.bytes_total]));
        result.expect("the work was done")
    }
}

/// What the page asks for as someone applies, edits and looks at the result.
pub fn in_the_page(shape: Shape, names: usize, work: &mut Work) {
    let applied = shape.step(names, Version::Applied);
    let plan = |current| {
        Request::Plan(Project { applied: vec![applied.clone()], current, ..Project::default() })
    };
    let (mut worker, catalog) = (Worker::default(), Catalog::english());
    for (name, request) in [
        ("apply", plan(applied.clone())),
        ("edit", plan(shape.step(names, Version::Planned))),
        ("causes", Request::Causes),
        ("plan text", Request::PlanText),
        ("state", Request::State),
    ] {
        match work.count(name, || worker.answer(&request).ok()).expect("no provider data") {
            // A shape that fails by mistake would do next to no work.
            Reply::Plan(report) => {
                let is_faulty = ["error", "unknown"].iter().any(|it| shape.title.contains(it));
                let expected =
                    if name == "edit" && is_faulty { Outcome::Partial } else { Outcome::Planned };
                let error = report.diagnostics.first();
                assert_eq!(report.outcome, expected, "{}, {name}: {error:?}", shape.title);
            }
            Reply::Causes(causes) => work.count("cascade picture", || {
                cascade::json(&causes, &cascade::Folded::new(&causes.graph), &catalog);
            }),
            _ => {}
        }
    }
}

fn unapplied(shape: Shape, names: usize) -> Workspace {
    let mut workspace =
        Workspace::new(files([("", ""); 0]), Options::default(), ProviderData::default());
    workspace.set_step(&shape.step(names, Version::Applied));
    workspace
}

/// `apply`, and then `explain` of the edit and `plan -destroy`, both from the state's file.
pub fn in_a_terminal(shape: Shape, names: usize, work: &mut Work) {
    let workspace = unapplied(shape, names);
    let file = work.count("apply to a file", || {
        let snapshot = workspace.plan().expect("no provider data");
        assert!(!snapshot.has_errors(), "{}", shape.title);
        snapshot.apply().state.to_text(snapshot.dialect())
    });
    let planned = shape.step(names, Version::Planned);
    let plan = |prepare: &dyn Fn(&mut Workspace)| {
        let mut workspace = workspace.clone();
        workspace.start_from(State::parse(file.as_bytes()).expect("a state"));
        prepare(&mut workspace);
        workspace.plan().expect("no provider data")
    };
    work.count("explain", || plan(&|it| it.set_step(&planned)).explain());
    let totals = work.count("destroy", || plan(&|it| it.options.destroy = true).totals());
    assert!(totals.destroy > 0, "{}", shape.title);
}

fn comparison(shape: Shape, names: usize) -> Comparison {
    let [base, head] = [Version::Applied, Version::Planned].map(|version| {
        let step = shape.step(names, version);
        Revision::in_memory(step.files.iter().map(|it| (&it.path, it.text.as_bytes())))
    });
    let scope = Scope { roots: vec![".".to_owned()], ..Scope::default() };
    Comparison::new(base, head, scope, ProviderData::default()).expect("a root module")
}

/// `diff` of the applied and the planned text, short of the patch.
pub fn diff(shape: Shape, names: usize, work: &mut Work) {
    let compared = work.count("diff", || comparison(shape, names).run().expect("no provider data"));
    assert!(compared.iter().any(|it| !it.review.explanation.changes.is_empty()), "{}", shape.title);
}

pub fn diff_with_patch(shape: Shape, names: usize, work: &mut Work) {
    let comparison = comparison(shape, names);
    let mut compared = work.count("diff", || comparison.run().expect("no provider data"));
    work.count("patch", || comparison.suggest_patches(&mut compared));
    assert!(compared.iter().any(|it| it.review.patch.is_some()), "{}", shape.title);
}

/// `fix`, after the same apply and edit.
pub fn fix(shape: Shape, names: usize, work: &mut Work) {
    let mut workspace =
        unapplied(shape, names).plan().expect("no provider data").apply().workspace();
    workspace.set_step(&shape.step(names, Version::Planned));
    let snapshot = workspace.plan().expect("no provider data");
    let fixes = work.count("fix", || snapshot.fixes(None, None)).expect("no address");
    let is_made = !fixes.made.is_empty() && fixes.declined.is_empty();
    assert!(is_made, "{}: {:?}", shape.title, fixes.declined);
}
