// Each trouble in core/tests/cases/causes gets its answer in the page, and its cure works.

import { readdirSync } from "node:fs";
import { caseFragment } from "./case-links";
import { expect, Playground, test } from "./playground";

interface Trouble {
  /** Which of the case's plans, if not the first. */
  plan?: number;
  /** The row to open, and whether it is collateral. */
  row?: [address: string, collateral: boolean];
  /** In the row's chain, in this order. */
  chain?: RegExp;
  hint?: RegExp;
  /** The button, what it writes, and the plan that follows. */
  cure?: [button: string, written: RegExp, headline: string];
}

const TROUBLES: Record<string, Trouble> = {
  "tag-edit-replaces-endpoints": {
    row: ["module.links.aws_vpc_endpoint.store", true],
    chain: /service_name.*aws_region.here.*depends_on.*aws_security_group.stock.*edited tags/,
    hint: /Drop .* from that depends_on/,
    cure: ["Fix it", /^(?![\s\S]*depends_on)/, "0 to add, 1 to change, 0 to destroy"],
  },
  "queue-tag-blurs-policy": {
    row: ["aws_iam_policy.publish", true],
    chain: /aws_iam_policy_document.publish.*aws_sns_topic.alerts.*edited tags/,
    hint: /through a local/,
    cure: ["Fix it", /resources = \[local\./, "0 to add, 1 to change, 0 to destroy"],
  },
  "update-triggers-replacement": {
    row: ["terraform_data.alias", true],
    chain: /replace_triggered_by.*terraform_data.function, which is updated/,
    hint: /trigger on its \.id/,
    cure: ["Fix it", /function\.id\]/, "0 to add, 1 to change, 0 to destroy"],
  },
  "order-spreads-through-a-local": {
    row: ["terraform_data.lock", false],
    chain: /created first although.*terraform_data.pool has create_before_destroy.*local.facts/,
  },
  "explain-dependant-of-shifted": {
    row: ["terraform_data.route[2]", true],
    chain: /zone-c.*removed "zone-b"/,
    cure: ["Rewrite with for_each", /(for_each[\s\S]*){3}/, "0 to add, 0 to change, 3 to destroy"],
  },
  "destroy-one-nested-module-instance": {
    row: ['module.cluster["one"].module.board[0].terraform_data.release', true],
    chain: /whole blocks, not instances/,
  },
  "forget-one-module-instance": {
    plan: 1,
    hint: /removed takes no key, and without the key it would apply to every instance/,
    cure: ["Fix it", /moved \{\s*from = module.site\["old"\]/, "0 to destroy, 1 to forget"],
  },
  "deprecated-type-renamed": {
    row: ["aws_s3_bucket_object.note", false],
    chain: /aws_s3_object.note, which is created, is the same object under a new type/,
    hint: /same object/,
    cure: [
      "Fix it",
      /removed \{[\s\S]*import \{/,
      "1 to import, 0 to add, 0 to change, 0 to destroy",
    ],
  },
  "guard-leaves-with-its-module": {
    row: ["module.ledger.terraform_data.database", false],
    chain: /module.ledger/,
    hint: /had prevent_destroy, but the guard left with its block/,
  },
  "fixed-name-created-before-destroy": {
    hint: /while the old one still holds the same name/,
    cure: ["Fix it", /name_prefix/, "1 to add, 0 to change, 1 to destroy"],
  },
  "last-ingress-block-stays": {
    hint: /Port 22 stays open/,
    cure: ["Fix it", /ingress = \[\s*for /, "0 to add, 1 to change, 0 to destroy"],
  },
  "inner-default-behind-absent-object": {
    hint: /The default of days applies only once logs is an object/,
    cure: ["Fix it", /optional\(object\(.*\), \{\}\)/, "1 to add, 0 to change, 0 to destroy"],
  },
};

test("every case is listed", () => {
  const files = readdirSync(new URL("../../core/tests/cases/causes", import.meta.url));
  const cases = files.flatMap((name) => /(.*)\.case$/.exec(name)?.[1] ?? []);
  expect(Object.keys(TROUBLES).sort()).toEqual(cases.sort());
});

for (const [name, { plan, row, chain, hint, cure }] of Object.entries(TROUBLES)) {
  test(name, async ({ page, site }) => {
    const playground = await Playground.open(page, site + caseFragment(`causes/${name}`, plan));
    if (row) {
      const [address, collateral] = row;
      await expect(playground.row(address)).toHaveClass(
        collateral ? /collateral/ : /^(?!.*collateral)/,
      );
      await playground.row(address).click();
      await expect(page.locator(".details .chain")).toContainText(chain);
      await expect(page.locator(".cascade .node").first()).toBeVisible({ visible: collateral });
    }
    const note = page.getByRole("note").filter({ hasText: hint }).first();
    if (hint) await expect(note).toBeVisible();
    if (cure) {
      const [button, written, headline] = cure;
      await note.getByRole("button", { name: button }).click();
      const allText = async () => {
        const texts = [];
        for (const tab of await page.locator(".source").getByRole("tab").all()) {
          await tab.click();
          texts.push(await playground.text());
        }
        return texts.join("\n");
      };
      // Some cures keep the totals, so only the text shows that one is made.
      await expect.poll(allText).toMatch(written);
      await playground.planned();
      await expect(playground.headline).toContainText(headline);
    }
  });
}
