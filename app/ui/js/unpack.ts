// Reads what was dropped or picked: files, folders and zips. Rust's side is `state::transfer`.

export type Source = File | FileSystemEntry;

export interface Delivery {
  paths: string[];
  contents: Uint8Array[];
  /** The paths of links, and of files that are too large to be part of a configuration. */
  unread: string[];
}

export interface Refusal {
  reason: "download" | "unreadable" | "encrypted" | "too-many" | "too-large";
  path: string;
  /** In files or in megabytes. */
  limit?: number;
}

/** A file that has not been read yet. */
export interface Candidate {
  path: string;
  /** A zip may lie about it. */
  size: number;
  isLink?: boolean;
  pipeTo(sink: WritableStream<Uint8Array>): Promise<unknown>;
}

const MOST_FILES = 10_000;
/** Of everything together, after decompression. */
const MOST_MEGABYTES = 128;
/** Of one file, unless it may be a state or a provider schema. */
const FILE_BYTES = 8 << 20;
const MAY_BE_LARGE = /\.(json|tfstate)$/;

/** Folders are matched with their slash. */
const SKIPPED = [
  /(^|\/)(\.git|\.terragrunt-cache|terraform\.d|node_modules|__MACOSX)(\/|$)/,
  /(^|\/)\.terraform\/(?!modules\/|environment$|$)/,
  /(^|\/)\.terraform\/modules\/.*(\/\.github\/|\/(README|CHANGELOG)\.md$|\.(png|svg)$)/,
  /(^|\/)(terraform-provider-[^/.]+(_v[^/]*|\.exe)?|\.DS_Store|\.terraform\.tfstate\.lock\.info)$/,
];

function isWanted(path: string): boolean {
  return !SKIPPED.some((pattern) => pattern.test(path));
}

/** Rejects with a `Refusal`. */
export async function unpack(sources: Source[]): Promise<Delivery> {
  const delivery: Delivery = { paths: [], contents: [], unread: [] };
  let [path, count, room] = ["", 0, MOST_MEGABYTES << 20];
  let refusal: Refusal | undefined;
  const refuse = (reason: Refusal["reason"], limit: number): never => {
    refusal = { reason, path, limit };
    throw new RangeError(reason);
  };
  const read = async (file: Candidate): Promise<Uint8Array> => {
    if (file.size > room) refuse("too-large", MOST_MEGABYTES);
    const chunks: BlobPart[] = [];
    const write = (chunk: Uint8Array) => {
      room -= chunk.length;
      if (room < 0) refuse("too-large", MOST_MEGABYTES);
      chunks.push(chunk.slice());
    };
    await file.pipeTo(new WritableStream({ write }));
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  };
  try {
    for (const source of sources) {
      path = source.name;
      for await (const file of candidates(source, sources.length === 1)) {
        if (!isWanted(file.path)) continue;
        path = file.path;
        if (++count > MOST_FILES) refuse("too-many", MOST_FILES);
        if (file.isLink || (file.size > FILE_BYTES && !MAY_BE_LARGE.test(path))) {
          delivery.unread.push(path);
        } else {
          delivery.contents.push(await read(file));
          delivery.paths.push(path);
        }
      }
    }
  } catch (error) {
    throw refusal ?? (error instanceof Error ? { reason: "unreadable", path } : error);
  }
  return delivery;
}

/** A zip is opened only if it comes alone: among other files it is some function's package. */
async function* candidates(source: Source, isAlone: boolean): AsyncGenerator<Candidate> {
  if (!(source instanceof File) && source.isDirectory) {
    if (!isWanted(`${source.fullPath}/`)) return;
    const reader = (source as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const entry of batch) yield* candidates(entry, false);
    }
    return;
  }
  const [file, path] =
    source instanceof File
      ? [source, source.webkitRelativePath || source.name]
      : [await fileOf(source as FileSystemFileEntry), source.fullPath.slice(1)];
  if (isAlone && /\.zip$/i.test(path)) {
    const { listZip } = await import("./zip").catch(() =>
      Promise.reject({ reason: "download", path } satisfies Refusal),
    );
    const entries = await listZip(file);
    // A saved plan is a zip too. It goes on whole, to be refused by name.
    if (!entries.some((entry) => entry.path === "tfplan" && entries.some(isStoredState))) {
      return yield* entries;
    }
  }
  yield { path, size: file.size, pipeTo: (sink) => file.stream().pipeTo(sink) };
}

function isStoredState(entry: Candidate): boolean {
  return entry.path === "tfstate";
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}
