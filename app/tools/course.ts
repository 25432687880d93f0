// The built-in course: `public/lessons/LANGUAGE/NN-name.md`, where the number only gives the order.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const COURSE_FOLDER = join("public", "lessons");

/**
 * Writes each lesson under its name alone, as text and as `app/reader` reads it. Gives the names
 * and titles by language.
 */
export async function writeCourse(
  assets: string,
  readerGlue: string,
): Promise<Record<string, [string, string][]>> {
  const reader = await import(`data:text/javascript;base64,${readFileSync(readerGlue, "base64")}`);
  await reader.default({ module_or_path: readFileSync(join(assets, "reader.wasm")) });
  const write = (language: string, file: string): [string, string] => {
    const text = readFileSync(join(COURSE_FOLDER, language, file), "utf8");
    const name = /^\d+-([a-z0-9-]+)\.md$/.exec(file)?.[1];
    const title = /^# (.+)$/m.exec(text)?.[1];
    if (!name || !title) throw new Error(`${language}/${file} needs a number, a name and a title.`);
    mkdirSync(join(assets, "lessons", language), { recursive: true });
    // MkDocs and mdBook would make a page of a `.md` file, or drop it.
    writeFileSync(join(assets, "lessons", language, `${name}.txt`), text);
    writeFileSync(join(assets, "lessons", language, `${name}.bin`), reader.read(text));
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
