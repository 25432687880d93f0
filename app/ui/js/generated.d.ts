// What wasm-bindgen writes for the crates. `app/tools/bundle.ts` resolves these names.

declare module "planground:ui" {
  export default function init(source: { module_or_path: URL }): Promise<unknown>;
  export function mount(element: HTMLElement, afterFirstPlan: () => void): void;
  export function preloadParts(): void;
  export const Embed: new (
    element: HTMLElement,
    settings: string,
    home: string,
    listener: (event: import("../../embed/types").EventName, detail: string) => void,
  ) => import("../../embed/types").Playground;
}

declare module "planground:worker" {
  export default function init(source: {
    module_or_path: WebAssembly.Module;
  }): Promise<WebAssembly.Exports>;
  export function answer(request: Uint8Array): Uint8Array | string[];
  export function sketchFirst(): void;
  export function addShard(path: string, text: string): boolean;
  export function giveUp(request: Uint8Array, failed: string[]): Uint8Array;
}

declare module "planground:reader" {
  export default function init(source: { module_or_path: ArrayBuffer }): Promise<unknown>;
  export function read(text: string): Uint8Array;
}
