// The oldest browsers that the page runs in, and what MDN's data says that they can do.

import { createRequire } from "node:module";
import type { BrowserName, CompatData, Identifier } from "@mdn/browser-compat-data";

/** `docs/page.md` names the same versions. */
export const BROWSERS = { chrome: 123, firefox: 121, safari: 17.5, safari_ios: 17.5 };

/** As esbuild names them. It lowers syntax to these, but not properties or functions. */
export const TARGET = Object.entries(BROWSERS).map(
  ([name, version]) => `${name.replace("safari_", "")}${version}`,
);

export const mdn: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** For each browser that lacks a feature, the prefix under which it has it, if any. */
export function gaps(feature: Identifier | undefined): Map<string, string | undefined> {
  const found = new Map<string, string | undefined>();
  for (const [name, version] of Object.entries(BROWSERS)) {
    const support = feature?.__compat?.support[name as BrowserName];
    const ways = [support ?? []].flat().filter((way) => {
      const since = Number.parseFloat(String(way.version_added).replace("≤", ""));
      return since <= version && !way.version_removed && !way.flags && !way.alternative_name;
    });
    if (support && ways.every((way) => way.prefix))
      found.set(`${name} ${version}`, ways[0]?.prefix);
  }
  return found;
}

export const complaint = (name: string, browsers: Iterable<string>): string =>
  `${name} does not work in ${[...browsers].join(", ")}`;
