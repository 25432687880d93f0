// Divides each language's messages into what a first plan may show, and the rest.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";

/** The files that come with the page. `app/ui/src/state/words.rs` says when the others do. */
const FIRST = {
  "core/messages": "analysis caveats eval hints input lesson placeholders plan provider render",
  "app/ui/messages": "causes console editor embed lessons projects results session shell",
};

function entries(language: string, areFirst: boolean): string {
  const texts = Object.entries(FIRST).flatMap(([messages, first]) => {
    const folder = join(messages, language);
    const isWanted = (file: string) => first.split(" ").includes(parse(file).name) === areFirst;
    const files = readdirSync(folder).filter(isWanted);
    return files.map((file) => readFileSync(join(folder, file), "utf8"));
  });
  return texts.join("\n").replace(/^#.*\n/gm, "");
}

export function writeCatalogs(assets: string): void {
  for (const language of ["en", "ru"]) {
    writeFileSync(join(assets, `${language}.ftl`), entries(language, true));
    writeFileSync(join(assets, `${language}-rest.ftl`), entries(language, false));
  }
}
