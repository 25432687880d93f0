import { test, write } from "./course";
import { copies, grade, LESSON, packed } from "./lesson-text";
import { expect, Playground } from "./playground";

test("a hard-coded answer fails, a real one solves, and progress lasts until reset", async ({
  playground,
  page,
}) => {
  await playground.example("1. count: several of a kind");
  await expect(grade(page)).toContainText("Not solved yet.");
  const starter = await playground.text();

  const listed = 'Name = ["web-1", "web-2", "web-3"][count.index]';
  await playground.write(starter.replace('Name = "web"', listed));
  await expect(grade(page)).toContainText("It works for these inputs, but not for others.");

  await expect(page.getByText("The first index is 0")).toBeHidden();
  await playground.button("Hint 1 of 2").click();
  await playground.button("Hint 2 of 2").click();
  await expect(page.getByText("The first index is 0")).toBeVisible();
  await playground.write(starter.replace('"web" }', `"web-\${count.index + 1}" }`));
  await expect(grade(page)).toHaveText("Solved.");

  await page.reload();
  await expect(playground.button("Step 1, done: One block, three servers")).toBeVisible();
  await expect(playground.editor).toContainText("count.index + 1");

  await playground.button("Lesson menu").click();
  await playground.button("Reset progress").click();
  await playground.button("Erase your answers and work in this lesson?").click();
  await expect(grade(page)).toContainText("Not solved yet.");
  await expect(playground.editor).not.toContainText("count.index + 1");
});

test("the plan is covered until a prediction is made, which the engine grades", async ({
  page,
  site,
}) => {
  const playground = await Playground.open(page, `${site}#lesson=count`);
  await playground.button("Next").click();
  await page.getByLabel("Your answer").fill("5");
  await expect(playground.headline).toBeHidden();
  await playground.button("Answer").click();
  await expect(grade(page)).toContainText("No, the answer is: 2.");
  await expect(playground.headline).toBeVisible();
  await expect(playground.headline).toContainText("2 to add");

  await playground.button("Next").click();
  await page.getByLabel("web[2]").check();
  await playground.button("Answer").click();
  await expect(grade(page)).toContainText("Right.");
});

test("a built-in lesson follows the language, and leaving it brings the draft back", async ({
  playground,
  page,
}) => {
  await playground.write("# mine");
  await playground.example("1. count: several of a kind");
  await playground.button("Show the solution").click();
  await expect(grade(page)).toHaveText("Solved.");
  await playground.button("RU: Русский").click();
  await expect(page.locator(".lesson h3")).toHaveText(/[а-я]/);
  await expect(grade(page)).toHaveText("Решено.");
  await playground.button("EN: English").click();
  // The translation redraws the panel, which would close its menu.
  await expect(page.locator(".lesson h3")).toHaveText("One block, three servers");
  await playground.button("Lesson menu").click();
  await playground.button("Leave the lesson").click();
  await expect(playground.editor).toHaveText("# mine");
});

test("HTML in a lesson from a link stays text", async ({ page, site }) => {
  await page.goto(site + packed(LESSON));
  await expect(page.locator(".lesson")).toContainText("Make <img src=x onerror=");
  await expect(page.locator(".lesson img")).toHaveCount(0);
  await expect(page).toHaveTitle("Planground");
});

test("a faulty lesson names its line, and the page still works", async ({ page, site }) => {
  await page.goto(site + packed(LESSON.replace("hcl check", "hcl check twice over")));
  await expect(page.getByText("The lesson has a mistake on line 21.")).toBeVisible();
  await expect(page.locator(".headline")).toContainText("8 to add");
});

test("an embed opens the host's lesson file, and tells when it is solved", async ({ course }) => {
  course.files.set("copies.md", LESSON);
  await course.open('<planground-embed lesson="copies.md">Copies</planground-embed>');
  await expect(grade(course.page)).toContainText("There should be 2.");
  await write(course.embeds, copies("2"));
  await expect(grade(course.page)).toContainText("but not for others");
  expect(await course.heard("solved")).toEqual([]);
  await write(course.embeds, copies("var.copies"));
  await expect
    .poll(() => course.heard("solved"))
    .toEqual([
      { version: 1, step: 1, title: "As many as asked", complete: true, sawSolution: false },
    ]);
  expect(course.page.url()).toBe(course.url);
});

test("an embed opens a built-in lesson in its language, and names a missing one", async ({
  course,
}) => {
  await course.open(
    '<planground-embed lesson="gone.md">Text</planground-embed>' +
      '<planground-embed lesson="count" lang="ru"></planground-embed>',
  );
  await expect(course.embeds.last().locator(".lesson h3")).toHaveText(/[а-я]/);
  await expect(course.embeds.first().getByText("could not be fetched")).toBeVisible();
});
