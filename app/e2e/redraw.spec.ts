// An edit touches only what it changes.

import { expect, test } from "./playground";

const source = (names: string[]): string => `resource "terraform_data" "a" {
  for_each = toset(${JSON.stringify(names)})
}
`;

test("a new first instance leaves the rows of the others alone", async ({ playground }) => {
  await playground.write(source(["b", "c", "d"]));
  const card = playground.card("terraform_data.a");
  await expect(card.locator(".row")).toHaveCount(3);
  const touched = await card.locator(".rows > div").evaluateHandle((rows) => {
    const titles = new Set<string>();
    const note = (node: Node) =>
      titles.add(
        (node instanceof Element ? node : node.parentElement)
          ?.closest(".row")
          ?.getAttribute("title") ?? "",
      );
    new MutationObserver((changes) => {
      for (const { target, addedNodes, removedNodes } of changes)
        for (const node of [target, ...addedNodes, ...removedNodes]) note(node);
    }).observe(rows, { subtree: true, childList: true, attributes: true, characterData: true });
    return titles;
  });

  await playground.write(source(["a", "b", "c", "d"]));
  await expect(card.locator(".row")).toHaveText([/"a"/, /"b"/, /"c"/, /"d"/]);
  expect(await touched.evaluate((titles) => [...titles].filter(Boolean))).toEqual([
    'terraform_data.a["a"]',
  ]);
});

// With such a rule anywhere, Chromium restyles every one of these in the editor on each new line.
test("no style picks a bare element by its sibling", async ({ playground, page }) => {
  await playground.planned();
  const sheet = await page
    .locator("link[rel=stylesheet]")
    .evaluate((it: HTMLLinkElement) => it.href);
  const selectors = (await (await page.request.get(sheet)).text()).match(/[^{};]+(?=\{)/g) ?? [];
  expect(selectors.length).toBeGreaterThan(100);
  expect(selectors.filter((it) => /[+~]\s*(span|div|button)(?![\w.#[-])/.test(it))).toEqual([]);
});

test("rows that are out of sight follow an edit too", async ({ playground, page }) => {
  const blocks = (count: number): string =>
    [..."abcde"].map((it) => `resource "terraform_data" "${it}" { count = ${count} }\n`).join("");
  await playground.write(blocks(12));
  const last = playground.card("terraform_data.e").locator(".row");
  await expect(last).toHaveCount(12);
  await expect(last.first()).not.toBeInViewport();
  for (const count of [11, 10]) {
    await playground.write(blocks(count));
    await expect(last).toHaveCount(count);
  }
  await last.last().click();
  await expect(page.locator(".details")).toContainText("terraform_data.e[9]");
});
