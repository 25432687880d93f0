// Finds lessons, and loads the parser that reads them. Neither is part of the first load.

/** By language: each built-in lesson's name and title. `app/tools/course.ts` fills it in. */
declare const PLANGROUND_COURSE: Record<string, [name: string, title: string][]>;

export function course(language: string): string {
  return JSON.stringify(PLANGROUND_COURSE[language] ?? []);
}

export function builtInUrl(name: string, language: string): string {
  return new URL(`lessons/${language}/${name}.txt`, import.meta.url).href;
}

/** The absolute URL, unless it is on another site than this page or the playground. */
export function sameSiteUrl(given: string): string | undefined {
  if (!URL.canParse(given, document.baseURI)) return undefined;
  const url = new URL(given, document.baseURI);
  const origins = [location.href, import.meta.url].map((own) => new URL(own).origin);
  url.hash = "";
  return origins.includes(url.origin) && url.origin !== "null" ? url.href : undefined;
}

let reader: Promise<(text: string) => Uint8Array> | null = null;

async function loadReader(): Promise<(text: string) => Uint8Array> {
  const { default: init, read } = await import("planground:reader");
  const response = await fetch(new URL("reader.wasm", import.meta.url));
  await init({ module_or_path: await response.arrayBuffer() });
  return read;
}

export async function readLesson(text: string): Promise<Uint8Array> {
  reader ??= loadReader();
  try {
    return (await reader)(text);
  } catch (failure) {
    reader = null;
    throw failure;
  }
}

/** As `readLesson`. The build has read the built-in lessons, so they need no parser. */
export async function readBuiltIn(name: string, language: string): Promise<Uint8Array> {
  const response = await fetch(new URL(`lessons/${language}/${name}.bin`, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
