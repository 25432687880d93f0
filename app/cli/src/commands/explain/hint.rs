//! A hint, and its cure if a plan has borne one out.

use planground_api::answers::{Cure, Hint, Remedy, RewrittenFile};
use planground_api::{Document, Message, Style, message};
use similar::{ChangeTag, TextDiff, WhitespaceMode};

pub fn write(document: &mut Document, hint: &Hint) {
    let heading = match hint.has_place() {
        true => message!(
            "cli-explain-hint",
            place = place(&hint.range.filename, hint.range.start.line as usize)
        ),
        false => message!("cli-explain-hint-unplaced"),
    };
    document.paragraph(Style::Strong, heading);
    line(document, Style::Plain, hint.text.clone());
    match &hint.remedy {
        Remedy::Tried(tried) => match &**tried {
            Ok(cure) => write_cure(document, cure),
            Err(reason) => line(
                document,
                Style::Muted,
                message!("cli-explain-no-cure", reason = reason.clone()),
            ),
        },
        Remedy::Cure(_) | Remedy::Commands(_) => {
            line(document, Style::Muted, message!("cli-explain-cure-untried"))
        }
        _ => {}
    }
}

fn write_cure(document: &mut Document, Cure { rewrite, files, .. }: &Cure) {
    document.plain("\n");
    line(document, Style::Strong, rewrite.description.clone());
    files.iter().for_each(|file| write_changed_lines(document, file));
    for command in rewrite.commands().lines() {
        document.format(Style::Plain, format_args!("    {command}\n"));
    }
    rewrite.notes.iter().for_each(|note| line(document, Style::Plain, note.clone()));
    line(document, Style::Plain, rewrite.outcome());
    if !files.is_empty() {
        line(document, Style::Muted, message!("cli-explain-cure-by-fix"));
    }
}

/// Lines that stay, or are only aligned anew, are left out: one of them may hold a secret.
fn write_changed_lines(
    document: &mut Document,
    RewrittenFile { path, before, after }: &RewrittenFile,
) {
    let diff = TextDiff::configure()
        .whitespace_mode(WhitespaceMode::IgnoreAll)
        .indent_heuristic(true)
        .diff_lines(before, after);
    for run in diff.grouped_ops(0) {
        let line = run.first().map_or(0, |it| it.old_range().start) + 1;
        document.format(Style::Muted, format_args!("    {}\n", place(path, line)));
        for change in run.iter().flat_map(|it| diff.iter_changes(it)) {
            let (style, sign) = match change.tag() {
                ChangeTag::Delete => (Style::Destroy, '-'),
                ChangeTag::Insert => (Style::Create, '+'),
                ChangeTag::Equal => continue,
            };
            let text = format!("{sign} {}", change.value());
            document.format(style, format_args!("    {}\n", text.trim_end()));
        }
    }
}

fn line(document: &mut Document, style: Style, text: Message) {
    document.spaces(2);
    document.prose(style, text);
    document.plain("\n");
}

fn place(path: &str, line: usize) -> String {
    format!("{path}:{line}")
}
