// The engine comes twice. The starter is small and knows the first example's ways; at anything
// else it traps, and the whole engine takes over. Each is compiled once, however many workers run it.

/** Only a release has a starter. The build fills this in. */
declare const PLANGROUND_HAS_STARTER: boolean;

export interface EngineModule {
  module: WebAssembly.Module;
  isWhole: boolean;
}

const compiling = new Map<string, Promise<WebAssembly.Module>>();
let whole: EngineModule | null = null;

function compile(name: string): Promise<WebAssembly.Module> {
  const compiled =
    compiling.get(name) ??
    fetch(new URL(name, import.meta.url))
      // Compiling from the stream would need every host to know the media type of wasm.
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes));
  compiling.set(name, compiled);
  compiled.catch(() => compiling.delete(name));
  return compiled;
}

export function hasWholeEngine(): boolean {
  return whole !== null;
}

export async function wholeEngine(): Promise<EngineModule> {
  whole ??= { module: await compile("engine.wasm"), isWhole: true };
  return whole;
}

export async function quickestEngine(): Promise<EngineModule> {
  const isPassedOver = compiling.has("engine.wasm") && !compiling.has("starter.wasm");
  if (whole || isPassedOver || !PLANGROUND_HAS_STARTER) return wholeEngine();
  return { module: await compile("starter.wasm"), isWhole: false };
}

export function preload(engine: () => Promise<EngineModule>): Promise<unknown> {
  // The request that needs it tries again, and reports a failure.
  return engine().catch(() => {});
}
