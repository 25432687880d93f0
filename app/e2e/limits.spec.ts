import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "./playground";

const excesses = JSON.parse(
  readFileSync(join(import.meta.dirname, "../../core/tests/excesses.json"), "utf8"),
) as Record<string, Record<string, (string | [string, number])[]>>;

function fragment(json: string | Buffer) {
  return `#v1=${deflateSync(json).toString("base64url")}`;
}

for (const [name, files] of Object.entries(excesses)) {
  test(`${name}: refused, and the engine goes on`, async ({ playground, page }) => {
    const texts = Object.values(files).map((pieces) =>
      pieces.map((it) => (typeof it === "string" ? it : it[0].repeat(it[1]))).join(""),
    );
    const current = { files: Object.keys(files).map((path, position) => [path, position]) };
    await page.goto(page.url() + fragment(JSON.stringify({ dialect: "opentofu", texts, current })));
    await expect(page.getByText("Planground limit reached").first()).toBeVisible({
      timeout: 30_000,
    });
    await playground.write('resource "terraform_data" "fine" {}\n');
    await expect(playground.headline).toContainText("1 to add");
  });
}

test("a link that inflates past the limit is not opened", async ({ playground, page }) => {
  await page.goto(page.url() + fragment(Buffer.alloc(300 << 20, " ")));
  await expect(page.getByText("too large for a link")).toBeVisible();
  expect(await playground.text()).toContain("by_index");
});
