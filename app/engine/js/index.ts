// `planground-web/engine`: Planground's engine without its page.

import * as engine from "planground:library";
import { readModule } from "planground:read-module";
import type { Comparison, Explanation, Plan } from "./documents.js";
import type { DiffRequest, ExplainRequest, PlanRequest, RealPlanRequest } from "./request.js";

export type * from "./documents.js";
export type * from "./request.js";

let loading: Promise<unknown> | undefined;

/** Loads the engine once. After a failed download, the next call tries again. */
function load(): Promise<unknown> {
  loading ??= readModule(new URL("./engine.wasm", import.meta.url))
    .then((bytes) => engine.default({ module_or_path: bytes }))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/**
 * The document of `planground plan --json`. Bad input does not reject: it sets `errored`, and
 * `diagnostics` say why.
 */
export async function plan(request: PlanRequest): Promise<Plan> {
  await load();
  return engine.plan(request) as Plan;
}

/** The document of `planground explain --json`: which changes are intended, and which collateral. */
export async function explain(request: ExplainRequest | RealPlanRequest): Promise<Explanation> {
  await load();
  return engine.explain(request) as Explanation;
}

/** The document of `planground diff --json`: what the change does in each root module that it reaches. */
export async function diff(request: DiffRequest): Promise<Comparison> {
  await load();
  return engine.diff(request) as Comparison;
}
