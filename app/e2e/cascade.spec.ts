// The cascade picture, and the chains and groups around it.

import type { Locator, Page } from "@playwright/test";
import { check } from "./axe";
import { caseFragment, fragment } from "./case-links";
import { embed, test } from "./course";
import { expect, Playground } from "./playground";

const ENDPOINT = caseFragment("causes/tag-edit-replaces-endpoints");

const source = (edition: string) =>
  `resource "terraform_data" "source" {\n  triggers_replace = "${edition}"\n}\n`;
const reader = (name: string, read: string, more = "") =>
  `resource "terraform_data" "${name}" {\n  triggers_replace = terraform_data.${read}.id\n${more}}\n`;
/** A link in which `source` is replaced. */
const replacing = (rest: string) =>
  fragment(...["one", "two"].map((it) => ({ files: { "main.tf": source(it) + rest } })));

const nodes = (within: Page | Locator) => within.locator(".cascade .node");
const node = (page: Page, text: string) => nodes(page).filter({ hasText: text }).last();

/** Every node lies inside the frame and apart from the others, in type that can be read. */
async function expectReadable(page: Page): Promise<void> {
  await expect(nodes(page).first()).toBeVisible();
  const faults = () =>
    nodes(page).evaluateAll((all) => {
      const frame = all[0].closest(".cascade").getBoundingClientRect();
      const boxes = all.map((each) => each.getBoundingClientRect());
      const meet = (a: DOMRect, b: DOMRect) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const isFaulty = (each: Element, box: DOMRect) =>
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.bottom > frame.bottom + 1 ||
        each.scrollWidth > each.clientWidth ||
        Number.parseFloat(getComputedStyle(each).fontSize) < 11 ||
        boxes.some((other) => meet(box, other));
      return all.filter((each, index) => isFaulty(each, boxes[index])).map((it) => it.textContent);
    });
  await expect.poll(faults).toEqual([]);
}

test("the edit is on the left, the replaced object on the right, and each leads to its source", async ({
  page,
  site,
}) => {
  const playground = await Playground.open(page, site + ENDPOINT);
  await expectReadable(page);
  await expect(nodes(page).first()).toContainText("tags of aws_vpc.core");
  const endpoint = node(page, "aws_vpc_endpoint.store");
  await expect(endpoint).toContainText(/replace.*service_name/);
  await expect(endpoint).toBeInViewport({ ratio: 1 });
  const lefts = await nodes(page).evaluateAll((all) =>
    all.map((it) => it.getBoundingClientRect().x),
  );
  expect(lefts[0]).toBe(Math.min(...lefts));
  expect((await endpoint.boundingBox()).x).toBe(Math.max(...lefts));

  await endpoint.click();
  await expect(playground.tab("links/main.tf")).toHaveAttribute("aria-selected", "true");
  await expect(endpoint).toBeInViewport({ ratio: 1 });
  await page.locator(".causes > .chain .step").last().click();
  await expect(playground.tab("main.tf")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.type("@");
  await expect(playground.editor.locator(".cm-line", { hasText: "@" })).toContainText("stage");
});

test("a row tells why, and opens the picture at its node, by keyboard", async ({ page, site }) => {
  const playground = await Playground.open(page, site + ENDPOINT);
  await playground.button("Why these change").press("Enter");
  await expect(nodes(page)).toHaveCount(0);
  await playground.row("module.links.aws_vpc_endpoint.store").press("Enter");
  const steps = page.locator(".details .step");
  await expect(steps.first()).toContainText(/service_name.*links\/main.tf, line 7/);
  await expect(steps.last()).toContainText(/tags.*main.tf, line 3/);

  await playground.button("Show why in the picture").press("Enter");
  const endpoint = node(page, "aws_vpc_endpoint.store");
  await expect(endpoint).toBeFocused();
  await expect(endpoint).toBeInViewport({ ratio: 1 });
  await expect(endpoint).toHaveAttribute("aria-current", "true");
  await expect(endpoint).toHaveAccessibleDescription(/Collateral. Follows from .*aws_region.here/);
  await page.keyboard.press("Shift+Tab");
  await expect(node(page, "aws_region.here")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.editor).toBeFocused();
  await expect(playground.editor).toContainText('data "aws_region" "here"');
});

test("without a cascade there is no picture, and its code is not fetched", async ({
  playground,
  page,
}) => {
  const scripts: string[] = [];
  page.on(
    "request",
    (request) => /picture-.*\.js/.test(request.url()) && scripts.push(request.url()),
  );
  await expect(playground.headline).toContainText("8 to add");
  await expect(page.locator(".causes")).toHaveCount(0);
  await playground.write(source("one"));
  await playground.button("Apply").click();
  await expect(playground.headline).toContainText("No changes");
  await playground.write(source("two"));
  await playground.button("Why these change").click();
  await expect(page.locator(".cause-group")).toContainText("replaces 1 object");
  await expect(page.locator(".cascade")).toHaveCount(0);
  expect(scripts).toEqual([]);

  await playground.write(source("one") + reader("a", "source"));
  await playground.button("Apply").click();
  await expect(playground.headline).toContainText("No changes");
  await playground.write(source("two") + reader("a", "source"));
  await expect(node(page, "terraform_data.a")).toBeVisible();
  expect(scripts).toHaveLength(1);
});

test("a shift that one card shows keeps the picture until it is asked for", async ({
  playground,
  page,
}) => {
  await playground.button('Remove "beta"').click();
  await expect(playground.button("Why these change")).toHaveAttribute("aria-expanded", "false");
  await expect(page.locator(".changes > .card").first()).toHaveAccessibleName(/by_index/);
  await playground.button("Why?").click();
  await expect(page.locator(".node:focus")).toContainText("by_index");
  await expect(page.locator(".node:focus")).toBeInViewport({ ratio: 1 });
});

const numbers = (count: number) => [...Array(count).keys()];
const LARGE = {
  "instances of one block": reader("many", "source", "  count = 499\n"),
  "blocks side by side": numbers(499).map((it) => reader(`b${it}`, "source")),
  "blocks in ten chains": numbers(499).map((it) =>
    reader(`b${it}`, it < 10 ? "source" : `b${it - 10}`),
  ),
};

for (const [shape, blocks] of Object.entries(LARGE)) {
  test(`500 changes stay readable: ${shape}`, async ({ page, site }) => {
    const playground = await Playground.open(page, site + replacing([blocks].flat().join("")));
    await expect(playground.headline).toContainText("500 to destroy");
    await expectReadable(page);
    const badges = await nodes(page).locator(".action.replace").allTextContents();
    expect(badges.length).toBeLessThan(8);
    expect(badges.reduce((sum, it) => sum + Number(/\d+/.exec(it) ?? 1), 0)).toBe(500);
    await page.setViewportSize({ width: 360, height: 740 });
    await expectReadable(page);
  });
}

test("on a phone, branches that do not fit side by side are listed", async ({ page, site }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const branches = numbers(9).map((it) => reader(`b${it}`, it < 4 ? "source" : `b${it - 4}`));
  await Playground.open(page, site + replacing(branches.join("")));
  await expect(nodes(page)).toHaveCount(11);
  await expectReadable(page);
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 360]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 720 } });

      test("the picture, a chain and a group fit and can be read", async ({ page, site }) => {
        await Playground.open(page, site + ENDPOINT);
        await expectReadable(page);
        await node(page, "aws_vpc_endpoint.store").click();
        await page.locator(".cause-group > summary").first().click();
        await page.locator(".cause-group details > summary").first().click();
        await expect(page.locator(".cause-group .step").first()).toContainText("service_name");
        await check(page, "the causes");
      });
    });
  }
}

test("it speaks Russian", async ({ page, site }) => {
  await Playground.open(page, `${site}?lang=ru${ENDPOINT}`);
  await expectReadable(page);
  await expect(nodes(page).first()).toContainText("причина");
  await expect(node(page, "aws_vpc_endpoint.store")).toContainText("заменить");
});

test("if the picture does not arrive, the page says so and the groups stand", async ({
  page,
  site,
}) => {
  await page.route("**/picture-*.js", (route) => route.abort());
  await Playground.open(page, site + ENDPOINT);
  await expect(page.getByText("The picture could not be downloaded.")).toBeVisible();
  await expect(page.locator(".cause-group").first()).toContainText("tags of aws_vpc.core");
});

test("an embed's panels choose whether and where it is drawn", async ({ course }) => {
  const versions = ["one", "two"].map((it) => source(it) + reader("a", "source"));
  const choices = ["", 'panels="cascade"', 'panels="changes"'];
  await course.open(choices.map((panels) => embed(`before ${panels}`, ...versions)).join(""));
  for (const [index, [pictured, cards]] of [
    [3, 2],
    [3, 0],
    [0, 2],
  ].entries()) {
    const each = course.embeds.nth(index);
    await each.scrollIntoViewIfNeeded();
    await expect(each.locator(".headline")).toContainText("2 to destroy");
    await expect(each.locator(".row")).toHaveCount(cards);
    await expect(nodes(each)).toHaveCount(pictured);
    await expect(each.getByRole("tab", { name: "Causes" })).toHaveCount(0);
  }
});
