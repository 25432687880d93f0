// A learner's work outlives a second tab, a revised lesson and a new release.

import { readFileSync } from "node:fs";
import { test, write } from "./course";
import { copies, grade, LESSON, packed, QUESTION } from "./lesson-text";
import { expect, Playground } from "./playground";

test("two tabs on one lesson keep each other's answers", async ({ page, context, site }) => {
  const one = await Playground.open(page, site + packed(LESSON + QUESTION));
  await expect(grade(page)).toContainText("Not solved yet");
  const two = await Playground.open(await context.newPage(), site + packed(LESSON + QUESTION));
  await expect(grade(two.page)).toContainText("Not solved yet");

  await one.write(copies("var.copies"));
  await expect(grade(page)).toHaveText("Solved.");
  await one.button("Next").click();
  await page.getByLabel("Your answer").fill("2");
  await one.button("Answer").click();
  await expect(two.editor).toContainText("count = var.copies");
  await two.button("Next").click();
  await expect(grade(two.page)).toContainText("Right.");
  await two.button("Back").click();

  await page.reload();
  await expect(one.button("Step 2, done: How many?")).toBeVisible();
  await expect(one.editor).toContainText("count = var.copies");
});

test("of two embeds of one lesson, neither overwrites the other's work", async ({ course }) => {
  course.files.set("copies.md", LESSON);
  await course.open('<planground-embed lesson="copies.md"></planground-embed>'.repeat(2));
  const [first, second] = [course.embeds.first(), course.embeds.last()];
  await expect(grade(first)).toBeVisible();
  await second.scrollIntoViewIfNeeded();
  await expect(grade(second)).toBeVisible();
  await write(first, copies("11"));
  await write(second, copies("12"));
  await expect(second.locator(".earlier")).toContainText("count = 11");
});

test("a revised lesson says so, starts afresh, and keeps the old work", async ({ course }) => {
  const { embeds, page } = course;
  course.files.set("copies.md", LESSON);
  await course.open('<planground-embed lesson="copies.md"></planground-embed>');
  await write(embeds, copies("var.copies"));
  await expect(grade(page)).toHaveText("Solved.");

  course.files.set("copies.md", LESSON.replace("as many as", "exactly as many as"));
  await page.reload();
  await expect(grade(page)).toHaveText("Solved.");
  await expect(embeds.getByRole("alert")).toHaveCount(0);

  course.files.set("copies.md", LESSON.replaceAll("default = 2", "default = 4"));
  await page.reload();
  await expect(embeds.getByRole("alert")).toContainText("This lesson has changed");
  await expect(grade(page)).toContainText("There should be 4.");
  expect(await course.heard("progress")).toMatchObject([{ complete: false }]);
  await page.reload();
  await embeds.getByText("Your earlier work on this step").click();
  await embeds.getByRole("button", { name: "Put it in the editor" }).click();
  await expect(embeds.locator(".cm-content")).toContainText("count = var.copies");
});

test("progress that the first release stored opens whole", async ({ playground, page }) => {
  const sample = new URL("../ui/model/tests/06683dd/lesson-progress.json", import.meta.url);
  const stored = JSON.parse(readFileSync(sample, "utf8"));
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await playground.button("Examples").click();
  const entry = playground.button("1. count: several of a kind");
  await expect(entry).toContainText("3/5");
  await entry.click();
  await expect(playground.editor).toContainText("# моя попытка");
  await expect(page.locator(".stops .done")).toHaveCount(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Open in Planground takes the lesson and its work to another site", async ({
  course,
  context,
}) => {
  const { embeds, page } = course;
  course.files.set("copies.md", LESSON + QUESTION);
  await course.open('<planground-embed lesson="copies.md"></planground-embed>');
  await write(embeds, `${copies("var.copies")}# mine\n`);
  await expect(grade(page)).toHaveText("Solved.");
  await embeds.getByRole("button", { name: "Next" }).click();
  const opened = context.waitForEvent("page");
  await embeds.getByRole("button", { name: "Open in Planground" }).click();

  const playground = new Playground(await opened);
  await expect(playground.page.locator(".lesson h3")).toHaveText("How many?");
  await playground.page.reload();
  await playground.button("Step 1, done: As many as asked").click();
  await expect(playground.editor).toContainText("# mine");
});

test("a host learns of a solution that was seen, and can ask for progress later", async ({
  course,
}) => {
  const { embeds, page } = course;
  const press = (name: string) => embeds.getByRole("button", { name, exact: true }).click();
  course.files.set("copies.md", LESSON);
  await course.open('<planground-embed lesson="copies.md"></planground-embed>');
  await press("Show the solution");
  await expect(grade(page)).toHaveText("Solved.");
  await press("Lesson menu");
  await press("Start this step again");
  await expect(grade(page)).toContainText("Not solved yet");
  await press("Undo");
  const seen = { sawSolution: true };
  await expect.poll(() => course.heard("solved")).toMatchObject([seen, seen]);

  // Far below the fold, so only the question starts it.
  course.files.set("course.css", "h1 { margin-bottom: 3000px }");
  await page.goto("about:blank");
  await page.goto(course.url);
  expect(await embeds.evaluate((element) => element.getProgress())).toEqual({
    version: 1,
    step: 1,
    complete: true,
    steps: [{ title: "As many as asked", exercise: true, done: true, solved: true, ...seen }],
  });
});
