// The JavaScript library, from the packed tarball installed in an empty folder.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { serveSite } from "./site";

const TOP = join(import.meta.dirname, "../..");
const before = `
variable "names" { default = ["alpha", "beta", "gamma"] }
resource "terraform_data" "web" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}`;
const after = before.replace('"beta", ', "");
const removal = { files: { "main.tf": after }, before: { "main.tf": before } };
const actions = (plan) => plan.resource_changes.map(({ change }) => change.actions.join());

let folder: string;
let library: typeof import("../engine/js/index");
const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);

test.beforeAll(async () => {
  // npm 10 builds the site again although scripts are turned off.
  test.setTimeout(900_000);
  folder = mkdtempSync(join(tmpdir(), "planground-"));
  execFileSync(join(TOP, "app/tools/build-command"));
  const packed = run("npm", "pack", TOP, "--ignore-scripts", "--silent").trim();
  write("package.json", '{ "type": "module" }');
  run("npm", "install", `./${packed}`, "--prefer-offline", "--no-audit", "--no-fund");
  write("library.js", 'export * from "planground-web/engine";');
  library = await import(pathToFileURL(join(folder, "library.js")).href);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("it explains a real plan, with its files or without", async () => {
  const recording = gunzipSync(readFileSync(join(TOP, "core/tests/plans/shift.json.gz")));
  const { plan, files } = JSON.parse(recording.toString())[1];
  const alone = await library.explain({ plan: JSON.stringify(plan) });
  const placed = await library.explain({ plan, files });
  expect([alone.real_plan?.files, placed.real_plan?.files]).toEqual(["absent", "used"]);
  for (const { changes } of [alone, placed]) {
    expect(changes.filter(({ impact }) => impact === "collateral")).toHaveLength(4);
    expect(changes[0].basis).toEqual({ kind: "observed" });
  }
  expect(JSON.stringify([alone, placed])).not.toContain("SECRET");
  const refused = await library.explain({ plan: "Plan: 1 to add, 0 to change, 0 to destroy." });
  expect([refused.errored, refused.diagnostics[0].code]).toEqual([true, "real-plan-is-printed"]);
});

test("it gives the command line's documents", async () => {
  const planground = (...words: string[]) => run(join(TOP, "target/debug/planground"), ...words);
  write("main.tf", before);
  planground("apply");
  write("main.tf", after);
  const plan = await library.plan(removal);
  expect(actions(plan)).toEqual(["no-op", "delete,create", "delete"]);
  // The two plans are made at different moments.
  const timestamp = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  expect(plan).toEqual({ ...JSON.parse(planground("plan", "--json")), timestamp });
  const state = readFileSync(join(folder, "planground.tfstate"), "utf8");
  const explained = await library.explain({ files: removal.files, state });
  expect(explained).toEqual(JSON.parse(planground("explain", "--json")));
  // Unlike a state, the earlier text shows the edit itself.
  const { changes } = await library.explain(removal);
  expect(changes.map(({ cause }) => cause.at(-1).code)).toEqual(["cause-edited", "cause-edited"]);
});

test("it compares two versions as the command line does", async () => {
  const versions = { before: { "live/main.tf": before }, files: { "live/main.tf": after } };
  for (const [name, text] of Object.entries({ old: before, new: after })) {
    mkdirSync(join(folder, name, "live"), { recursive: true });
    write(`${name}/live/main.tf`, text);
  }
  const printed = run(join(TOP, "target/debug/planground"), "diff", "old", "new", "--json");
  expect(await library.diff(versions)).toEqual(JSON.parse(printed));
  const given = await library.diff({ ...versions, variables: { names: ["a"] }, language: "ru" });
  expect(given.verdict?.code).toBe("review-no-changes");
  const refused = await library.diff({ ...versions, roots: ["lve"] });
  expect([refused.errored, refused.diagnostics[0].code]).toEqual([true, "review-root-unknown"]);
});

test("it takes variables, a dialect, a state and a language", async () => {
  const instances = ["alpha", "beta"].map((name, index) => ({
    index_key: index,
    attributes: { id: name, triggers_replace: { value: name, type: "string" } },
  }));
  const provider = 'provider["terraform.io/builtin/terraform"]';
  const resources = [{ mode: "managed", type: "terraform_data", name: "web", provider, instances }];
  const state = { version: 4, serial: 1, resources };
  const files = { "main.tf": Buffer.from(before) };
  for (const given of [state, JSON.stringify(state)]) {
    const request = { files, state: given, variables: { names: ["beta"] }, dialect: "opentofu" };
    const plan = await library.plan(request);
    expect([plan.terraform_version, ...actions(plan)]).toEqual([
      "1.11.5",
      "delete,create",
      "delete",
    ]);
  }
  const { summary } = await library.explain({ ...removal, language: "ru" });
  expect(summary.detail).toContain('Вы удалили "beta"');
});

test("it has provider data", async () => {
  const bucket = (name: string) => ({
    "main.tf": `resource "aws_s3_bucket" "a" { bucket = "${name}" }`,
  });
  const plan = await library.plan({ before: bucket("old"), files: bucket("new") });
  expect(actions(plan)).toEqual(["delete,create"]);
  expect(plan.resource_changes[0].basis.kind).toBe("measured");
});

test("bad input is a diagnostic", async () => {
  const missingModule = { "main.tf": 'module "a" { source = "acme/net/aws" }' };
  for (const [request, words] of [
    [undefined, "request must be an object"],
    [{}, "request.files must be an object"],
    [{ ...removal, before }, "request.before must be an object"],
    [{ files: { "main.tf": 1 } }, "request.files.main.tf"],
    [{ ...removal, dialect: "pulumi" }, "opentofu"],
    [{ files: removal.files, befor: removal.before }, 'Did you mean "before"?'],
    [{ files: {} }, "No configuration files"],
    [{ files: { "main.tf": "resource {" } }, '"filename":"main.tf"'],
    [{ ...removal, before: { "main.tf": "resource {" } }, "Apply failed"],
    [{ ...removal, before: missingModule }, "Apply failed"],
    [{ ...removal, state: "nonsense" }, "Failed to load state"],
  ]) {
    for (const answer of [await library.plan(request), await library.explain(request)]) {
      expect(answer.errored).toBe(true);
      expect(JSON.stringify(answer.diagnostics).replaceAll('\\"', '"')).toContain(words);
    }
  }
  expect((await library.explain({ ...removal, address: "no.such" })).errored).toBe(true);
});

test("its types describe requests and answers", () => {
  write(
    "use.ts",
    `import { plan, type Plan } from "planground-web/engine";
    const result: Plan = await plan({ files: { "main.tf": "" }, dialect: "opentofu" });
    export const address: string = result.resource_changes[0].address;
    // @ts-expect-error
    result.resource_changes[0].change.actions.includes("explode");
    // @ts-expect-error
    await plan({ file: {} });`,
  );
  expect(
    run(
      join(TOP, "node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "use.ts",
    ),
  ).toBe("");
});

test("it runs in a browser, and tries again after a failed download", async ({ page }) => {
  const site = await serveSite(join(folder, "node_modules/planground-web/target/npm/engine"));
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route("**/engine.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto(site.url);
  const planThere = () =>
    page.evaluate(
      ([url, request]) => import(url).then(({ plan }) => plan(request)),
      [`${site.url}browser.js`, removal],
    );
  await expect(planThere()).rejects.toThrow("HTTP 503");
  expect(actions(await planThere())).toEqual(["no-op", "delete,create", "delete"]);
  site.close();
});
