//! The steps of a release build that rewrite WebAssembly. `app/tools/shrink.ts` calls them.
//!
//! Each reads a module as Cargo leaves it, with the linker's record of who holds whose address,
//! and writes one for wasm-bindgen.

mod divide;
mod linked;
mod panics;
mod parts;
mod write;

use std::fs;
use std::path::Path;

use eyre::{Result, bail};
use linked::Linked;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let read = |path| panics::to_traps(&Linked::parse(&fs::read(path)?)?);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["page", linked, output] => split_page(&read(linked)?, Path::new(output)),
        ["whole", linked, output] => split(&read(linked)?, "", Path::new(output)),
        ["engine", linked, output, parts] => {
            split(&read(linked)?, &fs::read_to_string(parts)?, Path::new(output))
        }
        _ => bail!("This is a step of the build: run `app/tools/build`."),
    }
}

/// Beside `output` go the modules that `app/ui/src/on_demand.rs` names, and a script to link them.
fn split_page(linked: &[u8], output: &Path) -> Result<()> {
    let mut options = wasm_split_cli_support::Options::new(linked);
    options.output_dir = output.parent().unwrap_or(output);
    options.main_out_path = output;
    options.main_module = "planground:ui";
    wasm_split_cli_support::transform(options)?;
    Ok(())
}

/// Beside `output` goes an `engine-NAME.wasm` for each part. Prints the names, in order.
fn split(linked: &[u8], parts: &str, output: &Path) -> Result<()> {
    let (linked, parts) = (Linked::parse(linked)?, parts::parse(parts)?);
    let division = divide::divide(&linked, &parts::owners(&linked, &parts));
    fs::write(output, write::main_module(&linked, &division)?)?;
    for (number, part) in parts.iter().enumerate() {
        let path = output.with_file_name(format!("engine-{}.wasm", part.name));
        fs::write(path, write::part_module(&linked, &division, number)?)?;
        println!("{}", part.name);
    }
    Ok(())
}
