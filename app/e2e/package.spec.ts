// The npm package's command, on the site in dist/.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Playground } from "./playground";

const TOP = join(import.meta.dirname, "../..");
const COMMAND = join(TOP, "target/npm/planground-web.js");
const run = (...words: string[]) => spawnSync("node", [COMMAND, ...words], { encoding: "utf8" });

test.beforeAll(() => {
  execFileSync(join(TOP, "app/tools/build-command"));
});

test("it serves the playground on loopback, to any origin", async ({ page }) => {
  const server = spawn("node", [COMMAND, "--port", "0"]);
  try {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, "data"));
    await expect((await Playground.open(page, url)).headline).toContainText("8 to add");
    expect((await fetch(`${url}embed.js`)).headers.get("access-control-allow-origin")).toBe("*");
    expect(run("--port", port).stderr).toContain(`Port ${port} is in use`);
  } finally {
    server.kill();
  }
});

test("copy replaces an earlier release, and keeps the site's own files", () => {
  const folder = test.info().outputPath("site");
  mkdirSync(join(folder, "assets-000000000000"), { recursive: true });
  writeFileSync(join(folder, "index.html"), "Planground assets-000000000000");
  writeFileSync(join(folder, "notes.md"), "mine");
  expect(run("copy", folder).status).toBe(0);
  expect(run("copy", folder).status).toBe(0);
  expect(readdirSync(folder)).toEqual([...readdirSync(join(TOP, "dist")), "notes.md"].sort());
});

test("a copy holds no Markdown for a site generator to take for its own", () => {
  const folder = test.info().outputPath("site");
  expect(run("copy", folder).status).toBe(0);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  expect(names.filter((name) => name.endsWith(".md"))).toEqual([]);
});

test("copy does not overwrite someone's own page", () => {
  const folder = test.info().outputPath();
  writeFileSync(join(folder, "index.html"), "mine");
  const { status, stderr } = run("copy", folder);
  expect([status, readdirSync(folder)]).toEqual([1, ["index.html"]]);
  expect(stderr).toContain("index.html is not Planground's");
  expect(readFileSync(join(folder, "index.html"), "utf8")).toBe("mine");
});

test("a wrong command line is named", () => {
  expect(run("copy").stderr).toContain("copy takes one folder");
  expect(run("cpoy", "a").stderr).toContain('no command "cpoy"');
  expect(run("--port", "eighty").stderr).toContain('not "eighty"');
});
