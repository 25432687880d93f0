//! Why keys or values are unknown, or secret.

mod keyed_map;
mod keys;
mod parts;
mod references;
mod rekey;
mod source;
mod trace;
mod traced;

use std::collections::HashSet;

pub use rekey::Rekeying;
use traced::Traced;

use super::site::{Frame, Site, name_of_step};
use super::{Analyzer, keyless};
use crate::Message;
use crate::addr::{PathStep, Target};
use crate::config::Repetition;
use crate::source::Span;
use crate::value::{Cause, Data, Origin, Value};

/// A `count` or `for_each` that cannot be expanded because it is unknown or secret.
#[derive(Clone, Debug)]
pub struct UnknownKeys {
    pub block: Target,
    pub obstacle: Obstacle,
    /// The keys that are known, quoted as in HCL.
    pub known: Vec<String>,
    pub unknown: Vec<UnknownKey>,
    /// The parts of the expression that are to blame.
    pub spans: Vec<Span>,
    pub trace: Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    KnownAfterApply,
    /// The real tool would know the keys.
    NotSimulated,
    Secret,
}

/// An unknown key. It stands for the whole collection or count if single keys cannot be told apart.
#[derive(Clone, Debug)]
pub struct UnknownKey {
    pub waits_for: Cause,
    /// The key as HCL writes it, when all that is unknown is whether it passes a filter.
    pub candidate: Option<String>,
}

/// The way back from an expression to what makes it unknown or secret.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// From the use to the source. They name things and never quote a value.
    pub links: Vec<Link>,
    /// What would help, and what would not.
    pub notes: Vec<Message>,
    /// What the chain ends at. A secret has none.
    pub waits_for: Option<Cause>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub text: Message,
    pub span: Option<Span>,
    /// This step is why the keys are unknown, as `toset` of unknown values is.
    pub loses_keys: bool,
}

impl Analyzer<'_> {
    /// For each declaration, the first module instance in which its keys are unknown or secret.
    pub fn unknown_keys(&self) -> Vec<UnknownKeys> {
        let mut explained = HashSet::new();
        let failed = self.plan.expansions.iter().filter(|it| it.keys.is_none() || it.is_partial());
        let found = failed.filter_map(|expansion| {
            let declaration = keyless(&expansion.block);
            let value = expansion.value.as_ref().filter(|_| !explained.contains(&declaration))?;
            let keys = self.unknown_keys_of(&expansion.block, value)?;
            explained.insert(declaration);
            Some(keys)
        });
        found.collect()
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn unknown_keys_of(&self, block: &Target, value: &Value) -> Option<UnknownKeys> {
        let (site, declared) = (self.repetition_site(block)?, self.block(block)?);
        let has_names = matches!(declared.repetition, Repetition::ForEach(_));
        // A list is refused for being a list, whatever it holds.
        if matches!(value.data(), Data::Tuple(_) | Data::List(_) | Data::Map(_) | Data::Object(_))
            && !value.marks().secret()
        {
            return None;
        }
        let (obstacle, traced) = match value.origin() {
            _ if has_names && value.marks().secret() => (Obstacle::Secret, Traced::Secret),
            Some(it @ Origin::AfterApply(_)) => {
                (Obstacle::KnownAfterApply, Traced::Origin(it.clone()))
            }
            Some(it @ Origin::NotSimulated(_)) => {
                (Obstacle::NotSimulated, Traced::Origin(it.clone()))
            }
            _ => return None,
        };
        let (known, mut unknown) = match obstacle {
            Obstacle::Secret => Default::default(),
            _ if has_names => self.partition_keys(&site),
            _ => Default::default(),
        };
        let mut trace = self.trace(site.clone(), Vec::new(), &traced, true);
        trace.notes.extend(self.advice(&declared, &traced));
        if unknown.is_empty() {
            let whole = |cause| UnknownKey { waits_for: cause, candidate: None };
            unknown.extend(trace.waits_for.clone().map(whole));
        }
        let blamed = if obstacle == Obstacle::Secret { Traced::Secret } else { Traced::AnyUnknown };
        let spans = self.blamed_parts(site, &blamed);
        Some(UnknownKeys { block: block.clone(), obstacle, known, unknown, spans, trace })
    }

    /// Why an expression's value is unknown at `path`, or at the unknown that holds that path.
    pub fn why_unknown(&self, site: Site, path: &[PathStep]) -> Option<Trace> {
        let traced = Traced::at(&self.value(&site), path)?;
        Some(self.trace(site, path.to_vec(), &traced, false))
    }

    /// `path` starts with the name of an output of the root module.
    pub fn why_output_unknown(&self, path: &[PathStep]) -> Option<Trace> {
        let (name, path) = path.split_first()?;
        let output = self.config().root().outputs.get(name_of_step(name)?)?;
        self.why_unknown(Frame::new(Default::default()).at(output.value.as_ref()?), path)
    }

    /// Why a part of a planned or read instance is unknown.
    pub fn why_attribute_unknown(&self, address: &Target, path: &[PathStep]) -> Option<Trace> {
        let Target::Resource(instance) = address else { return None };
        let read = || self.plan.reads.iter().find(|read| read.address == *instance);
        let object = match self.plan.change(instance) {
            Some(change) => change.after.as_ref()?,
            None => &read()?.value,
        };
        let traced = Traced::at(object, path)?;
        Some(match self.argument(instance, &traced.locate(object, path), &traced) {
            Some((site, focus)) => self.trace(site, focus, &traced, false),
            None => self.end_at_source(Trace::default(), &traced, false),
        })
    }
}
