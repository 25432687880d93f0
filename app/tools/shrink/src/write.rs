//! Writes the main module and its parts, which share one memory, one stack and one table.
//!
//! Data and function pointers keep their addresses. A call into a part that is not there yet first
//! calls `loadPart` in `app/ui/js/engine-parts.ts`, which returns once the part has filled its slots.

use std::collections::BTreeMap;
use std::ops::Range;

use eyre::Result;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType,
    ExportKind, ExportSection, Function, FunctionSection, GlobalType, ImportSection, MemoryType,
    Module, NameMap, NameSection, RawSection, RefType, TableSection, TableType, TypeSection,
    ValType,
};
use wasmparser::{ExternalKind, Payload};

use crate::divide::{Contents, Division};
use crate::linked::{self, Linked, Reference, place};

/// A new segment takes about this many bytes, so a smaller gap between two is filled instead.
const SEGMENT_COST: usize = 8;

pub fn main_module(linked: &Linked, division: &Division) -> Result<Vec<u8>> {
    let mut imports = ImportSection::new();
    for section in &linked.sections {
        if let Payload::ImportSection(own) = section {
            RoundtripReencoder.parse_import_section(&mut imports, own.clone())?;
        }
    }
    let writer = Writer::new(linked, division, &division.main, None, imports.len());
    imports.import("planground:parts", "loadPart", writer.load_type());
    let mut module = Module::new();
    module.section(&writer.types()?).section(&imports).section(&writer.functions());
    for section in &linked.sections {
        match section {
            Payload::TableSection(_) => module.section(TableSection::new().table(writer.table())),
            Payload::ExportSection(_) => module.section(&writer.exports()),
            Payload::CodeSectionStart { .. } => {
                module.section(&writer.elements()).section(&writer.code())
            }
            Payload::DataSection(_) => module.section(&writer.data()),
            Payload::CustomSection(custom) if is_outdated(custom.name()) => continue,
            Payload::MemorySection(_) | Payload::GlobalSection(_) | Payload::CustomSection(_) => {
                let Some((id, range)) = section.as_section() else { continue };
                module.section(&RawSection { id, data: &linked.bytes[place(range)] })
            }
            _ => continue,
        };
    }
    module.section(&writer.names());
    Ok(module.finish())
}

fn is_outdated(section: &str) -> bool {
    matches!(section, "name" | "linking") || section.starts_with("reloc.")
}

pub fn part_module(linked: &Linked, division: &Division, part: usize) -> Result<Vec<u8>> {
    let nothing = Contents::default();
    let contents = division.parts.get(&part).unwrap_or(&nothing);
    let writer = Writer::new(linked, division, contents, Some(part), 0);
    let (memory64, shared, page_size_log2) = Default::default();
    let memory = MemoryType { minimum: 0, maximum: None, memory64, shared, page_size_log2 };
    let mut imports = ImportSection::new();
    imports
        .import("main", "loadPart", writer.load_type())
        .import("main", "memory", memory)
        .import("main", "table", writer.table())
        .import("main", "stack", GlobalType { val_type: ValType::I32, mutable: true, shared });
    let mut module = Module::new();
    module.section(&writer.types()?).section(&imports).section(&writer.functions());
    module.section(&writer.elements()).section(&writer.code()).section(&writer.data());
    module.section(&writer.names());
    Ok(module.finish())
}

struct Writer<'a> {
    linked: &'a Linked<'a>,
    division: &'a Division,
    contents: &'a Contents,
    part: Option<usize>,
    /// The index of `loadPart`, which follows the module's own imports.
    load: u32,
    /// The new index of each function. A foreign one stands for the function that forwards to it.
    indices: BTreeMap<usize, u32>,
}

impl<'a> Writer<'a> {
    fn new(
        linked: &'a Linked,
        division: &'a Division,
        contents: &'a Contents,
        part: Option<usize>,
        imports: u32,
    ) -> Self {
        let defined = contents.functions.union(&contents.foreign).copied().zip(imports + 1..);
        let indices = (0..imports as usize).zip(0..).chain(defined).collect();
        Self { linked, division, contents, part, load: imports, indices }
    }

    fn defined(&self) -> impl Iterator<Item = usize> {
        self.contents.functions.union(&self.contents.foreign).copied()
    }

    fn load_type(&self) -> EntityType {
        EntityType::Function(self.linked.types.len() as u32)
    }

    fn types(&self) -> Result<TypeSection> {
        let mut types = TypeSection::new();
        for ty in &self.linked.types {
            types.ty().func_type(&RoundtripReencoder.func_type(ty.clone())?);
        }
        types.ty().function([ValType::I32], []);
        Ok(types)
    }

    fn functions(&self) -> FunctionSection {
        let mut functions = FunctionSection::new();
        for function in self.defined() {
            functions.function(self.linked.functions[function].ty);
        }
        functions
    }

    fn table(&self) -> TableType {
        let minimum = u64::from(self.linked.table_size) + self.division.links.len() as u64;
        let (table64, shared) = Default::default();
        TableType {
            element_type: RefType::FUNCREF,
            minimum,
            maximum: Some(minimum),
            table64,
            shared,
        }
    }

    fn exports(&self) -> ExportSection {
        let mut exports = ExportSection::new();
        for export in &self.linked.exports {
            let index = match export.kind {
                ExternalKind::Func => self.indices[&(export.index as usize)],
                _ => export.index,
            };
            exports.export(export.name, export.kind.into(), index);
        }
        if !self.division.parts.is_empty() {
            exports.export("table", ExportKind::Table, 0).export("stack", ExportKind::Global, 0);
        }
        exports
    }

    /// wasm-opt sorts the functions by these names, so that similar ones compress well together.
    fn names(&self) -> NameSection {
        let mut functions = NameMap::new();
        for (function, index) in self.defined().zip(self.load + 1..) {
            let prefix = if self.contents.foreign.contains(&function) { "forward " } else { "" };
            let linked::Function { name, body, .. } = &self.linked.functions[function];
            let size = body.as_ref().map_or(0, |body| body.as_bytes().len());
            functions.append(index, &format!("{prefix}{name} {size:06} {index}"));
        }
        let mut names = NameSection::new();
        names.functions(&functions);
        names
    }

    fn elements(&self) -> ElementSection {
        let mut slots = BTreeMap::new();
        for (function, index) in &self.indices {
            let link = self.division.links.get(function);
            slots.extend(link.filter(|link| link.part == self.part).map(|it| (it.slot, *index)));
            if self.part.is_none() || link.is_none_or(|link| link.part.is_some()) {
                slots.extend(self.linked.functions[*function].slot.map(|slot| (slot, *index)));
            }
        }
        let slots: Vec<_> = slots.into_iter().collect();
        let mut elements = ElementSection::new();
        for run in slots.chunk_by(|(a, _), (b, _)| a + 1 == *b) {
            let functions = Elements::Functions(run.iter().map(|(_, index)| *index).collect());
            elements.active(None, &ConstExpr::i32_const(run[0].0 as i32), functions);
        }
        elements
    }

    fn code(&self) -> CodeSection {
        let mut code = CodeSection::new();
        for function in self.defined() {
            match &self.linked.functions[function].body {
                Some(body) if self.contents.functions.contains(&function) => {
                    code.raw(&self.renumbered(place(body.range())))
                }
                _ => code.function(&self.forwarder(function)),
            };
        }
        code
    }

    /// The linker pads each index to five bytes, so that it can be overwritten in place.
    fn renumbered(&self, body: Range<usize>) -> Vec<u8> {
        let mut bytes = self.linked.bytes[body.clone()].to_vec();
        for (position, reference) in self.linked.references(body.clone()) {
            if let Reference::Call(function) = reference {
                let index = self.indices[&function];
                let mut padded = [0, 7, 14, 21, 28].map(|shift| (index >> shift) as u8 | 0x80);
                padded[4] &= 0x7f;
                bytes[position - body.start..][..5].copy_from_slice(&padded);
            }
        }
        bytes
    }

    fn forwarder(&self, function: usize) -> Function {
        let (link, ty) = (&self.division.links[&function], self.linked.functions[function].ty);
        let mut forwarder = Function::new([]);
        let mut code = forwarder.instructions();
        if let Some(part) = link.part {
            code.i32_const(link.slot as i32).table_get(0).ref_is_null().if_(BlockType::Empty);
            code.i32_const(part as i32).call(self.load).end();
        }
        for parameter in 0..self.linked.types[ty as usize].params().len() {
            code.local_get(parameter as u32);
        }
        code.i32_const(link.slot as i32).call_indirect(0, ty).end();
        forwarder
    }

    /// Data that can change is all in the main module, so that no part overwrites it.
    fn data(&self) -> DataSection {
        let mut data = DataSection::new();
        for segment in &self.linked.segments {
            let Range { start: first, end: last } = segment.place;
            let mut places = Vec::<Range<usize>>::new();
            if segment.is_constant {
                for &(start, end) in self.contents.data.range((first, 0)..(last, 0)) {
                    match places.last_mut().filter(|before| start <= before.end + SEGMENT_COST) {
                        Some(before) => before.end = before.end.max(end),
                        None => places.push(start..end),
                    }
                }
            } else if self.part.is_none() {
                places.push(first..last);
            }
            for place in places {
                let address = ConstExpr::i32_const((segment.address + place.start - first) as i32);
                data.active(0, &address, self.linked.bytes[place].iter().copied());
            }
        }
        data
    }
}
