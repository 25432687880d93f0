//! The card of a project's tests. It runs them after each plan, and marks the editor with the results.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::test_results::{class, label, loose, notes, totals};
use planground_protocol::{
    Outcome, Reply, Request, TestFinding, TestReport, TestRun, TestStatus, decode,
};

use super::problem::problems;
use crate::state::{Engine, Focus, Planner, Words, Workspace, say};

/// Tests that took longer than this wait for a pause in the typing, so that plans stay quick.
const QUICK_MS: f64 = 100.0;
const PAUSE: Duration = Duration::from_millis(600);
/// The runs and problems that are listed. The editor marks all.
const MOST: usize = 60;

#[derive(Clone, Copy)]
struct Tester {
    report: RwSignal<Option<Arc<TestReport>>>,
    /// Why there is no report.
    obstacle: RwSignal<Option<Message>>,
    /// The workspace's revision that the report is of.
    tested: RwSignal<Option<u32>>,
    is_slow: StoredValue<bool>,
    workspace: Workspace,
    engine: Engine,
}

impl Tester {
    fn is_current(self) -> bool {
        self.workspace.project().track();
        self.tested.get() == Some(self.workspace.revision())
    }

    fn schedule(self) {
        let revision = self.workspace.revision();
        match self.is_slow.get_value() {
            true => set_timeout(move || self.run(revision), PAUSE),
            false => self.run(revision),
        }
    }

    fn run(self, revision: u32) {
        let is_wanted =
            move || !self.is_slow.is_disposed() && revision == self.workspace.revision();
        if !is_wanted() {
            return;
        }
        let start = js_sys::Date::now();
        self.engine.ask(Request::Test, move |reply| {
            if reply.is_some() {
                self.is_slow.try_set_value(js_sys::Date::now() - start > QUICK_MS);
            }
            if !is_wanted() {
                return;
            }
            let report = match reply {
                Some(Reply::Test(Some(bytes))) => decode::<TestReport>(&bytes).ok(),
                _ => None,
            };
            self.conclude(report.map(Arc::new).ok_or(message!("ui-test-not-run")));
        });
    }

    fn conclude(self, result: Result<Arc<TestReport>, Message>) {
        self.obstacle.set(result.clone().err());
        self.report.set(result.ok());
        self.tested.set(Some(self.workspace.revision()));
    }
}

#[component]
pub fn TestCard() -> impl IntoView {
    let (planner, focus) = (expect_context::<Planner>(), expect_context::<Focus>());
    let (workspace, words) = (expect_context::<Workspace>(), expect_context::<Words>());
    let tester = Tester {
        report: RwSignal::default(),
        obstacle: RwSignal::default(),
        tested: RwSignal::default(),
        is_slow: StoredValue::default(),
        workspace,
        engine: expect_context(),
    };
    Effect::new(move || match planner.latest.get() {
        None => tester.report.set(None),
        Some(_) if !planner.is_fresh() => {}
        // In these two cases the worker still holds an older text.
        Some(plan) if plan.outcome == Outcome::Unparsed => {
            tester.conclude(Err(message!("ui-test-module-broken")));
        }
        Some(plan) if !plan.failed_downloads.is_empty() => {
            tester.conclude(Err(message!("ui-test-not-run")));
        }
        Some(_) => tester.schedule(),
    });
    Effect::new(move || {
        let (file, report) = (workspace.file.get(), tester.report.get());
        // Until the new results come, the editor moves the old notes along with the text.
        if tester.is_current() {
            let json = report.map(|report| words.with(|catalog| notes(&report, &file, catalog)));
            focus.notes.set(json.unwrap_or_default());
        }
    });
    on_cleanup(move || drop(focus.notes.try_set(String::new())));
    let body = move || match (tester.report.get(), tester.obstacle.get()) {
        (Some(report), _) => results(&report, &workspace.file.get()),
        (None, obstacle) => remark(obstacle.unwrap_or(message!("ui-test-running"))),
    };
    let headline = move || {
        let all = tester.report.get().map(|report| totals(&report)).unwrap_or_default();
        let said = all
            .into_iter()
            .map(|(status, it)| view! { <span class=class(status)>{say(it)}</span> });
        said.collect_view()
    };
    view! {
        <section class="card tests" aria-busy=move || (!tester.is_current()).to_string()>
            <header><h2>{say(message!("ui-test-title"))}</h2> <p role="status">{headline}</p></header>
            {body}
        </section>
    }
}

fn remark(message: Message) -> AnyView {
    view! { <p class="remark">{say(message)}</p> }.into_any()
}

/// A run that passes is listed only while its file is in the editor.
fn results(report: &TestReport, file: &str) -> AnyView {
    let is_listed = |run: &&TestRun| {
        run.status > TestStatus::Pass || run.span.as_ref().is_some_and(|span| span.file == file)
    };
    let none = report.runs().next().is_none().then(|| match report.status {
        TestStatus::Error => remark(message!("ui-test-stopped")),
        _ => remark(message!("ui-test-none")),
    });
    let runs = report.runs().filter(is_listed).take(MOST).map(run).collect_view();
    view! { {none} {problems(loose(report).take(MOST).cloned().collect())} <ul>{runs}</ul> }
        .into_any()
}

fn run(run: &TestRun) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), run.span.clone());
    view! {
        <li>
            <p class="run">
                <button class="link" on:click=move |_| focus.reveal(span.clone())>{run.name.clone()}</button>
                <span class=class(run.status)>{say(label(run.status))}</span>
            </p>
            {run.findings.iter().take(MOST).map(finding).collect_view()}
        </li>
    }
    .into_any()
}

fn finding(TestFinding { diagnostic, values }: &TestFinding) -> AnyView {
    let lines: Vec<_> = values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let values = (!lines.is_empty()).then(|| view! { <pre>{lines.join("\n")}</pre> });
    view! { {problems(vec![diagnostic.clone()])} {values} }.into_any()
}
