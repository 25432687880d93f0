//! Proves that a step behaves as its text says.

use planground_api::Snapshot;
use planground_api::query::Facts;
use planground_messages::{Catalog, message};

use super::check::Assertion;
use super::judge::Judge;
use super::replay::{Values, first_error, plan};
use super::{Grader, Stop, fence, question};
use crate::{Fence, Files, Mistake, Run, Step, WrongAnswer};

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
        let shown =
            stated.chain(expected).chain(answered).chain([has_no_surprise(step, &snapshot)]);
        let exercise = self.verify_exercise(step).unwrap_or_else(|stop| vec![mistake(stop)]);
        shown.filter_map(Result::err).chain(exercise).collect()
    }

    fn verify_exercise(&self, step: &Step) -> Result<Vec<Mistake>, Stop> {
        let Some(check) = &step.check else { return self.verify_ungraded(step) };
        let at_check = |why| Mistake { line: check.line - 1, why };
        let Some(solution) = &step.solution else {
            return Ok(vec![at_check(message!("lesson-solution-missing"))]);
        };
        let judge = Judge::new(self, &step.starter, check)?;
        let mut faults = self.undeclared_variables(step, solution, &judge)?;
        if let Some(finding) = judge.judge(solution)? {
            let why = message!("lesson-solution-fails", reason = finding.complaint.for_author());
            faults.push(Mistake { line: finding.line, why });
        } else if judge.judge(&step.starter.current.files)?.is_none() {
            faults.push(at_check(message!("lesson-starter-passes")));
        }
        for WrongAnswer { line, files } in &step.wrong_answers {
            // A typing slip fails any check, so it would prove nothing about this one.
            let unreadable = judge.plan(files, 0)?.ok().filter(|it| !it.is_readable());
            let why = match unreadable.as_ref().and_then(first_error) {
                Some(error) => message!("lesson-wrong-answer-unreadable", error = error),
                None if judge.judge(files)?.is_none() => message!("lesson-wrong-answer-passes"),
                None => continue,
            };
            faults.push(Mistake { line: *line, why });
        }
        Ok(faults)
    }

    fn verify_ungraded(&self, step: &Step) -> Result<Vec<Mistake>, Stop> {
        let unchecked = |it: &WrongAnswer| Mistake {
            line: it.line,
            why: message!("lesson-wrong-answer-unchecked"),
        };
        let mut faults: Vec<_> = step.wrong_answers.iter().map(unchecked).collect();
        if let Some(solution) = step.solution.clone()
            && let Some(error) = first_error(&self.play(&step.starter.with_files(solution))?)
        {
            let why = message!("lesson-solution-fails", reason = error);
            faults.push(Mistake { line: step.line, why });
        }
        Ok(faults)
    }

    /// A value for a variable that does not exist is only a warning, and varies nothing.
    fn undeclared_variables(
        &self,
        step: &Step,
        solution: &Files,
        judge: &Judge,
    ) -> Result<Vec<Mistake>, Stop> {
        let empty = self.set_up(&Default::default(), &None)?;
        let declared = |runs: &[Run]| -> Result<Vec<String>, Stop> {
            let mut names = Vec::new();
            for run in runs {
                names.extend(
                    plan(run, &None, empty.clone())?.facts().variables().map(str::to_owned),
                );
            }
            Ok(names)
        };
        let in_solution = declared(&[Run { files: solution.clone(), ..Run::default() }])?;
        let variations = &judge.check.variations;
        let varies_set_up = variations.iter().any(|it| it.setup.is_some());
        let in_set_up = declared(if varies_set_up { &step.starter.applied } else { &[] })?;
        let given = variations.iter().flat_map(|it| {
            [(&it.variables, &in_solution), (&it.before, &in_solution), (&it.setup, &in_set_up)]
        });
        let mut faults = Vec::new();
        for (values, known) in given {
            let Some(Values { line, pairs }) = values else { continue };
            for (name, _) in pairs.iter().filter(|(name, _)| !known.contains(name)) {
                let why = message!("lesson-variable-undeclared", name = name);
                faults.push(Mistake { line: *line, why });
            }
        }
        Ok(faults)
    }
}

fn holds(fence: &Fence, facts: &Facts) -> Result<(), Mistake> {
    let body = fence::parse(fence)?;
    fence::allow(&body, &[], &["assert"])?;
    for assertion in Assertion::read_all(&body)? {
        if let Some(complaint) = assertion.complaint(facts) {
            let why = message!("lesson-expectation-unmet", reason = complaint.for_author());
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
