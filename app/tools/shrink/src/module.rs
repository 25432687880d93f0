//! Reads the parts of a module that the starter is made from, and writes it back changed.

use std::collections::HashMap;

use eyre::{OptionExt, Result, bail};
use wasm_encoder::{CodeSection, ConstExpr, DataSection, RawSection};
use wasmparser::{
    DataKind, FunctionBody, KnownCustom, Linking, Name, Operator, Parser, Payload, RelocationEntry,
    SymbolInfo, TypeRef,
};

pub struct Function<'a> {
    pub name: &'a str,
    pub body: FunctionBody<'a>,
}

pub struct Segment<'a> {
    /// Where it is put in memory.
    pub address: usize,
    /// Where its bytes start in the file.
    pub position: usize,
    pub bytes: &'a [u8],
}

/// A place in the file that holds a symbol's address.
pub struct Reference {
    pub position: usize,
    pub symbol: usize,
}

#[derive(Default)]
pub struct Module<'a> {
    bytes: &'a [u8],
    pub functions: Vec<Function<'a>>,
    pub segments: Vec<Segment<'a>>,
    pub symbols: Vec<SymbolInfo<'a>>,
    /// In the order of the file.
    pub references: Vec<Reference>,
}

impl<'a> Module<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Self { bytes, ..Self::default() };
        let (mut imports, mut names, mut section_starts) = (0, HashMap::new(), Vec::new());
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start as usize));
            match payload {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    module.functions.push(Function { name: "", body });
                }
                Payload::DataSection(section) => {
                    module.segments = section.into_iter().map(segment).collect::<Result<_>>()?;
                }
                Payload::CustomSection(section) => {
                    module.read_custom(section.as_known(), &section_starts, &mut names)?;
                }
                _ => {}
            }
        }
        for (index, function) in (imports..).zip(&mut module.functions) {
            function.name = names.get(&index).copied().unwrap_or_default();
        }
        module.references.sort_by_key(|reference| reference.position);
        Ok(module)
    }

    fn read_custom(
        &mut self,
        section: KnownCustom<'a>,
        section_starts: &[usize],
        names: &mut HashMap<u32, &'a str>,
    ) -> Result<()> {
        match section {
            KnownCustom::Name(parts) => {
                for part in parts {
                    let Name::Function(namings) = part? else { continue };
                    for naming in namings {
                        let naming = naming?;
                        names.insert(naming.index, naming.name);
                    }
                }
            }
            KnownCustom::Linking(parts) => {
                for part in parts {
                    let Linking::SymbolTable(symbols) = part? else { continue };
                    self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = section_starts.get(relocations.section_index() as usize);
                let start = start.ok_or_eyre("relocations name a missing section")?;
                for entry in relocations.entries() {
                    let RelocationEntry { ty, offset, index, .. } = entry?;
                    // This kind numbers types, not symbols.
                    if ty != wasmparser::RelocationType::TypeIndexLeb {
                        let position = start + offset as usize;
                        self.references.push(Reference { position, symbol: index as usize });
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The same module with these function bodies, with `byte` applied to its data by address,
    /// and without its custom sections.
    pub fn rewritten(&self, bodies: &[Vec<u8>], byte: impl Fn(usize, u8) -> u8) -> Result<Vec<u8>> {
        let (mut code, mut data) = (CodeSection::new(), DataSection::new());
        for body in bodies {
            code.raw(body);
        }
        for Segment { address, bytes, .. } in &self.segments {
            let bytes: Vec<_> = (*address..).zip(*bytes).map(|(at, it)| byte(at, *it)).collect();
            data.active(0, &ConstExpr::i32_const(*address as i32), bytes);
        }
        let mut output = wasm_encoder::Module::new();
        for payload in Parser::new(0).parse_all(self.bytes) {
            let payload = payload?;
            match (&payload, payload.as_section()) {
                (Payload::CodeSectionStart { .. }, _) => output.section(&code),
                (Payload::DataSection(_), _) => output.section(&data),
                (Payload::CustomSection(_), _) | (_, None) => continue,
                (_, Some((id, range))) => {
                    let data = &self.bytes[range.start as usize..range.end as usize];
                    output.section(&RawSection { id, data })
                }
            };
        }
        Ok(output.finish())
    }
}

fn segment(data: wasmparser::Result<wasmparser::Data>) -> Result<Segment> {
    let data = data?;
    let DataKind::Active { offset_expr, .. } = data.kind else { bail!("a segment is passive") };
    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
        bail!("a segment has no fixed address")
    };
    let position = data.range.end as usize - data.data.len();
    Ok(Segment { address: value as usize, position, bytes: data.data })
}
