// Modules by name and repositories from GitHub, against a stand-in for the service.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { addToMirror } from "../package/mirror";
import { test as courseTest, embed } from "./course";
import { serveJsDelivr } from "./jsdelivr";
import { expect, Playground } from "./playground";
import { DIST, serveSite } from "./site";

const subnets = (resource: string) => `
variable "zones" { type = list(string) }
module "flow" { source = "./modules/flow" }
resource "terraform_data" "${resource}" {
  count = length(var.zones)
  input = templatefile("\${path.module}/templates/name.tpl", { zone = var.zones[count.index] })
}`;
const network = (resource: string) => ({
  "main.tf": subnets(resource),
  "templates/name.tpl": `subnet-\${zone}`,
  "modules/flow/main.tf": 'module "log" { source = "github.com/acme/log//group?ref=v2.0.0" }',
  "examples/full/main.tf": 'module "net" {\n source = "../.."\n zones = ["a"]\n}',
  "README.md": "# Network",
});
const LOG = { "group/main.tf": 'resource "terraform_data" "group" {}' };
const call = (version: string, name = "net") =>
  `module "vpc" {\n source = "acme/${name}/aws"\n version = "${version}"\n zones = ["a", "b"]\n}\n`;

const test = base.extend<{ service: Awaited<ReturnType<typeof serveJsDelivr>>; url: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  service: async ({}, use) => {
    const service = await serveJsDelivr();
    const releases = {
      "v1.2.0": network("old"),
      "v1.10.0": network("subnet"),
      "v2.0.0": network("new"),
    };
    service.repositories.set("acme/terraform-aws-net", { ...releases, master: network("subnet") });
    service.repositories.set("acme/log", { "v2.0.0": { ...LOG } });
    await use(service);
    service.close();
  },
  url: async ({ service }, use) => {
    const site = await serveSite(DIST, service.url);
    await use(site.url);
    site.close();
  },
});

async function withModule(page: Page, url: string, text = call("~> 1.0")): Promise<Playground> {
  const playground = await Playground.open(page, url);
  await playground.write(text);
  await playground.button("Fetch the module").click();
  return playground;
}

test("a pasted call plans after one click, and nothing is fetched before it", async ({
  page,
  url,
  service,
}) => {
  const playground = await Playground.open(page, url);
  await playground.write(`${call("~> 1.0")}module "own" { source = "github.com/acme/private" }`);
  const offer = page.locator(".fetch-offer", { hasText: "acme/terraform-aws-net" });
  await expect(offer).toContainText(service.host);
  expect(service.requests).toEqual([]);

  await offer.getByRole("button").click();
  await expect(playground.headline).toContainText("3 to add");
  await expect(playground.card("module.vpc.terraform_data.subnet")).toBeVisible();
  expect(service.requests.map((it) => it.url).join()).not.toMatch(/private|README|examples/);
  expect(service.requests.filter(({ headers }) => headers.referer || headers.cookie)).toEqual([]);
});

test("a link names its modules, asks its reader, and means the same later", async ({
  page,
  browser,
  url,
  service,
}) => {
  const playground = await withModule(page, url);
  await playground.button("Apply").click();
  await expect(playground.headline).toContainText("No changes");
  await playground.write("# The module is gone.");
  await expect(playground.headline).toContainText("3 to destroy");
  const link = await playground.link();
  expect(link.length).toBeLessThan(1000);

  service.repositories.get("acme/terraform-aws-net")["v1.11.0"] = network("later");
  service.requests.length = 0;
  const reader = await Playground.open(await browser.newPage(), link);
  await expect(reader.page.locator(".fetch-offer")).toContainText("acme/terraform-aws-net@1.10.0");
  await expect(reader.headline).toContainText("missing");
  expect(service.requests).toEqual([]);
  await reader.button("Fetch the modules").click();
  await expect(reader.headline).toContainText("3 to destroy");

  service.repositories.get("acme/log")["v2.0.0"]["group/main.tf"] = "# The tag has moved.";
  const later = await Playground.open(await browser.newPage(), link);
  await later.button("Fetch the modules").click();
  await expect(later.page.locator(".fetch-offer")).toContainText("its hash differs");
  await Promise.all([reader.page.close(), later.page.close()]);
});

test("a fetched module works again without the service", async ({ page, url, service }) => {
  const playground = await withModule(page, url);
  await expect(playground.headline).toContainText("3 to add");
  service.close();
  await page.reload();
  await expect(playground.headline).toContainText("3 to add");

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await withModule(page, url);
  await expect(playground.headline).toContainText("3 to add");
});

test("a failure says why, and installs nothing", async ({ page, url, service }) => {
  service.repositories.set("acme/terraform-aws-huge", {
    "v1.0.0": { "a.tf": Buffer.alloc(51 << 20) },
  });
  service.repositories.delete("acme/log");
  for (const [text, reason] of [
    [call("~> 3.0"), "The newest is 2.0.0"],
    [call("1.0.0", "absent"), "acme/terraform-aws-absent was not found"],
    [call("1.0.0", "huge"), "50 MB"],
    [call("1.10.0"), "acme/log@2.0.0 was not found"],
  ]) {
    const playground = await withModule(page, url, text);
    await expect(page.locator(".fetch-offer")).toContainText(reason);
    await expect(playground.card("module.vpc.terraform_data.subnet")).toHaveCount(0);
  }
});

test("a site can turn fetching off", async ({ page }) => {
  const site = await serveSite(DIST, "off");
  const playground = await Playground.open(page, site.url);
  await playground.write(call("1.10.0"));
  await expect(page.locator(".problem")).toContainText("Module not installed");
  await page.goto(`${site.url}#github=acme/log`);
  await expect(page.getByRole("dialog")).toContainText("does not fetch from GitHub");
  await expect(page.locator(".fetch-offer")).toHaveCount(0);
  site.close();
});

test("a link to GitHub opens a folder with the modules above it", async ({
  page,
  url,
  service,
}) => {
  const playground = await Playground.open(
    page,
    `${url}#github=acme/terraform-aws-net@v1.10.0/examples/full`,
  );
  await expect(page.getByRole("dialog")).toContainText(service.host);
  expect(service.requests).toEqual([]);
  await playground.button("Fetch and open").click();
  await expect(playground.card("module.net.terraform_data.subnet")).toBeVisible();
});

test("a pasted address opens the default branch, after a wrong one", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.button("More actions").click();
  await playground.button("Open from GitHub…").click();
  const field = page.getByRole("dialog").getByRole("textbox");
  await field.fill("https://gitlab.com/acme/net");
  await field.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("not the address of a repository");
  await field.fill("https://github.com/acme/terraform-aws-net");
  await field.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("examples/full");
});

test("two refs open as a comparison", async ({ page, url }) => {
  const playground = await Playground.open(
    page,
    `${url}#github=acme/terraform-aws-net@v1.2.0...v2.0.0/examples/full`,
  );
  await playground.button("Fetch and open").click();
  await expect(page.getByText("module.net.terraform_data.old[0]").first()).toBeVisible();
});

courseTest(
  "a course's own site serves its modules to an embed and a lesson",
  async ({ course }, { outputDir }) => {
    const checkouts = {
      "acme/terraform-aws-net@v1.10.0": network("subnet"),
      "acme/log@v2.0.0": LOG,
    };
    const mirror = join(outputDir, "modules");
    for (const [release, files] of Object.entries(checkouts)) {
      const checkout = join(outputDir, release);
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(join(checkout, path, ".."), { recursive: true });
        writeFileSync(join(checkout, path), text);
      }
      addToMirror(mirror, release, checkout);
    }
    for (const file of readdirSync(mirror, { recursive: true, withFileTypes: true })) {
      const path = join(file.parentPath, file.name);
      if (file.isFile()) course.files.set(relative(outputDir, path), readFileSync(path, "utf8"));
    }
    const shorter = call("~> 1.0").replace('"a", ', "");
    await course.open(embed('before modules="modules/"', call("~> 1.0"), shorter));
    await expect(course.embeds.locator(".headline")).toContainText("1 to destroy");

    course.files.set(
      "zones.txt",
      readFileSync(new URL("zones-lesson.txt", import.meta.url), "utf8"),
    );
    await course.open(
      '<planground-embed lesson="zones.txt" modules="modules/"></planground-embed>',
    );
    await expect(course.embeds.locator(".headline")).toContainText("3 to add");
    await course.embeds.locator(".cm-content").press("ControlOrMeta+a");
    await course.page.keyboard.insertText(shorter);
    await expect(course.embeds.locator(".grade")).toContainText("Solved");
  },
);
