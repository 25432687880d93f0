//! Stable sorting that the browser downloads once.
//!
//! `slice::sort_by` is compiled anew for each closure, at about 5 kB of WebAssembly a time. These
//! sort positions instead, in one copy, and then swap the items into place.

use std::cmp::Ordering;
use std::collections::BTreeMap;

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`by_key`], for a key that is costly to make.
pub fn by_cached_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<_> = items.iter().map(key).collect();
    let sources = sorted_positions(items.len(), &|a, b| keys[a].cmp(&keys[b]));
    rearrange(sources, &mut |a, b| items.swap(a, b));
}

/// As `collect`, which would sort the entries with a copy of its own.
pub fn into_map<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_positions(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(sources, &mut |a, b| items.swap(a, b));
}

/// For each position, where its item is now. Empty if all are in place, which is common.
#[inline(never)]
fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|position| compare(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut positions: Vec<_> = (0..length).collect();
    positions.sort_by(|a, b| compare(*a, *b));
    positions
}

#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        while sources[position] != start {
            let source = std::mem::replace(&mut sources[position], position);
            swap(position, source);
            position = source;
        }
        sources[position] = position;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut chance = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|tag| (chance.u8(..12), tag)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            super::by_key(&mut items, |(key, _)| *key);
            assert_eq!(items, expected);
        }
    }
}
