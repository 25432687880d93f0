//! Prints a diff's values. Every word here is the real tools', because people compare the two.

use std::rc::Rc;

use super::{Document, Style};
use crate::diff::{Diff, Edit, Scalar, Secrecy, Shape};
use crate::message;
use crate::value::{Origin, go_quote};

/// What a value takes over from those around it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub depth: usize,
    /// Nothing is folded away.
    pub shows_unchanged: bool,
    /// No `-> null` follows what is removed.
    pub omits_null: bool,
    pub omits_signs: bool,
}

impl Context {
    #[must_use]
    pub fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    #[must_use]
    pub fn omitting_null(self, omits_null: bool) -> Self {
        Self { omits_null, ..self }
    }

    #[must_use]
    pub fn unfolded(self, unfold: bool) -> Self {
        Self { shows_unchanged: self.shows_unchanged || unfold, ..self }
    }
}

impl Document {
    /// Continues the current line with a diff, and leaves its last line open.
    pub(super) fn diff(&mut self, diff: &Diff, context: Context) {
        match &diff.shape {
            Shape::Scalar { before, after } => self.scalars(diff, before, after, context),
            Shape::Lines { lines, assumed } => self.heredoc(diff, lines, *assumed, context),
            Shape::Json(document) => self.json(diff, document, context),
            Shape::Retyped { before, after } => {
                self.diff(before, context.omitting_null(true));
                self.arrow();
                self.diff(after, context.omitting_null(true));
            }
            Shape::Unknown { before, origin } => {
                if let Some(before) = before {
                    self.diff(before, context.omitting_null(true));
                    self.plain(" -> ");
                }
                self.unknown(origin);
                self.replacement(diff);
            }
            Shape::Sensitive(_) => self.veiled("(sensitive value)", diff, context),
            Shape::WriteOnly => self.veiled("(write-only attribute)", diff, context),
            Shape::SensitiveBlock(_) => self.sensitive_block(diff, context),
            Shape::Items { kind, items } => self.items(diff, *kind, items, context),
            Shape::Members { kind, members } => self.members(diff, *kind, members, context),
            Shape::Block { attributes, groups } => self.block(diff, attributes, groups, context),
            Shape::TooLarge => self.prose(Style::NotSimulated, message!("printed-too-large")),
        }
    }

    /// The indent and the sign.
    pub(super) fn start_line(&mut self, edit: Edit, context: Context) {
        self.spaces(4 * context.depth);
        let (style, sign) = match edit {
            _ if context.omits_signs => return,
            Edit::Same => return self.spaces(4),
            Edit::Added => (Style::Create, "+"),
            Edit::Changed => (Style::Update, "~"),
            Edit::Removed => (Style::Destroy, "-"),
        };
        self.plain("  ");
        self.push(style, sign);
        self.plain(" ");
    }

    /// The start of a part's first line, after any warning about its sensitivity.
    pub(super) fn start_part(&mut self, part: &Diff, context: Context) {
        match part.shape {
            Shape::Sensitive(secrecy) => self.warn_of_secrecy(secrecy, false, context),
            Shape::SensitiveBlock(secrecy) => self.warn_of_secrecy(secrecy, true, context),
            _ => {}
        }
        self.start_line(part.edit, context);
    }

    fn warn_of_secrecy(&mut self, secrecy: Secrecy, is_block: bool, context: Context) {
        if secrecy.before == secrecy.after || !secrecy.value.persists() {
            return;
        }
        let subject = if is_block { "block" } else { "attribute value" };
        let (first, second) = match secrecy.before {
            true => ("no longer be marked as sensitive", ""),
            false => ("be marked as sensitive and will not", "display in UI output "),
        };
        let unchanged = !is_block && secrecy.value == Edit::Same;
        let last = if unchanged { " The value is unchanged." } else { "" };
        self.spaces(4 * context.depth);
        self.plain("  # ");
        self.push(Style::Update, "Warning");
        self.format(Style::Plain, format_args!(": this {subject} will {first}\n"));
        self.spaces(4 * context.depth);
        self.format(Style::Plain, format_args!("  # {second}after applying this change.{last}\n"));
    }

    pub(super) fn replacement(&mut self, diff: &Diff) {
        if diff.forces_replacement {
            self.plain(" ");
            self.push(Style::Destroy, "# forces replacement");
        }
    }

    pub(super) fn null_suffix(&mut self, diff: &Diff, context: Context) {
        if diff.edit == Edit::Removed && !context.omits_null {
            self.plain(" ");
            self.push(Style::Muted, "-> null");
        }
    }

    fn arrow(&mut self) {
        self.plain(" ");
        self.push(Style::Update, "->");
        self.plain(" ");
    }

    fn veiled(&mut self, text: &str, diff: &Diff, context: Context) {
        self.push(Style::Sensitive, text);
        self.null_suffix(diff, context);
        self.replacement(diff);
    }

    fn unknown(&mut self, origin: &Origin) {
        match origin {
            Origin::AfterApply(_) | Origin::Unset => {
                self.push(Style::Unknown, "(known after apply)")
            }
            Origin::NotSimulated(_) => {
                self.prose(Style::NotSimulated, message!("printed-not-simulated"))
            }
            Origin::Failed => self.prose(Style::Destroy, message!("printed-failed")),
        }
    }

    fn scalars(&mut self, diff: &Diff, before: &Scalar, after: &Scalar, context: Context) {
        if diff.edit == Edit::Changed {
            self.scalar(before);
            self.arrow();
        }
        let last = if diff.edit == Edit::Removed { before } else { after };
        self.scalar(last);
        if !matches!(last, Scalar::Null) {
            self.null_suffix(diff, context);
        }
        self.replacement(diff);
    }

    fn scalar(&mut self, scalar: &Scalar) {
        match scalar {
            Scalar::Null => self.push(Style::Muted, "null"),
            Scalar::Literal { text, assumed } => self.push(value_style(*assumed), text),
            Scalar::String { text, assumed } => self.push(value_style(*assumed), &go_quote(text)),
        }
    }

    fn heredoc(&mut self, diff: &Diff, lines: &[(Edit, Rc<str>)], assumed: bool, context: Context) {
        self.open("<<-EOT", diff);
        for (edit, line) in lines {
            self.start_line(*edit, context.deeper());
            self.push(value_style(assumed), line);
            self.plain("\n");
        }
        self.close("EOT", context);
        self.null_suffix(diff, context);
    }

    fn json(&mut self, diff: &Diff, document: &Diff, context: Context) {
        let respaced = diff.edit == Edit::Changed && document.edit == Edit::Same;
        let inner = context.deeper().omitting_null(true).unfolded(respaced);
        let remark = match (respaced, diff.forces_replacement) {
            (false, _) => "",
            (true, false) => " # whitespace changes",
            (true, true) => " # whitespace changes force replacement",
        };
        self.plain("jsonencode(");
        let is_short = is_one_line(document);
        if is_short {
            self.diff(document, inner);
            self.plain(")");
            self.plain(remark);
        } else {
            self.plain(remark);
            self.plain("\n");
            self.start_line(
                if document.edit.persists() { document.edit } else { Edit::Same },
                inner,
            );
            self.diff(document, inner);
        }
        if !respaced {
            self.replacement(diff);
        }
        if !is_short {
            self.plain("\n");
            self.close(")", context);
            self.null_suffix(diff, context);
        }
    }

    fn sensitive_block(&mut self, diff: &Diff, context: Context) {
        self.open("{", diff);
        self.start_line(Edit::Same, context);
        self.push(
            Style::Sensitive,
            "  # At least one attribute in this block is (or was) sensitive,\n",
        );
        self.start_line(Edit::Same, context);
        self.push(Style::Sensitive, "  # so its contents will not be displayed.\n");
        self.close("}", context);
    }

    pub(super) fn open(&mut self, bracket: &str, diff: &Diff) {
        self.plain(bracket);
        self.replacement(diff);
        self.plain("\n");
    }

    pub(super) fn close(&mut self, bracket: &str, context: Context) {
        self.start_line(Edit::Same, context);
        self.plain(bracket);
    }
}

fn value_style(assumed: bool) -> Style {
    if assumed { Style::Assumed } else { Style::Plain }
}

fn is_one_line(document: &Diff) -> bool {
    match &document.shape {
        Shape::Items { items, .. } => items.is_empty(),
        Shape::Members { members, .. } => members.is_empty(),
        Shape::Retyped { before, after } => is_one_line(before) && is_one_line(after),
        _ => true,
    }
}
