import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./playground";

/** Makes the worker run `fault` when a request holds the word "trouble". */
async function sabotage(page: Page, fault: string): Promise<void> {
  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    const listener = `self.addEventListener("message", (event) => {
      if (new TextDecoder().decode(event.data.request).includes("trouble")) {
        event.stopImmediatePropagation();
        ${fault};
      }
    });`;
    await route.fulfill({ response, body: listener + (await response.text()) });
  });
}

test("a dead worker is reported, not run into again at reload, and replaced", async ({
  page,
  site,
}) => {
  await sabotage(page, 'throw new Error("trap")');
  const playground = await Playground.open(page, site);
  await playground.write("# trouble");
  await expect(playground.story).toContainText("The engine crashed");
  await page.reload();
  await expect(playground.story).toContainText("did not finish last time");
  await expect(playground.editor).toHaveText("# trouble");
  await playground.button("Try again").click();
  await expect(playground.story).toContainText("The engine crashed");
  await playground.write('resource "terraform_data" "a" {}');
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
});

test("typing does not wait for a plan, and a long plan can be cancelled", async ({
  page,
  site,
}) => {
  await sabotage(page, "");
  const playground = await Playground.open(page, site);
  await playground.editor.focus();
  await page.keyboard.insertText("# trouble\n");
  await expect(playground.editor).toContainText("# trouble");
  await playground.button("Cancel planning").click();
  await expect(playground.story).toContainText("Planning was cancelled.");
  await playground.write('resource "terraform_data" "a" {}');
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
});

test("an engine that failed to download can be tried again", async ({ page, site }) => {
  await page.route("**/engine.wasm", (route) => route.abort());
  const playground = await Playground.open(page, site);
  await expect(playground.story).toContainText("could not be downloaded");
  await page.unrouteAll();
  await playground.button("Try again").click();
  await expect(playground.headline).toContainText("8 to add");
});
