import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect } from "./playground";

/** No serious violation of accessibility, and no sideways scrolling. */
export async function check(page: Page, view: string): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`));
  expect.soft(serious, view).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, view).toBeLessThanOrEqual(0);
}
