// Embeds on real course platforms: kept edits, failed downloads, sandboxes, and lesson files.

import { counted, embed, test, write } from "./course";
import { copies, grade, LESSON, QUESTION } from "./lesson-text";
import { expect } from "./playground";

test("keep brings edits back after a reload, each to its own embed, until Reset", async ({
  course,
}) => {
  const { embeds, page } = course;
  await page.setViewportSize({ width: 1280, height: 1600 });
  await course.open(embed("keep", counted(1)) + embed("keep", counted(1)) + embed("", counted(1)));
  for (const index of [0, 2]) await write(embeds.nth(index), counted(7));
  await page.reload();
  await expect(embeds.locator(".headline")).toContainText(["7 to add", "1 to add", "1 to add"]);
  await embeds.first().getByRole("button", { name: "Reset" }).click();
  await expect(embeds.first().locator(".headline")).toContainText("1 to add");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a named embed keeps its edits when its code changes, and says so", async ({ course }) => {
  const { embeds } = course;
  await course.open(embed('keep="first"', counted(1)));
  await write(embeds, counted(7));
  await course.open(embed('keep="first"', counted(2)));
  await expect(embeds.locator(".headline")).toContainText("7 to add");
  await expect(embeds.getByRole("alert")).toContainText("This example has changed");
  await embeds.getByRole("button", { name: "Reset" }).click();
  await expect(embeds.locator(".headline")).toContainText("2 to add");
});

test("keep stores no sensitive value, whenever it became one", async ({ course }) => {
  const { embeds, page } = course;
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await course.open(embed("keep", 'variable "token" {}'));
  await embeds.locator(".inputs input").fill("hunter2");
  await expect.poll(stored).toContain("hunter2");
  await write(embeds, 'variable "token" { sensitive = true }');
  await expect.poll(stored).not.toContain("hunter2");
  await embeds.locator(".inputs input").fill("hunter3");
  expect(await stored()).not.toContain("hunter3");
});

for (const [file, pattern] of [
  ["the engine", /engine\.wasm$/],
  ["the worker's script", /worker\.js$/],
] as const) {
  test(`without ${file}, the host hears an error, and ready only after a retry`, async ({
    course,
    context,
  }) => {
    await context.route(pattern, (route) => route.abort());
    await course.open(embed("", counted(1)));
    await expect.poll(() => course.heard("error")).toMatchObject([{ code: "ui-engine-download" }]);
    expect(await course.heard("ready")).toEqual([]);
    await context.unroute(pattern);
    await course.embeds.getByRole("button", { name: "Try again" }).click();
    await expect.poll(() => course.heard("ready")).toHaveLength(1);
  });
}

test("provider data that does not arrive is an error of the plan", async ({ course, context }) => {
  await context.route("**/providers/**", (route) => route.abort());
  await course.open(embed("", 'resource "aws_s3_bucket" "a" {}'));
  const failed = { code: "ui-downloads-failed" };
  await expect.poll(() => course.heard("plan")).toMatchObject([{ errors: [failed] }]);
  expect(await course.heard("error")).toMatchObject([failed]);
});

test("a sandboxed frame plans, takes answers, and is heard", async ({ course, site }) => {
  const source = `${site}embed.html#lesson=count`;
  await course.open(
    `<iframe data-planground sandbox="allow-scripts" width="1200" src="${source}"></iframe>`,
  );
  const frame = course.page.locator("iframe").contentFrame();
  await expect(frame.locator(".headline")).toContainText("3 to add");
  await expect.poll(() => course.heard("plan")).toMatchObject([{ add: 3 }]);
  await frame.getByRole("button", { name: "Next", exact: true }).click();
  await frame.getByLabel("Your answer").fill("2");
  await course.page.keyboard.press("Enter");
  await expect(grade(frame)).toContainText("Right.");
  await frame.getByRole("tab", { name: "Console" }).click();
  await frame.locator(".results form input").fill("var.servers * 111");
  await course.page.keyboard.press("Enter");
  await expect(frame.locator(".console-log")).toContainText("555");
  await frame.getByRole("button", { name: "Open in Planground" }).click();
  await expect(frame.getByLabel("Copy the address")).toHaveValue(/#lesson=count&progress=/);
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`an <iframe ${sandbox}> opens a lesson file of the course's site`, async ({
    course,
    site,
  }) => {
    course.files.set("copies.txt", LESSON + QUESTION);
    const source = `${site}embed.html#lesson=${course.url}copies.txt`;
    await course.open(`<iframe data-planground ${sandbox} width="1200" src="${source}"></iframe>`);
    const frame = course.page.locator("iframe").contentFrame();
    await write(frame, copies("var.copies"));
    await expect.poll(() => course.heard("solved")).toMatchObject([{ step: 1 }]);

    const heard = (await course.heard("progress")).length;
    await course.page.evaluate(() =>
      frames[0].postMessage({ type: "planground:get-progress", version: 1 }, "*"),
    );
    await expect
      .poll(async () => (await course.heard("progress")).slice(heard))
      .toMatchObject([{ complete: true }]);
  });
}

test("a frame names a lesson file that the course's site does not have", async ({
  course,
  site,
}) => {
  await course.open(
    `<iframe data-planground src="${site}embed.html#lesson=${course.url}gone.txt"></iframe>`,
  );
  await expect.poll(() => course.heard("error")).toMatchObject([{ code: "ui-lesson-download" }]);
});
