//! The changes by root cause, each with its chain.

use std::collections::HashMap;

use planground_api::answers::{CauseStep, Effect, ExplainedChange, Explanation, PlannedAction};
use planground_api::{Document, Message, Style, message};

use super::text::place;

/// Of the instances that share a chain, more than this are only counted.
const MOST_LISTED: usize = 10;

pub fn write(document: &mut Document, explanation: &Explanation) {
    let changes = explanation.changes.iter().map(|it| (&*it.address, it)).collect();
    let mut page = Page { document, changes };
    for group in &explanation.causes.groups {
        if explanation.address.is_some() {
            for effect in &group.effects {
                page.document.plain("\n");
                page.effect(0, effect);
                let first = effect.addresses.first().and_then(|it| page.changes.get(&**it));
                let reason = first.and_then(|change| change.collateral.clone());
                reason.into_iter().for_each(|it| {
                    page.line(
                        2,
                        Style::Warning,
                        message!("cli-explain-is-collateral", reason = it),
                    );
                });
            }
            continue;
        }
        page.document.paragraph(Style::Strong, group.headline.clone());
        for (heading, is_collateral) in
            [(message!("cli-explain-collateral"), true), (message!("cli-explain-intended"), false)]
        {
            // The headline counts the creates, and the reads that matter are in the chains.
            let is_folded =
                |it: &Effect| matches!(it.action, PlannedAction::Create | PlannedAction::Read);
            let effects = group
                .effects
                .iter()
                .filter(|it| it.is_collateral == is_collateral && !is_folded(it));
            for (position, effect) in effects.enumerate() {
                if position == 0 {
                    page.line(2, Style::Plain, heading.clone());
                }
                page.effect(4, effect);
            }
        }
    }
}

struct Page<'a> {
    document: &'a mut Document,
    changes: HashMap<&'a str, &'a ExplainedChange>,
}

impl Page<'_> {
    fn line(&mut self, indent: usize, style: Style, text: Message) {
        self.document.spaces(indent);
        self.document.prose(style, text);
        self.document.plain("\n");
    }

    fn effect(&mut self, indent: usize, effect: &Effect) {
        let Some((first, others)) = effect.addresses.split_first() else { return };
        let style = match effect.action {
            PlannedAction::Delete | PlannedAction::Replace => Style::Destroy,
            PlannedAction::Create => Style::Create,
            _ => Style::Update,
        };
        let action = effect.action.name();
        self.document.spaces(indent);
        self.document.prose(
            style,
            message!("cause-change", address = first, action = action, count = 1usize),
        );
        self.end_with_labels(first);
        for step in &effect.chain.steps {
            self.step(indent + 2, message!("cause-because", step = step.text.clone()), step);
        }
        effect.chain.remarks.iter().for_each(|it| self.step(indent + 2, it.text.clone(), it));
        for address in others.iter().take(MOST_LISTED) {
            self.document.spaces(indent);
            self.document.prose(style, message!("cli-explain-likewise", address = address));
            self.end_with_labels(address);
        }
        if others.len() > MOST_LISTED {
            let (count, block) = (others.len() - MOST_LISTED, &effect.block);
            self.line(indent, style, message!("cli-explain-more", count = count, block = block));
        }
    }

    fn end_with_labels(&mut self, address: &str) {
        if let Some(change) = self.changes.get(address) {
            let elements = change.element_before.iter().chain(&change.element_after);
            let mut elements: Vec<_> = elements.collect();
            elements.dedup_by(|a, b| a.name == b.name);
            // An index needs its element's name. A key is a name already.
            let has_index = address.ends_with(']') && !address.ends_with("\"]");
            if !elements.is_empty() && (has_index || (elements.len() > 1 && address.ends_with(']')))
            {
                let labels: Vec<_> = elements.iter().map(|element| &*element.written).collect();
                self.document.format(Style::Muted, format_args!("  {}", labels.join(" -> ")));
            }
            if change.may_replace {
                self.document.plain("  ");
                self.document.prose(Style::Warning, message!("printed-provider-decides"));
            }
        }
        self.document.plain("\n");
    }

    fn step(&mut self, indent: usize, text: Message, step: &CauseStep) {
        self.document.spaces(indent);
        self.document.prose(Style::Plain, text);
        let place = step.range.as_ref().map(|it| format!(" ({})", place(it))).unwrap_or_default();
        self.document.format(Style::Muted, format_args!("{place}\n"));
    }
}
