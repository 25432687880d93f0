// The packs that hold large drafts' texts, in IndexedDB. Rust's side is `session::saver`.

import { createStore, delMany, get, keys, set } from "idb-keyval";

const packs = createStore("planground", "packs");

export async function readPack(key: string): Promise<string | undefined> {
  return get(key, packs);
}

export async function writePack(key: string, json: string): Promise<void> {
  return set(key, json, packs);
}

/** Deletes a draft's packs, but for the one with the key `spared`. */
export async function deletePacks(draft: string, spared: string): Promise<void> {
  const all = await keys<string>(packs);
  const outdated = all.filter((key) => key.startsWith(`${draft}.`) && key !== spared);
  return delMany(outdated, packs);
}

let hasAsked = false;

/** Without this, a browser may clear the drafts when space is short or the site is not visited. */
export function askForPersistence(): void {
  if (hasAsked || !isSecureContext) return;
  hasAsked = true;
  navigator.storage.persist().catch(() => {});
}
