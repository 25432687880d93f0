// Zips, through zip.js and the browser's own deflate. Only the entries that are asked for are read.

import {
  BlobReader,
  BlobWriter,
  configure,
  TextReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Candidate, Refusal } from "./unpack";

configure({ useWebWorkers: false });

export async function listZip(file: Blob): Promise<Candidate[]> {
  const entries = await new ZipReader(new BlobReader(file)).getEntries();
  return entries.flatMap((entry) => {
    // Some archivers for Windows write backslashes.
    const path = entry.filename.replaceAll("\\", "/");
    if (entry.directory || path.endsWith("/")) return [];
    const pipeTo = (sink: WritableStream<Uint8Array>) =>
      entry.encrypted
        ? Promise.reject({ reason: "encrypted", path } satisfies Refusal)
        : entry.getData(sink, { checkCrc32: true });
    return [{ path, size: entry.uncompressedSize, isLink: entry.symlink, pipeTo }];
  });
}

export async function writeZip(paths: string[], texts: string[]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter());
  for (const [index, path] of paths.entries()) {
    await zip.add(path, new TextReader(texts[index] ?? ""));
  }
  return zip.close();
}
