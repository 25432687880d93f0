import type { Locator } from "@playwright/test";
import { expect, test } from "./playground";

const NAMES = ["a", "b", "c"].map((end) => `"production-eu-west-1-frontend-${end}"`);
const ALIKE = `locals {
  names = [${NAMES.join(", ")}]
}
resource "terraform_data" "by_index" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
resource "terraform_data" "by_key" {
  for_each = toset(local.names)
}`;

/** The last letter of each cell's name, where the eye can see it. */
const visibleEnds = (cells: Locator): Promise<string> =>
  cells.evaluateAll((all) => {
    const visibleEnd = (cell: Element): string => {
      const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        const text = texts.currentNode as Text;
        const at = text.data.search(/(?<=-)[abc]("\])?$/);
        if (at < 0) continue;
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const { right, bottom } = range.getBoundingClientRect();
        const boxes = [cell, text.parentElement].map((it) => it.getBoundingClientRect());
        const isSeen = boxes.every((box) => right <= box.right + 1 && bottom <= box.bottom + 1);
        return isSeen ? text.data[at] : "?";
      }
      return "";
    };
    return all.map(visibleEnd).join("");
  });

test("names that start alike show the part that differs", async ({ playground, page }) => {
  await playground.write(ALIKE);
  const cells = (name: string, side: string) =>
    playground.card(`terraform_data.${name}`).locator(side);
  const expectEnds = async (side: string, ends: string) => {
    for (const width of [1280, 800, 320]) {
      await page.setViewportSize({ width, height: 740 });
      for (const name of ["by_index", "by_key"]) {
        await expect.poll(() => visibleEnds(cells(name, side))).toBe(ends);
      }
    }
  };
  await expectEnds(".cell", "abc");
  await playground.button(`Remove ${NAMES[0]}`).click();
  await expectEnds(".before", "abc");
  await expectEnds(".after", "bc");
});

test("so do the blocks that a dynamic block unfolds into", async ({ playground, page }) => {
  await page.setViewportSize({ width: 320, height: 740 });
  await playground.write(`resource "aws_autoscaling_group" "a" {
  launch_configuration = "a"
  min_size = 1
  max_size = 1
  dynamic "tag" {
    for_each = [for name in [${NAMES.join(", ")}] : "company-team-service-\${name}"]
    content {
      key                 = tag.value
      value               = "yes"
      propagate_at_launch = true
    }
  }
}`);
  await expect.poll(() => visibleEnds(page.locator(".dynamic .cell"))).toBe("abc");
});

for (const language of ["en", "ru"]) {
  test(`the header fits in one line at any width (${language})`, async ({ page, site }) => {
    await page.goto(`${site}?lang=${language}`);
    for (const width of [320, 359, 360, 410, 460, 540, 760]) {
      await page.setViewportSize({ width, height: 640 });
      const controls = page.locator(".top > button, .top select, .results [role=tab]");
      await expect(controls).toHaveCount(7);
      for (const control of await controls.all())
        await expect(control).toBeInViewport({ ratio: 0.99 });
      expect((await page.locator(".top").boundingBox()).height, `at ${width}`).toBeLessThan(56);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("each link of a chain shades its own line, and the chain stays", async ({
    playground,
    page,
  }) => {
    await playground.write(`resource "terraform_data" "worker" {
  for_each = toset(["a", "b"])
}
locals {
  ids = [for w in terraform_data.worker : w.id]
}
resource "terraform_data" "probe" {
  for_each = toset(local.ids)
}`);
    const links = playground.card("terraform_data.probe").locator(".trace button");
    for (const [link, line] of [
      [links.nth(1), /ids = \[for/],
      [links.last(), /"worker"/],
      [links.first(), /toset\(local\.ids\)/],
    ] as const) {
      await link.tap();
      const shaded = page.locator(".highlighted").first();
      await expect(shaded).toHaveText(line);
      await expect(shaded).toBeInViewport();
      await expect(link).toBeInViewport();
    }
  });
});
