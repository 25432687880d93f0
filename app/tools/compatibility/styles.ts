// Lowers a style sheet for the oldest browsers, and names what they would still drop.

import type { Identifier } from "@mdn/browser-compat-data";
import postcss, { type Declaration } from "postcss";
import { complaint, gaps, mdn } from "./support";

/** Niceties: the page looks and works the same without them, give or take a detail. */
const OPTIONAL = new Set([
  "accent-color",
  "content-visibility",
  "cursor", // A finger has none.
  "overflow-anchor", // Only ever turned off, and a browser that lacks it does not anchor.
  "resize",
  "scrollbar-width",
  "text-size-adjust", // Only phones enlarge text.
]);

const ALT_TEXT = /\s*\/\s*"[^"]*"$/;

const names = (text: string, pattern: RegExp): string[] =>
  [...text.replace(/"[^"]*"/g, "").matchAll(pattern)].map(([, name]) => name ?? "");

/** MDN files a function or unit under its type: `color-mix` is in `types.color`. */
function type(name: string, among = mdn.css.types, depth = 2): Identifier | undefined {
  if (!among || Object.hasOwn(among, name)) return among?.[name];
  const groups = Object.keys(among).filter((key) => key !== "__compat" && depth > 0);
  return groups.map((key) => type(name, among[key], depth - 1)).find(Boolean);
}

/** What a declaration relies on. Forms of a value that are no keyword are spelled out here. */
function features({ prop, value }: Declaration): [string, Identifier | undefined][] {
  const property = mdn.css.properties?.[prop];
  const keywords = names(value, /(?<![\w-])([a-z][a-z-]*)(?![\w(-])/g);
  const functions = names(value, /(?<![\w-])([a-z][a-z-]*)\(/g);
  const units = names(value, /(?<![\w#-])[\d.]+([a-z]+)\b/g);
  const found: ReturnType<typeof features> = [[prop, property]];
  for (const name of functions) found.push([`${name}()`, type(name)]);
  for (const unit of units) found.push([`the unit ${unit}`, mdn.css.types?.length?.[unit]]);
  if (prop === "text-decoration" && value.includes(" ")) {
    found.push([`${prop}: ${value}`, property?.["includes_color-and-style"]]);
    if (units.length > 0) found.push([`${prop} with a thickness`, property?.includes_thickness]);
  } else {
    for (const word of keywords) found.push([`${prop}: ${word}`, property?.[word]]);
  }
  return found;
}

export function lowerStyles(css: string): { css: string; faults: string[] } {
  const sheet = postcss.parse(css);
  const faults = new Set<string>();
  const check = (name: string, feature: Identifier | undefined): void => {
    const lacking = gaps(feature);
    if (lacking.size > 0) faults.add(complaint(name, lacking.keys()));
  };
  sheet.walkAtRules(({ name }) => check(`@${name}`, mdn.css["at-rules"]?.[name]));
  sheet.walkRules(({ selector }) => {
    // One with a prefix, such as `::-moz-progress-bar`, is meant for one browser.
    for (const name of names(selector, /:([a-z][a-z-]*)/g))
      check(`:${name}`, mdn.css.selectors?.[name]);
  });
  sheet.walkDecls((declaration) => {
    const { prop, value, parent } = declaration;
    const addBefore = (prop: string, value: string): void => {
      const isThere = parent?.some(
        (it) => it.type === "decl" && it.prop === prop && it.value === value,
      );
      if (!isThere) declaration.cloneBefore({ prop, value });
    };
    // Firefox before 128 drops `content: "!" / ""` whole.
    if (prop === "content" && ALT_TEXT.test(value)) addBefore(prop, value.replace(ALT_TEXT, ""));
    for (const [name, feature] of features(declaration)) {
      const lacking = [...gaps(feature)];
      const isOwn = name.startsWith(prop);
      for (const [, prefix] of lacking) if (prefix && isOwn) addBefore(prefix + prop, value);
      const left = lacking.filter(([, prefix]) => !prefix || !isOwn).map(([browser]) => browser);
      if (left.length > 0 && !OPTIONAL.has(name) && !OPTIONAL.has(prop))
        faults.add(complaint(name, left));
    }
  });
  return { css: sheet.toString(), faults: [...faults] };
}
