// Reads a task as JSON, and prints the milliseconds from each key press to its painted plan.

import { json } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { chromium, expect, type Page } from "@playwright/test";
import config from "../../e2e/playwright.config";
import { serveSite } from "../../e2e/site";

interface Task {
  /** Texts by path, applied before the first edit. */
  files: Record<string, string>;
  /** The line of `main.tf` to delete, from 1. */
  line: number;
  /** The totals that the edit must lead to. */
  totals: string;
  runs: number;
}

/** Long enough for the page to end what it does when idle, as between two deliberate edits. */
const PAUSE_MS = 200;

function fragment(files: Task["files"]): string {
  const step = { files: Object.keys(files).map((path, position) => [path, position]) };
  const project = JSON.stringify({ texts: Object.values(files), applied: [step], current: step });
  return `#v1=${deflateSync(project).toString("base64url")}`;
}

/** Runs in the page. A task posted from an animation frame runs once that frame is painted. */
function watch(totals: string): { elapsed: Promise<number> } {
  const elapsed = new Promise<number>((resolve) => {
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), {
      capture: true,
      once: true,
    });
    const observer = new MutationObserver(() => {
      if (document.querySelector(".headline .totals")?.textContent !== totals) return;
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressed);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    const headline = document.querySelector(".headline") as Element;
    observer.observe(headline, { subtree: true, childList: true, characterData: true });
  });
  return { elapsed };
}

async function measure(page: Page, { line, totals, runs }: Task): Promise<number[]> {
  const headline = page.locator(".headline");
  await expect(headline).toContainText("No changes", { timeout: 60_000 });
  await page.getByRole("textbox", { name: "Editor" }).focus();
  await page.keyboard.press("ControlOrMeta+Home");
  // The second End leaves the first row of a wrapped line.
  const passLine = async (modifier: string): Promise<void> => {
    for (const key of ["End", "End", "ArrowRight"]) await page.keyboard.press(modifier + key);
  };
  for (let at = 1; at < line; at++) await passLine("");
  await passLine("Shift+");
  const samples = [];
  for (let run = 0; run < runs; run++) {
    await page.waitForTimeout(PAUSE_MS);
    const watcher = await page.evaluateHandle(watch, totals);
    await page.keyboard.press("Delete");
    await page.waitForTimeout(PAUSE_MS);
    await expect(headline).toContainText(totals);
    samples.push(await watcher.evaluate(({ elapsed }) => elapsed));
    await page.keyboard.press("ControlOrMeta+z");
    await expect(headline).toContainText("No changes");
  }
  return samples;
}

const task = (await json(process.stdin)) as Task;
const site = await serveSite();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await browser.newPage({ viewport: config.use?.viewport, locale: "en" });
  await page.goto(site.url + fragment(task.files));
  console.log(JSON.stringify(await measure(page, task)));
} finally {
  await browser.close();
  site.close();
}
