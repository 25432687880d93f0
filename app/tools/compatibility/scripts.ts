// Names the browser functions that a script calls and the oldest browsers lack.

import type { Identifier } from "@mdn/browser-compat-data";
import { complaint, gaps, mdn } from "./support";

/** Used only after a test that they exist, or names that only look like a browser's. */
const GUARDED = new Set(["Symbol.dispose"]);

const owners: Record<string, Identifier | undefined> = { ...mdn.api, ...mdn.javascript.builtins };
const INSTANCES: Record<string, string> = {
  document: "Document",
  navigator: "Navigator",
  window: "Window",
};

const members = new Map<string, Identifier[]>();
for (const owner of Object.values(owners)) {
  for (const [key, member] of Object.entries(owner ?? {})) {
    const name = key.replace("_static", "");
    members.set(name, [...(members.get(name) ?? []), member as Identifier]);
  }
}

const own = (owner: Identifier | undefined, name: string): Identifier | undefined =>
  owner && Object.hasOwn(owner, name) ? owner[name] : undefined;

/** Each use, with every feature that it might be: the text does not say what `x` is in `x.f()`. */
function* uses(script: string): Generator<[string, (Identifier | undefined)[]]> {
  for (const [, name = ""] of script.matchAll(/\bnew ([A-Z]\w{2,})/g)) yield [name, [owners[name]]];
  for (const [, name = "", member = ""] of script.matchAll(/(?<![\w.])(\w{3,})\.(\w+)/g)) {
    const owner = owners[INSTANCES[name] ?? name];
    yield [`${name}.${member}`, [own(owner, `${member}_static`) ?? own(owner, member)]];
  }
  // A name of one word, such as `take`, is likelier our own.
  for (const [, name = ""] of script.matchAll(/\b([a-z]+[A-Z]\w+)\(/g)) {
    yield [name, members.get(name) ?? []];
  }
}

export function checkScript(script: string): string[] {
  const faults: string[] = [];
  for (const [name, features] of new Map(uses(script))) {
    const [lacking, ...others] = features.map(gaps);
    if (lacking?.size && others.every((it) => it.size > 0) && !GUARDED.has(name)) {
      faults.push(complaint(name, lacking.keys()));
    }
  }
  return faults;
}
