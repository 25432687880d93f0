//! What the summary above the results says.

use planground_messages::{Message, message};
use planground_protocol::{Caveat, Diagnostic, Outcome, Project, Report, Severity, Totals};

#[derive(Debug, PartialEq)]
pub enum Headline {
    Errors(usize),
    NoChanges,
    /// No change was found, but the report has caveats.
    CannotTell,
    /// The parts of the real tool's `Plan:` line, each with its style class.
    Totals(Vec<(&'static str, Message)>),
}

pub fn errors(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics.iter().filter(|problem| problem.severity == Severity::Error)
}

pub fn headline(report: &Report) -> Headline {
    if report.outcome != Outcome::Planned {
        return Headline::Errors(errors(report).count());
    }
    if report.totals == Totals::default() {
        return if report.caveats.is_empty() { Headline::NoChanges } else { Headline::CannotTell };
    }
    let Totals { add, change, destroy, import, forget, .. } = report.totals;
    let tone = |count, tone| if count > 0 { tone } else { "" };
    let parts = [
        (import > 0).then(|| ("move", message!("ui-plan-import", count = import))),
        Some((tone(add, "create"), message!("ui-plan-add", count = add))),
        Some((tone(change, "update"), message!("ui-plan-change", count = change))),
        Some((tone(destroy, "destroy"), message!("ui-plan-destroy", count = destroy))),
        (forget > 0).then(|| ("update", message!("ui-plan-forget", count = forget))),
    ];
    Headline::Totals(parts.into_iter().flatten().collect())
}

/// What the headline goes on to say. After an error there are no totals to qualify.
pub fn caveats(report: &Report) -> Vec<Message> {
    let caveats = report.caveats.iter().filter(|_| report.outcome == Outcome::Planned);
    caveats.map(Caveat::text).collect()
}

/// An error in one line. A syntax error gets no card, so it is explained here.
pub fn brief(error: &Diagnostic, report: &Report) -> Message {
    let title = &error.title;
    let Some(span) = &error.span else { return message!("ui-error-unplaced", title = title) };
    let place = place(&span.file, error.line);
    match report.outcome {
        Outcome::Unparsed => {
            message!("ui-error-explained", place = place, detail = error.detail.clone())
        }
        _ => message!("ui-error-placed", place = place, title = title),
    }
}

/// The providers whose data failed to download, named by its folder: `aws/…` gives `aws`.
pub fn failed_providers(report: &Report) -> String {
    let mut names: Vec<_> =
        report.failed_downloads.iter().map(|path| crate::kinds::folder(path)).collect();
    names.dedup();
    names.join(", ")
}

pub fn place(file: &str, line: u32) -> Message {
    message!("ui-place", file = file, line = line as usize)
}

/// What the engine says happened, or else what to try next.
pub fn story(report: &Report, project: &Project) -> Vec<Message> {
    if report.is_sketch {
        return Vec::new();
    }
    if !report.story.is_empty() {
        return report.story.clone();
    }
    let Totals { moved, outputs, .. } = report.totals;
    if moved > 0 && report.totals == (Totals { moved, outputs, ..Totals::default() }) {
        return vec![message!("story-moves", count = moved)];
    }
    if report.is_observed {
        return vec![message!("ui-real-plan-story")];
    }
    let has_before = crate::timeline::has_before(project);
    let is_partial = !project.current.targets.is_empty()
        || !project.current.excludes.is_empty()
        || project.current.destroy;
    let settled = report.totals == Totals::default();
    vec![match (has_before, settled) {
        (false, true) if report.blocks.is_empty() => message!("ui-story-empty"),
        (_, true) if !report.caveats.is_empty() || crate::left_out::caveat(project).is_some() => {
            message!("ui-story-cannot-tell")
        }
        (false, _) | (_, true) if !report.removables.is_empty() => message!("ui-story-remove"),
        (false, _) => message!("ui-story-apply"),
        (true, true) if is_partial => message!("ui-story-partial"),
        (true, true) => message!("ui-story-settled"),
        (true, false) if project.position() == 0 => message!("ui-story-imported"),
        (true, false) if project.steps_back > 0 => {
            message!("ui-story-step", number = project.position())
        }
        (true, false) => message!("ui-story-compared"),
    }]
}

#[cfg(test)]
mod tests {
    use planground_protocol::CaveatKind;

    use super::*;

    fn line(totals: Totals) -> Option<String> {
        let Headline::Totals(parts) = headline(&Report { totals, ..Report::default() }) else {
            return None;
        };
        let catalog = crate::words::english();
        Some(parts.iter().map(|(_, part)| catalog.format(part)).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn a_caveat_keeps_the_summary_from_calming() {
        let caveat = Caveat { kind: CaveatKind::Unjudged, addresses: vec!["a.b".into()] };
        let report = Report { caveats: vec![caveat], ..Report::default() };
        assert_eq!(headline(&report), Headline::CannotTell);
        assert_eq!(caveats(&report)[0].code, "caveat-unjudged");
        let project = Project { applied: vec![Default::default()], ..Project::default() };
        assert_eq!(story(&report, &project)[0].code, "ui-story-cannot-tell");
    }

    #[test]
    fn a_plan_that_only_moves_says_so() {
        let report =
            Report { totals: Totals { moved: 2, ..Totals::default() }, ..Report::default() };
        assert_eq!(story(&report, &Project::default()), [message!("story-moves", count = 2_usize)]);
    }

    #[test]
    fn the_totals_read_as_the_real_tools() {
        assert_eq!(line(Totals::default()), None);
        let moves = line(Totals { moved: 1, ..Totals::default() });
        assert_eq!(moves.unwrap(), "0 to add, 0 to change, 0 to destroy");
        let imports = line(Totals { import: 1, add: 15_000, ..Totals::default() });
        assert_eq!(imports.unwrap(), "1 to import, 15000 to add, 0 to change, 0 to destroy");
    }
}
