// Fetches a folder of a repository, checks each file against its hash, and keeps it.

import { sha256 } from "@noble/hashes/sha2.js";
import pLimit from "p-limit";
import type { Delivery } from "../unpack";
import { keep, recall } from "./cache";
import { Selection } from "./selection";
import {
  getFile,
  type ListedFile,
  listFiles,
  listVersions,
  type Refusal,
  refuse,
  type Service,
} from "./service";

/** Rust's side is `modules::Order`. */
export interface Order {
  /** `OWNER/REPO` */
  repository: string;
  /** A version, a branch or a commit. Empty for the default branch. */
  reference: string;
  folder: string;
  /** What the repository's hash must be. Empty for any. */
  hash: string;
  /** Other modules in the folder come too, even if nothing calls them. */
  whole: boolean;
}

/** Its paths start at the repository's top. */
export interface Download extends Delivery {
  reference: string;
  hash: string;
}

const MOST_FILES = 2000;
const FILE_BYTES = 8 << 20;
const REQUESTS_AT_ONCE = 8;
/** The service cannot say which branch is the default. */
const DEFAULT_BRANCHES = ["main", "master"];

const digest = (bytes: Uint8Array): string => btoa(String.fromCharCode(...sha256(bytes)));

/** Links hold it, so it never changes. It covers every file, whichever of them are fetched. */
function hashOf(files: ListedFile[]): string {
  const lines = files.map(({ name, hash }) => `${hash} ${name}\n`).sort();
  return digest(new TextEncoder().encode(lines.join("")));
}

/** The newest answer, or without a network the last one. */
async function newest<T>(key: string, ask: () => Promise<T>): Promise<T> {
  try {
    return await keep(key, await ask());
  } catch (refusal) {
    const isOffline = (refusal as Refusal).reason === "unreachable";
    return (isOffline && (await recall<T>(key))) || Promise.reject(refusal);
  }
}

export function versions(service: Service | undefined, repository: string): Promise<string[]> {
  return newest(`versions ${repository}`, () =>
    listVersions(service ?? refuse("unasked"), repository),
  );
}

async function listing(service: Service | undefined, order: Order): Promise<ListedFile[]> {
  const { repository, reference, hash } = order;
  const known = hash && (await recall<ListedFile[]>(`listing ${hash}`));
  if (known) return known;
  const ask = () => listFiles(service ?? refuse("unasked"), repository, reference);
  const files = await newest(`files ${repository}@${reference}`, ask);
  if (hash && hashOf(files) !== hash) refuse("changed", `${repository}@${reference}`);
  return keep(`listing ${hashOf(files)}`, files);
}

async function contents(
  service: Service | undefined,
  order: Order,
  file: ListedFile,
): Promise<Uint8Array> {
  const [key, path] = [`file ${file.hash}`, file.name.slice(1)];
  const known = await recall<Uint8Array>(key);
  if (known) return known;
  const bytes = await getFile(
    service ?? refuse("unasked"),
    order.repository,
    order.reference,
    path,
  );
  return digest(bytes) === file.hash ? keep(key, bytes) : refuse("damaged", path);
}

export async function download(service: Service | undefined, order: Order): Promise<Download> {
  if (order.reference === "") {
    const [usual = "", older = ""] = DEFAULT_BRANCHES;
    return download(service, { ...order, reference: usual }).catch((refusal: Refusal) =>
      refusal.reason === "not-found"
        ? download(service, { ...order, reference: older })
        : Promise.reject(refusal),
    );
  }
  const files = await listing(service, order);
  const byPath = new Map(files.map((file) => [file.name.slice(1), file]));
  const [selection, limit] = [new Selection([...byPath.keys()]), pLimit(REQUESTS_AT_ONCE)];
  const result: Download = {
    paths: [],
    contents: [],
    unread: [],
    reference: order.reference,
    hash: hashOf(files),
  };
  let wanted = order.whole ? selection.whole(order.folder) : selection.module(order.folder);
  if (wanted.length === 0) refuse("no-folder", order.folder);
  const take = async (path: string): Promise<string[]> => {
    const file = byPath.get(path);
    if (!file || file.size > FILE_BYTES) {
      result.unread.push(path);
      return [];
    }
    const bytes = await contents(service, order, file);
    result.paths.push(path);
    result.contents.push(bytes);
    return selection.namedBy(path, bytes);
  };
  while (wanted.length > 0) {
    if (result.paths.length + wanted.length > MOST_FILES) refuse("too-many", "", MOST_FILES);
    const named = Promise.all(wanted.map((path) => limit(take, path)));
    wanted = (await named.finally(() => limit.clearQueue())).flat();
  }
  return result;
}
