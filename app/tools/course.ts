// The built-in course: `public/lessons/LANGUAGE/NN-name.md`, where the number only gives the order.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const COURSE_FOLDER = join("public", "lessons");

/** Writes each lesson under its name alone, and gives the names and titles by language. */
export function writeCourse(assets: string): Record<string, [string, string][]> {
  const write = (language: string, file: string): [string, string] => {
    const text = readFileSync(join(COURSE_FOLDER, language, file), "utf8");
    const name = /^\d+-([a-z0-9-]+)\.md$/.exec(file)?.[1];
    const title = /^# (.+)$/m.exec(text)?.[1];
    if (!name || !title) throw new Error(`${language}/${file} needs a number, a name and a title.`);
    mkdirSync(join(assets, "lessons", language), { recursive: true });
    // MkDocs and mdBook would make a page of a `.md` file, or drop it.
    writeFileSync(join(assets, "lessons", language, `${name}.txt`), text);
    return [name, title.replaceAll("`", "")];
  };
  return Object.fromEntries(
    readdirSync(COURSE_FOLDER).map((language) => [
      language,
      readdirSync(join(COURSE_FOLDER, language))
        .sort()
        .map((file) => write(language, file)),
    ]),
  );
}
