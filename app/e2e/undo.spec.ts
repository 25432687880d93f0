import { expect, type Playground, test } from "./playground";

const MAIN = `locals {
  names = ["alpha", "beta"]
}
resource "terraform_data" "web" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}`;
const OUTPUTS = 'output "first" { value = terraform_data.web[0].id }';

async function texts(playground: Playground): Promise<string[]> {
  const found = [];
  for (const path of ["outputs.tf", "main.tf"]) {
    await playground.tab(path).click();
    await expect(playground.tab(path)).toHaveAttribute("aria-selected", "true");
    found.unshift(await playground.text());
  }
  return found;
}

/** Leaves main.tf in view. */
async function rewrite(playground: Playground): Promise<string[]> {
  await playground.write(MAIN);
  await playground.addFile("outputs.tf", OUTPUTS);
  await playground.tab("main.tf").click();
  await playground.button("Rewrite with for_each").click();
  await expect.poll(() => playground.text()).toContain("for_each");
  const rewritten = await texts(playground);
  expect(rewritten[1]).not.toBe(OUTPUTS);
  return rewritten;
}

test("a rewrite of two files is undone and redone whole, from either", async ({ playground }) => {
  const rewritten = await rewrite(playground);
  for (const path of ["main.tf", "outputs.tf"]) {
    for (const [key, expected] of [
      ["ControlOrMeta+z", [MAIN, OUTPUTS]],
      ["ControlOrMeta+Shift+z", rewritten],
    ] as const) {
      await playground.tab(path).click();
      await playground.editor.press(key);
      expect(await texts(playground)).toEqual(expected);
      await expect(playground.headline).toContainText("2 to add");
    }
  }
});

test("what was typed after a rewrite is undone first, in view", async ({ playground, page }) => {
  const rewritten = await rewrite(playground);
  await playground.tab("outputs.tf").click();
  await playground.write("# gone");
  await playground.tab("main.tf").click();
  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.tab("outputs.tf")).toHaveAttribute("aria-selected", "true");
  expect(await playground.text()).toBe(rewritten[1]);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await texts(playground)).toEqual([MAIN, OUTPUTS]);
});

test("the Undo button and Ctrl+Z share one history", async ({ playground, page }) => {
  await playground.button('Remove "beta"').click();
  await expect(playground.headline).toContainText("4 to destroy");
  await playground.button('Remove "delta"').click();
  await expect(playground.headline).toContainText("5 to destroy");
  await playground.button("Undo").click();
  await expect(playground.headline).toContainText("4 to destroy");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.headline).toHaveText("No changes.");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(playground.headline).toContainText("4 to destroy");
});

test("a deleted file comes back, also after other edits", async ({ playground, page }) => {
  await playground.write(MAIN);
  await playground.addFile("outputs.tf", OUTPUTS);
  await playground.button("More actions").click();
  await playground.button("Delete this file").click();
  await playground.write("# other");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await texts(playground)).toEqual([MAIN, OUTPUTS]);
});

test("every file's history outlives a change of language", async ({ playground, page }) => {
  await rewrite(playground);
  await playground.write("# typed");
  await playground.button("RU: Русский").click();
  const editor = page.getByRole("textbox", { name: "Редактор" });
  await editor.press("ControlOrMeta+z");
  await expect(editor).toContainText("for_each");
  await editor.press("ControlOrMeta+z");
  await playground.button("EN: English").click();
  expect(await texts(playground)).toEqual([MAIN, OUTPUTS]);
});

test("Ctrl+Z works with a Russian keyboard layout", async ({ playground }) => {
  await playground.write(MAIN);
  await playground.editor.dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  await expect(playground.headline).toContainText("8 to add");
});

const EVEN = MAIN.replace('"alpha", "beta"', '"a", "b", "c", "d"');

test("a double click on × removes one name", async ({ playground, page }) => {
  await playground.write(EVEN);
  const { x, y } = await playground.button('Remove "b"').boundingBox();
  await page.mouse.move(x + 7, y + 7);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(playground.headline).toContainText("3 to destroy");
    await playground.planned();
  }
  expect(await playground.text()).toContain('["a", "c", "d"]');
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the offer to undo hides nothing, and can be closed", async ({ playground, page }) => {
    await playground.write(`${EVEN}\noutput "o" { value = [for n in local.names : n] }`);
    await playground.button('Remove "b"').tap();
    await expect(playground.button("Undo")).toBeVisible();
    await playground.editor.press("ControlOrMeta+End");
    for (let left = 0; left < 4; left++) await page.keyboard.press("ArrowLeft");
    await playground.button("Show iterations").tap();
    await page.getByRole("dialog").getByRole("button", { name: "Close" }).tap();
    await page.locator(".undo").getByRole("button", { name: "Close" }).tap();
    await expect(playground.button("Undo")).toBeHidden();
    expect(await playground.text()).toContain('["a", "c", "d"]');
  });
});
