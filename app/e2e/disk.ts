// Files as they come from, and go to, the user's disk.

import { readFile } from "node:fs/promises";
import { inflateSync } from "node:zlib";
import type { FileChooser } from "@playwright/test";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import type { Playground } from "./playground";

export function file(name: string, contents: string | Uint8Array) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
}

export async function zip(files: Record<string, string>) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, text] of Object.entries(files)) await writer.add(path, new TextReader(text));
  return file("project.zip", await writer.close());
}

export async function choose(playground: Playground, entry: string): Promise<void> {
  await playground.button("More actions").click();
  await playground.button(entry).click();
}

export async function pick(
  playground: Playground,
  entry: string,
  files: Parameters<FileChooser["setFiles"]>[0],
): Promise<void> {
  const chooser = playground.page.waitForEvent("filechooser");
  await choose(playground, entry);
  await (await chooser).setFiles(files);
}

/** Drops a file on the editor, which would paste it if it got the chance. */
export async function drop(playground: Playground, name: string, text: string): Promise<void> {
  const dataTransfer = await playground.page.evaluateHandle(
    ([name, text]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      return data;
    },
    [name, text],
  );
  await playground.editor.dispatchEvent("drop", { dataTransfer });
}

export async function downloaded(playground: Playground, press: () => Promise<void>) {
  const [download] = await Promise.all([playground.page.waitForEvent("download"), press()]);
  return file(download.suggestedFilename(), await readFile(await download.path()));
}

/** The JSON inside a link. */
export function inflated(link: string): string {
  return inflateSync(Buffer.from(link.split("#v1=")[1], "base64url")).toString();
}
