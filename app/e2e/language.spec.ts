import { expect, test } from "./playground";

test("the dialect decides which functions exist", async ({ playground, page }) => {
  await playground.write('output "o" { value = cidrcontains("10.0.0.0/8", "10.1.2.3") }');
  await expect(playground.story).toContainText("Call to unknown function");
  await page.getByRole("combobox", { name: "Dialect" }).selectOption("OpenTofu");
  await expect(page.locator(".outputs")).toContainText("o = true");
});

test("the console evaluates in any module instance, and remembers", async ({
  playground,
  page,
}) => {
  await playground.example("A module for each network");
  await playground.tab("Console").click();
  const prompt = page.getByRole("textbox", { name: "Expression" });
  const answers = page.locator(".entry");
  await prompt.fill("var.cidr");
  await prompt.press("Enter");
  await expect(answers.nth(0)).toContainText("Reference to undeclared input variable");

  await page
    .getByRole("combobox", { name: "Module instance" })
    .selectOption('module.network["staging"]');
  await prompt.press("ArrowUp");
  await expect(prompt).toHaveValue("var.cidr");
  await prompt.press("Enter");
  await expect(answers.nth(1)).toContainText('"10.1.0.0/16"');
});

test("hovering shows a value and its type in each instance", async ({ playground, page }) => {
  const { x, y } = await playground.place("each.key");
  await page.mouse.move(x + 45, y);
  const rows = page.locator(".hover-row");
  await expect(rows).toHaveCount(4);
  await expect(rows.nth(1)).toHaveText(/\["beta"\]"beta"string$/);
});

test("references and functions are completed, with signatures", async ({ playground, page }) => {
  await playground.write('locals {\n  regions = ["a", "b"]\n}\noutput "o" {\n  value = 1\n}');
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("elem");
  const chosen = page.getByRole("option", { selected: true }).filter({ visible: true });
  await expect(chosen).toContainText(/^element\(list/);
  await chosen.click();
  await expect(page.locator(".signature strong")).toContainText("list");

  await page.keyboard.type("local.re");
  await expect(chosen).toContainText("regions");
  await chosen.click();
  await page.keyboard.type(", 1");
  await expect(page.locator(".signature strong")).toContainText("index");
  await expect(page.locator(".outputs")).toContainText('o = "b"');
});

test("Format lays the file out, and refuses a broken one", async ({ playground, page }) => {
  await playground.write("locals {\na=1\n    long_name   = [1,2]\n}\n");
  await playground.button("Format").click();
  await expect
    .poll(() => playground.text())
    .toBe("locals {\n  a         = 1\n  long_name = [1, 2]\n}\n");
  await playground.write("locals {\na=\n");
  await playground.button("Format").click();
  await expect(page.getByRole("alert")).toContainText("syntax error");
});

test("a variable without a value is asked for, and the value is kept", async ({
  playground,
  page,
}) => {
  await playground.write(`variable "size" { type = number }
resource "terraform_data" "a" { count = var.size }`);
  await expect(playground.story).toContainText("No value for required variable");
  await page.getByRole("textbox", { name: "size" }).pressSequentially("12");
  await expect(playground.headline).toContainText("12 to add");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "size" })).toHaveValue("12");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap shows a value", async ({ playground, page }) => {
    const { x, y } = await playground.place("length(");
    await page.touchscreen.tap(x + 20, y);
    await expect(page.locator(".hover .value").first()).toHaveText("4");
  });
});
