// The way through a lesson: how steps open, and how it ends.

import { test } from "./course";
import { grade, LESSON } from "./lesson-text";
import { expect, Playground } from "./playground";

test("a step of prose alone shows in an embed, also after a reload", async ({ course }) => {
  const { embeds, page } = course;
  course.files.set("copies.md", LESSON.replace("## As many", "## Welcome\n\nHello.\n\n## As many"));
  await course.open('<planground-embed lesson="copies.md"></planground-embed>');
  await expect(embeds.getByText("Hello.")).toBeVisible();
  await expect(embeds.locator(".cm-content")).toBeHidden();
  await expect.poll(() => course.heard("ready")).toHaveLength(1);
  expect(await course.heard("plan")).toEqual([]);
  await embeds.getByRole("button", { name: "Next" }).click();
  await expect(embeds.locator(".headline")).toContainText("1 to add");
  await embeds.getByRole("button", { name: "Back" }).click();
  await page.reload();
  await expect(embeds.getByText("Hello.")).toBeVisible();
});

test("on a phone the next step opens at its task, in the page and in an embed", async ({
  page,
  site,
  course,
}) => {
  await course.open('<planground-embed lesson="known-keys"></planground-embed>');
  await page.goto(`${site}#lesson=known-keys`);
  for (const each of [page, course.page]) {
    await each.setViewportSize({ width: 360, height: 560 });
    const next = each.getByRole("button", { name: "Next", exact: true });
    await expect(grade(each)).toContainText("Not solved yet");
    await next.evaluate((button) => button.scrollIntoView());
    await expect(each.locator(".lesson h3")).not.toBeInViewport();
    await next.click();
    await expect(each.locator(".lesson h3")).toHaveText("A filter on an unknown");
    await expect(each.locator(".lesson h3")).toBeInViewport({ ratio: 1 });
  }
});

test("a step opens on the file that it is about", async ({ page, site }) => {
  const playground = await Playground.open(page, `${site}#lesson=dynamic-blocks`);
  await playground.button("Step 3: The right fix").click();
  await expect(playground.tab("network/main.tf")).toHaveAttribute("aria-selected", "true");
});

test("after Apply, the verdict says which plan it is about", async ({ page, site }) => {
  const playground = await Playground.open(page, `${site}#lesson=moving-to-for-each`);
  await playground.button("Next").click();
  await expect(grade(page)).toContainText("To destroy: 2");
  await expect(page.locator(".other-state")).toBeHidden();
  await playground.button("Apply").click();
  await expect(playground.headline).toContainText("No changes");
  await expect(page.locator(".other-state")).toContainText("does not count");
  await playground.button("Show the plan that is checked").click();
  await expect(playground.headline).toContainText("2 to destroy");
  await expect(page.locator(".other-state")).toBeHidden();
});

test("the last lesson ends with what is left to do", async ({ page, site }) => {
  const playground = await Playground.open(page, `${site}#lesson=testing`);
  await page.getByRole("button", { name: /^Step 5/ }).click();
  await playground.button("Show the solution").click();
  const ending = page.locator(".ending");
  await expect(ending).toContainText("This is the last lesson of the course.");
  await expect(ending.getByRole("button", { name: /^Go to step/ })).toHaveCount(4);
  await expect(ending.getByRole("button", { name: "Dynamic blocks" })).toBeVisible();
  await playground.button("Go to the playground").click();
  await expect(page.locator(".lesson")).toHaveCount(0);
});
