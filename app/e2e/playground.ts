// The page as a user handles it, and the `test` that opens it.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { serveSite } from "./site";

export { expect };

export class Playground {
  readonly editor: Locator;
  readonly headline: Locator;
  readonly story: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Editor" });
    this.headline = page.locator(".headline");
    this.story = page.locator(".story");
  }

  static async open(page: Page, url: string): Promise<Playground> {
    const playground = new Playground(page);
    await page.goto(url);
    await playground.planned();
    return playground;
  }

  async planned(): Promise<void> {
    await expect(this.page.locator(".results")).toHaveAttribute("aria-busy", "false");
  }

  /** Replaces the text in the editor, as pasting does. */
  async write(text: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.planned();
  }

  async text(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async addFile(path: string, text: string): Promise<void> {
    await this.button("New file").click();
    await this.page.getByRole("textbox", { name: "File name" }).fill(path);
    await this.page.keyboard.press("Enter");
    await expect(this.tab(path)).toHaveAttribute("aria-selected", "true");
    await this.write(text);
  }

  async example(title: string): Promise<void> {
    await this.button("Examples").click();
    await this.button(title).click();
    await this.planned();
  }

  async link(): Promise<string> {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** The middle of the first character of `text` in the editor. */
  async place(text: string): Promise<{ x: number; y: number }> {
    const line = this.editor.locator(".cm-line", { hasText: text }).first();
    return line.evaluate((element, wanted) => {
      let offset = element.textContent.indexOf(wanted);
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && offset >= (texts.currentNode as Text).length) {
        offset -= (texts.currentNode as Text).length;
      }
      const range = new Range();
      range.setStart(texts.currentNode, offset);
      range.setEnd(texts.currentNode, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, text);
  }

  async underlined(): Promise<string> {
    return (await this.editor.locator(".cm-lintRange-error").allTextContents()).join("");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab").and(this.page.getByText(name, { exact: true }));
  }

  card(address: string): Locator {
    return this.page.getByRole("region", { name: address, exact: true });
  }

  row(address: string): Locator {
    return this.page.getByTitle(address, { exact: true });
  }

  actions(address: string): Locator {
    return this.card(address).locator(".row .action");
  }
}

export const test = base.extend<{ playground: Playground }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  // No test may meet an exception, break the policy, or reach another origin.
  page: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(site)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
  playground: async ({ page, site }, use) => use(await Playground.open(page, site)),
});
