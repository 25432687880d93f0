import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { expect, Playground, test } from "./playground";

const BUDGET = 750_000;

test("all that is fetched up to the first plan fits 750 kB with brotli", async ({ page, site }) => {
  const urls = new Set<string>();
  page.on("request", (request) => urls.add(request.url()));
  await page.goto(site);
  // Asking at every frame, because the rest is fetched a second later.
  await page.waitForFunction(() => document.body.textContent.includes("8 to add"));

  const sizes: Record<string, number> = {};
  for (const url of [...urls]) {
    const body = await (await fetch(url)).arrayBuffer();
    sizes[url.split("/").at(-1) || "index.html"] = (await promisify(brotliCompress)(body)).length;
  }
  expect(sizes).toHaveProperty(["starter.wasm"]);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  console.log({ ...sizes, total });
  expect(total).toBeLessThanOrEqual(BUDGET);
});

test("the first load alone shows a removal, and the rest can be fetched again", async ({
  page,
  site,
}) => {
  await page.route(/(engine|panels)\.wasm$/, (route) => route.abort());
  const playground = await Playground.open(page, site);
  await playground.button('Remove "beta"').click();
  await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 4 to destroy.");

  await playground.button("Share").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("This part of the page could not be downloaded.");
  await page.unrouteAll();
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
  await page.keyboard.press("Escape");

  // The whole engine is asked about a plan that the starter made.
  await playground.tab("Plan text").click();
  await expect(page.locator(".printed").first()).toContainText('by_key["beta"] will be destroyed');
});
