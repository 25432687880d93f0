// What has been fetched, kept in IndexedDB for offline use. Without storage nothing is kept.

import { createStore, get, set, type UseStore } from "idb-keyval";

let store: UseStore | undefined;

function opened(): UseStore {
  store ??= createStore("planground-modules", "fetched");
  return store;
}

export async function recall<T>(key: string): Promise<T | undefined> {
  try {
    return await get<T>(key, opened());
  } catch {
    return undefined;
  }
}

export async function keep<T>(key: string, value: T): Promise<T> {
  try {
    await set(key, value, opened());
  } catch {
    // It is fetched again when it is next wanted.
  }
  return value;
}
