import { expect, test } from "./playground";

const DAMAGE = "Plan: 2 to add, 0 to change, 4 to destroy.";

test("removing beta shifts three count instances and destroys one for_each instance", async ({
  playground,
}) => {
  await expect(playground.headline).toHaveText("Plan: 8 to add, 0 to change, 0 to destroy.");
  await playground.button('Remove "beta"').click();

  await expect(playground.headline).toHaveText(DAMAGE);
  expect(await playground.text()).toContain('names = ["alpha", "gamma", "delta"]');
  const [byIndex, byKey] = ["terraform_data.by_index", "terraform_data.by_key"];
  await expect(playground.actions(byIndex)).toHaveText([
    "=none",
    "±replace",
    "±replace",
    "−destroy",
  ]);
  await expect(playground.actions(byKey)).toHaveText(["=none", "−destroy", "=none", "=none"]);

  const shifting = playground.card(byIndex);
  await expect(shifting.locator(".before")).toHaveText([
    "[0]alpha",
    "[1]beta",
    "[2]gamma",
    "[3]delta",
  ]);
  await expect(shifting.locator(".after")).toHaveText(["[0]alpha", "[1]gamma", "[2]delta", ""]);
  await expect(shifting.locator(".travel.shifted")).toHaveCount(2);
  await expect(playground.card(byKey).locator(".travel.shifted")).toHaveCount(0);

  const [left, right] = [await shifting.boundingBox(), await playground.card(byKey).boundingBox()];
  expect(right.y).toBe(left.y);
  expect(right.x).toBeGreaterThan(left.x + left.width);
});

test("a row opens to show what forces replacement, and stays open while typing", async ({
  playground,
  page,
}) => {
  await playground.button('Remove "beta"').click();
  await expect(playground.headline).toHaveText(DAMAGE);
  await playground.row("terraform_data.by_index[1]").click();
  const cause = page.locator(".attributes li", { hasText: "forces replacement" });
  await expect(cause).toContainText('triggers_replace = "beta" → "gamma"');

  await playground.write((await playground.text()).replace("gamma", "omega"));
  await expect(cause).toContainText('"beta" → "omega"');
});

test("a removal can be undone with the button", async ({ playground }) => {
  const before = await playground.text();
  await playground.button('Remove "beta"').click();
  await playground.button("Undo").click();
  await expect(playground.headline).toHaveText("No changes.");
  expect(await playground.text()).toBe(before);
});

test("the keyboard alone removes and undoes", async ({ playground, page }) => {
  await playground.editor.focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(playground.button('Remove "beta"')).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.headline).toHaveText(DAMAGE);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.headline).toHaveText("No changes.");
});

test("two removals in one instant both count, against the same before", async ({ playground }) => {
  await playground.editor.locator(".remove-element").nth(3).waitFor();
  await playground.editor.evaluate((editor) => {
    const controls = editor.querySelectorAll("button");
    controls[1].click();
    controls[3].click();
  });
  await expect(playground.headline).toHaveText("Plan: 1 to add, 0 to change, 5 to destroy.");
  expect(await playground.text()).toContain('["alpha", "gamma"]');
});

test("Apply makes the text the before of later edits", async ({ playground }) => {
  await playground.write('resource "terraform_data" "a" { input = 1 }');
  await playground.button("Apply").click();
  await expect(playground.headline).toHaveText("No changes.");
  await playground.write('resource "terraform_data" "a" { input = 2 }');
  await expect(playground.headline).toHaveText("Plan: 0 to add, 1 to change, 0 to destroy.");
  await expect(playground.actions("terraform_data.a")).toHaveText(["~update"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap removes, and the answer is in view", async ({ playground, page }) => {
    await playground.button('Remove "beta"').tap();
    await expect(playground.headline).toHaveText(DAMAGE);
    await expect(playground.headline).toBeInViewport({ ratio: 1 });
    await expect(playground.editor).not.toBeFocused();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
