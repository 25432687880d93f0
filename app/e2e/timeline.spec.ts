import { choose } from "./disk";
import { expect, Playground, test } from "./playground";

function names(...names: string[]): string {
  return `resource "terraform_data" "a" {\n  for_each = toset(${JSON.stringify(names)})\n}`;
}

function step(playground: Playground, name: string) {
  const timeline = playground.page.getByRole("group", { name: "Timeline" });
  return timeline.getByRole("button", { name });
}

async function apply(playground: Playground, text: string): Promise<void> {
  await playground.write(text);
  await playground.button("Apply").click();
  await expect(playground.headline).toHaveText("No changes.");
}

test("any step can be planned from, looked at, shared and continued", async ({
  playground,
  page,
  browser,
}) => {
  await expect(page.getByRole("group", { name: "Timeline" })).toHaveCount(0);
  await apply(playground, names("one", "two"));
  await apply(playground, names("two", "three", "four"));
  await expect(step(playground, "Step")).toHaveText(["Step 1 +2", "Step 2 +2 −1"]);

  await step(playground, "Step 1").click();
  await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 1 to destroy.");
  await playground.tab("State").click();
  const state = page.getByRole("tabpanel", { name: "State" });
  await expect(state).toContainText('"one"');
  await expect(state).not.toContainText('"three"');

  const profile = await browser.newContext();
  const opened = await Playground.open(await profile.newPage(), await playground.link());
  await expect(step(opened, "Step 1")).toHaveAttribute("aria-pressed", "true");
  await step(opened, "Step 2").click();
  await expect(opened.headline).toHaveText("No changes.");
  await profile.close();

  await playground.button("Restore this step's text").click();
  await expect(playground.headline).toHaveText("No changes.");
  await apply(playground, names("one"));
  await expect(step(playground, "Step")).toHaveText(["Step 1 +2", "Step 2 −1"]);
  await playground.button("Undo").click();
  await expect(step(playground, "Step")).toHaveText(["Step 1 +2", "Step 2 +2 −1"]);
});

test("a fresh environment exposes what only works after a targeted apply", async ({
  playground,
  page,
}) => {
  await playground.write(`resource "terraform_data" "first" {}
resource "terraform_data" "second" {
  for_each = toset([terraform_data.first.id])
}`);
  await expect(playground.story).toContainText("Invalid for_each argument");
  await playground.row("terraform_data.first").click();
  await playground.button("Target").click();
  await expect(playground.headline).toContainText("1 to add");
  await playground.button("Apply").click();
  await expect(step(playground, "Step 1")).toHaveAttribute("title", "-target=terraform_data.first");
  await expect(playground.actions("terraform_data.second")).toContainText("create");

  const fresh = page.getByRole("switch", { name: "Fresh environment" });
  await fresh.check();
  await expect(playground.story).toContainText("Invalid for_each argument");
  await fresh.uncheck();
  await expect(playground.headline).toContainText("1 to add");
});

test("instances are replaced, excluded and destroyed on request", async ({ playground, page }) => {
  await apply(playground, names("one", "two", "three"));
  await playground.row('terraform_data.a["one"]').click();
  await playground.button("Replace").click();
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 1 to destroy.");
  await expect(playground.button("Exclude")).toHaveCount(0);
  await page.getByRole("textbox", { name: "Another address" }).fill('terraform_data.a["two"]');
  await page.keyboard.press("Enter");
  await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 2 to destroy.");

  await choose(playground, "Plan a destroy");
  await expect(playground.headline).toHaveText("Plan: 0 to add, 0 to change, 3 to destroy.");
  await page.getByRole("combobox", { name: "Dialect" }).selectOption("OpenTofu");
  await playground.button("Exclude").click();
  await expect(playground.headline).toHaveText("Plan: 0 to add, 0 to change, 2 to destroy.");
  await playground.button("Clear -destroy").click();
  await expect(playground.headline).toHaveText("No changes.");
});

test("the last step's text can be restored", async ({ playground }) => {
  const restore = playground.button("Restore this step's text");
  await apply(playground, names("one", "two"));
  await expect(restore).toBeHidden();
  await playground.write(names("three"));
  await restore.click();
  await expect(playground.headline).toHaveText("No changes.");
  await expect(playground.editor).toContainText('"two"');
});
