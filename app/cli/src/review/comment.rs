//! A comment for a pull request: the verdict, the destroys, the patch, what is not known, the rest.

use std::collections::HashMap;

use planground_api::answers::{
    Basis, CauseStep, Doubt, ExplainedChange, Explanation, Patch, Range, Review, Verdict,
};
use planground_api::{Catalog, Message, message};

use super::markdown::{block, code, prose};
use crate::commands::explain::text::place;

/// The bytes that each section may take. Together with their headings, they stay under GitHub's
/// limit of 65,536 characters.
const DESTROY_BYTES: usize = 26_000;
const PATCH_BYTES: usize = 16_000;
const UNJUDGED_BYTES: usize = 10_000;
const REST_BYTES: usize = 11_000;
/// How many addresses follow a sentence.
const LISTED: usize = 8;

pub fn write(reviews: &[&Review], catalog: &Catalog) -> String {
    let mut reviews = reviews.to_vec();
    reviews.sort_by_key(|review| review.urgency());
    let writer = Writer { reviews: &reviews, catalog };
    let verdict = Verdict::of(reviews.iter().copied());
    let mut comment = format!("**{}**\n", catalog.format(&verdict.text()));
    let patches = &mut Vec::new();
    let sections = [
        (message!("cli-review-destroyed"), writer.section(DESTROY_BYTES, |it| writer.destroys(it))),
        (message!("cli-review-patch"), writer.section(PATCH_BYTES, |it| writer.patch(it, patches))),
        (message!("cli-review-unjudged"), writer.section(UNJUDGED_BYTES, |it| writer.unjudged(it))),
    ];
    for (heading, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        comment += &format!("\n### {}\n{body}", catalog.format(heading));
    }
    let rest = writer.section(REST_BYTES, |it| writer.rest(it));
    if !rest.is_empty() {
        let summary = catalog.format(&message!("cli-review-rest"));
        comment += &format!("\n<details><summary>{summary}</summary>\n{rest}\n</details>\n");
    }
    comment
}

struct Writer<'a> {
    reviews: &'a [&'a Review],
    catalog: &'a Catalog,
}

impl<'a> Writer<'a> {
    fn say(&self, message: &Message) -> String {
        prose(&self.catalog.format(message))
    }

    /// The items of each review, under its name. Those that do not fit are counted.
    fn section(&self, mut room: usize, mut items: impl FnMut(&'a Review) -> Vec<String>) -> String {
        let mut lists: Vec<_> =
            self.reviews.iter().map(|review| (*review, items(review))).collect();
        lists.retain(|(_, items)| !items.is_empty());
        let (mut text, mut left_out, mut waiting) = (String::new(), 0, lists.len());
        for (review, items) in lists {
            let name = review.deployment.as_ref().map(|it| it.name()).filter(|name| name != ".");
            let name = name.or((self.reviews.len() > 1).then(|| ".".to_owned()));
            let mut own =
                name.map_or("\n".to_owned(), |name| format!("\n#### {}\n\n", code(&name)));
            // One long list must not crowd out the other deployments.
            let share = (room / waiting).max(room.min(2_000));
            let fits = |item: &&String| {
                let fits = own.len() + item.len() <= share;
                own.extend(fits.then_some(item.as_str()));
                fits
            };
            let shown = items.iter().take_while(fits).count();
            if shown > 0 {
                text += &own;
                room -= own.len();
            }
            (left_out, waiting) = (left_out + items.len() - shown, waiting - 1);
        }
        if left_out > 0 {
            text +=
                &format!("\n{}\n", self.say(&message!("cli-review-left-out", count = left_out)));
        }
        text
    }

    fn change(&self, change: &ExplainedChange) -> String {
        let mut line = format!("- **{}** {}", change.action.name(), code(&change.address));
        let elements = change.element_before.iter().chain(&change.element_after);
        let mut labels: Vec<_> = elements.map(|element| code(&element.written)).collect();
        labels.dedup();
        if !labels.is_empty() {
            line += &format!(" ({})", labels.join(" → "));
        }
        if change.collateral.is_some() {
            line += &format!(", **{}**", self.say(&message!("cli-review-collateral")));
        }
        if change.may_replace {
            line += &format!(" {}", self.say(&message!("printed-provider-decides")));
        }
        line + "\n"
    }

    /// By root cause, collateral ones first. The instances that share a chain follow the first.
    fn destroys(&self, review: &Review) -> Vec<String> {
        let Explanation { changes, causes, summary, .. } = &review.explanation;
        let changes = changes.iter().filter(|it| it.action.destroys());
        let changes: HashMap<_, _> = changes.map(|it| (&it.address, it)).collect();
        let mut items = Vec::new();
        for group in &causes.groups {
            let mut effects: Vec<_> =
                group.effects.iter().filter(|it| it.action.destroys()).collect();
            effects.sort_by_key(|effect| !effect.is_collateral);
            if !effects.is_empty() {
                items.push(format!(
                    "
{}

",
                    self.say(&group.headline)
                ));
            }
            for effect in effects {
                let mut listed = effect.addresses.iter().filter_map(|it| changes.get(it));
                items.extend(listed.next().map(|first| self.change(first) + &self.causes(first)));
                items.extend(listed.map(|other| self.change(other)));
            }
        }
        let summary = summary.iter().filter(|_| !items.is_empty()).map(|it| {
            self.say(it)
                + "
"
        });
        [summary.collect(), items].concat()
    }

    fn causes(&self, ExplainedChange { cause, basis, .. }: &ExplainedChange) -> String {
        let line = |text: &Message, range: &Option<Range>| {
            let place = range.as_ref().map(|it| format!(" ({})", code(&place(it))));
            format!(
                "  - {}{}
",
                self.say(text),
                place.unwrap_or_default()
            )
        };
        let because =
            |it: &CauseStep| line(&message!("cause-because", step = it.text.clone()), &it.range);
        let remarks = cause.remarks.iter().map(|it| line(&it.text, &it.range));
        let assumption = if let Basis::Assumed(it) = basis { Some(line(it, &None)) } else { None };
        cause.steps.iter().map(because).chain(remarks).chain(assumption).collect()
    }

    /// Variable files of one root often get the same patch, which is `shown` once.
    fn patch(&self, review: &'a Review, shown: &mut Vec<&'a str>) -> Vec<String> {
        let Some(Patch { text, remarks }) = &review.patch else { return self.saving_moves(review) };
        let remarks: String = remarks.iter().map(|it| format!("- {}\n", self.say(it))).collect();
        let diff = text.as_deref().map(|text| match shown.contains(&text) {
            true => format!("\n{}\n", self.say(&message!("cli-review-same-patch"))),
            false => {
                shown.push(text);
                format!("\n{}", block("diff", text))
            }
        });
        [remarks].into_iter().chain(diff).collect()
    }

    /// What a real plan suggests, where its files give no patch.
    fn saving_moves(&self, review: &Review) -> Vec<String> {
        let all = review.explanation.real_plan.iter().flat_map(|plan| &plan.saving_moves);
        let items = all.flat_map(|saving| {
            let text = match &saving.blocks {
                Some(blocks) => block("hcl", blocks),
                None => block("sh", &saving.commands()),
            };
            [format!("{}\n\n", self.say(&saving.description)), text + "\n"]
        });
        items.collect()
    }

    fn doubt(&self, Doubt { text, addresses }: &Doubt) -> String {
        let mut names: Vec<_> = addresses.iter().take(LISTED).map(|it| code(it)).collect();
        if addresses.len() > LISTED {
            names.push(self.say(&message!("printed-more", count = addresses.len() - LISTED)));
        }
        let names =
            if names.is_empty() { String::new() } else { format!("  - {}\n", names.join(", ")) };
        format!("- {}\n{names}", self.say(text))
    }

    fn unjudged(&self, review: &Review) -> Vec<String> {
        review.open_questions().iter().map(|it| self.doubt(it)).collect()
    }

    fn rest(&self, review: &Review) -> Vec<String> {
        let mut changes: Vec<_> =
            review.explanation.changes.iter().filter(|it| !it.action.destroys()).collect();
        changes.sort_by_key(|change| (!change.may_replace, change.collateral.is_none()));
        let is_quiet = review.explanation.changes.is_empty() && review.is_judged();
        let quiet = (is_quiet && self.reviews.len() > 1).then(|| Verdict::of([review]).text());
        let notes = review.notes().into_iter().map(|it| self.doubt(&it));
        let lines = quiet.iter().map(|it| format!("- {}\n", self.say(it))).chain(notes);
        let drift = review.explanation.real_plan.iter().flat_map(|plan| &plan.drift).map(|it| {
            format!("- {} {}\n", self.say(&message!("real-plan-drift")), self.say(&it.text()))
        });
        let lines = lines.chain(drift);
        lines.chain(changes.into_iter().map(|it| self.change(it))).collect()
    }
}
