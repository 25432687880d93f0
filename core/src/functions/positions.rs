//! Finds a value in a long list without going through it.
//!
//! Without this, `contains(var.allowed, name)` for each of 10,000 names would make 50 million
//! comparisons.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::Call;
use super::fault::Result;
use super::members::HashedValue;
use crate::sort;
use crate::value::Value;

/// A shorter list is quicker to go through than to index.
pub(crate) const LONG_LIST: usize = 64;
/// How many of the lists that were searched last are remembered.
const REMEMBERED: usize = 16;

/// Where each value stands in a list.
#[derive(Default)]
pub(crate) struct Positions {
    /// Hashes with positions, sorted.
    hashed: Vec<(u64, usize)>,
    /// The positions that no hash can rule out, such as those of unknown values.
    pub doubtful: Vec<usize>,
}

impl Positions {
    /// `None` stands for a doubtful value.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn of(values: &mut dyn Iterator<Item = Option<Value>>) -> Self {
        let mut positions = Self::default();
        for (position, value) in values.enumerate() {
            match value {
                Some(value) => positions.hashed.push((hash(&value), position)),
                None => positions.doubtful.push(position),
            }
        }
        sort::ascending(&mut positions.hashed);
        positions
    }

    /// In order, the positions that are not doubtful and may hold a wholly known value.
    pub fn like(&self, wanted: &Value) -> impl Iterator<Item = usize> + use<'_> {
        let wanted = hash(wanted);
        let first = self.hashed.partition_point(|(hash, _)| *hash < wanted);
        self.hashed[first..].iter().map_while(move |(hash, at)| (*hash == wanted).then_some(*at))
    }
}

fn hash(value: &Value) -> u64 {
    FixedState::default().hash_one(HashedValue(value))
}

/// The long lists that functions have searched, the latest last.
#[derive(Default)]
pub(super) struct Searched(RefCell<Vec<(Value, Option<Rc<Positions>>)>>);

impl Call<'_> {
    /// The index of a long list or set, from the second time that it is searched.
    pub(super) fn positions_in(&self, list: &Value) -> Result<Option<Rc<Positions>>> {
        if list.children().len() < LONG_LIST {
            return Ok(None);
        }
        let mut searched = self.context.searched.0.borrow_mut();
        let positions = match searched.iter().rposition(|(other, _)| other.is_identical(list)) {
            Some(at) => Some(match searched.remove(at).1 {
                Some(positions) => positions,
                None => {
                    self.charge_reading(list.size())?;
                    self.charge(list.children().len())?;
                    let known = |item: &Value| item.is_wholly_known().then(|| item.clone());
                    Rc::new(Positions::of(&mut list.children().iter().map(known)))
                }
            }),
            None => None,
        };
        if searched.len() == REMEMBERED {
            searched.remove(0);
        }
        searched.push((list.clone(), positions.clone()));
        Ok(positions)
    }
}
