// A control that goes or is disabled by its own press leaves the focus in the playground.

import type { Page } from "@playwright/test";
import { counted, embed, test, write } from "./course";
import { expect } from "./playground";

const QUESTION = `---
lesson: 1
---

# One question

## Guess

\`\`\`hcl file
${counted(2)}\`\`\`

\`\`\`hcl predict
question = "How many?"
answer   = plan.add
\`\`\`
`;

/** How many of one key's presses reach the host page. */
async function leaks(page: Page): Promise<number> {
  await page.evaluate(() => {
    window.keys = 0;
    document.onkeydown = () => window.keys++;
  });
  await page.keyboard.press("n");
  return page.evaluate(() => window.keys);
}

test("keys stay in an embed after Apply, a fix and Undo", async ({ course }) => {
  const { page, embeds } = course;
  const button = (name: string) => embeds.getByRole("button", { name, exact: true });
  await course.open(embed("", counted(2)));
  await button("Apply").click();
  await expect(button("Apply")).toBeDisabled();
  expect(await leaks(page)).toBe(0);

  await write(embeds, counted(2).replace("count", "cuont"));
  await button("Change to count").press("Enter");
  await expect(button("Change to count")).toBeHidden();
  expect(await leaks(page)).toBe(0);

  await button("Undo").click();
  await expect(button("Change to count")).toBeVisible();
  expect(await leaks(page)).toBe(0);

  await page.getByRole("heading", { name: "Course" }).click();
  await embeds.evaluate((element, text) => element.setFiles({ "main.tf": text }), counted(3));
  await expect(embeds.locator(".headline")).toContainText("Plan:");
  expect(await leaks(page)).toBe(1);
});

test("keys stay in an embed after Answer", async ({ course }) => {
  const { page, embeds } = course;
  course.files.set("lesson.md", QUESTION);
  await course.open(embed('lesson="lesson.md"'));
  await embeds.getByRole("textbox", { name: "Your answer" }).fill("2");
  await embeds.getByRole("button", { name: "Answer" }).click();
  await expect(embeds.locator(".question .grade")).toBeVisible();
  expect(await leaks(page)).toBe(0);
});

test("Ctrl+Z undoes a fix from where it leaves the focus", async ({ playground, page }) => {
  await playground.write('resource "terraform_data" "a" { inptu = 1 }');
  await playground.button("Change to input").click();
  await expect(playground.headline).toContainText("1 to add");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.editor).toContainText("inptu");
});
