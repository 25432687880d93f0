//! Makes each panic trap at once, as nightly Rust's `-Cpanic=immediate-abort` does.
//!
//! Nothing prints a panic's message in the browser. Yet every `list[i]` brings a file name and a
//! line, and every `expect` a text and the code that formats it.

use std::ops::Range;

use eyre::Result;
use wasm_encoder::{CustomSection, Encode, RawSection};
use wasmparser::{FunctionBody, KnownCustom, Operator, Payload, RelocSectionReader};

use crate::linked::{Linked, place};

const UNREACHABLE: u8 = 0x00;

/// The module with its relocations still right, less those of the code that was taken out.
pub fn to_traps(linked: &Linked) -> Result<Vec<u8>> {
    let mut removed = Vec::new();
    for body in linked.functions.iter().filter_map(|function| function.body.as_ref()) {
        find_panics(linked, body, &mut removed)?;
    }
    let mut bytes = linked.bytes.to_vec();
    removed.iter().for_each(|place| bytes[place.clone()].fill(UNREACHABLE));

    let mut output = wasm_encoder::Module::new();
    for section in &linked.sections {
        if let Payload::CustomSection(custom) = section
            && let KnownCustom::Reloc(relocations) = custom.as_known()
        {
            let data = remaining(linked, &relocations, &removed)?.into();
            output.section(&CustomSection { name: custom.name().into(), data });
        } else if let Some((id, range)) = section.as_section() {
            output.section(&RawSection { id, data: &bytes[place(range)] });
        }
    }
    Ok(output.finish())
}

/// Finds the calls into the standard library that never return, each with the instructions before
/// it that only prepare its arguments.
fn find_panics(linked: &Linked, body: &FunctionBody, found: &mut Vec<Range<usize>>) -> Result<()> {
    use Operator::*;
    let mut reader = body.get_operators_reader()?;
    let (mut start, mut last_call) = (reader.original_position(), None);
    while !reader.eof() {
        let operator = reader.read()?;
        let end = reader.original_position();
        if let (Unreachable, Some(from)) = (&operator, last_call.take()) {
            found.push(place(from..end));
        }
        match operator {
            Call { function_index } => {
                let name = &linked.functions[function_index as usize].name;
                let is_standard =
                    ["core::", "alloc::", "std::"].iter().any(|it| name.starts_with(it));
                last_call = is_standard.then_some(start);
                start = end;
            }
            Block { .. } | Loop { .. } | If { .. } | Else | End => start = end,
            Br { .. } | BrIf { .. } | BrTable { .. } | Return | Unreachable => start = end,
            CallIndirect { .. } => start = end,
            _ => {}
        }
    }
    Ok(())
}

fn remaining(
    linked: &Linked,
    relocations: &RelocSectionReader,
    removed: &[Range<usize>],
) -> Result<Vec<u8>> {
    let start = linked.section_start(relocations.section_index())?;
    let (mut count, mut kept) = (0_u32, Vec::new());
    let mut entries = relocations.entries().into_iter();
    let mut from = entries.original_position();
    while let Some(entry) = entries.next() {
        let (position, to) = (start + entry?.offset as usize, entries.original_position());
        let nearest = removed.get(removed.partition_point(|place| place.end <= position));
        if !nearest.is_some_and(|place| place.contains(&position)) {
            kept.extend(&linked.bytes[place(from..to)]);
            count += 1;
        }
        from = to;
    }
    let mut section = Vec::new();
    relocations.section_index().encode(&mut section);
    count.encode(&mut section);
    Ok([section, kept].concat())
}
