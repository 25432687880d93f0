//! Decides which old element is shown beside which new one.

use std::collections::HashMap;

use super::Differ;
use super::datum::Datum;
use crate::dialect::Difference;
use crate::limits;

/// Positions in the old and the new sequence.
pub type Match = (Option<usize>, Option<usize>);

/// Numbers the elements of two sequences so that equal ones share a number.
fn classify<T: AsRef<str>>(before: &[T], after: &[T]) -> [Vec<usize>; 2] {
    let mut classes = HashMap::new();
    [before, after].map(|elements| {
        let numbered = elements.iter().map(|element| {
            let next = classes.len();
            *classes.entry(element.as_ref()).or_insert(next)
        });
        numbered.collect()
    })
}

impl Differ {
    /// Lines up two sequences. Unequal elements are matched only where `comparable` allows it.
    pub(super) fn align<T: AsRef<str>>(
        self,
        before: &[T],
        after: &[T],
        comparable: impl Fn(usize, usize) -> bool,
    ) -> Vec<Match> {
        let [before, after] = classify(before, after);
        let by_position = self.has(Difference::EqualLengthsByPosition)
            && before.len() == after.len()
            && !is_reordering(&before, &after);
        if by_position || before == after {
            return (0..before.len()).map(|position| (Some(position), Some(position))).collect();
        }
        let eager = self.has(Difference::EagerElementPairing);
        let mut common = common_subsequence(&before, &after).into_iter().peekable();
        let (mut matches, mut old, mut new) = (Vec::new(), 0, 0);
        // Set once the old side has reached the next common element.
        let mut arrived = false;
        while old < before.len() || new < after.len() {
            let anchor = common.peek();
            let old_differs = !arrived && old < before.len() && before.get(old) != anchor;
            let new_differs = new < after.len() && after.get(new) != anchor;
            let (takes_old, takes_new) = match (old_differs, new_differs) {
                (true, _) => (true, new_differs && comparable(old, new)),
                (false, true) => (eager && old < before.len() && comparable(old, new), true),
                (false, false) => (old < before.len(), new < after.len()),
            };
            arrived = !old_differs && new_differs;
            if !old_differs && !new_differs {
                common.next();
            }
            matches.push((takes_old.then_some(old), takes_new.then_some(new)));
            old += usize::from(takes_old);
            new += usize::from(takes_new);
        }
        matches
    }
}

/// Matches the equal members of two sets. Old members come first, in their order.
pub fn align_sets(before: &[Datum], after: &[Datum]) -> Vec<Match> {
    let known = after.iter().enumerate().filter(|(_, member)| !member.is_unknown());
    let mut positions: HashMap<_, _> =
        known.map(|(new, member)| (member.fingerprint(), new)).collect();
    let mut matches: Vec<Match> = (before.iter().enumerate())
        .map(|(old, member)| (Some(old), positions.remove(&member.fingerprint())))
        .collect();
    let mut taken = vec![false; after.len()];
    matches.iter().filter_map(|(_, new)| *new).for_each(|new| taken[new] = true);
    matches.extend((0..after.len()).filter(|new| !taken[*new]).map(|new| (None, Some(new))));
    matches
}

fn is_reordering(before: &[usize], after: &[usize]) -> bool {
    let mut present = vec![false; before.len() + after.len()];
    after.iter().for_each(|class| present[*class] = true);
    before.iter().all(|class| present[*class])
}

/// Of the longest common subsequences, the one that the real tools choose.
fn common_subsequence(before: &[usize], after: &[usize]) -> Vec<usize> {
    let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let (old, new) = (&before[head..], &after[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let middle = search(&old[..old.len() - tail], &new[..new.len() - tail]);
    [&before[..head], &middle, &old[old.len() - tail..]].concat()
}

/// Hunt and Szymanski's search, whose cost is the number of equal pairs. With too many, it finds
/// nothing, and the diff is longer than it need be.
fn search(before: &[usize], after: &[usize]) -> Vec<usize> {
    let mut positions: HashMap<usize, Vec<usize>> = HashMap::new();
    for (position, class) in before.iter().enumerate() {
        positions.entry(*class).or_default().push(position);
    }
    let equals = |class| positions.get(class).map_or(&[][..], Vec::as_slice);
    let pairs = after.iter().map(|class| equals(class).len()).fold(0, usize::saturating_add);
    if pairs > limits::ALIGNED_PAIRS {
        return Vec::new();
    }
    // `ends[n]` is the earliest old position at which `n + 1` common elements can end.
    let mut ends = vec![usize::MAX; before.len()];
    let mut history = Vec::new();
    for (new, class) in after.iter().enumerate() {
        for &old in equals(class).iter().rev() {
            let length = ends.partition_point(|&end| end < old);
            if old < ends[length] {
                history.push((new, length, std::mem::replace(&mut ends[length], old)));
            }
        }
    }
    // Back from the end: equal elements are taken, and a new one is skipped if that costs nothing.
    let mut wanted = ends.partition_point(|&end| end != usize::MAX);
    let (mut found, mut rest) = (Vec::new(), before);
    for (new, class) in after.iter().enumerate().rev() {
        while let Some((_, length, end)) = history.pop_if(|(step, ..)| *step == new) {
            ends[length] = end;
        }
        if wanted > 0 && (rest.last() == Some(class) || ends[wanted - 1] >= rest.len()) {
            rest = &rest[..rest.iter().rposition(|old| old == class).unwrap_or(0)];
            found.push(*class);
            wanted -= 1;
        }
    }
    found.reverse();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_aligned_around_distant_edits() {
        let before: Vec<String> = (0..20_000).map(|number| number.to_string()).collect();
        let after: Vec<String> = [&before[1..19_999], &["new".to_owned()]].concat();
        let matches = Differ { dialect: None }.align(&before, &after, |_, _| false);
        let unmatched: Vec<_> =
            matches.into_iter().filter(|(old, new)| old.is_none() || new.is_none()).collect();
        assert_eq!(unmatched, [(Some(0), None), (Some(19_999), None), (None, Some(19_998))]);
    }

    #[test]
    fn too_many_equal_pairs_leave_only_the_ends_matched() {
        let before = [vec![0, 1], [2, 3].repeat(5_000), vec![9]].concat();
        let after = [vec![0], [3, 2].repeat(5_000), vec![9]].concat();
        assert_eq!(common_subsequence(&before, &after), [0, 9]);
    }
}
