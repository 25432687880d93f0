// embed.js: the one script that a host page names. It is small and keeps its address; the rest
// is fetched from the release's own folder when the first embed is scrolled to.

import { EmbedElement } from "./element";
import { serveFrames } from "./framed";
import type { Mount } from "./types";

/** The release's folder, filled in by the build. */
declare const ASSETS: string;

const TAG = "planground-embed";
const path = `./${ASSETS}/runtime.js`;
// Loaded as a module, it has no `currentScript`, and `import` resolves the path by itself.
const script = document.currentScript as HTMLScriptElement | null;
const runtimeUrl = script ? new URL(path, script.src).href : path;

// Each pasted snippet brings a script tag of its own.
if (!customElements.get(TAG)) {
  customElements.define(
    TAG,
    class extends EmbedElement {
      protected async load(): Promise<Mount> {
        const runtime: typeof import("./runtime") = await import(runtimeUrl);
        return runtime.load();
      }
    },
  );
  serveFrames();
}
