//! Decides which functions and data go into the main module, and which into each part.
//!
//! The main module gets all that its exports lead to without passing through a function that a
//! part names. A part gets all that its functions lead to and the main module lacks, so two parts
//! may each have a copy of a helper. A poor choice of parts thus costs bytes, and never an answer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wasmparser::ExternalKind;

use crate::linked::{Linked, Reference, place};

#[derive(Default)]
pub struct Contents {
    pub functions: BTreeSet<usize>,
    /// The functions of other modules that these use.
    pub foreign: BTreeSet<usize>,
    /// Places in the file, as start and end.
    pub data: BTreeSet<(usize, usize)>,
}

/// How a function is called from other modules: through the table.
pub struct Link {
    /// Empty until the function's module has been loaded.
    pub slot: u32,
    /// `None` for the main module.
    pub part: Option<usize>,
}

pub struct Division {
    pub main: Contents,
    pub parts: BTreeMap<usize, Contents>,
    pub links: BTreeMap<usize, Link>,
}

pub fn divide(linked: &Linked, owners: &[Option<usize>]) -> Division {
    let mut main = Contents::default();
    let nothing = Contents::default();
    let mut search = Search { linked, owners, main: &nothing, part: None };
    for export in linked.exports.iter().filter(|export| export.kind == ExternalKind::Func) {
        search.add(&mut main, export.index as usize);
    }

    let (mut parts, mut links) = (BTreeMap::<_, Contents>::new(), BTreeMap::new());
    let mut wanted: Vec<_> = main.foreign.iter().copied().collect();
    search.main = &main;
    while let Some(function) = wanted.pop() {
        if links.contains_key(&function) {
            continue;
        }
        search.part = owners[function];
        let slot = linked.table_size + links.len() as u32;
        links.insert(function, Link { slot, part: search.part });
        if let Some(part) = search.part {
            wanted.extend(search.add(parts.entry(part).or_default(), function));
        }
    }
    Division { main, parts, links }
}

struct Search<'a> {
    linked: &'a Linked<'a>,
    owners: &'a [Option<usize>],
    main: &'a Contents,
    part: Option<usize>,
}

impl Search<'_> {
    /// Adds a function and all that it leads to. Gives the foreign functions that are new.
    fn add(&self, contents: &mut Contents, function: usize) -> Vec<usize> {
        let (mut unread, mut foreign) = (vec![Reference::Call(function)], Vec::new());
        while let Some(reference) = unread.pop() {
            let next: Option<Range<usize>> = match reference {
                // The main module fills that slot.
                Reference::Pointer(function) if self.main.functions.contains(&function) => None,
                Reference::Call(function) | Reference::Pointer(function) => {
                    if self.is_foreign(function) {
                        foreign.extend(contents.foreign.insert(function).then_some(function));
                        continue;
                    }
                    let body = self.linked.functions[function].body.as_ref();
                    body.filter(|_| contents.functions.insert(function)).map(|it| place(it.range()))
                }
                Reference::Data(data) => {
                    let ends = (data.start, data.end);
                    (!self.main.data.contains(&ends) && contents.data.insert(ends)).then_some(data)
                }
            };
            let references = next.into_iter().flat_map(|place| self.linked.references(place));
            unread.extend(references.map(|(_, reference)| reference));
        }
        foreign
    }

    fn is_foreign(&self, function: usize) -> bool {
        let is_import = self.linked.functions[function].body.is_none();
        match self.owners[function] {
            None => self.part.is_some() && (is_import || self.main.functions.contains(&function)),
            owner => owner != self.part,
        }
    }
}
