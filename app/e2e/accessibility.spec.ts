import { check } from "./axe";
import { counted, embed, test } from "./course";
import { expect } from "./playground";

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 360]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 720 } });

      test("the page has no serious violations", async ({ playground, page }) => {
        test.slow();
        await check(page, "first screen");
        await playground.button('Remove "beta"').click();
        await expect(playground.headline).toContainText("4 to destroy");
        await playground.row("terraform_data.by_index[1]").first().click();
        await check(page, "a removal");
        for (const tab of ["Plan text", "Console", "State"]) {
          await playground.tab(tab).click();
          await check(page, tab);
        }
        await playground.tab("Changes").click();
        await playground.button("Share").click();
        await page.getByText("Embed in a page").click();
        await check(page, "sharing");
        await page.keyboard.press("Escape");
        await playground.example("Keys known only after apply");
        await check(page, "an error");
        await playground.button("Examples").click();
        await check(page, "a menu");
        await playground.button("1. count: several of a kind").click();
        await playground.button("Hint 1 of 2").click();
        await check(page, "an exercise");
        await playground.button("Next").click();
        await expect(page.getByLabel("Your answer")).toBeVisible();
        await check(page, "a question");
      });

      test("embeds have none", async ({ course }) => {
        await course.open(embed('theme="system" before', counted(3), counted(1)));
        await expect(course.embeds.locator(".headline")).toContainText("2 to destroy");
        await check(course.page, "an embed");
      });
    });
  }
}
