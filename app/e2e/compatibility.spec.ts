// The oldest browsers cannot be run here, so the build checks against MDN's data. This tests that.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { checkScript } from "../tools/compatibility/scripts";
import { lowerStyles } from "../tools/compatibility/styles";
import { BROWSERS } from "../tools/compatibility/support";
import { DIST } from "./site";

test("styles are lowered where a prefix or a fallback helps", () => {
  const lowered = (css: string) => lowerStyles(`a{${css}}`);
  expect(lowered("text-decoration:underline wavy red")).toEqual({
    css: "a{-webkit-text-decoration:underline wavy red;text-decoration:underline wavy red}",
    faults: [],
  });
  expect(lowered('content:"!" / ""').css).toBe('a{content:"!";content:"!" / ""}');
});

test("what cannot be lowered is named", () => {
  for (const [css, name] of [
    ["a{text-decoration:underline wavy red 1px}", "text-decoration with a thickness"],
    ["a{field-sizing:content}", "field-sizing"],
    ["a{text-wrap:pretty}", "text-wrap: pretty"],
    ["a{color:contrast-color(red)}", "contrast-color()"],
    ["a:open{color:red}", ":open"],
    ["@starting-style{a{color:red}}", "@starting-style"],
  ]) {
    expect(lowerStyles(css).faults[0]).toContain(`${name} does not work in`);
  }
  for (const script of [
    "Promise.try(f)",
    "requestIdleCallback(f)",
    "a.toBase64()",
    "new CloseWatcher()",
  ]) {
    expect(checkScript(script), script).toHaveLength(1);
  }
  expect(checkScript("URL.createObjectURL(list.findLast(f))")).toEqual([]);
});

test("the built styles need no more lowering", () => {
  const assets = join(
    DIST,
    readdirSync(DIST).find((name) => name.startsWith("assets-")),
  );
  for (const name of ["page.css", "embed.css"]) {
    const css = readFileSync(join(assets, name), "utf8");
    expect(lowerStyles(css)).toEqual({ css, faults: [] });
  }
});

test("the docs name the browsers that the build checks for", () => {
  const docs = readFileSync(join(import.meta.dirname, "../../docs/page.md"), "utf8");
  const { chrome, firefox, safari } = BROWSERS;
  expect(docs).toContain(`Chrome ${chrome}, Firefox ${firefox}, Safari ${safari} or later`);
});
