// Turns Trunk's output into the site: `index.html`, and one folder named after its contents.
// Browsers may cache that folder for ever, and a page never meets another release's worker.

import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { writeCatalogs } from "./catalogs";
import { fitForBrowsers, TARGET } from "./compatibility";
import { COURSE_FOLDER, writeCourse } from "./course";
import { writeEntrances } from "./entrances";
import { shrink } from "./shrink";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("This is Trunk's hook: run `trunk build`.");
const assets = join(staging, "assets");
const isRelease = process.env.TRUNK_PROFILE === "release";

function contentHash(folder: string): string {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const hash = createHash("sha256");
  for (const path of files.map((file) => join(file.parentPath, file.name)).sort()) {
    hash.update(relative(folder, path)).update(readFileSync(path));
  }
  return hash.digest("hex").slice(0, 12);
}

const glue = {
  "planground:reader": join(staging, "planground-reader.js"),
  "planground:ui": join(staging, "planground-ui.js"),
  "planground:worker": join(staging, "planground-worker.js"),
};

mkdirSync(assets);
renameSync(join(staging, "planground-ui_bg.wasm"), join(assets, "ui.wasm"));
renameSync(join(staging, "planground-worker_bg.wasm"), join(assets, "engine.wasm"));
renameSync(join(staging, "planground-reader_bg.wasm"), join(assets, "reader.wasm"));
const parts = isRelease ? await shrink(staging, assets) : [];
const engine = { bytes: statSync(join(assets, "engine.wasm")).size, parts };

await build({
  entryPoints: [
    { in: "app/ui/js/page.ts", out: "page" },
    { in: "app/ui/js/worker.ts", out: "worker" },
    { in: "public/styles/page.css", out: "page" },
    { in: "app/embed/runtime.ts", out: "runtime" },
    { in: "app/embed/frame.ts", out: "frame" },
    { in: "public/styles/embed.css", out: "embed" },
    { in: "public/styles/frame.css", out: "frame" },
  ],
  alias: {
    ...glue,
    "planground:parts": resolve("app/ui/js/engine-parts.ts"),
    // What `raw_module` names in the page's Rust.
    "planground:cascade": resolve("app/ui/js/cascade/index.ts"),
    "planground:editor": resolve("app/editor/editor.ts"),
    "planground:engine": resolve("app/ui/js/engine.ts"),
    "planground:language": resolve("app/ui/js/language.ts"),
    "planground:lessons": resolve("app/ui/js/lessons.ts"),
    "planground:modules": resolve("app/ui/js/modules.ts"),
    "planground:storage": resolve("app/ui/js/storage.ts"),
    "planground:transfer": resolve("app/ui/js/transfer.ts"),
  },
  define: {
    PLANGROUND_COURSE: JSON.stringify(await writeCourse(assets, glue["planground:reader"])),
    PLANGROUND_ENGINE: JSON.stringify(engine),
  },
  outdir: assets,
  bundle: true,
  splitting: true,
  format: "esm",
  target: TARGET,
  // Browsers match flat selectors sooner.
  supported: { nesting: false },
  minify: isRelease,
  // wasm-bindgen names the splitter's script once for each function that it imports.
  logOverride: { "duplicate-object-key": "silent" },
});
fitForBrowsers(assets, staging);
for (const name of readdirSync(staging)) if (name.endsWith(".js")) rmSync(join(staging, name));
const rewritten = [join("public", "styles"), COURSE_FOLDER];
cpSync("public", assets, { recursive: true, filter: (path) => !rewritten.includes(path) });
cpSync(join("core", "providers"), join(assets, "providers"), { recursive: true });

writeCatalogs(assets);

const folder = `assets-${contentHash(assets)}`;
renameSync(assets, join(staging, folder));
const page = join(staging, "index.html");
writeFileSync(page, readFileSync(page, "utf8").replaceAll("%ASSETS%", folder));
await writeEntrances(staging, folder);
