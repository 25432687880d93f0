//! Reads a module that was linked with `--emit-relocs`.

use std::ops::Range;

use eyre::{OptionExt, Result, bail, ensure};
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, Export, FuncType, FunctionBody, KnownCustom,
    Linking, Name, Operator, Parser, Payload, RelocationEntry, RelocationType, SymbolInfo, TypeRef,
};

#[derive(Default)]
pub struct Function<'a> {
    /// Demangled, such as `planground_core::functions::yaml::decode`.
    pub name: String,
    pub ty: u32,
    /// An import has none.
    pub body: Option<FunctionBody<'a>>,
    /// Its place in the table, which is what a function pointer holds.
    pub slot: Option<u32>,
}

pub struct Segment {
    /// Where it is put in memory.
    pub address: usize,
    pub place: Range<usize>,
    pub is_constant: bool,
}

/// What a place in the file refers to.
pub enum Reference {
    Call(usize),
    Pointer(usize),
    /// The place of the data.
    Data(Range<usize>),
}

/// A *place* is a range of `bytes`.
#[derive(Default)]
pub struct Linked<'a> {
    pub bytes: &'a [u8],
    pub sections: Vec<Payload<'a>>,
    pub types: Vec<FuncType>,
    pub functions: Vec<Function<'a>>,
    pub exports: Vec<Export<'a>>,
    pub segments: Vec<Segment>,
    pub table_size: u32,
    symbols: Vec<SymbolInfo<'a>>,
    /// By position in the file.
    relocations: Vec<(usize, RelocationEntry)>,
}

pub fn place(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'a> Linked<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Self { bytes, ..Self::default() };
        let mut bodies = Vec::new();
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::CodeSectionEntry(body) => bodies.push(body),
                section if section.as_section().is_some() => {
                    module.read(&section)?;
                    module.sections.push(section);
                }
                _ => {}
            }
        }
        for function in module.functions.iter_mut().rev() {
            function.body = bodies.pop();
        }
        ensure!(!module.relocations.is_empty(), "the module was linked without --emit-relocs");
        module.relocations.sort_by_key(|(position, _)| *position);
        Ok(module)
    }

    /// The references inside a place, each with its position in the file.
    pub fn references(&self, place: Range<usize>) -> impl Iterator<Item = (usize, Reference)> {
        let first = self.relocations.partition_point(|(position, _)| *position < place.start);
        (self.relocations[first..].iter())
            .take_while(move |(position, _)| *position < place.end)
            .filter_map(|(position, entry)| Some((*position, self.reference(entry)?)))
    }

    /// Where in the file the offsets of a section's relocations count from.
    pub fn section_start(&self, index: u32) -> Result<usize> {
        let section = self.sections.get(index as usize).and_then(Payload::as_section);
        Ok(section.ok_or_eyre("relocations name a missing section")?.1.start as usize)
    }

    fn reference(&self, entry: &RelocationEntry) -> Option<Reference> {
        // This kind numbers types, not symbols.
        if entry.ty == RelocationType::TypeIndexLeb {
            return None;
        }
        match self.symbols[entry.index as usize] {
            SymbolInfo::Func { index, .. } if entry.ty == RelocationType::FunctionIndexLeb => {
                Some(Reference::Call(index as usize))
            }
            SymbolInfo::Func { index, .. } => Some(Reference::Pointer(index as usize)),
            SymbolInfo::Data { symbol: Some(data), .. } => {
                let segment = &self.segments.get(data.index as usize)?.place;
                let start = segment.start + data.offset as usize;
                // Data that starts as zeros is not in the file.
                (start < segment.end).then(|| Reference::Data(start..start + data.size as usize))
            }
            _ => None,
        }
    }

    fn read(&mut self, section: &Payload<'a>) -> Result<()> {
        match section {
            Payload::TypeSection(types) => {
                self.types = types.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    let TypeRef::Func(ty) = import?.ty else { bail!("an import is no function") };
                    self.functions.push(Function { ty, ..Function::default() });
                }
            }
            Payload::FunctionSection(types) => {
                for ty in types.clone() {
                    self.functions.push(Function { ty: ty?, ..Function::default() });
                }
            }
            Payload::ExportSection(exports) => {
                self.exports = exports.clone().into_iter().collect::<Result<_, _>>()?;
            }
            Payload::ElementSection(elements) => {
                elements.clone().into_iter().try_for_each(|element| self.read_slots(element?))?;
            }
            Payload::DataSection(segments) => {
                for data in segments.clone() {
                    let data = data?;
                    let DataKind::Active { offset_expr, .. } = data.kind else {
                        bail!("a segment is passive")
                    };
                    let (address, end) =
                        (constant(&offset_expr)? as usize, data.range.end as usize);
                    let place = end - data.data.len()..end;
                    self.segments.push(Segment { address, place, is_constant: false });
                }
            }
            Payload::CustomSection(section) => self.read_custom(section.as_known())?,
            _ => {}
        }
        Ok(())
    }

    fn read_slots(&mut self, element: wasmparser::Element) -> Result<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        else {
            bail!("the table is not filled with plain functions")
        };
        for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
            self.functions[function? as usize].slot = Some(slot);
            self.table_size = slot + 1;
        }
        Ok(())
    }

    fn read_custom(&mut self, section: KnownCustom<'a>) -> Result<()> {
        match section {
            KnownCustom::Name(parts) => {
                for part in parts {
                    let Name::Function(namings) = part? else { continue };
                    for naming in namings {
                        let naming = naming?;
                        self.functions[naming.index as usize].name = path_of(naming.name);
                    }
                }
            }
            KnownCustom::Linking(parts) => {
                for part in parts {
                    match part? {
                        Linking::SymbolTable(symbols) => {
                            self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                        }
                        Linking::SegmentInfo(infos) => {
                            for (segment, info) in self.segments.iter_mut().zip(infos) {
                                segment.is_constant = info?.name == ".rodata";
                            }
                        }
                        _ => {}
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = self.section_start(relocations.section_index())?;
                for entry in relocations.entries() {
                    let entry = entry?;
                    self.relocations.push((start + entry.offset as usize, entry));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        _ => bail!("a segment has no fixed address"),
    }
}

/// Where a method is written: `api::why::<impl api::Snapshot>::why` becomes `api::why::why`.
fn path_of(symbol: &str) -> String {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let parts = name.split_once("::<impl ").zip(name.rsplit_once(">::"));
    parts.map_or(name.clone(), |((module, _), (_, method))| format!("{module}::{method}"))
}
