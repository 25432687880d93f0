// Writes the files beside `index.html`, whose addresses stay the same from release to release.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./compatibility";

export async function writeEntrances(site: string, folder: string): Promise<void> {
  const frame = readFileSync("app/embed/embed.html", "utf8");
  writeFileSync(join(site, "embed.html"), frame.replaceAll("%ASSETS%", folder));

  const files = readdirSync(join(site, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => relative(site, join(file.parentPath, file.name)).replaceAll(sep, "/"));
  await build({
    entryPoints: [
      { in: "app/embed/loader.ts", out: "embed" },
      { in: "app/ui/js/service-worker.ts", out: "sw" },
    ],
    define: {
      ASSETS: JSON.stringify(folder),
      ASSET_FILES: JSON.stringify(files.sort()),
      ENTRANCES: JSON.stringify(["index.html", "embed.html", "embed.js"]),
    },
    outdir: site,
    bundle: true,
    format: "iife",
    target: TARGET,
    minify: true,
  });
}
