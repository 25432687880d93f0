// What the page says about common slips. The engine's tests have more cases of each.

import { expect, test } from "./playground";

test("a slip is explained by its cause", async ({ playground, page }) => {
  await playground.write('locals {\n  names = ["alpha, "beta"]\n}');
  await expect(playground.story).toContainText("The quotes on this line do not pair up");

  await playground.write('resource "aws_lb" "a" { security_groups = "sg-1" }');
  await expect(page.locator(".problem").first()).toContainText("put it in square brackets");

  await playground.write('variable "a" { type = strng }');
  await expect(playground.story).toContainText("Invalid type specification");
  await expect(playground.button("Change to string")).toBeVisible();

  await playground.write(
    'resource "terraform_data" "a" {\n  foreach = { x = 1 }\n  input = each.key\n}',
  );
  await playground.button("Change to for_each").click();
  await expect(playground.row('terraform_data.a["x"]')).toBeVisible();
});

test("the console says what an error does to its answer", async ({ playground, page }) => {
  const ask = async (expression: string) => {
    await playground.tab("Console").click();
    await page.getByRole("textbox", { name: "Expression" }).fill(expression);
    await page.keyboard.press("Enter");
    return page.locator(".entry", { hasText: `> ${expression}` });
  };
  await playground.write('locals {\n  bad = 1 + "a"\n  two = 2\n}');
  await expect(await ask("[local.bad, 1]")).toContainText("(error),");
  await expect(await ask("local.bad")).toContainText("has an error");

  await playground.write("locals {\n  two = \n}");
  await expect(await ask("local.two")).toContainText(/2.*before the syntax error. main.tf, line 2/);

  await page.reload();
  await expect(playground.story).toContainText("main.tf, line 2");
  await expect(await ask("1 + 1")).toContainText("Invalid expression");
});

test("the help is given in Russian too", async ({ playground, page }) => {
  await playground.write("locals {\n  two = 2\n}");
  await playground.write('locals {\n  names = ["alpha, "beta"]\n}');
  await playground.button("RU: Русский").click();
  await expect(playground.story).toContainText("У одной из кавычек в этой строке нет пары");
  await playground.tab("Консоль").click();
  await page.getByRole("textbox", { name: "Выражение" }).fill("local.two");
  await page.keyboard.press("Enter");
  await expect(page.locator(".entry")).toContainText("к тексту до синтаксической ошибки");
});
