// Generated from `core/answers/src/json`: `UPDATE=1 cargo test -p planground-answers`.

export type Action = "no-op" | "create" | "read" | "update" | "delete" | "forget" | "open";

/**
 * What a verdict rests on.
 */
export type Basis = { "kind": "language" } | { "kind": "measured", provider: string, version: string, } | { "kind": "assumed" } & Said | { "kind": "observed" };

/**
 * The changes that have one root cause.
 */
export type CauseGroup = { addresses: Array<string>, code: string, detail: string, };

export type CauseStep = { address: string | null, range: Range | null, code: string, detail: string, };

/**
 * One way in which the real plan may do more than this one.
 */
export type Caveat = { addresses: Array<string>, code: string, detail: string, };

/**
 * Two values, and masks of the same shape that mark places in them with `true`.
 */
export type Change = { actions: Array<Action>, before: Json, after?: Json, after_unknown: Json,
/**
 * The unknown values that the real tool would know.
 */
after_not_simulated?: Json,
/**
 * The values that rest on a placeholder.
 */
after_assumed?: Json, before_sensitive: Json, after_sensitive: Json, replace_paths?: Array<Array<Key>>, importing?: Importing, };

/**
 * One block that has conditions, in all its instances.
 */
export type Check = { address: CheckedBlock, status: CheckStatus, instances?: Array<CheckedInstance>, };

export type CheckProblem = { message: string, };

/**
 * Of several, the greatest stands for all.
 */
export type CheckStatus = "pass" | "unknown" | "fail" | "error";

export type CheckedAddress = { instance_key?: Key, module?: string, to_display: string, };

export type CheckedBlock = {
/**
 * `resource`, `output_value`, `check` or `var`.
 */
kind: string, mode?: Mode, module?: string, name: string, to_display: string, type?: string, };

export type CheckedInstance = { address: CheckedAddress, status: CheckStatus, problems?: Array<CheckProblem>, };

export type ComparedRoot = { root: string, var_files: Array<string>, workspace: string | null, presence: Presence,
/**
 * The variables without a value, which are taken to be the same on both sides.
 */
symbols: Array<string>,
/**
 * Blocks that cannot be planned, and that the change does not reach.
 */
unreached: Array<string>, patch: Patch | null, format_version: string, summary: Said | null, removed: Array<string>, inserted: Array<string>, changes: Array<ExplainedChange>,
/**
 * The worst first.
 */
groups: Array<CauseGroup>, unjudged: Array<Unjudged>,
/**
 * Unless this is empty, the real plan may do more than `changes` says.
 */
caveats: Array<Caveat>, unknown_keys: Array<UnknownKeys>, unknown_values: Array<UnknownValue>, hints: Array<Hint>,
/**
 * Set if the real tool made the plan.
 */
real_plan: RealPlan | null, errored: boolean, diagnostics: Array<Diagnostic>, };

export type Comparison = { format_version: string,
/**
 * Null if the comparison could not start.
 */
verdict: Said | null,
/**
 * One for each deployment that the change reaches.
 */
roots: Array<ComparedRoot>,
/**
 * The comparison could not start, or the plan of some root has errors.
 */
errored: boolean,
/**
 * Why it could not start.
 */
diagnostics: Array<Diagnostic>, };

export type Cure = { edits: Array<TextEdit>,
/**
 * To be run in this order.
 */
commands: Array<string>, notes: Array<Said>,
/**
 * What the plan adds, changes and destroys afterwards, and what that plan does not know.
 */
add: number, change: number, destroy: number, caveats: Array<Caveat>,
/**
 * Why it is not proved, or null.
 */
doubt: Said | null, code: string, detail: string, };

export type DataRead = { basis: Basis, address: string, module_address?: string, mode: Mode, type: string, name: string, index?: Key, provider_name: string, };

export type Diagnostic = { severity: Severity,
/**
 * The real tool's title.
 */
summary: string, detail: string, code: string,
/**
 * The first instance in which it arose.
 */
address?: string,
/**
 * All of them, if there are several.
 */
addresses?: Array<string>, range?: Range, snippet?: Snippet,
/**
 * The valid name nearest to one that does not exist.
 */
suggestion?: string, };

/**
 * Whose answers to give.
 */
export type Dialect = "terraform" | "opentofu";

/**
 * An object that changed outside the tool.
 */
export type Drift = { address: string, deleted: boolean,
/**
 * The names of those that changed.
 */
attributes: Array<string>, };

export type ExplainedChange = { address: string, action: PlannedAction,
/**
 * The action is `update`, and the real plan may replace the object instead.
 */
may_replace: boolean, basis: Basis, impact: Impact,
/**
 * Why the change is collateral.
 */
reason: Said | null,
/**
 * From the change back to the edit.
 */
cause: Array<CauseStep>, element_before: string | null, element_after: string | null, element_went_to: string | null, };

export type Explanation = { format_version: string, summary: Said | null, removed: Array<string>, inserted: Array<string>, changes: Array<ExplainedChange>,
/**
 * The worst first.
 */
groups: Array<CauseGroup>, unjudged: Array<Unjudged>,
/**
 * Unless this is empty, the real plan may do more than `changes` says.
 */
caveats: Array<Caveat>, unknown_keys: Array<UnknownKeys>, unknown_values: Array<UnknownValue>, hints: Array<Hint>,
/**
 * Set if the real tool made the plan.
 */
real_plan: RealPlan | null, errored: boolean, diagnostics: Array<Diagnostic>, };

export type Hint = { address: string | null, range: Range, has_fix: boolean,
/**
 * The fix, if it is one that a plan has to bear out, and one did.
 */
cure: Cure | null, code: string, detail: string, };

export type Impact = "intended" | "collateral";

export type Importing = { "id": string } | { "identity": Json };

/**
 * A value of the configuration.
 */
export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

/**
 * An instance's key, or a step into a value.
 */
export type Key = number | string;

export type Link = { loses_keys: boolean, range: Range | null, code: string, detail: string, };

export type Mode = "managed" | "data" | "ephemeral";

export type ModuleValues = { resources?: Array<ResourceValues>,
/**
 * The root module has none.
 */
address?: string, child_modules?: Array<ModuleValues>, };

export type Move = { from: string, to: string,
/**
 * The `state mv` command that does the same as its `moved` block.
 */
command: string, };

export type Obstacle = "known_after_apply" | "not_simulated" | "sensitive";

/**
 * It has no `type` and `value` while any part is unknown.
 */
export type OutputValue = { sensitive: boolean, deprecated?: string, type?: Json, value?: Json, };

export type Patch = {
/**
 * A unified diff. Null if it would show a secret.
 */
text: string | null, remarks: Array<Said>, };

/**
 * Like the real tools' plan JSON, it holds sensitive values in the clear.
 */
export type Plan = { format_version: string, terraform_version: string, variables?: { [key in string]: Variable }, planned_values?: Values, resource_changes: Array<ResourceChange>, output_changes: { [key in string]: Change }, prior_state?: PriorState,
/**
 * What is written, unevaluated: constants and references.
 */
configuration?: Json, relevant_attributes?: Array<RelevantAttribute>, checks?: Array<Check>, timestamp?: string,
/**
 * The data sources that were read while planning.
 */
data_reads: Array<DataRead>,
/**
 * Existing objects of which the plan cannot say what happens.
 */
unjudged: Array<Unjudged>,
/**
 * Unless this is empty, the real plan may do more than `resource_changes` says.
 */
caveats: Array<Caveat>, applyable: boolean,
/**
 * No error, targeting, missing module or value that is not simulated has left an object out.
 */
complete: boolean, errored: boolean, diagnostics: Array<Diagnostic>, };

/**
 * What came of looking for the plan's configuration.
 */
export type PlanFiles = "used" | "absent" | "different";

/**
 * What the real tool would do with an instance, both orders of a replacement counting as one.
 */
export type PlannedAction = "create" | "read" | "update" | "replace" | "delete" | "forget";

/**
 * Lines and columns count from 1.
 */
export type Position = { line: number, column: number, byte: number, };

/**
 * Which of the two revisions have a deployment.
 */
export type Presence = "kept" | "added" | "removed" | "unknown";

export type PriorState = { format_version: string, terraform_version: string, values: Values, };

/**
 * A place as the real tools' JSON gives it. It may lie in a text that is no file.
 */
export type Range = {
/**
 * From the root module.
 */
filename: string, start: Position, end: Position, };

export type RealPlan = {
/**
 * Whether the configuration's files gave source places.
 */
files: PlanFiles, drift: Array<Drift>, saving_moves: Array<SavingMoves>, };

/**
 * An attribute of a resource, which some change is made from.
 */
export type RelevantAttribute = { resource: string, attribute: Array<Key>, };

export type ResourceChange = { previous_address?: string, deposed?: string, change: Change, action_reason?: string, basis: Basis, address: string, module_address?: string, mode: Mode, type: string, name: string, index?: Key, provider_name: string, };

export type ResourceValues = { schema_version: number,
/**
 * What is unknown or not simulated is left out.
 */
values?: Json, sensitive_values: Json, depends_on?: Array<string>, tainted?: boolean, deposed_key?: string, address: string, module_address?: string, mode: Mode, type: string, name: string, index?: Key, provider_name: string, };

/**
 * A message in words, with the code that stays the same when the words change.
 */
export type Said = { code: string, detail: string, };

/**
 * Moves that would keep objects which the plan destroys. They are not proved.
 */
export type SavingMoves = {
/**
 * In an order that `state mv` accepts.
 */
moves: Array<Move>,
/**
 * The same as `moved` blocks, where those can do it.
 */
blocks: string | null, code: string, detail: string, };

export type Severity = "error" | "warning";

/**
 * The line that a diagnostic is about.
 */
export type Snippet = {
/**
 * Always null.
 */
context: string | null, code: string, start_line: number, highlight_start_offset: number, highlight_end_offset: number,
/**
 * Always empty, since values may be secret.
 */
values: Array<null>, };

export type TextEdit = { range: Range, text: string, };

/**
 * An existing object of which the plan cannot say what happens, and why.
 */
export type Unjudged = { address: string, code: string, detail: string, };

export type UnknownKey = { waits_for: string, candidate: string | null, };

export type UnknownKeys = { address: string, obstacle: Obstacle,
/**
 * As HCL writes them.
 */
known: Array<string>, unknown: Array<UnknownKey>, ranges: Array<Range>, fix: Array<TextEdit> | null, waits_for: string | null, chain: Array<Link>, notes: Array<Said>, };

export type UnknownValue = { address: string, waits_for: string | null, chain: Array<Link>, notes: Array<Said>, };

export type Values = { outputs?: { [key in string]: OutputValue }, root_module: ModuleValues, };

export type Variable = { value: Json, };
