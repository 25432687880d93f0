// `app/tools/build-library` resolves these names.

/** What wasm-bindgen writes for the crate. */
declare module "planground:library" {
  export default function init(source: { module_or_path: Uint8Array }): Promise<unknown>;
  export function plan(request: unknown): unknown;
  export function explain(request: unknown): unknown;
  export function diff(request: unknown): unknown;
}

/** `read-in-node.ts` or `read-in-browser.ts`. */
declare module "planground:read-module" {
  export function readModule(url: URL): Promise<Uint8Array>;
}
