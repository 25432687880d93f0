import { expect, test } from "./playground";

const TWO_BLOCKS = `resource "terraform_data" "good" {
  count = 2
}
resource "terraform_data" "other" {
  input = "x"
}
`;

test("every example plans, and only the one about unknown keys has an error", async ({
  playground,
  page,
}) => {
  await playground.button("Examples").click();
  // The course follows, under a heading.
  const entries = page.locator(".menu-items > button:not(h2 ~ *)");
  await entries.first().waitFor();
  const titles = await entries.allTextContents();
  await page.keyboard.press("Escape");
  expect(titles.length).toBeGreaterThan(5);
  const others = {
    "Keys known only after apply": "No plan: one error.",
    "An empty project": "No changes.",
  };
  for (const title of titles) {
    await playground.example(title);
    await expect(playground.headline, title).toHaveText(others[title] ?? /^Plan: /);
  }
});

for (const [title, harmless] of [
  ["Google Cloud: renaming a database server", { '"shop-main"': '"shop"', "f1-micro": "g1-small" }],
  ["Azure: moving a resource group", { northeurope: "westeurope", '= "LRS"': '= "GRS"' }],
  ["Kubernetes: renaming a namespace", { '"store"': '"shop"', '"info"': '"debug"' }],
] as const) {
  test(`"${title}" replaces two objects, and the edit that it suggests none`, async ({
    playground,
  }) => {
    await playground.example(title);
    await expect(playground.headline).toHaveText("Plan: 2 to add, 0 to change, 2 to destroy.");
    const edits = Object.entries(harmless);
    const text = await playground.text();
    await playground.write(edits.reduce((all, [old, edit]) => all.replace(old, edit), text));
    await expect(playground.headline).toHaveText("Plan: 0 to add, 1 to change, 0 to destroy.");
  });
}

test("instances show known, unknown and sensitive values", async ({ playground, page }) => {
  await playground.write(`resource "terraform_data" "a" {
  for_each         = toset(["one"])
  input            = sensitive("hunter" )
  triggers_replace = each.key
}`);
  await playground.row('terraform_data.a["one"]').click();
  const details = page.locator(".details");
  await expect(details).toContainText("id = (known after apply)");
  await expect(details).toContainText("input = (sensitive value)");
  await expect(details).toContainText('triggers_replace = "one"');
  await expect(page.locator(".results")).not.toContainText("hunter");
});

test("a module in another file unfolds, and its result leads to that file", async ({
  playground,
}) => {
  await playground.addFile("app/main.tf", 'resource "terraform_data" "a" { count = 2 }');
  await playground.tab("main.tf").click();
  await playground.write('module "app" {\n  source = "./app"\n  count = 2\n}');
  await expect(playground.row("module.app[1].terraform_data.a[1]")).toBeVisible();
  await playground.button("module.app.terraform_data.a").click();
  await expect(playground.tab("app/main.tf")).toHaveAttribute("aria-selected", "true");
});

test("dynamic blocks unfold", async ({ playground, page }) => {
  await playground.example("Dynamic blocks");
  await expect(page.locator(".dynamic")).toContainText("3 blocks");
  await expect(page.locator(".dynamic li")).toContainText(["http", "https", "ssh"]);
});

test("source and results highlight each other", async ({ playground, page }) => {
  await playground.write(TWO_BLOCKS);
  const { x, y } = await playground.place("count");
  await page.mouse.click(x, y);
  await expect(page.locator(".card.focused")).toHaveAccessibleName("terraform_data.good");
  await playground.card("terraform_data.other").hover();
  await expect(page.locator(".cm-line.highlighted")).toContainText(['"other"', "input", "}"]);
});

test("an error in one block leaves the others standing", async ({ playground }) => {
  await playground.write(TWO_BLOCKS.replace('"x"', '["x"][3]'));
  await expect(playground.card("terraform_data.other")).toContainText("Invalid index");
  await expect(playground.actions("terraform_data.good")).toHaveText(["+create", "+create"]);
  await expect(playground.button("Apply")).toBeDisabled();
});

test("during a syntax error the last result stays, marked stale", async ({ playground }) => {
  await playground.write(TWO_BLOCKS);
  await playground.write(TWO_BLOCKS.replace("count = 2", "count = (3"));
  await expect(playground.headline).toHaveText("Plan: 3 to add, 0 to change, 0 to destroy. stale");
  await expect(playground.story).toContainText("main.tf, line");
  await expect(playground.actions("terraform_data.good")).toHaveCount(2);
  await playground.write(TWO_BLOCKS.replace("count = 2", "count = 3"));
  await expect(playground.headline).toHaveText("Plan: 4 to add, 0 to change, 0 to destroy.");
});

test("markup in a key stays text", async ({ playground, page }) => {
  const key = "<img src=x onerror=alert(1)>";
  await playground.write(
    `resource "terraform_data" "a" {\n  for_each = toset(["${key}", "b"])\n  input = each.key\n}`,
  );
  await playground.row(`terraform_data.a["${key}"]`).click();
  await expect(page.locator(".details")).toContainText(`input = "${key}"`);
  await page.getByRole("button", { name: 'Remove "<img' }).click();
  await expect(playground.headline).toHaveText("Plan: 0 to add, 0 to change, 1 to destroy.");
  await playground.tab("Plan text").click();
  await expect(page.getByRole("tabpanel", { name: "Plan text" })).toContainText(key);
  await expect(page.locator("img:not(.cm-widgetBuffer)")).toHaveCount(0);
});

test("of 15,000 rows only those in view are drawn", async ({ playground, page }) => {
  await playground.write('resource "terraform_data" "many" { count = 15000 }');
  await expect(playground.headline).toContainText("15000 to add");
  await page.locator(".rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await expect(playground.row("terraform_data.many[14999]")).toBeInViewport();
  expect(await page.locator(".row").count()).toBeLessThan(50);
});

test("files can be renamed, deleted and brought back", async ({ playground, page }) => {
  await playground.addFile("notes.txt", 'resource "terraform_data" "extra" {}');
  await expect(playground.headline).toContainText("8 to add");
  await playground.button("More actions").click();
  await playground.button("Rename this file").click();
  const name = page.getByRole("textbox", { name: "File name" });
  await name.fill("main.tf");
  await name.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("There is already a file main.tf.");
  await name.fill("extra.tf");
  await name.press("Enter");
  await expect(playground.headline).toContainText("9 to add");

  await playground.button("More actions").click();
  await playground.button("Delete this file").click();
  await expect(playground.headline).toContainText("8 to add");
  await playground.button("Undo").click();
  await expect(playground.editor).toContainText('"extra"');
});
