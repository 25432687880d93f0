// Moves files between the user's disk and the page. The code that reads them loads on first use.

import type { Delivery, Refusal, Source } from "./unpack";

async function unpack(sources: Source[]): Promise<Delivery> {
  const reader = await import("./unpack").catch(() =>
    Promise.reject({ reason: "download", path: "" } satisfies Refusal),
  );
  return reader.unpack(sources);
}

/** Resolves to null if nothing is chosen. Rejects with a `Refusal`. */
export function pickFiles(folder: boolean, multiple: boolean): Promise<Delivery | null> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", webkitdirectory: folder, multiple });
  return new Promise((resolve) => {
    input.oncancel = () => resolve(null);
    input.onchange = () => resolve(unpack([...(input.files ?? [])]));
    input.click();
  });
}

/**
 * Takes dropped files before the editor can, which would paste a state into a saved text. Pasted
 * JSON files count as dropped, and so does pasted text that `isFile` accepts.
 */
export function watchDrops(
  onHover: (hovering: boolean) => void,
  onDrop: (delivery: Promise<Delivery>) => void,
  isFile: (text: string) => boolean,
): void {
  const listen = (type: "dragover" | "dragleave" | "drop", act: (data: DataTransfer) => void) => {
    const intercept = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      onHover(type === "dragover" || (type === "dragleave" && event.relatedTarget !== null));
      act(event.dataTransfer);
    };
    window.addEventListener(type, intercept, { capture: true });
  };
  listen("dragover", () => {});
  listen("dragleave", () => {});
  // The items are gone once the event is over.
  listen("drop", ({ items }) =>
    onDrop(unpack([...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []))),
  );
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const copied = [...(event.clipboardData?.files ?? [])].filter(({ name }) =>
      /\.json$/.test(name),
    );
    const files = isFile(text) ? [new File([text], "pasted.json")] : copied;
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    onDrop(unpack(files));
  };
  window.addEventListener("paste", paste, { capture: true });
}

export function saveFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function saveZip(name: string, paths: string[], texts: string[]): Promise<void> {
  const { writeZip } = await import("./zip");
  saveFile(name, await writeZip(paths, texts));
}
