## What happens to an object

cause-action = { $action ->
        [create] created
        [read] read during apply
        [replace] replaced
        [undecided] updated or replaced
        [delete] destroyed
        [forget] forgotten
       *[update] updated
    }
cause-change = { $count ->
        [1] { $address } is { cause-action }
       *[other] { $count } instances, from { $address } on, are { cause-action }
    }
cause-object = { $address }, which is { cause-action }
cause-because = because { $step }
cause-name = { $name }
cause-argument = { $name } of { $block }

## Steps. Each can follow "because".

cause-unknown = { $name } is known only after apply
cause-changes = { $name } changes
cause-changes-to = { $name } changes from { $old } to { $new }
cause-forces = { $change }, which forces replacement
cause-provider-decides = the provider plans a change that no argument accounts for
cause-through = it comes from { $name }
cause-through-more = it comes through further values
cause-function = it goes through { $name }(), whose whole result is unknown if any part is
cause-comes-from = it comes from { $object }
cause-members = it reads the instances of { $block }
cause-position = it depends on a position in a list
cause-becomes = { $address } stood for { $old } and now stands for { $new }
cause-shifts = { $name } has shifted from { $from } to { $to }
cause-index-shifts = the index of { $address } has shifted
cause-depends-on = { $block } has depends_on
cause-leads-to = that leads to { $object }
cause-waits = something that it depends on has changes pending
cause-waits-for = it waits for { $object }
cause-triggered = its replace_triggered_by fires
cause-watches = that watches { $object }
cause-reached = it depends on something that is targeted
cause-depends = it depends on { $block }
cause-tied-to-block = it depends on { $block }, and depends_on and references tie whole blocks, not instances
cause-repeats = it is repeated for { $object }
cause-succeeds = it takes the place of { $object }
cause-omitted = that goes back, through further objects, to { $object }
cause-key-new = its key is new
cause-key-gone = its key is no longer in for_each
cause-index-gone = count no longer reaches its index
cause-repetition-changed = its block now has another kind of key
cause-disabled = enabled is false
cause-module-gone = { $module } is gone

## Last steps

cause-edited = you edited { $what }
cause-input = { $what } is given another value
cause-file = { $what } reads a file that you edited
cause-applied = an earlier apply changed { $what } and left its readers out
cause-removed = you removed { $names }
cause-inserted = you inserted { $names }
cause-exchanged = you removed { $old } and inserted { $new }
cause-reordered = you changed the order of the elements
cause-count-differs = the number of instances of { $block } goes from { $old } to { $new }
cause-keys-differ = { $block } has other keys than in the state
cause-imported = an import block brings in an object that differs from what is written
cause-block-gone = { $block } is no longer in the configuration
cause-block-new = { $block } is not in the state yet
cause-moved-nowhere = a moved block sends it to an address that the configuration does not have
cause-forgotten = a removed block lets go of it
cause-impure = { $name }() gives a new value at every apply
cause-unknown-source = its value rests on something that the plan does not name
cause-drifted = { $name } was changed outside this configuration
cause-vanished = it was deleted outside this configuration
cause-tainted = it is tainted: its creation failed half way, or someone marked it
cause-deposed = an earlier replacement left it behind
cause-check = its check block reads it again
cause-requested = -replace names it
cause-destroying = you asked to destroy it

## Remarks

cause-created-first = The new object is created first, because { $reason }.
cause-created-first-anyway = The new object is created first although its block says create_before_destroy = false, because { $reason }.
cause-early-user = { $block } has create_before_destroy and depends on it
cause-early-user-through = { $block } has create_before_destroy and reaches it through { $route }
cause-also-forced = The replacement is also forced by { $names }.
cause-made-anew = It counts as replaced: { $address } is made anew for the same element.
cause-same-object = { $address }, which is created, is the same object under a new address.
cause-same-object-retyped = { $address }, which is created, is the same object under a new type.

## A group's headline

cause-headline = { $subject } { $tally }.
cause-one-edit = One edit ({ $what })
cause-removal = removal of { $what }
cause-addition = addition of { $what }
cause-exchange = { $new } in place of { $old }
cause-renaming = { $old } renamed to { $new }
cause-reordering = a new order of the elements
cause-instances = the instances of { $block }
cause-same-change = The same change in { $count } blocks ({ $what })
cause-from-to = { $name } from { $old } to { $new }
cause-in-blocks = { $name } in { $count } blocks
cause-by-import = An import block
cause-by-taint = A taint
cause-by-deposed = An unfinished replacement
cause-by-removed = A removed block
cause-by-moved = A moved block
cause-by-drift = Drift in { $block }
cause-by-dependency = A dependency of { $block }
cause-by-unknown = An unknown value in { $block }
cause-plan = The plan
cause-rest = The rest of the plan
cause-verb = { $verb ->
        [delete] destroys
        [replace] replaces
        [undecided] updates or replaces
        [forget] forgets
        [create] creates
       *[update] updates
    }
cause-objects = { cause-verb } { $count } { $count ->
        [one] object
       *[other] objects
    }
cause-more-objects = { cause-verb } { $count }
cause-reads = reads { $count } { $count ->
        [one] data source
       *[other] data sources
    } during apply

## Collateral changes that no shift is behind

cause-both = { $first } { $second }
cause-side-effects = As a side effect of { $cause }, the plan also { $tally }.
cause-of-argument = the change to { $name } of { $block }
cause-of-unknown = the unknown { $name } of { $block }
cause-of-block = the change to { $block }
cause-of-destroy = the targeted destroy
cause-of-many = { $count } changes
cause-collateral-unknown = It changes only because a value that it reads is not known until apply.
cause-collateral-read = It changes only because a data source is not read until apply.
cause-collateral-trigger = It changes only because a replace_triggered_by fires.
cause-collateral-destroy = It is destroyed only because it depends on something that is targeted.
cause-collateral-inside = Some of the changes in it are collateral.

## The graph

cause-node = { $count } { cause-action }
cause-node-collateral = { $fate }, collateral
cause-edge-shift = shifted index
cause-edge-dependency = dependency
