// Text typed key by key comes out as it was typed.

import type { Page } from "@playwright/test";
import { expect, test } from "./playground";

const START = 'locals {\n  regions = ["a"]\n}\n';
const list = (page: Page) => page.locator(".cm-tooltip-autocomplete");

/** CodeMirror takes no key for a list that has only just opened. */
async function pressOnList(page: Page, ...keys: string[]): Promise<void> {
  await expect(list(page)).toBeVisible();
  await page.waitForTimeout(300);
  for (const key of keys) await page.keyboard.press(key);
}

test("Enter after a whole word starts a new line", async ({ playground, page }) => {
  const resource = 'resource "terraform_data" "a" {\n';
  for (const typed of [
    'variable "a" {\ntype = string',
    `${resource}for_each = toset(local.regions)\ninput = each.key`,
    'variable "a" {\ntype = any',
    `${resource}input = true`,
    `${resource}input = local.regions`,
    `${resource}lifecycle {\nignore_changes = all`,
  ]) {
    await playground.write(START);
    await page.keyboard.type(typed);
    await pressOnList(page, "Enter");
    await page.keyboard.type("# next");
    const lines = (await playground.text()).split("\n").map((line) => line.trim());
    expect(lines.join("\n")).toContain(`${typed}\n# next\n`);
  }
});

test("Enter still completes a word that was begun, or one that was picked", async ({
  playground,
  page,
}) => {
  await playground.write(START);
  await page.keyboard.type('output "o" {\nvalue = local.reg');
  await pressOnList(page, "Enter");
  expect(await playground.text()).toContain("value = local.regions\n}");

  await page.keyboard.type("\ndescription = all");
  await pressOnList(page, "ArrowDown", "ArrowUp", "Tab");
  expect(await playground.text()).toContain("description = alltrue()");
});

test("a closing bracket that is typed takes the place of the one that was added", async ({
  playground,
  page,
}) => {
  const text = `resource "terraform_data" "a" {
  for_each = toset([
    "a", # 1]
    "b",
  ])
  input = {
    one = [1]
  }
  lifecycle {
    prevent_destroy = false
  }
}
locals {
  a = { b = 1 }
}`;
  await playground.write(" ");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text.replace(/^ +/gm, ""));
  expect(await playground.text()).toBe(text);
  await expect(playground.headline).toContainText("2 to add");
});

test("a pasted opener gets the closer that is typed", async ({ playground, page }) => {
  await playground.write("#\n");
  await page.keyboard.type("locals {\n");
  await page.keyboard.insertText("a = {");
  await page.keyboard.type("\n}");
  expect(await playground.text()).toBe("#\nlocals {\n  a = {\n  }\n}");
});
