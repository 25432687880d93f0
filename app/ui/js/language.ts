// Which language the reader wants, and its catalogues.

const STORAGE_KEY = "planground:language";

function remembered(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

/** Best first: the address, then an earlier choice, then the browser. */
export function wantedLanguages(): string[] {
  const asked = new URLSearchParams(location.search).get("lang");
  return [asked, remembered(), ...navigator.languages].filter((tag) => tag !== null);
}

/** Keeps a choice for later visits. `?lang=` would overrule it, so that is removed from the address. */
export function rememberLanguage(code: string): void {
  const address = new URL(location.href);
  if (address.searchParams.has("lang")) {
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  try {
    localStorage.setItem(STORAGE_KEY, code);
  } catch {
    // Without storage, the choice lasts for this visit.
  }
}

let english = "";

/** Fetches the first English entries beside the page's own code, so that they cost no round trip. */
export async function preloadEnglish(): Promise<void> {
  const response = await fetch(catalogUrl("en"));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  english = await response.text();
}

/** Empty unless they were preloaded. */
export function firstEnglishEntries(): string {
  return english;
}

export function catalogUrl(name: string): string {
  return new URL(`${name}.ftl`, import.meta.url).href;
}

/** Only our own document is labelled: a course page keeps its language. */
export function announceLanguage(code: string): void {
  if (document.body.classList.contains("planground-page")) document.documentElement.lang = code;
}
