// The main path in stock Firefox, which Puppeteer can drive and Playwright cannot.

import puppeteer, { type Page } from "puppeteer-core";
import { firefox } from "./browsers";
import { test } from "./course";
import { expect } from "./playground";

const read = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((it) => it.textContent).join("\n"));

const headline = (page: Page) => expect.poll(() => read(page, ".headline"));

test("Firefox plans, removes, reloads, shares and explains unknown keys", async ({ site }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox() });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(site);
    await headline(page).toContain("8 to add");

    await page.locator(`button[aria-label='Remove "beta"']`).click();
    await headline(page).toContain("2 to add, 0 to change, 4 to destroy");
    await page.reload();
    await headline(page).toContain("4 to destroy");

    await page.locator("button::-p-text(Share)").click();
    const field = await page.waitForSelector("dialog[open] ::-p-aria(Link[role='textbox'])");
    const link = await field?.evaluate((input) => (input as HTMLInputElement).value);
    const stranger = await (await browser.createBrowserContext()).newPage();
    await stranger.goto(String(link));
    await headline(stranger).toContain("4 to destroy");

    await stranger.locator(".cm-content").click();
    await stranger.keyboard.down("Control");
    await stranger.keyboard.press("End");
    await stranger.keyboard.up("Control");
    await stranger.keyboard.type(
      'resource "terraform_data" "x" { for_each = toset(terraform_data.by_index[*].id) }',
    );
    await expect.poll(() => read(stranger, ".results")).toContain("terraform_data.by_index[1].id");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});

test("Firefox plans and grades a lesson in a sandboxed frame", async ({ site, course }) => {
  const source = `${site}embed.html#lesson=count`;
  await course.open(`<iframe sandbox="allow-scripts" width="760" src="${source}"></iframe>`);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox() });
  try {
    const page = await browser.newPage();
    await page.goto(course.url);
    const frame = await page.waitForFrame((it) => it.url().includes("embed.html"));
    const shown = () => frame.$$eval(">>> .grade", (all) => all[0]?.textContent);
    await expect.poll(shown).toContain("Not solved yet");
  } finally {
    await browser.close();
  }
});
