// A small lesson, for the tests that need one of their own.

import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";

export const LESSON = `---
lesson: 1
---

# Copies

## As many as asked

Make <img src=x onerror="document.title='run'"> as many as \`var.copies\` says.

\`\`\`hcl file
variable "copies" { default = 2 }
resource "terraform_data" "a" {}
\`\`\`

\`\`\`hcl solution
variable "copies" { default = 2 }
resource "terraform_data" "a" { count = var.copies }
\`\`\`

\`\`\`hcl check
assert {
  condition     = plan.add == var.copies
  error_message = "There should be \${var.copies}."
}

variation {
  variables = { copies = 7 }
}
\`\`\`
`;

export const copies = (count: string) =>
  `variable "copies" { default = 2 }\nresource "terraform_data" "a" { count = ${count} }\n`;

export const packed = (lesson: string) => `#lesson=v1:${deflateSync(lesson).toString("base64url")}`;

export const grade = (page: Pick<Page, "locator">) => page.locator(".grade");

/** A step that follows `LESSON`, with one question. */
export const QUESTION = `
## How many?

\`\`\`hcl predict
question = "How many are created?"
answer   = plan.add
\`\`\`
`;
