//! Finds patterns among thousands, which may differ in nothing but one key.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::pattern::{Name, Pattern};

/// For each step of a pattern, whether it names a key.
type Keyed = Vec<bool>;
type Alike = HashMap<Pattern, Vec<usize>>;

/// Holds a number with each pattern.
#[derive(Default)]
pub struct PatternIndex(HashMap<Vec<Name>, BTreeMap<Keyed, Alike>>);

impl PatternIndex {
    pub fn add(&mut self, pattern: &Pattern, number: usize) {
        let keyed = pattern.0.iter().map(|(_, key)| key.is_some()).collect();
        let alike = self.0.entry(pattern.names()).or_default().entry(keyed).or_default();
        alike.entry(pattern.clone()).or_default().push(number);
    }

    /// The numbers of those that [overlap](Pattern::overlaps) this one, in no order.
    pub fn overlapping(&self, pattern: &Pattern) -> Vec<usize> {
        let mut found = Vec::new();
        for (keyed, alike) in self.0.get(&pattern.names()).into_iter().flatten() {
            let steps = pattern.0.iter().zip(keyed).map(|((name, key), is_keyed)| {
                Some((name.clone(), if *is_keyed { Some(key.clone()?) } else { None }))
            });
            match steps.collect() {
                Some(steps) => found.extend(alike.get(&Pattern(steps)).into_iter().flatten()),
                // It leaves a key open that these name.
                None => {
                    let overlapping = alike.iter().filter(|(other, _)| other.overlaps(pattern));
                    found.extend(overlapping.flat_map(|(_, numbers)| numbers));
                }
            }
        }
        found
    }
}
