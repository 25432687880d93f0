// Links to projects with a history, also from the recorded cases that docs/cases.md describes.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

export interface Step {
  files: Record<string, string>;
  targets?: string[];
  destroy?: boolean;
}

/** The fragment that applies all steps but the last, and plans that one. */
export function fragment(...steps: Step[]): string {
  const texts: string[] = [];
  const applied = steps.map(({ files, ...options }) => ({
    ...options,
    files: Object.entries(files).map(([path, text]) => [path, texts.push(text) - 1]),
  }));
  const current = applied.pop();
  return `#v1=${deflateSync(JSON.stringify({ texts, applied, current })).toString("base64url")}`;
}

/** The fragment for one of a case's plans, counted from 0. */
export function caseFragment(name: string, plan = 0): string {
  const text = readFileSync(
    new URL(`../../core/tests/cases/${name}.case`, import.meta.url),
    "utf8",
  );
  const files: Record<string, string> = {};
  const [applied, plans]: [Step[], string[]] = [[], []];
  for (const section of text.split(/^(?=-- .* --$|== .* ==$)/m).slice(1)) {
    const [, mark, heading, body] = /^(..) (.*) ..\n?([\s\S]*)/.exec(section);
    const [verb, path] = heading.split(" ");
    if (mark === "==") {
      const targets = [...heading.matchAll(/--target='(.*?)'/g)].map(([, address]) => address);
      const step = { files: { ...files }, targets, destroy: heading.includes("--destroy") };
      if (verb === "apply") applied.push(step);
      else plans.push(fragment(...applied, step));
    } else if (verb === "edit") {
      const [old, edited] = body.split(/^=>\n/m).map((side) => side.replace(/\n$/, ""));
      files[path] = files[path].replace(old, () => edited);
    } else if (verb === "delete") delete files[path];
    else files[heading] = body;
  }
  return plans[plan];
}
