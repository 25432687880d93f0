// Writes the files beside `index.html`, whose addresses stay the same from release to release.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./compatibility";

/**
 * By folder, the shards of the providers that have several. AWS's are stored with the site, because
 * the lessons use it; so are all lists of names, because completion asks for every one.
 */
function storedOnUse(files: string[]): Record<string, string[]> {
  const shards: Record<string, string[]> = {};
  for (const file of files) {
    const folder = /\/providers\/([^/]+)\/\d+\.bin$/.exec(file)?.[1];
    if (folder && folder !== "aws") shards[folder] = [...(shards[folder] ?? []), file];
  }
  return Object.fromEntries(Object.entries(shards).filter(([, paths]) => paths.length > 1));
}

export async function writeEntrances(site: string, folder: string): Promise<void> {
  const frame = readFileSync("app/embed/embed.html", "utf8");
  writeFileSync(join(site, "embed.html"), frame.replaceAll("%ASSETS%", folder));

  const files = readdirSync(join(site, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => relative(site, join(file.parentPath, file.name)).replaceAll(sep, "/"));
  const later = storedOnUse(files.sort());
  const isLater = new Set(Object.values(later).flat());
  await build({
    entryPoints: [
      { in: "app/embed/loader.ts", out: "embed" },
      { in: "app/ui/js/service-worker.ts", out: "sw" },
    ],
    define: {
      ASSETS: JSON.stringify(folder),
      ASSET_FILES: JSON.stringify(files.filter((file) => !isLater.has(file))),
      PROVIDER_FILES: JSON.stringify(later),
      ENTRANCES: JSON.stringify(["index.html", "embed.html", "embed.js"]),
    },
    outdir: site,
    bundle: true,
    format: "iife",
    target: TARGET,
    minify: true,
  });
}
