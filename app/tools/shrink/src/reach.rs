//! Which data some functions can read, by the linker's record of who holds whose address.

use std::collections::HashSet;
use std::ops::Range;

use wasmparser::SymbolInfo;

use crate::module::Module;

/// The addresses of the data that the wanted functions name, and that this data points to.
pub fn addresses(linked: &Module, is_wanted: impl Fn(&str) -> bool) -> HashSet<usize> {
    let functions = linked.functions.iter().filter(|function| is_wanted(function.name));
    let places = functions.map(|function| function.body.range());
    let mut unread: Vec<Range<usize>> =
        places.map(|it| it.start as usize..it.end as usize).collect();
    let (mut met, mut addresses) = (HashSet::new(), HashSet::new());
    while let Some(place) = unread.pop() {
        let first = linked.references.partition_point(|it| it.position < place.start);
        for reference in linked.references[first..].iter().take_while(|it| it.position < place.end)
        {
            if let SymbolInfo::Data { symbol: Some(data), .. } = linked.symbols[reference.symbol]
                && met.insert(reference.symbol)
                && let Some(segment) = linked.segments.get(data.index as usize)
                // Data that starts as zeros is not in the file.
                && (data.offset as usize) < segment.bytes.len()
            {
                let from = |start| {
                    start + data.offset as usize..start + (data.offset + data.size) as usize
                };
                addresses.extend(from(segment.address));
                unread.push(from(segment.position));
            }
        }
    }
    addresses
}
