// Chooses the files of a repository that a folder needs, since each costs a request.

/** What no plan reads. */
const SKIPPED = /(^|\/)(\.git[^/]*|node_modules)\/|\.(md|png|jpe?g|gif|svg|pdf|zip|gz|jar)$/i;
const CONFIGURATION = /\.(tf|tofu)(\.json)?$/;
/** `"./modules/a"`, `"../shared.tpl"` or `"${path.module}/../b"`, up to any interpolation. */
const RELATIVE_PATH = /"(?:\$\{path\.(?:module|root)\}\/)?(\.\.?\/[^"$*\n]*)/g;

export const isUseful = (path: string): boolean => !SKIPPED.test(path);

const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

const isWithin = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

export class Selection {
  private readonly modules: Set<string>;
  private readonly taken = new Set<string>();

  constructor(private readonly paths: string[]) {
    this.modules = new Set(paths.filter((path) => CONFIGURATION.test(path)).map(folderOf));
  }

  /** All that lies at or under `place` and has not been taken yet. */
  whole(place: string): string[] {
    return this.take((path) => isWithin(path, place));
  }

  /** As `whole`, without hidden files and the other modules in it, such as its examples. */
  module(place: string): string[] {
    const others = [...this.modules].filter((it) => it !== place && isWithin(it, place));
    const isOwn = (path: string) =>
      isWithin(path, place) && !others.some((it) => isWithin(path, it));
    return this.take((path) => isOwn(path) && (path === place || !/(^|\/)\./.test(path)));
  }

  /** The files that a configuration file names by relative paths. */
  namedBy(path: string, bytes: Uint8Array): string[] {
    if (!CONFIGURATION.test(path)) return [];
    return [...new TextDecoder().decode(bytes).matchAll(RELATIVE_PATH)].flatMap(
      ([, relative = ""]) => {
        const parts = folderOf(path).split("/").filter(Boolean);
        for (const part of relative.split("/").filter((it) => it !== "" && it !== ".")) {
          if (part !== "..") parts.push(part);
          else if (parts.pop() === undefined) return [];
        }
        return this.module(parts.join("/"));
      },
    );
  }

  private take(isWanted: (path: string) => boolean): string[] {
    const found = this.paths.filter((it) => !this.taken.has(it) && isUseful(it) && isWanted(it));
    for (const path of found) this.taken.add(path);
    return found;
  }
}
