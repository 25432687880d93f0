// Makes the built site fit for the browsers that the docs name, or fails the build.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkScript } from "./scripts";
import { lowerStyles } from "./styles";

export { TARGET } from "./support";

/** Libraries are not checked: they test for what they use, in ways that a search cannot see. */
const OWN_SCRIPTS = ["app/editor", "app/embed", "app/ui/js"];

const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(folder).flatMap((name) => (pattern.test(name) ? [join(folder, name)] : []));

/** `glue` is the folder of wasm-bindgen's scripts, through which all of Rust's calls go. */
export function fitForBrowsers(assets: string, glue: string): void {
  const faults: string[] = [];
  for (const path of filesIn(assets, /\.css$/)) {
    const lowered = lowerStyles(readFileSync(path, "utf8"));
    writeFileSync(path, lowered.css);
    faults.push(...lowered.faults.map((fault) => `${path}: ${fault}`));
  }
  for (const path of [...OWN_SCRIPTS, glue].flatMap((folder) => filesIn(folder, /\.[jt]s$/))) {
    faults.push(...checkScript(readFileSync(path, "utf8")).map((fault) => `${path}: ${fault}`));
  }
  if (faults.length === 0) return;
  const advice = "Do without it, or list it as optional or guarded in app/tools/compatibility.";
  throw new Error([...faults, advice].join("\n"));
}
