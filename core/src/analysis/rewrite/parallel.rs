//! Other lists that a counted block reads by position, as in `var.sizes[count.index]`.

use std::collections::HashMap;

use super::conversion::Conversion;
use super::references::Editor;
use crate::addr::quote;
use crate::analysis::site::{Frame, bare};
use crate::config::ModuleId;
use crate::graph::Subject;
use crate::source::Span;
use crate::syntax::{self, Expression};

/// How another list's elements go with those of the counted list.
#[derive(Clone, Copy)]
pub enum Pairing {
    /// One for one, and someone keeps the two in step by hand.
    Parallel,
    /// One for one, because it is made from the counted list.
    Derived,
    /// It is made from the counted list, and has another length.
    DerivedInPart,
}

/// `list[count.index]`, or `element(list, count.index)`.
pub struct PositionalRead {
    pub whole: Span,
    pub list: Expression,
}

impl Conversion<'_> {
    /// `None` for a list that does not change with the counted one, such as the zones that a data
    /// source gives. That is read at the element's frozen number.
    pub fn pairing(&self, other: &Expression) -> Option<Pairing> {
        let (analyzer, module) = (self.module.analyzer, self.module.id);
        let mut is_as_long = true;
        for list in &self.lists {
            let value = analyzer.value(&Frame::new(list.within.clone()).at(other));
            is_as_long &= value.as_items()?.len() == list.keys.len() && !value.marks().assumed();
        }
        let own = analyzer.nodes_named(module, &self.list.list);
        let mut behind = analyzer.graph().with_dependencies(analyzer.nodes_named(module, other));
        let subjects = self.module.subjects_behind(syntax::references(other));
        let is_derived = behind.any(|node| own.contains(&node))
            || self.blocks.iter().any(|block| subjects.contains(&block.subject));
        let is_written =
            !subjects.iter().any(|it| matches!(it, Subject::Resource(_) | Subject::Call(_)));
        match (is_as_long, is_derived) {
            (true, true) => Some(Pairing::Derived),
            (false, true) => Some(Pairing::DerivedInPart),
            (true, false) => is_written.then_some(Pairing::Parallel),
            (false, false) => None,
        }
    }
}

impl Editor<'_> {
    /// Writes `zipmap(keys, list)[each.key]`. Removing an element from only one of the two is then
    /// an error, where it used to give the others their neighbours' values.
    pub(super) fn zip(&mut self, job: usize, read: &PositionalRead, is_kept_by_hand: bool) {
        let PositionalRead { whole, list } = read;
        let opening = format!("zipmap({}, ", self.snippets(job).keys);
        self.replace(Span { end: list.span.start, ..*whole }, opening);
        self.replace(Span { start: list.span.end, ..*whole }, ")[each.key]");
        let (text, zipped) = (self.module.text(list), &mut self.jobs[job].zipped_lists);
        if is_kept_by_hand && !zipped.contains(&text) {
            zipped.push(text);
        }
    }

    /// Once all files are seen, turns each parallel list that nothing else reads into a map.
    pub fn merge_parallel_lists(&mut self) {
        let (mut by_list, mut positions) = (Vec::<(Subject, Vec<_>)>::new(), HashMap::new());
        for (job, read) in std::mem::take(&mut self.parallel_reads) {
            let Some(subject) = self.module.whole_reference(&read.list) else { continue };
            let position = *positions.entry(subject.clone()).or_insert_with(|| {
                by_list.push((subject, Vec::new()));
                by_list.len() - 1
            });
            by_list[position].1.push((job, read));
        }
        for (subject, reads) in by_list {
            let jobs: Vec<_> = reads.iter().map(|(job, _)| *job).collect();
            let is_map = self.make_map(&subject, &jobs).is_some();
            for (job, read) in reads {
                if !is_map {
                    self.zip(job, &read, true);
                    continue;
                }
                let text = self.module.text(bare(&read.list));
                self.replace(read.whole, format!("{text}[each.key]"));
                if !self.jobs[job].keyed_lists.contains(&text) {
                    self.jobs[job].keyed_lists.push(text);
                }
            }
        }
    }

    /// Gives each element of a local's literal, or of a root variable's default, its key.
    fn make_map(&mut self, subject: &Subject, jobs: &[usize]) -> Option<()> {
        let conversions: Vec<_> = jobs.iter().map(|job| self.jobs[*job].conversion).collect();
        let mut all_keys = conversions.iter().flat_map(|it| &it.lists).map(|list| &list.keys);
        let keys = all_keys.next()?;
        (all_keys.all(|other| other == keys) && !self.other_uses.contains_key(subject))
            .then_some(())?;
        let config = self.module.analyzer.config();
        let (literal, keyword) = match subject {
            Subject::Local(name) => (self.module.local(name)?, None),
            Subject::Variable(name) if self.module.id == ModuleId::ROOT => {
                let variable = config.root().variables.get(name);
                let variable = variable.filter(|_| !config.inputs.contains_key(name))?;
                let keyword = match self.types.get(&variable.declaration.header) {
                    Some(ty) => Some(ty.as_call().filter(|it| &*it.name.text == "list")?.name.span),
                    None => None,
                };
                (variable.written_default.as_ref()?, keyword)
            }
            _ => return None,
        };
        let span = literal.span;
        let elements = literal.as_list().filter(|_| self.module.analyzer.is_editable(span))?;
        keyword.into_iter().for_each(|keyword| self.replace(keyword, "map"));
        self.replace(Span { end: span.start + 1, ..span }, "{");
        for (key, element) in keys.iter().zip(elements) {
            let start = Span { end: element.span.start, ..element.span };
            self.replace(start, format!("{} = ", quote(key)));
        }
        self.replace(Span { start: span.end - 1, ..span }, "}");
        Some(())
    }
}
