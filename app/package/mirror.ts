// Writes a repository's files where the page looks for them in a mirror, for any static host.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isUseful } from "../ui/js/github/selection";

const RELEASE = /^([\w-][\w.-]*\/[\w-][\w.-]*)@(?:v(?=\d+\.\d+\.\d))?([\w.+-]+)$/;

function write(path: string, contents: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** `release` is `OWNER/REPO@TAG`, and `checkout` a folder with that tag's files. */
export function addToMirror(mirror: string, release: string, checkout: string): void {
  const [, repository, version] = RELEASE.exec(release) ?? [];
  if (!repository || !version) throw new Error(`"${release}" is not OWNER/REPO@TAG.`);
  const entries = readdirSync(checkout, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((file) => relative(checkout, join(file.parentPath, file.name)).replaceAll(sep, "/"))
    .filter((path) => !/(^|\/)\.git(\/|$)/.test(path));
  const files = paths.sort().map((path) => {
    const bytes = readFileSync(join(checkout, path));
    if (isUseful(path)) write(join(mirror, "gh", `${repository}@${version}`, path), bytes);
    return {
      name: `/${path}`,
      hash: createHash("sha256").update(bytes).digest("base64"),
      size: bytes.length,
    };
  });
  const index = join(mirror, "v1/packages/gh", repository);
  write(`${index}@${version}`, JSON.stringify({ files }));
  const known: { version: string }[] = existsSync(index)
    ? JSON.parse(readFileSync(index, "utf8")).versions
    : [];
  write(
    index,
    JSON.stringify({ versions: [{ version }, ...known.filter((it) => it.version !== version)] }),
  );
}
