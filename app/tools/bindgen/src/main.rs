//! Stands in for the `wasm-bindgen` command, with the options that Trunk and our scripts pass.
//!
//! The real command's package also builds a test runner, with an HTTP server and TLS, which takes
//! minutes. This calls the same library.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pico_args::Arguments;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = Arguments::from_env();
    if arguments.contains("--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    }
    let target: String = arguments.value_from_str("--target")?;
    ensure!(target == "web", "only --target=web is supported");
    let folder: PathBuf = arguments.value_from_str("--out-dir")?;

    let mut bindgen = Bindgen::new();
    bindgen
        .web(true)?
        .typescript(!arguments.contains("--no-typescript"))
        .demangle(!arguments.contains("--no-demangle"))
        .keep_lld_exports(arguments.contains("--keep-lld-exports"))
        .remove_name_section(arguments.contains("--remove-name-section"))
        .omit_default_module_path(arguments.contains("--omit-default-module-path"));
    if let Some(name) = arguments.opt_value_from_str::<_, String>("--out-name")? {
        bindgen.out_name(&name);
    }
    let rest = arguments.finish();
    ensure!(rest.len() == 1, "expected one module and no other option, but got {rest:?}");
    bindgen.input_path(&rest[0]).generate(folder)
}
