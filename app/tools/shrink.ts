// Makes a release's WebAssembly small, and divides it into what the first plan needs and the rest.

import { execFile } from "node:child_process";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

/** Rust uses these, and a module that has been rewritten no longer says so. */
const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types"];

async function run(program: string, ...options: string[]): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(program, options, { maxBuffer: 1 << 26 });
  // wasm-opt remarks on each split module of the page that it skips the names of its labels.
  process.stderr.write(stderr.replace(/^warning: unknown name subsection.*\n/gm, ""));
  return stdout;
}

/** Inlining saves bytes, but near-copies that stay whole and side by side compress far better. */
const PASSES = ["-Oz", "--skip-pass=inlining-optimizing", "--reorder-functions-by-name"];

async function optimise(path: string): Promise<void> {
  const options = [...PASSES, "--strip-debug", "--strip-producers"];
  await run(
    "wasm-opt",
    ...options,
    ...FEATURES.map((name) => `--enable-${name}`),
    path,
    "-o",
    path,
  );
}

/** Replaces the modules and scripts that Trunk has made. Gives the names of the engine's parts. */
export async function shrink(staging: string, assets: string): Promise<string[]> {
  const metadata = JSON.parse(await run("cargo", "metadata", "--format-version=1", "--no-deps"));
  await run("cargo", "build", "--quiet", "--package", "planground-shrink");
  const rewriter = join(metadata.target_directory, "debug", "planground-shrink");
  const linked = join(metadata.target_directory, "wasm32-unknown-unknown", "web");

  async function rewrite(step: string, crate: string, asset: string, ...more: string[]) {
    const main = join(staging, `planground-${crate}.wasm`);
    const operands = [step, join(linked, `planground_${crate}.wasm`), main, ...more];
    const printed = await run(rewriter, ...operands);
    const options = ["--target=web", "--no-typescript", "--no-demangle", "--keep-lld-exports"];
    await run("wasm-bindgen", ...options, "--out-dir", staging, main);
    rmSync(main);
    renameSync(join(staging, `planground-${crate}_bg.wasm`), join(assets, asset));
    return printed;
  }

  await rewrite("whole", "reader", "reader.wasm");
  const [parts] = await Promise.all([
    rewrite("engine", "worker", "engine.wasm", "app/worker/parts.txt"),
    rewrite("page", "ui", "ui.wasm"),
  ]);
  const modules = (folder: string) => readdirSync(folder).filter((name) => name.endsWith(".wasm"));
  for (const name of modules(staging)) renameSync(join(staging, name), join(assets, name));
  await Promise.all(modules(assets).map((name) => optimise(join(assets, name))));
  return parts.trim().split("\n");
}
