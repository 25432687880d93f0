### The plan and its panels.

ui-results = Results
ui-changes = Changes
ui-plan-text = Plan text
ui-state = State
ui-nothing-printed = There is nothing to show yet.

## The summary

ui-planning = Planning…
ui-no-plan = No plan.
ui-no-changes = No changes.
ui-errors = No plan: { $count ->
        [one] one error.
       *[other] { $count } errors.
    }
ui-plan = Plan:
ui-plan-import = { $count } to import
ui-plan-add = { $count } to add
ui-plan-change = { $count } to change
ui-plan-destroy = { $count } to destroy
ui-plan-forget = { $count } to forget
ui-stale = stale
ui-apply = Apply
ui-apply-explanation = Simulated: makes this text the “before” that later edits are planned against.

ui-story-empty = Type or paste a configuration, or pick one of the examples.
ui-story-remove = Press × beside an element to see what removing it destroys.
ui-story-apply = Apply is simulated. Press it, then edit the text to see what would change.
ui-story-settled = The state matches the text. Edit it to see what would change.
ui-story-cannot-tell = No difference was found in what Planground can compare. Only the real plan knows the rest.
ui-story-compared = Compared with what was last applied.

## Problems

ui-place = { $file }, line { $line }
ui-error-unplaced = { $title }
ui-error-placed = { $place }: { $title }
ui-error-explained = { $place }: { $detail }
ui-problem-instances = In { $first }{ $others ->
        [0] {""}
        [one] {" "}and one other instance
       *[other] {" "}and { $others } other instances
    }.

## Blocks and instances

ui-instances = { $count ->
        [0] no instances
        [one] { $count } instance
       *[other] { $count } instances
    }
ui-block-failed = not planned
ui-show-source = Show in the editor
ui-before = before
ui-after = after
ui-fold = { $count } unchanged
ui-quiet-show = Show { $count ->
        [one] one block
       *[other] { $count } blocks
    } without changes
ui-quiet-hide = Hide { $count ->
        [one] the block
       *[other] the { $count } blocks
    } without changes
ui-dynamic-blocks = { $count ->
        [0] no blocks
        [one] { $count } block
       *[other] { $count } blocks
    }
ui-outputs = Outputs
ui-inputs = Variables
ui-inputs-explanation = The files give these no value.

ui-action-none = none
ui-action-create = create
ui-action-update = update
ui-action-replace = replace
ui-action-update-or-replace = update or replace
ui-action-destroy = destroy
ui-action-move = move
ui-action-read = read
ui-action-import = import
ui-action-forget = forget
ui-action-unjudged = not judged

## Values

ui-value-unknown = (known after apply)
ui-value-not-simulated = (not simulated)
ui-value-failed = (error)
ui-value-sensitive = (sensitive value)
ui-value-ephemeral = (ephemeral value)
ui-forces-replacement = forces replacement
ui-attributes-more = Show { $count ->
        [one] one more line
       *[other] { $count } more lines
    }

## Keys that are not known

ui-keys = Keys
ui-key-known = known
ui-key-unknown = unknown
ui-key-waits-for = waits for
ui-key-filtered = is kept or dropped, depending on
ui-key-needs = needs a value for
ui-keys-more = …and { $count } more

## Why, and what to do about it

ui-why = Why it is unknown
ui-why-ask = Why is this unknown?
ui-keys-lost = The keys are lost here.
ui-becomes = becomes
ui-becomes-nothing = becomes nothing
ui-collateral = { $address }, collateral
ui-collateral-legend = { $count ->
        [one] 1 change is
       *[other] { $count } changes are
    } collateral: only an index shifted.
ui-hint = Hint
ui-hint-dismiss = Hide
ui-hint-fix = Fix it
ui-hint-commands = Show the commands
ui-fixed = Fixed
ui-to-for-each = Rewrite with for_each
ui-key-by = Key by { $name }
ui-rewrite-unproved = Rewritten, but not proved. { $reason }
ui-rewrite-unapplied = Rewritten. Nothing is applied here, so the moved blocks take the list as it stands to be the applied one.
ui-rewrite-proved = Rewritten, and proved by planning: { $add } to add, { $change } to change, { $destroy } to destroy.
ui-rewrite-noted = { $first } { $next }
ui-renamed = Renamed?
ui-add-moved = Add moved blocks
ui-as-commands = Or move them with commands
ui-risks = What if an element is removed?

## The rounds of a loop

ui-iterations = Iterations
ui-iterations-show = Show iterations
ui-iterations-unreached = No instance evaluates this.
ui-iterations-empty = The collection is empty.
ui-iterations-unknown = The collection cannot be gone through yet:
ui-round-key = Key
ui-round-value = Value
ui-round-filter = Filter
ui-round-result = Result
ui-round-dropped = dropped
