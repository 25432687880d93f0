// What each way in downloads up to its first plan, and how the rest arrives.

import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import type { Page } from "@playwright/test";
import { embed, test, write } from "./course";
import { expect, Playground } from "./playground";

const BUDGET = 1_000_000;

const network = (names: string) => `
variable "names" { default = [${names}] }

data "aws_availability_zones" "all" {}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  count             = length(var.names)
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  availability_zone = data.aws_availability_zones.all.names[count.index]
  tags              = merge({ Team = "web" }, { Name = format("%s-%02d", var.names[count.index], count.index) })
}

resource "aws_s3_bucket" "data" {
  count  = length(var.names)
  bucket = "example-\${lower(var.names[count.index])}"
}

resource "aws_iam_policy" "read" {
  name = "read"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = aws_s3_bucket.data[*].arn }]
  })
}

output "subnets" { value = aws_subnet.private[*].id }
`;
const [BEFORE, AFTER] = [network('"logs", "media", "backups"'), network('"logs", "backups"')];

const compressed = new Map<string, number>();

async function brotliSize(url: string): Promise<number> {
  if (!compressed.has(url)) {
    const body = await (await fetch(url)).arrayBuffer();
    compressed.set(url, (await promisify(brotliCompress)(body)).length);
  }
  return compressed.get(url);
}

/** Counts what the page and its workers ask of the site from `open` until a plan is drawn. */
async function expectWithinBudget(page: Page, site: string, open: () => Promise<unknown>) {
  await page.goto("about:blank");
  // The page says so itself, in the frame that draws it: more is asked for straight afterwards.
  await page.addInitScript(() => {
    const watch = () => {
      const root = document.querySelector("planground-embed")?.shadowRoot ?? document;
      const isOpen = !location.hash.startsWith("#lesson") || root.querySelector(".lesson-step");
      if (isOpen && root.querySelector(".results.planned")) console.debug("drawn");
      else requestAnimationFrame(watch);
    };
    watch();
  });
  const urls = new Set<string>();
  page.on("request", (request) => request.url().startsWith(site) && urls.add(request.url()));
  const drawn = new Promise<string[]>((resolve) =>
    page.on("console", (message) => message.text() === "drawn" && resolve([...urls])),
  );
  await open();
  const first = await drawn;
  await expect(page.locator(".results")).toHaveAttribute("aria-busy", "false");
  const explained = await Promise.all([...urls].map(brotliSize));
  const sizes: Record<string, number> = {};
  for (const url of first) {
    sizes[new URL(url).pathname.split("/").at(-1) || "index.html"] = await brotliSize(url);
  }
  const sum = (all: number[]) => all.reduce((total, size) => total + size);
  const total = sum(Object.values(sizes));
  console.log(total, JSON.stringify(sizes), `with its explanations: ${sum(explained)}`);
  expect(sizes).toHaveProperty(["engine.wasm"]);
  expect(total).toBeLessThanOrEqual(BUDGET);
}

test.describe("up to the first plan, 1,000 kB with brotli are enough for", () => {
  test("the home page", async ({ page, site }) => {
    await expectWithinBudget(page, site, () => page.goto(site));
    await expect(page.locator(".headline")).toContainText("8 to add");
  });

  test("a link with AWS resources", async ({ playground, browser, site }) => {
    await playground.write(BEFORE);
    await playground.button("Apply").click();
    await expect(playground.headline).toContainText("No changes");
    await playground.write(AFTER);
    const [link, headline] = [await playground.link(), await playground.headline.textContent()];
    expect(headline).toMatch(/[1-9] to destroy/);

    const page = await browser.newPage({ serviceWorkers: "block" });
    await expectWithinBudget(page, site, () => page.goto(link));
    await expect(page.locator(".headline")).toHaveText(headline);
    await page.close();
  });

  // In Russian, whose catalogue is one more file.
  for (const file of readdirSync(new URL("../../public/lessons/ru", import.meta.url))) {
    const name = file.replace(/^\d+-|\.md$/g, "");
    test(`the lesson ${name}`, async ({ page, site }) => {
      await expectWithinBudget(page, site, async () => {
        await page.goto(`${site}?lang=ru#lesson=${name}`);
        await page.waitForFunction(() => document.querySelector(".lesson-step"));
      });
    });
  }

  test("an embed", async ({ course, site }) => {
    await expectWithinBudget(course.page, site, () => course.open(embed("before", BEFORE, AFTER)));
    await expect(course.page.locator(".headline")).toContainText(/[1-9] to destroy/);
  });
});

/** Keeps a file from arriving until the returned function is called. */
async function hold(page: Page, file: string) {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/${file}`, (route) => held.then(() => route.continue()));
  return release;
}

test("a lesson that arrives after the engine is not preceded by an error", async ({
  page,
  site,
}) => {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  const release = await hold(page, "count.txt");
  const started = page.waitForEvent("worker");
  await page.goto(`${site}#lesson=count`);
  await started;
  await expect(page.locator(".results")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".headline")).toContainText("Planning");
  expect(urls.filter((url) => url.includes("split_explanations"))).toEqual([]);
  release();
  await expect(page.locator(".results.planned")).toBeAttached();
});

test("the editor works, and progress shows, while the engine arrives", async ({ page, site }) => {
  const release = await hold(page, "engine.wasm");
  const playground = new Playground(page);
  await page.goto(site);
  await expect(playground.headline).toHaveText("Downloading the engine…");
  await expect(page.getByRole("progressbar", { name: "Downloading the engine…" })).toBeVisible();
  await playground.editor.press("ControlOrMeta+a");
  await page.keyboard.insertText('resource "terraform_data" "a" {}');
  release();
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 0 to destroy.");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a part of the engine is fetched when its feature is used, and again after a failure", async ({
  page,
  site,
}) => {
  await page.route("**/engine-yaml.wasm", (route) => route.abort());
  const playground = await Playground.open(page, site);
  await expect(playground.headline).toContainText("8 to add");
  await playground.write('resource "terraform_data" "a" { count = yamldecode("size: 3").size }');
  await expect(playground.story).toContainText("could not be downloaded");
  await page.unrouteAll();
  await playground.button("Try again").click();
  await expect(playground.headline).toHaveText("Plan: 3 to add, 0 to change, 0 to destroy.");
});

test("a panel that failed to download can be fetched again", async ({ page, site }) => {
  await page.route("**/split_panels.wasm", (route) => route.abort());
  const playground = await Playground.open(page, site);
  await playground.button("Share").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("This part of the page could not be downloaded.");
  await page.unrouteAll();
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
});

test("the editor's search arrives with the focus", async ({ playground, page }) => {
  await expect(async () => {
    await playground.editor.press("ControlOrMeta+f");
    await expect(page.locator(".cm-search")).toBeVisible({ timeout: 500 });
  }).toPass();
  await page.keyboard.type("beta");
  await expect(page.locator(".cm-searchMatch").first()).toHaveText("beta");
  await page.keyboard.press("Escape");
  await expect(page.locator(".cm-search")).toHaveCount(0);
});

for (const [language, retry, words] of [
  ["en", "Try again", /never ends/],
  ["ru", "Повторить", /блок/i],
] as const) {
  test(`an error waits for its words in ${language}, also after a failure`, async ({
    page,
    site,
  }) => {
    await page.route("**/*-rest.ftl", (route) => route.abort());
    const playground = await Playground.open(page, `${site}?lang=${language}`);
    await write(page, 'resource "terraform_data" "a" {');
    await expect(playground.button(retry)).toBeVisible();
    await page.unrouteAll();
    await playground.button(retry).click();
    await expect(playground.story).toContainText(words);
    await expect(page.locator(".results")).not.toContainText("syntax-");
  });
}
