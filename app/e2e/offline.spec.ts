import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { Playground } from "./playground";
import { DIST, serveSite } from "./site";

test.use({ serviceWorkers: "allow" });

/** Replaces the site in `folder` with another release, as a deployment does. */
function release(folder: string, digit: string): string {
  const former = readdirSync(folder).find((name) => name.startsWith("assets-"));
  const assets = `assets-${digit.repeat(12)}`;
  renameSync(join(folder, former), join(folder, assets));
  for (const name of readdirSync(folder).filter((each) => each !== assets)) {
    const text = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), text.replaceAll(former, assets));
  }
  return assets;
}

async function stored(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
}

test("after one visit it works without the server, providers, the picture and Russian included", async ({
  page,
}) => {
  const site = await serveSite();
  const playground = await Playground.open(page, site.url);
  await stored(page);
  site.close();
  await page.reload();
  await expect(playground.headline).toContainText("8 to add");
  await playground.button('Remove "beta"').click();
  await playground.button("Why?").click();
  await expect(page.locator(".cascade .node").first()).toBeVisible();
  await playground.write('resource "aws_s3_bucket" "a" { buckit = "a" }');
  await expect(playground.story).toContainText("Unsupported argument");
  await page.goto(`${site.url}?lang=ru`);
  await expect(playground.tab("Консоль")).toBeVisible();
});

test("a large provider's data is stored once a plan has used it, and not before", async ({
  page,
}) => {
  const shards = (folder: string): Promise<number> =>
    page.evaluate(async (folder) => {
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.filter(({ url }) => new RegExp(`/${folder}/\\d+\\.bin$`).test(url)).length;
    }, folder);
  const assets = readdirSync(DIST).find((name) => name.startsWith("assets-"));
  const all = readdirSync(join(DIST, assets, "providers", "azurerm")).length - 1;
  const site = await serveSite();
  const playground = await Playground.open(page, site.url);
  await stored(page);
  expect(await shards("azurerm")).toBe(0);

  await playground.write('resource "azurerm_resource_group" "a" {}');
  await expect(playground.story).toContainText("Missing required argument");
  await expect.poll(() => shards("azurerm"), { timeout: 60_000 }).toBe(all);
  expect(await shards("google")).toBe(0);
  site.close();
  await page.reload();
  await playground.write('resource "azurerm_subnet" "a" { naem = "a" }');
  await expect(playground.story).toContainText(/Unsupported argument|Missing required argument/);
});

test("nothing is stored before the first plan", async ({ page }) => {
  const site = await serveSite();
  await page.route("**/engine.wasm", (route) => route.abort());
  const playground = await Playground.open(page, site.url);
  await expect(playground.story).toContainText("could not be downloaded");
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  site.close();
});

test("a reload gets a new release, an open tab keeps its own, and older ones go", async ({
  page,
  context,
}, { outputDir }) => {
  cpSync(DIST, outputDir, { recursive: true });
  const site = await serveSite(outputDir);
  const playground = await Playground.open(page, site.url);
  await playground.write('resource "terraform_data" "mine" {}');
  await stored(page);
  const earlier = await Playground.open(await context.newPage(), site.url);

  const deploy = async (digit: string): Promise<string> => {
    const assets = release(outputDir, digit);
    await page.reload();
    await expect(page.locator("script")).toHaveAttribute("src", `${assets}/page.js`);
    await expect(playground.headline).toContainText("1 to add");
    const settled = async (name: string) => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      const isStored = (await caches.keys()).some((cache) => cache.endsWith(name));
      return isStored && !installing && !waiting && active.state === "activated";
    };
    await expect.poll(() => page.evaluate(settled, assets), { timeout: 60_000 }).toBe(true);
    return assets;
  };
  const second = await deploy("a");
  await earlier.write('resource "aws_s3_bucket" "a" { buckit = "a" }');
  await expect(earlier.story).toContainText("Unsupported argument");
  await earlier.write('resource "terraform_data" "mine" {}');
  await earlier.page.close({ runBeforeUnload: true });

  const third = await deploy("b");
  const kept = await page.evaluate(() => caches.keys());
  expect(kept.map((name) => name.split(" ").at(-1))).toEqual([second, third]);
  site.close();
  await page.reload();
  await expect(page.locator("script")).toHaveAttribute("src", `${third}/page.js`);
  await expect(playground.headline).toContainText("1 to add");
});

test("a failed download is told, tried again, and then the site works offline", async ({ page }, {
  outputDir,
}) => {
  cpSync(DIST, outputDir, { recursive: true });
  const assets = readdirSync(outputDir).find((name) => name.startsWith("assets-"));
  const file = join(outputDir, assets, "ru.ftl");
  renameSync(file, `${file}.away`);
  const site = await serveSite(outputDir);
  const playground = await Playground.open(page, site.url);
  const notice = page.getByText("could not be saved for offline use");
  await expect(notice).toBeVisible({ timeout: 60_000 });

  renameSync(`${file}.away`, file);
  await expect(notice).toBeHidden({ timeout: 60_000 });
  await playground.button("Examples").click();
  await expect(page.getByText("Saved for offline use")).toBeVisible();
  await stored(page);
  site.close();
  await page.goto(`${site.url}?lang=ru`);
  await expect(playground.tab("Консоль")).toBeVisible();
});
