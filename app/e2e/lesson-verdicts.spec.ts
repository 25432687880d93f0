// "Solved" is said only of a right answer.

import type { Page } from "@playwright/test";
import { grade } from "./lesson-text";
import { expect, Playground, test } from "./playground";

async function openStep(page: Page, site: string, name: string, step: number): Promise<Playground> {
  const playground = await Playground.open(page, `${site}#lesson=${name}`);
  await page.getByRole("button", { name: new RegExp(`^Step ${step}`) }).click();
  await expect(grade(page)).toContainText(/Not solved yet|but not for others/);
  return playground;
}

/** A lesson, its step, edits of the starter, and a part of the verdict. */
const WRONG: [string, number, Record<string, string>, string][] = [
  [
    "count",
    1,
    { "count = var.servers": "count = 12", '"web" }': `"web-\${count.index + 1}" }` },
    "asks for 3 servers, and the plan has 12",
  ],
  ["count", 4, { false: "true" }, "With bastion = false"],
  [
    "count",
    5,
    { 'aws_instance.web[0]["id"]': '"aws_instance.web[0].id"' },
    "should be the id of the first server",
  ],
  ["removing-an-element", 3, { "var.regions[": "reverse(var.regions)[" }, "Removing the second"],
  [
    "known-keys",
    1,
    {
      "toset([for w in terraform_data.worker : w.id])":
        "{ for name, w in terraform_data.worker : name => w.output }",
    },
    "the id of its own worker",
  ],
  ["known-keys", 5, { "sensitive = true": "" }, "the plan prints the tokens"],
  ["scale-and-ci", 3, { "timestamp()": '"2027-01-15T08:00:00Z"' }, "a month later"],
  ["cascades", 4, { "depends_on = [": "# [" }, "Nothing makes the subnet wait"],
  [
    "lifecycle",
    2,
    { "vpc_id ": "lifecycle { create_before_destroy = true }\n  vpc_id " },
    "would collide with the old group",
  ],
  [
    "refactoring",
    4,
    { resource: 'import {\n  to = aws_ecr_repository.audit\n  id = "audit"\n}\nresource' },
    "imported by the id acme-audit",
  ],
];

for (const [name, step, edits, verdict] of WRONG) {
  test(`${name}, step ${step}, refuses a wrong answer and takes the solution`, async ({
    page,
    site,
  }) => {
    const playground = await openStep(page, site, name, step);
    let text = await playground.text();
    for (const [old, wrong] of Object.entries(edits)) text = text.replace(old, () => wrong);
    await playground.write(text);
    await expect(grade(page)).toContainText(verdict);
    await playground.button("Show the solution").click();
    await expect(grade(page)).toHaveText("Solved.");
  });
}

test("a verdict does not quote the check, in either language", async ({ page, site }) => {
  const playground = await openStep(page, site, "for-each", 1);
  await playground.write('variable "teams" { default = ["a"] }');
  await expect(grade(page)).toHaveText(
    "Not solved yet. Each bucket's Team tag should be the name of its team.",
  );
  await playground.write("# nothing");
  await playground.button("RU: Русский").click();
  await expect(grade(page)).toContainText("Проверке нужна переменная teams, а она не объявлена.");
});

test("objects that the plan cannot judge do not count as spared", async ({ page, site }) => {
  const playground = await openStep(page, site, "moving-to-for-each", 2);
  await playground.write(`data "external" "regions" { program = ["list"] }
resource "aws_s3_bucket" "data" { for_each = data.external.regions.result }
`);
  await expect(grade(page)).toContainText("Not solved yet.");
  await expect(grade(page)).toContainText("3 existing objects are not judged");
});
