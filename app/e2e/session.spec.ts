import { deflateSync } from "node:zlib";
import { expect, Playground, test } from "./playground";

const MINE = 'resource "terraform_data" "mine" {}';
const OTHER = 'resource "terraform_data" "other" {}';

/** A link as the first release wrote it. */
function linkTo(site: string, text: string): string {
  const json = JSON.stringify({ texts: [text], current: { files: [["main.tf", 0]] } });
  return `${site}#v1=${deflateSync(json).toString("base64url")}`;
}

test("a link opened in a fresh profile shows the same diff and dialect", async ({
  playground,
  page,
  browser,
}) => {
  await page.getByRole("combobox", { name: "Dialect" }).selectOption("OpenTofu");
  await playground.button('Remove "beta"').click();
  await expect(playground.headline).toContainText("4 to destroy");
  const link = await playground.link();
  expect(link).toContain("#v1=");

  const profile = await browser.newContext();
  const opened = await Playground.open(await profile.newPage(), link);
  await expect(opened.headline).toHaveText("Plan: 2 to add, 0 to change, 4 to destroy.");
  await expect(opened.page.locator(".row")).toHaveText(
    await page.locator(".row").allTextContents(),
  );
  await expect(opened.page.getByRole("combobox", { name: "Dialect" })).toHaveValue("OpenTofu");
  await profile.close();
});

test("work survives a reload, with what was applied", async ({ playground, page }) => {
  await playground.button('Remove "beta"').click();
  await page.reload();
  await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 4 to destroy.");
});

test("a link, even edited, does not overwrite the draft", async ({ playground, page, site }) => {
  await playground.write(MINE);
  await page.goto(linkTo(site, OTHER));
  await expect(playground.editor).toHaveText(OTHER);
  await playground.write(`${OTHER} # edited`);
  await expect(page).toHaveURL(/#draft=/);
  await page.reload();
  await expect(playground.editor).toContainText("# edited");
  await page.goto(site);
  await expect(playground.editor).toHaveText(MINE);
});

test("an example does not cost the draft", async ({ playground, page }) => {
  await playground.write(MINE);
  await playground.example("Dynamic blocks");
  await playground.button("Examples").click();
  await page.getByRole("button", { name: /^terraform_data.mine/ }).click();
  await expect(playground.editor).toHaveText(MINE);
});

test("a cut-off link says so, and the page still works", async ({ page, site }) => {
  const playground = await Playground.open(page, linkTo(site, MINE).slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  await expect(playground.headline).toContainText("8 to add");
});

test("a link with Windows line ends is marked and edited in the right places", async ({
  page,
  site,
}) => {
  const text = '# one\r\n# two\r\nresource "terraform_data" "a" {\r\n  inptu = 1\r\n}\r\n';
  const playground = await Playground.open(page, linkTo(site, text));
  await expect.poll(() => playground.underlined()).toBe("inptu");
  await playground.button("Change to input").click();
  await expect(playground.headline).toContainText("1 to add");
});

test("two tabs on one draft both keep their work", async ({ playground, page, context, site }) => {
  await playground.write("# start");
  await page.reload();
  const second = await Playground.open(await context.newPage(), site);
  await playground.write(MINE);
  await page.reload();
  await second.write(OTHER);
  await expect(second.page.getByRole("alert")).toContainText("Another tab changed this draft");
  await Promise.all([page.reload(), second.page.reload()]);
  await expect(playground.editor).toHaveText(MINE);
  await expect(second.editor).toHaveText(OTHER);
});

test("blocked storage is reported, and unsaved work is not replaced for good", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  const playground = await Playground.open(page, site);
  await playground.write(MINE);
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await playground.example("Dynamic blocks");
  await playground.button("Undo").click();
  await expect(playground.editor).toHaveText(MINE);
});
