//! Walks from a part of one instance through all that it reads, the nearest first.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::reader::Choosing;
use super::spot::{Reading, Slot, Spot, Step};
use super::{Written, spot_of};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::cause::{Carrier, CarrierKind, Edit, Part, block_of};
use crate::source::Span;
use crate::syntax::ExpressionKind;

/// A longer route keeps so many carriers at its start and at its end, and leaves out the middle.
const KEPT: [usize; 2] = [24, 7];
/// A walk that goes no further in single file is quicker to repeat than to remember.
const SHORT_WALK: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A block, or else a function such as `timestamp`.
    Source(Option<ResourceInstance>),
    /// An edit since the apply of this age.
    Edit(usize),
}

/// The rest of a walk that reached its goal.
#[derive(Clone, Default)]
pub struct End {
    pub route: Vec<Carrier>,
    pub edit: Option<Edit>,
}

/// How walks went on from the spots that they passed with no other way to go. Otherwise each module
/// that hands a variable on to the next would be followed back to the first.
pub type Ends = HashMap<(Goal, Spot), Option<End>>;

pub struct Walk<'w> {
    written: &'w Written<'w>,
    goal: Goal,
    /// How many hops it began with that were each the only way on.
    in_file: usize,
    hops: Vec<Hop>,
    seen: HashSet<Spot>,
    next: usize,
}

struct Hop {
    spot: Spot,
    /// The hop that reads it, and the function through which it does.
    reader: Option<usize>,
    function: Option<(Rc<str>, Span)>,
}

impl<'w> Walk<'w> {
    pub fn new(written: &'w Written<'w>, spot: Spot, goal: Goal) -> Self {
        let hops = vec![Hop { spot, reader: None, function: None }];
        Self { written, goal, in_file: 0, hops, seen: HashSet::default(), next: 0 }
    }

    /// The position of the next hop, which is 0 for the start, with its spot.
    pub fn advance(&mut self) -> Option<(usize, Spot)> {
        let hop =
            self.hops.get(self.next).filter(|_| self.written.may_go_on(self.next, self.in_file))?;
        self.in_file += usize::from(self.in_file == self.next && self.hops.len() == self.next + 1);
        self.next += 1;
        Some((self.next - 1, hop.spot.clone()))
    }

    /// Goes on into what a hop reads.
    pub fn follow(&mut self, hop: usize, reading: &Reading) {
        for read in reading.reads.iter().filter(|read| self.seen.insert(read.spot.clone())) {
            let (spot, function) = (read.spot.clone(), read.function.clone());
            self.hops.push(Hop { spot, reader: Some(hop), function });
        }
    }

    /// How an earlier walk went on from this hop, if that is known.
    pub fn recall(&self, hop: usize) -> Option<Option<End>> {
        let spot = &self.hops.get(hop).filter(|_| (1..self.in_file).contains(&hop))?.spot;
        self.written.ends.borrow().get(&(self.goal.clone(), spot.clone())).cloned()
    }

    /// Puts the way to the hop `last` before the `end` that starts there.
    pub fn finish(&self, last: usize, end: Option<End>) -> Option<End> {
        let (mut route, starts) = end.as_ref().map(|_| self.way_to(last)).unwrap_or_default();
        route.extend(end.iter().flat_map(|end| end.route.iter().cloned()));
        let from = |start: usize| {
            let route = shortened(route.get(start..)?);
            Some(End { route, edit: end.as_ref()?.edit.clone() })
        };
        if self.in_file > SHORT_WALK {
            for (position, hop) in self.hops.iter().enumerate().take(self.in_file).skip(1) {
                let rest = starts.get(position - 1).copied().and_then(from);
                self.written.ends.borrow_mut().insert((self.goal.clone(), hop.spot.clone()), rest);
            }
        }
        from(0)
    }

    /// What lies between the start and a hop.
    pub fn route(&self, last: usize) -> Vec<Carrier> {
        shortened(&self.way_to(last).0)
    }

    /// The whole route, and how much of it comes before each hop on it but the start.
    fn way_to(&self, last: usize) -> (Vec<Carrier>, Vec<usize>) {
        let way = std::iter::successors(self.hops.get(last), |hop| self.hops.get(hop.reader?));
        let way: Vec<_> = way.filter(|hop| hop.reader.is_some()).collect();
        let (mut route, mut starts) = (Vec::new(), Vec::new());
        for (to_go, hop) in way.into_iter().enumerate().rev() {
            route.extend(hop.function.as_ref().map(|(name, span)| function(name, *span)));
            starts.push(route.len());
            route.extend(self.carrier(&hop.spot).filter(|_| to_go > 0));
        }
        (route, starts)
    }

    fn carrier(&self, spot: &Spot) -> Option<Carrier> {
        let name = match (&spot.slot, spot.path.first().and_then(Step::name)) {
            (Slot::Repetition(_), _) => return None,
            (Slot::Resource(..), Some(argument)) => format!("{}.{argument}", spot.holder()),
            _ => spot.holder(),
        };
        let span = self.written.reading(spot, Choosing::ByEvaluating)?.span;
        Some(Carrier { kind: CarrierKind::Value, name, span })
    }
}

fn shortened(route: &[Carrier]) -> Vec<Carrier> {
    let [first, last] = KEPT;
    if route.len() <= first + 1 + last {
        return route.to_vec();
    }
    let end = &route[route.len() - last..];
    [&route[..first], &[Carrier::omission(end[0].span)], end].concat()
}

fn function(name: &str, span: Span) -> Carrier {
    Carrier { kind: CarrierKind::Function, name: name.to_owned(), span: Some(span) }
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn to_source(
    written: &Written,
    instance: &Target,
    part: Part,
    source: Option<&ResourceInstance>,
) -> Option<Vec<Carrier>> {
    let wanted = source.map(block_of);
    let mut walk = Walk::new(written, spot_of(instance, part)?, Goal::Source(wanted.clone()));
    let (last, end) = loop {
        let Some((hop, spot)) = walk.advance() else { break (0, None) };
        if let Some(end) = walk.recall(hop) {
            break (hop, end);
        }
        if let Some(Target::Resource(reached)) = spot.block().filter(|_| hop > 0)
            && Some(block_of(&reached)) == wanted
        {
            break (hop, Some(End::default()));
        }
        let Some(reading) = written.reading(&spot, Choosing::ByEvaluating) else { continue };
        let mut calls = reading.impure_calls.iter().filter(|_| source.is_none());
        let found = calls.find_map(|it| match &it.kind {
            ExpressionKind::Call(call) if !call.name.text.contains("file") => {
                Some(function(&call.name.text, it.span))
            }
            _ => None,
        });
        if let Some(call) = found {
            let holder = walk.carrier(&spot).filter(|_| hop > 0);
            break (
                hop,
                Some(End { route: holder.into_iter().chain([call]).collect(), edit: None }),
            );
        }
        walk.follow(hop, &reading);
    };
    walk.finish(last, end).map(|end| end.route)
}
