//! A comparison for a person to read.

use planground_api::answers::{Doubt, Explanation, Patch, Review, Verdict};
use planground_api::{Compared, Document, Failure, Style, message};

use crate::commands::explain;
use crate::terminal::Terminal;

/// How many addresses stand under a sentence.
const LISTED: usize = 5;

pub fn print(compared: &[Compared], terminal: &Terminal) -> Result<(), Failure> {
    for Compared { review, diagnostics, is_readable, .. } in compared {
        let mut heading = Document::default();
        let name = review.deployment.as_ref().map(|it| it.name()).unwrap_or_default();
        heading.paragraph(Style::Strong, message!("cli-diff-deployment", name = name));
        if compared.len() > 1 {
            heading.paragraph(Style::Plain, Verdict::of([review]).text());
        }
        terminal.print(&heading)?;
        // Most hints are about text that the change left alone, and the caveats follow with names.
        let explanation =
            Explanation { hints: Vec::new(), caveats: Vec::new(), ..review.explanation.clone() };
        if *is_readable && !(explanation.changes.is_empty() && explanation.unknown_keys.is_empty())
        {
            terminal.print(&explain::text::document(&explanation, !review.errors.is_empty()))?;
        }
        terminal.print(&remarks(review))?;
        terminal.report(&diagnostics.clone().only_errors());
    }
    let verdict = Verdict::of(compared.iter().map(|it| &it.review));
    let style = match (verdict.destroy, verdict.unjudged) {
        (0, 0) => Style::Success,
        (0, _) => Style::Warning,
        _ => Style::Danger,
    };
    let mut last = Document::default();
    last.paragraph(style, verdict.text());
    terminal.print(&last)
}

fn remarks(review: &Review) -> Document {
    let mut document = Document::default();
    // The errors come first, and are printed with their lines instead.
    let doubts = review
        .open_questions()
        .into_iter()
        .skip(review.errors.len())
        .map(|it| (Style::Warning, it));
    let notes = review.notes().into_iter().map(|it| (Style::Muted, it));
    for (style, Doubt { text, addresses }) in doubts.chain(notes) {
        document.paragraph(style, text);
        for address in addresses.iter().take(LISTED) {
            document.format(Style::Muted, format_args!("  {address}\n"));
        }
        if addresses.len() > LISTED {
            document.plain("  ");
            document
                .prose(Style::Muted, message!("printed-more", count = addresses.len() - LISTED));
            document.plain("\n");
        }
    }
    let Some(Patch { text, remarks }) = &review.patch else { return document };
    document.paragraph(Style::Strong, message!("cli-review-patch"));
    remarks.iter().for_each(|remark| document.paragraph(Style::Plain, remark.clone()));
    document.plain("\n");
    for line in text.iter().flat_map(|text| text.split_inclusive('\n')) {
        let style = match line.as_bytes().first() {
            Some(b'+') => Style::Create,
            Some(b'-') => Style::Destroy,
            _ => Style::Plain,
        };
        document.push(style, line);
    }
    document
}
