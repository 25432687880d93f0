//! Finds the nearest place, among all that a part of a block reads, where the text was edited.

use std::rc::Rc;

use super::reader::{self, Choosing, keyword, repetition_of};
use super::route::{End, Goal, Walk};
use super::spot::{Reading, Slot, Spot, Step};
use super::values::{declaration, known_value};
use super::{Written, spot_of};
use crate::addr::{Key, ModuleInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::cause::{Edit, EditKind, Part, block_of};
use crate::analysis::site::Frame;
use crate::engine::Outcome;
use crate::graph::{ProviderChoice, choose_provider};
use crate::plan::Action;
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind};
use crate::value::Value;

/// How a spot compares with the same spot in an earlier text.
#[derive(Clone)]
pub enum Comparison {
    /// Its value is as it was, so nothing behind it matters.
    SameValue,
    SameText,
    Edited(EditKind, Option<Span>),
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(written: &Written, instance: &Target, stored_at: &Target, part: Part) -> Option<Edit> {
    let (start, stored) = (spot_of(instance, part)?, spot_of(stored_at, part)?);
    written.earlier.iter().enumerate().find_map(|(age, outcome)| {
        let search = Search {
            written,
            earlier: Analyzer::new(outcome),
            age,
            start: &start,
            stored: &stored,
        };
        search.earlier.block(stored_at)?;
        let of_provider = || search.walk(search.provider(instance)?);
        let is_argument = matches!(part, Part::Argument(_));
        search.walk(start.clone()).or_else(|| {
            is_argument.then(|| search.ignored(instance, stored_at).or_else(of_provider))?
        })
    })
}

struct Search<'s> {
    written: &'s Written<'s>,
    earlier: Analyzer<'s>,
    /// How many applies came after that of `earlier`.
    age: usize,
    start: &'s Spot,
    /// The same spot at the address that the state has.
    stored: &'s Spot,
}

impl Search<'_> {
    fn walk(&self, start: Spot) -> Option<Edit> {
        let (mut walk, mut applied) = (Walk::new(self.written, start, Goal::Edit(self.age)), None);
        let (last, end) = loop {
            let Some((hop, spot)) = walk.advance() else { break (0, None) };
            if let Some(end) = walk.recall(hop) {
                break (hop, end);
            }
            let Some(reading) = self.written.reading(&spot, Choosing::ByEvaluating) else {
                continue;
            };
            let compare = || self.compare(&spot, &reading);
            let comparison = match hop {
                0 => compare(),
                _ => (self.written.comparisons.borrow_mut().entry((self.age, spot.clone())))
                    .or_insert_with(compare)
                    .clone(),
            };
            match comparison {
                Comparison::SameValue => continue,
                Comparison::SameText => walk.follow(hop, &reading),
                Comparison::Edited(kind, span) => {
                    let edit = Some(self.edit(&spot, kind, span));
                    break (hop, Some(End { route: Vec::new(), edit }));
                }
            }
            if applied.is_none() && hop > 0 && self.was_applied_since(&spot) {
                let edit = self.edit(&spot, EditKind::Applied, None);
                applied = Some(Edit { route: walk.route(hop), ..edit });
            }
        };
        if end.is_none() && applied.is_some() {
            return applied;
        }
        let End { route, edit } = walk.finish(last, end)?;
        Some(Edit { route, ..edit? })
    }

    fn edit(&self, spot: &Spot, kind: EditKind, span: Option<Span>) -> Edit {
        let analyzer = self.written.analyzer;
        let declared = spot.block().and_then(|block| analyzer.block(&block));
        let call = analyzer.config().find(&spot.module).and_then(|it| analyzer.config().call(it));
        let (holder, argument) = match &spot.slot {
            Slot::Resource(..) => (spot.holder(), spot.path.first().and_then(Step::name).cloned()),
            Slot::Repetition(_) => {
                (spot.holder(), declared.as_ref().map(|it| keyword(it.repetition).into()))
            }
            Slot::Variable(name) if call.is_some_and(|call| call.arguments.contains_key(name)) => {
                let call = repetition_of(&Target::Module(spot.module.clone()), Vec::new());
                (call.holder(), Some(name.clone()))
            }
            Slot::Provider(position) => {
                let config = analyzer.config();
                let block = config
                    .find(&spot.module)
                    .and_then(|it| config.module(it).providers.get(*position));
                (format!("{}.{}", spot.holder(), block.map_or("", |it| &it.name)), None)
            }
            _ => (spot.holder(), None),
        };
        let span = span.or(declared.map(|it| it.declaration.header));
        Edit { route: Vec::new(), kind, holder, argument, span }
    }

    /// Where the earlier text has a spot, given that the instance may have moved.
    fn earlier_spot(&self, spot: &Spot) -> Spot {
        if spot == self.start {
            return self.stored.clone();
        }
        let (now, then) = (self.start.module.steps(), self.stored.module.steps());
        let own = spot.module.steps();
        let shared = own.iter().zip(now).take_while(|(a, b)| a == b).count();
        let shared = if now.len() == then.len() { shared } else { 0 };
        let module = then.iter().take(shared).chain(own.iter().skip(shared)).cloned().collect();
        Spot { module, ..spot.clone() }
    }

    fn compare(&self, spot: &Spot, reading: &Reading) -> Comparison {
        let (analyzer, old_spot) = (self.written.analyzer, self.earlier_spot(spot));
        let values = known_value(analyzer, spot).zip(known_value(&self.earlier, &old_spot));
        if values.is_some_and(|(now, then)| now == then) {
            return Comparison::SameValue;
        }
        let Some(old) = reader::read(&self.earlier, &old_spot, Choosing::As(&reading.choices))
        else {
            return Comparison::SameText;
        };
        let alike = reading.pieces.iter().zip(&old.pieces).take_while(|(a, b)| a.text == b.text);
        let alike = alike.count();
        let is_edited = alike < reading.pieces.len().max(old.pieces.len());
        let span = reading.pieces.get(alike).map(|piece| piece.span).or(reading.span);
        if let Slot::Variable(name) = &spot.slot {
            let is_given =
                |it: &Analyzer| spot.module.is_root() && it.config().inputs.contains_key(name);
            let declarations =
                declaration(analyzer, spot).zip(declaration(&self.earlier, &old_spot));
            let header = declarations.as_ref().map(|(now, _)| now.0);
            let is_retyped = declarations.is_some_and(|(now, then)| now.1 != then.1);
            if is_given(analyzer) || is_given(&self.earlier) {
                return Comparison::Edited(EditKind::Input, span.or(header));
            } else if !is_edited && is_retyped && values.is_some() {
                return Comparison::Edited(EditKind::Text, header);
            }
        }
        if is_edited {
            return Comparison::Edited(EditKind::Text, span);
        }
        let mut calls = reading.impure_calls.iter().zip(&old.impure_calls);
        match calls.find(|(now, then)| self.reads_other_file((spot, now), (&old_spot, then))) {
            Some((call, _)) => Comparison::Edited(EditKind::File, Some(call.span)),
            None => Comparison::SameText,
        }
    }

    fn reads_other_file(&self, now: (&Spot, &Expression), then: (&Spot, &Expression)) -> bool {
        // A template's result also changes with its variables, so its text is compared.
        let contents = |analyzer: &Analyzer, (spot, expression): (&Spot, &Expression)| {
            let ExpressionKind::Call(call) = &expression.kind else { return None };
            let frame = match spot.block() {
                Some(instance @ Target::Resource(_)) => analyzer.frame_of(&instance),
                _ => Frame::new(spot.module.clone()),
            };
            let path = analyzer.value(&frame.at(call.arguments.first()?));
            let found = match &*call.name.text {
                "templatefile" => Value::string(
                    &*analyzer.sources().find(&crate::source::path::clean(path.as_str()?))?.text,
                ),
                _ => analyzer.value(&frame.at(expression)),
            };
            Some((path, found)).filter(|(_, found)| found.is_wholly_known())
        };
        let both = contents(self.written.analyzer, now).zip(contents(&self.earlier, then));
        both.is_some_and(|(now, then)| now.0 == then.0 && now.1 != then.1)
    }

    /// Whether a later, targeted apply changed the block that a spot is in.
    fn was_applied_since(&self, spot: &Spot) -> bool {
        let Some(Target::Resource(instance)) = spot.block() else { return false };
        let block = block_of(&instance);
        let changes = |outcome: &Rc<Outcome>| {
            let mut changes = outcome.plan.changes.iter().filter(|it| it.action != Action::NoOp);
            changes
                .any(|it| it.address.resource == block.resource && block_of(&it.address) == block)
        };
        self.written.earlier.iter().take(self.age).any(changes)
    }

    /// An argument that was edited long ago shows only once `ignore_changes` lets it.
    fn ignored(&self, instance: &Target, stored_at: &Target) -> Option<Edit> {
        let name = self.start.path.first()?;
        let ignores = |analyzer: &Analyzer, block: &Target| {
            let resource =
                analyzer.graph()[analyzer.block(block)?.node].resource(analyzer.config())?;
            let firsts =
                resource.lifecycle.ignore_changes.iter().filter_map(|(path, _)| path.0.first());
            let named = firsts.filter(|it| Step::At((*it).clone()).name() == name.name()).count();
            Some((resource.lifecycle.ignore_all_changes, named))
        };
        let is_lifted =
            ignores(self.written.analyzer, instance)? != ignores(&self.earlier, stored_at)?;
        let edit = self.edit(self.start, EditKind::Text, None);
        is_lifted.then(|| Edit { argument: Some("ignore_changes".into()), ..edit })
    }

    /// For an attribute that is not written, such as `tags_all`, which has the `default_tags`.
    fn provider(&self, instance: &Target) -> Option<Spot> {
        let analyzer = self.written.analyzer;
        let is_written = self.written.reading(self.start, Choosing::ByEvaluating)?.span.is_some();
        let (config, node) = (analyzer.config(), &analyzer.graph()[analyzer.block(instance)?.node]);
        match choose_provider(config, node.module, node.resource(config)?) {
            ProviderChoice::Block { module, position, .. } if !is_written => {
                let calls = config.node(module).calls.iter();
                let module = calls.fold(ModuleInstance::default(), |outer, it| {
                    outer.child(it.clone(), Key::None)
                });
                Some(Spot { module, slot: Slot::Provider(position), path: Vec::new() })
            }
            _ => None,
        }
    }
}
