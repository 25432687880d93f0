import type { Dialect, Json } from "./documents.js";

/** Each file by its path from the root module, such as `main.tf` or `modules/net/main.tf`. */
export type Files = Record<string, string | Uint8Array>;

export interface PlanRequest {
  /** What is planned. */
  files: Files;
  /** An earlier version, which is applied first in simulation. */
  before?: Files;
  /** What exists to begin with: a state file or `terraform show -json` output, parsed or not. */
  state?: string | Uint8Array | object;
  /** Values as a `.tfvars.json` file holds them. They beat those in files, and count for `before` too. */
  variables?: Record<string, Json>;
  /** Paths among the files, as for `-var-file`. They count for `before` too. */
  varFiles?: string[];
  /** Terraform by default. */
  dialect?: Dialect;
  /** The value of `terraform.workspace`. */
  workspace?: string;
  /** Addresses, as for `-target`. */
  targets?: string[];
  /** Addresses, as for OpenTofu's `-exclude`. */
  excludes?: string[];
  /** Addresses, as for `-replace`. */
  replace?: string[];
  destroy?: boolean;
  /** The language of each `detail`. English by default. */
  language?: "en" | "ru";
}

export interface ExplainRequest extends PlanRequest {
  /** Explains only this resource, module, instance, `output.NAME` or expression. */
  address?: string;
}

/** Its paths start at the top of a repository, which may hold many root modules. */
export interface DiffRequest {
  /** The base, which is applied in simulation as far as it goes. */
  before: Files;
  /** The head, whose plan is explained. */
  files: Files;
  /** Only these root modules, or those in these folders. */
  roots?: string[];
  /** Values for every root, as a `.tfvars.json` file holds them. They beat those in files. */
  variables?: Record<string, Json>;
  /** Read together, in place of one run for each variable file that is found. */
  varFiles?: string[];
  /** Terraform by default. */
  dialect?: Dialect;
  /** Each deployment is compared in each of these. */
  workspaces?: string[];
  /** The language of each `detail`. English by default. */
  language?: "en" | "ru";
}

/** Explains a plan that the real tool made. */
export interface RealPlanRequest
  extends Pick<ExplainRequest, "address" | "dialect" | "language" | "varFiles" | "workspace"> {
  /** The output of `terraform show -json FILE` or `tofu show -json FILE`, parsed or not. */
  plan: string | Uint8Array | object;
  /** The plan's configuration, which adds source places. */
  files?: Files;
}
