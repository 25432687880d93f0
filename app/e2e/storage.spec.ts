// What the browser's storage holds, and which of it each tab and history entry shows.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { drop, file, inflated, pick } from "./disk";
import { expect, Playground, test } from "./playground";

const MINE = 'resource "terraform_data" "mine" {}';
const OTHER = 'resource "terraform_data" "other" {}';
const RELEASED = join(import.meta.dirname, "../ui/model/tests/06683dd");

function stored(page: Page): Promise<string> {
  return page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state]));
}

function packCount(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const database = await done(indexedDB.open("planground"));
    return done(database.transaction("packs").objectStore("packs").count());
  });
}

/** A provider schema of about 3 MB that does not compress. */
function largeSchema(): string {
  const type = (name: string) => {
    const description = createHash("shake256", { outputLength: 500 }).update(name).digest("hex");
    const attributes = { size: { type: "number", optional: true, description } };
    return [name, { version: 0, block: { attributes } }];
  };
  const types = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => type(`acme_t${n}`)));
  const provider = { "registry.terraform.io/hashicorp/acme": { resource_schemas: types } };
  return JSON.stringify({ format_version: "1.0", provider_schemas: provider }, null, 1);
}

test("a typed secret is never stored, and counts for every step once typed again", async ({
  playground,
  page,
}) => {
  const using = (flag: boolean) => `variable "pin" { sensitive = ${flag} }
resource "terraform_data" "a" { triggers_replace = var.pin }`;
  const pin = page.getByLabel("pin", { exact: true });
  await playground.write(using(false));
  await pin.fill("typed-pin");
  await expect.poll(() => stored(page)).toContain("typed-pin");
  await playground.write(using(true));
  await expect.poll(() => stored(page)).not.toContain("typed-pin");
  await playground.button("Apply").click();
  await page.reload();
  await expect(page.locator(".conditions")).toContainText("var.pin");
  await pin.pressSequentially("typed-pin");
  await expect(playground.headline).toHaveText("No changes.");
  await playground.button("Keep it for those steps").click();
  await pin.fill("other-pin");
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 1 to destroy.");
  await page.reload();
  expect(await stored(page)).not.toMatch(/typed-pin|other-pin/);
  await pin.fill("other-pin");
  await expect(page.locator(".conditions")).toContainText("may miss that change");
  await expect(playground.headline).toContainText("Cannot tell");
});

test("a link holds only the types of a schema that are in use", async ({ playground, browser }) => {
  await playground.write('resource "acme_t7" "a" { sise = 1 }');
  await drop(playground, "acme.json", largeSchema());
  await expect(playground.story).toContainText("Unsupported argument");
  const link = await playground.link();
  expect(link.length).toBeLessThan(2000);
  expect(inflated(link)).not.toContain("acme_t8");

  const profile = await browser.newContext();
  const reader = await Playground.open(await profile.newPage(), link);
  await expect(reader.story).toContainText("Unsupported argument");
  await reader.write('resource "acme_t8" "a" {}');
  await expect(reader.headline).toContainText("1 to add");
  await profile.close();
});

test("large files leave localStorage, and a reload loses no keystroke, even in them", async ({
  playground,
  page,
}) => {
  const notes = `first line\n${"строка\n".repeat(450_000)}`;
  for (const main of [OTHER, MINE]) {
    await pick(playground, "Open a zip or files…", [
      file("main.tf", main),
      file("notes.txt", notes),
    ]);
    await expect(playground.editor).toHaveText(main);
    await expect.poll(async () => (await stored(page)).length).toBeLessThan(5000);
  }
  for (const [path, start] of [
    ["main.tf", "resource"],
    ["notes.txt", "first line"],
  ]) {
    await playground.tab(path).click();
    await playground.editor.press("ControlOrMeta+Home");
    await page.keyboard.type("/**/");
    await page.reload();
    await playground.tab(path).click();
    await expect(playground.editor).toContainText(`/**/${start}`);
  }
  expect((await stored(page)).length).toBeLessThan(5000);
  await expect(page.getByRole("alert")).toHaveCount(0);

  expect(await packCount(page)).toBe(2);
  await playground.button("Examples").click();
  await playground.button("Delete the draft terraform_data.other").click();
  await playground.button("Delete").click();
  await expect.poll(() => packCount(page)).toBe(1);
});

test("the browser is asked to keep storage once there is work in it", async ({ page, site }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => document.documentElement.toggleAttribute("data-asked");
  });
  const playground = await Playground.open(page, site);
  await expect(page.locator("html")).not.toHaveAttribute("data-asked");
  await playground.write(MINE);
  await expect(page.locator("html")).toHaveAttribute("data-asked");
});

test("Back leaves an opened link, and Forward returns to its edits", async ({
  playground,
  page,
}) => {
  await playground.write(OTHER);
  const link = await playground.link();
  await playground.write(MINE);
  await page.goto(link);
  await expect(playground.editor).toHaveText(OTHER);
  await playground.write(`${OTHER} # edited`);
  await page.goBack();
  await expect(playground.editor).toHaveText(MINE);
  await page.goForward();
  await expect(playground.editor).toHaveText(`${OTHER} # edited`);
});

test("each tab reloads to its own project", async ({ playground, page, context, site }) => {
  await playground.write(MINE);
  const second = await Playground.open(await context.newPage(), site);
  await second.example("Dynamic blocks");
  await playground.write(`${MINE} # later`);
  await second.page.reload();
  await expect(second.editor).toContainText("dynamic");
  await second.write(OTHER);
  await page.reload();
  await expect(playground.editor).toHaveText(`${MINE} # later`);
});

test("opening a draft in a second tab does not fork it", async ({
  playground,
  page,
  context,
  site,
}) => {
  await playground.write(MINE);
  const second = await Playground.open(await context.newPage(), site);
  await second.example("Dynamic blocks");
  await second.button("Examples").click();
  await second.page.getByRole("button", { name: /^terraform_data.mine/ }).click();
  await expect(second.editor).toHaveText(MINE);
  await playground.write(`${MINE} # later`);
  await page.reload();
  await expect(page).toHaveURL(site);
  await second.page.reload();
  await expect(second.editor).toHaveText(`${MINE} # later`);
});

test("a draft, a link and a project file of the first release open whole", async ({
  playground,
  page,
  site,
}) => {
  const sample = (name: string) => readFileSync(join(RELEASED, name), "utf8");
  const isWhole = async (opened: Playground) => {
    await expect(opened.headline).toHaveText("Plan: 1 to add, 0 to change, 2 to destroy.");
    await expect(opened.page.getByLabel("pin", { exact: true })).toHaveValue("1234");
    await expect(opened.tab("notes.tf")).toBeVisible();
  };
  const newTab = async (url: string) => Playground.open(await page.context().newPage(), url);
  await page.evaluate(
    (items) => {
      for (const [key, value] of Object.entries<string>(items)) localStorage.setItem(key, value);
    },
    JSON.parse(sample("storage.json")),
  );
  await isWhole(await newTab(site));
  await isWhole(await newTab(site + sample("link.txt").trim()));
  await drop(playground, "project.planground.json", sample("project.planground.json"));
  await isWhole(playground);
});
