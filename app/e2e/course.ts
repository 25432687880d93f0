// Someone else's course page: a second origin, under the policy that docs/embedding.md gives.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Locator, Page } from "@playwright/test";
import { test as base, expect } from "./playground";

const MANUAL = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
const POLICY = /```text\n(default-src[^`]*)```/.exec(MANUAL)[1].replaceAll("\n", " ");

export const FIRST_RELEASE_LINK = readFileSync(
  new URL("../ui/model/tests/first-release.link", import.meta.url),
  "utf8",
).trim();

export const counted = (count: number) =>
  `resource "terraform_data" "a" {\n  count = ${count}\n}\n`;

export const block = (code: string) => `<pre><code class="language-hcl">${code}</code></pre>`;

export const embed = (attributes: string, ...codes: string[]) =>
  `<planground-embed ${attributes}>${codes.map(block).join("")}</planground-embed>`;

export async function write(editorIn: Pick<Locator, "locator">, text: string): Promise<void> {
  const editor = editorIn.locator(".cm-content");
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}

export interface Course {
  page: Page;
  url: string;
  embeds: Locator;
  /** What the page has asked of the playground's host. */
  requests: string[];
  /** The course's other files, by path. */
  files: Map<string, string>;
  open(body: string, script?: string): Promise<void>;
  /** The details of the events of this name that have reached the document. */
  heard(name: string): Promise<Record<string, unknown>[]>;
}

export const test = base.extend<{ course: Course }>({
  course: async ({ context, site }, use) => {
    const files = new Map<string, string>();
    const server = createServer((request, response) => {
      const path = request.url.slice(1).split("?")[0];
      const type = { "": "text/html", "course.css": "text/css" }[path] ?? "text/plain";
      response.writeHead(files.has(path) ? 200 : 404, {
        "content-type": `${type}; charset=utf-8`,
        "content-security-policy": POLICY.replaceAll("https://example.org/planground/", site),
      });
      response.end(files.get(path));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

    const page = await context.newPage();
    const [faults, requests] = [[], []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => request.url().startsWith(site) && requests.push(request.url()));
    await page.addInitScript(() => {
      window.heard = [];
      for (const name of ["ready", "plan", "solved", "progress", "error"]) {
        document.addEventListener(`planground:${name}`, ({ detail }) =>
          window.heard.push([name, detail]),
        );
      }
    });
    files.set("course.css", "");
    await use({
      page,
      url,
      embeds: page.locator("planground-embed"),
      requests,
      files,
      async open(body, script = `<script src="${site}embed.js" defer></script>`) {
        const head = `<title>Course</title><link rel="stylesheet" href="course.css">${script}`;
        files.set("", `<!doctype html><html lang="en">${head}<main><h1>Course</h1>${body}</main>`);
        await page.goto(url);
      },
      heard: (name) =>
        page.evaluate(
          (wanted) => window.heard.filter(([each]) => each === wanted).map(([, detail]) => detail),
          name,
        ),
    });
    server.close().closeAllConnections();
    expect(faults).toEqual([]);
  },
});
