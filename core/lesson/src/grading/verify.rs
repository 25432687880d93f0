//! Proves that a step behaves as its text says.

use planground_api::Snapshot;
use planground_api::query::Facts;
use planground_messages::{Catalog, message};

use super::check::Assertion;
use super::replay::first_error;
use super::{Grader, Stop, fence, question};
use crate::{Fence, Mistake, Step};

impl Grader<'_> {
    /// Everything that is wrong with a step. `catalog` words the plan that stated lines are in.
    pub fn verify(&self, step: &Step, catalog: &Catalog) -> Vec<Mistake> {
        let mistake = |stop| match stop {
            Stop::Mistake(mistake) => mistake,
            Stop::Needs(_) => Mistake { line: step.line, why: message!("lesson-provider-data") },
        };
        let snapshot = match self.play(&step.starter) {
            Ok(snapshot) => snapshot,
            Err(stop) => return vec![mistake(stop)],
        };
        let facts = snapshot.facts();
        let stated = step.stated.iter().map(|fence| is_printed(fence, &snapshot, catalog));
        let expected = step.expected.iter().map(|fence| holds(fence, &facts));
        let answered = step.questions().map(|fence| question::answered(fence, &facts).map(drop));
        let rest = [has_no_surprise(step, &snapshot), self.is_solvable(step).map_err(mistake)];
        stated.chain(expected).chain(answered).chain(rest).filter_map(Result::err).collect()
    }

    fn is_solvable(&self, step: &Step) -> Result<(), Stop> {
        let fault = |line, why| Err(Mistake { line, why }.into());
        let solved = step.solution.clone().map(|files| step.starter.with_files(files));
        match (&step.check, solved) {
            (None, None) => Ok(()),
            (None, Some(solved)) => match first_error(&self.play(&solved)?) {
                Some(error) => fault(step.line, message!("lesson-solution-fails", reason = error)),
                None => Ok(()),
            },
            (Some(check), None) => fault(check.line - 1, message!("lesson-solution-missing")),
            (Some(check), Some(solved)) => match self.grade(&solved, check)? {
                Some(it) => fault(it.line, message!("lesson-solution-fails", reason = it.why)),
                None if self.grade(&step.starter, check)?.is_some() => Ok(()),
                None => fault(check.line - 1, message!("lesson-starter-passes")),
            },
        }
    }
}

fn holds(fence: &Fence, facts: &Facts) -> Result<(), Mistake> {
    let body = fence::parse(fence)?;
    fence::allow(&body, &[], &["assert"])?;
    for assertion in Assertion::read_all(&body)? {
        if let Some(reason) = assertion.complaint(facts) {
            let why = message!("lesson-expectation-unmet", reason = reason);
            return Err(Mistake { line: assertion.line, why });
        }
    }
    Ok(())
}

/// An error that the text does not own up to is more likely a slip than a demonstration.
fn has_no_surprise(step: &Step, snapshot: &Snapshot) -> Result<(), Mistake> {
    let is_meant = step.check.is_some()
        || !step.expected.is_empty()
        || step.stated.iter().any(|fence| fence.text.contains("Error:"))
        || step.starter.current.files.is_empty();
    match first_error(snapshot).filter(|_| !is_meant) {
        Some(error) => {
            Err(Mistake { line: step.line, why: message!("lesson-error-unstated", error = error) })
        }
        None => Ok(()),
    }
}

fn is_printed(stated: &Fence, snapshot: &Snapshot, catalog: &Catalog) -> Result<(), Mistake> {
    let (plan, diagnostics) = (snapshot.plan_text(), snapshot.diagnostics().text());
    let text: String = plan.iter().chain([&diagnostics]).map(|it| it.to_plain(catalog)).collect();
    let mut printed = text.lines().map(squeezed);
    for (wanted, line) in stated.text.lines().map(squeezed).zip(stated.line..) {
        if !matches!(&*wanted, "" | "..." | "…") && !printed.any(|it| it.contains(&wanted)) {
            let why = message!("lesson-not-printed", wanted = wanted, printed = headlines(&text));
            return Err(Mistake { line, why });
        }
    }
    Ok(())
}

fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The few lines that say what a printed plan comes to.
fn headlines(text: &str) -> String {
    const MARKS: [&str; 4] = ["Error:", "Plan:", "No changes.", "Changes to Outputs:"];
    let lines = text.lines().filter(|line| MARKS.iter().any(|mark| line.contains(mark)));
    lines.take(3).map(squeezed).collect::<Vec<_>>().join(" / ")
}
