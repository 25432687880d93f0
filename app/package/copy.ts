import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const RELEASE = /assets-[0-9a-f]{12}/;

/** The folder of the release that a file names, if the file is one that Planground wrote. */
function releaseOf(file: string): string | undefined {
  const text = readFileSync(file, "utf8");
  return /planground/i.test(text) ? RELEASE.exec(text)?.[0] : undefined;
}

/** Copies the site into `target`. It replaces an earlier copy, and nothing else. */
export function copySite(site: string, target: string): void {
  const entrances = readdirSync(site).filter((name) => !RELEASE.test(name));
  const present = entrances.map((name) => join(target, name)).filter(existsSync);
  const foreign = present.find((file) => !releaseOf(file));
  if (foreign) {
    throw new Error(
      `${foreign} is not Planground's, so nothing was copied. ` +
        `Give it a folder of its own, such as ${join(target, "planground")}.`,
    );
  }
  const earlier = new Set(present.map(releaseOf));
  cpSync(site, target, { recursive: true });
  for (const folder of earlier) {
    if (!folder || existsSync(join(site, folder))) continue;
    rmSync(join(target, folder), { recursive: true, force: true });
  }
}

/** Gives a page the address of a mirror for modules, or `off`. */
export function withModules(page: string, mirror: string): string {
  const escaped = mirror.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return page.replace(/(?<=name="planground-modules" content=")[^"]*/, () => escaped);
}

export function setModules(target: string, mirror: string): void {
  for (const file of ["index.html", "embed.html"].map((name) => join(target, name))) {
    writeFileSync(file, withModules(readFileSync(file, "utf8"), mirror));
  }
}
