// Test files: each result stands beside its `run` block, and follows the typing.

import { expect, Playground, test } from "./playground";

const MODULE = `variable "name" { default = "web" }
data "acme_zones" "all" {}
output "name" { value = upper(var.name) }`;

const run = (name: string, condition: string) => `run "${name}" {
  assert {
    condition     = ${condition}
    error_message = "Not <b>so</b>."
  }
}
`;

const note = (playground: Playground, line: string) =>
  playground.editor.locator(".cm-line", { hasText: line });

test("results follow the test and the module", async ({ page, playground }) => {
  await playground.write(MODULE);
  await expect(page.locator(".tests")).toHaveCount(0);
  const runs = [
    run("good", 'output.name == "WEB"'),
    run("bad", 'output.name == "DB"'),
    run("open", "data.acme_zones.all.is_up"),
  ];
  await playground.addFile("main.tftest.hcl", runs.join(""));
  await expect(note(playground, '"good"')).toHaveAttribute("data-run", "✓ passed");
  await expect(note(playground, '"bad"')).toHaveAttribute("data-run", "✗ failed");
  await expect(note(playground, '"DB"')).toHaveAttribute("data-run", "Not <b>so</b>.");
  await expect(note(playground, '"open"')).toHaveAttribute("data-run", "? undecided");
  await expect(page.locator(".tests pre").first()).toHaveText('output.name = "WEB"');

  await playground.tab("main.tf").click();
  await expect(page.locator("[data-run]")).toHaveCount(0);
  await playground.write(MODULE.replace('"web"', '"db"'));
  await expect(page.locator(".tests .run")).toHaveText([/good.*failed/, /open.*undecided/]);
  await playground.tab("main.tftest.hcl").click();
  await expect(note(playground, '"bad"')).toHaveAttribute("data-run", "✓ passed");
});

test("after a syntax error nothing is said to pass", async ({ page, playground }) => {
  await playground.write(MODULE);
  await playground.addFile("tests/a.tftest.hcl", 'run "good" {}');
  await expect(page.locator(".tests header")).toContainText("1 passed");
  await playground.write('run "good" {}\nrun "next" {');
  await expect(page.locator(".tests")).toContainText("Unclosed configuration block");
  await expect(page.locator(".run-pass")).toHaveCount(0);
  await playground.write('run "good" {}');
  await playground.tab("main.tf").click();
  await playground.write("locals {");
  await expect(page.locator(".tests")).toContainText("syntax error");
  await expect(page.locator(".run-pass")).toHaveCount(0);
});

test("a link carries the tests and their helper modules", async ({ browser, playground }) => {
  await playground.write(MODULE);
  await playground.addFile("tests/setup/main.tf", 'output "a" { value = 1 }');
  const text = 'run "setup" {\n  module { source = "./tests/setup" }\n}';
  await playground.addFile("tests/a.tftest.hcl", text);
  const reader = await Playground.open(await browser.newPage(), await playground.link());
  await expect(reader.page.locator(".tests header")).toContainText("1 passed");
});
