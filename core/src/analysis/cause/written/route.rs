//! Walks from a part of one instance through all that it reads, the nearest first.

use std::rc::Rc;

use foldhash::HashSet;

use super::reader::Choosing;
use super::spot::{Reading, Slot, Spot, Step};
use super::{Written, spot_of};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::cause::{Carrier, CarrierKind, Part, block_of};
use crate::limits;
use crate::source::Span;
use crate::syntax::ExpressionKind;

pub struct Walk<'w> {
    written: &'w Written<'w>,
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
    pub fn new(written: &'w Written<'w>, spot: Spot) -> Self {
        let hops = vec![Hop { spot, reader: None, function: None }];
        Self { written, hops, seen: HashSet::default(), next: 0 }
    }

    /// The position of the next hop, which is 0 for the start, with its spot.
    pub fn advance(&mut self) -> Option<(usize, Spot)> {
        let hop = self.hops.get(self.next).filter(|_| self.next < limits::TRACE_STEPS)?;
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

    /// What lies between the start and a hop.
    pub fn route(&self, last: usize) -> Vec<Carrier> {
        let mut route = Vec::new();
        let way = std::iter::successors(self.hops.get(last), |hop| self.hops.get(hop.reader?));
        for (position, hop) in way.enumerate().filter(|(_, hop)| hop.reader.is_some()) {
            route.extend(self.carrier(&hop.spot).filter(|_| position > 0));
            route.extend(hop.function.as_ref().map(|(name, span)| function(name, *span)));
        }
        route.reverse();
        route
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
    let (mut walk, wanted) = (Walk::new(written, spot_of(instance, part)?), source.map(block_of));
    while let Some((hop, spot)) = walk.advance() {
        if let Some(Target::Resource(reached)) = spot.block().filter(|_| hop > 0)
            && Some(block_of(&reached)) == wanted
        {
            return Some(walk.route(hop));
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
            return Some(walk.route(hop).into_iter().chain(holder).chain([call]).collect());
        }
        walk.follow(hop, &reading);
    }
    None
}
