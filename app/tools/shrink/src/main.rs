//! The steps of a release build that rewrite WebAssembly. `app/tools/shrink.ts` calls them.
//!
//! A *linked* module is as Cargo leaves it, with the linker's relocations. A *bound* one has been
//! through wasm-bindgen.

mod module;
mod reach;
mod scenes;
mod starter;

use std::fs;
use std::path::Path;

use eyre::{Result, bail};
use module::Module;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["split-page", linked, folder] => split_page(&fs::read(linked)?, Path::new(folder))?,
        ["scenes", folder] => {
            for (number, request) in scenes::requests().iter().enumerate() {
                let path = Path::new(folder).join(format!("{number:03}"));
                fs::write(path, planground_protocol::encode(request)?)?;
            }
        }
        ["instrument", bound, output] => {
            fs::write(output, starter::instrument(&Module::parse(&fs::read(bound)?)?)?)?;
        }
        ["starter", linked, bound, coverage, output] => {
            let (linked, bound) = (fs::read(linked)?, fs::read(bound)?);
            let (linked, bound) = (Module::parse(&linked)?, Module::parse(&bound)?);
            fs::write(output, starter::cut(&linked, &bound, &fs::read(coverage)?)?)?;
        }
        ["strip", path] => {
            let bytes = fs::read(path)?;
            let module = Module::parse(&bytes)?;
            let bodies: Vec<_> =
                module.functions.iter().map(|it| it.body.as_bytes().to_vec()).collect();
            fs::write(path, module.rewritten(&bodies, |_, byte| byte)?)?;
        }
        _ => bail!("This is a step of the build: run `trunk build --release`."),
    }
    Ok(())
}

/// Writes `planground-ui.wasm`, `split_panels.wasm` and the script that links them.
fn split_page(linked: &[u8], folder: &Path) -> Result<()> {
    let main = folder.join("planground-ui.wasm");
    let mut options = wasm_split_cli_support::Options::new(linked);
    options.output_dir = folder;
    options.main_out_path = &main;
    options.main_module = "planground:ui";
    wasm_split_cli_support::transform(options)?;
    Ok(())
}
