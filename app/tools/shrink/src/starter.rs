//! The starter: the engine without the functions that a rehearsal never ran, and without the data
//! that only they can reach. It answers exactly as the whole engine does, or it traps.

use std::collections::HashSet;

use eyre::{Result, ensure};
use wasm_encoder::{Function, InstructionSink, MemArg};

use crate::module::Module;
use crate::reach;

/// Makes each function set the byte whose address is its number. Those addresses are the far end
/// of the stack, which no rehearsal reaches.
pub fn instrument(bound: &Module) -> Result<Vec<u8>> {
    let mut bodies = Vec::new();
    for (number, function) in (0..).zip(&bound.functions) {
        let after_locals = function.body.get_operators_reader()?.original_position();
        let (locals, code) = function
            .body
            .as_bytes()
            .split_at((after_locals - function.body.range().start) as usize);
        let mut body = locals.to_vec();
        let byte = MemArg { offset: 0, align: 0, memory_index: 0 };
        InstructionSink::new(&mut body).i32_const(number).i32_const(1).i32_store8(byte);
        bodies.push([&body, code].concat());
    }
    bound.rewritten(&bodies, |_, byte| byte)
}

/// `coverage` is the instrumented module's memory after the rehearsal.
pub fn cut(linked: &Module, bound: &Module, coverage: &[u8]) -> Result<Vec<u8>> {
    ensure!(!linked.references.is_empty(), "the engine was linked without --emit-relocs");
    let mut trap = Function::new([]);
    trap.instructions().unreachable().end();
    let trap = trap.into_raw_body();

    let (mut bodies, mut kept, mut dropped) = (Vec::new(), HashSet::new(), HashSet::new());
    for (function, ran) in bound.functions.iter().zip(coverage) {
        let (names, body) = match ran {
            0 => (&mut dropped, &trap[..]),
            _ => (&mut kept, function.body.as_bytes()),
        };
        names.insert(function.name);
        bodies.push(body.to_vec());
    }
    // A function that wasm-bindgen has renamed keeps its data.
    let needed = reach::addresses(linked, |name| kept.contains(name) || !dropped.contains(name));
    // wasm-opt then leaves the zeros out.
    bound.rewritten(&bodies, |address, byte| if needed.contains(&address) { byte } else { 0 })
}
