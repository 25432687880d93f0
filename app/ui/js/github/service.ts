// jsDelivr's API for GitHub repositories, or a mirror with the same paths.

export interface Service {
  api: string;
  cdn: string;
}

export interface ListedFile {
  /** From the repository's top, after a slash. */
  name: string;
  /** SHA-256, in base64. */
  hash: string;
  size: number;
}

export interface Refusal {
  reason:
    | "download"
    | "unasked"
    | "unreachable"
    | "unexpected"
    | "not-found"
    | "too-large"
    | "too-many"
    | "no-folder"
    | "changed"
    | "damaged";
  path: string;
  limit?: number;
}

const PATIENCE_MS = 60_000;

export function refuse(reason: Refusal["reason"], path = "", limit?: number): never {
  throw { reason, path, limit } satisfies Refusal;
}

/** Names come from links and other people's files, so none may steer a request elsewhere. */
function encoded(path: string): string {
  const parts = path.split("/");
  if (parts.some((part) => ["", ".", ".."].includes(part))) refuse("not-found", path);
  return parts.map(encodeURIComponent).join("/");
}

function release(repository: string, ref?: string): string {
  if (repository.split("/").length !== 2) refuse("not-found", repository);
  return encoded(repository) + (ref === undefined ? "" : `@${encodeURIComponent(ref)}`);
}

/** It sends no cookie, and not the page's address. */
async function get(url: string, subject: string): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const options: RequestInit = { credentials: "omit", referrerPolicy: "no-referrer", signal };
  const unreachable = () => refuse("unreachable", new URL(url).host);
  const response = await fetch(url, options).catch(unreachable);
  if (response.status === 404) refuse("not-found", subject);
  if (response.status === 403) refuse("too-large", subject);
  if (!response.ok) refuse("unexpected", new URL(url).host);
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

/** Neither list comes in pages. */
async function getList<T>(
  url: string,
  subject: string,
  member: string,
  fits: (it: T) => boolean,
): Promise<T[]> {
  const text = new TextDecoder().decode(await get(url, subject));
  try {
    const list: T[] = JSON.parse(text)[member];
    if (list.every(fits)) return list;
  } catch {
    // As a static host's page for a missing file would be.
  }
  return refuse("unexpected", new URL(url).host);
}

/** The tags, without a leading `v`. */
export async function listVersions({ api }: Service, repository: string): Promise<string[]> {
  const url = `${api}v1/packages/gh/${release(repository)}`;
  const fits = (it: { version: string }) => typeof it.version === "string";
  return (await getList(url, repository, "versions", fits)).map((it) => it.version);
}

export function listFiles(
  { api }: Service,
  repository: string,
  ref: string,
): Promise<ListedFile[]> {
  const url = `${api}v1/packages/gh/${release(repository, ref)}?structure=flat`;
  const fits = ({ name, hash, size }: ListedFile) =>
    name.startsWith("/") && typeof hash === "string" && typeof size === "number";
  return getList(url, `${repository}@${ref}`, "files", fits);
}

export function getFile(
  { cdn }: Service,
  repository: string,
  ref: string,
  path: string,
): Promise<Uint8Array> {
  return get(
    `${cdn}gh/${release(repository, ref)}/${encoded(path)}`,
    `${repository}@${ref}/${path}`,
  );
}
