// Makes a release's WebAssembly small, and divides it into what the first plan needs and the rest.

import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

/** Rust uses these, and a module that has been rewritten no longer says so. */
const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types"];
/** A byte for each function, and more than the engine has. */
const COVERAGE_BYTES = 1 << 16;

async function run(program: string, ...options: string[]): Promise<string> {
  return (await promisify(execFile)(program, options, { maxBuffer: 1 << 26 })).stdout;
}

function step(...options: string[]): Promise<string> {
  return run("cargo", "run", "--quiet", "--package", "planground-shrink", "--", ...options);
}

async function optimise(path: string, level: "-Os" | "-Oz"): Promise<void> {
  const features = FEATURES.map((name) => `--enable-${name}`);
  await run("wasm-opt", level, "--strip-debug", "--strip-producers", ...features, path, "-o", path);
}

/** Binds the page anew, without the parts that `app/ui/src/on_demand.rs` names. */
async function splitPage(linked: string, staging: string, assets: string): Promise<void> {
  await step("split-page", linked, staging);
  const main = join(staging, "planground-ui.wasm");
  const options = ["--target=web", "--no-typescript", "--no-demangle", "--keep-lld-exports"];
  await run("wasm-bindgen", ...options, "--out-dir", staging, main);
  rmSync(main);
  renameSync(join(staging, "planground-ui_bg.wasm"), join(assets, "ui.wasm"));
  renameSync(join(staging, "split_panels.wasm"), join(assets, "split_panels.wasm"));
}

/** Runs the scenes on an instrumented engine, and gives the bytes that its functions have set. */
async function rehearse(glue: string, engine: string, scenes: string): Promise<Uint8Array> {
  const source = `data:text/javascript;base64,${readFileSync(glue, "base64")}`;
  const { default: init, answer } = await import(source);
  const { memory } = await init({ module_or_path: readFileSync(engine) });
  for (const name of readdirSync(scenes).sort()) await answer(readFileSync(join(scenes, name)), "");
  return new Uint8Array(memory.buffer, 0, COVERAGE_BYTES);
}

async function writeStarter(linked: string, staging: string, assets: string): Promise<void> {
  const work = join(staging, "rehearsal");
  const [scenes, instrumented] = [join(work, "scenes"), join(work, "instrumented.wasm")];
  const [engine, coverage] = [join(assets, "engine.wasm"), join(work, "coverage")];
  mkdirSync(scenes, { recursive: true });
  await step("scenes", scenes);
  await step("instrument", engine, instrumented);
  const glue = join(staging, "planground-worker.js");
  writeFileSync(coverage, await rehearse(glue, instrumented, scenes));
  await step("starter", linked, engine, coverage, join(assets, "starter.wasm"));
  rmSync(work, { recursive: true });
}

export async function shrink(staging: string, assets: string): Promise<void> {
  const metadata = JSON.parse(await run("cargo", "metadata", "--format-version=1", "--no-deps"));
  const linked = join(metadata.target_directory, "wasm32-unknown-unknown", "web");
  await splitPage(join(linked, "planground_ui.wasm"), staging, assets);
  await writeStarter(join(linked, "planground_worker.wasm"), staging, assets);
  // wasm-opt would keep the linker's records.
  for (const name of ["engine", "reader"]) await step("strip", join(assets, `${name}.wasm`));
  await Promise.all([
    ...["engine", "starter"].map((name) => optimise(join(assets, `${name}.wasm`), "-Os")),
    ...["ui", "split_panels", "reader"].map((name) =>
      optimise(join(assets, `${name}.wasm`), "-Oz"),
    ),
  ]);
}
