## Steps on the way from an unknown or secret value back to its source

through-local = It comes from local.{ $name }.
through-variable = It is passed to { $module } as var.{ $name }.
through-output = It comes out of { $module } as the output { $name }.
through-argument = It is what { $address } is set to.
through-element = { $name } comes from an element of the collection.
through-function = It goes through { $name }().
through-condition = It decides a condition.
through-filter = It decides an "if" filter.
through-key = It is used as a key.
through-index = It picks an element.

## The step that loses the keys

lost-to-toset = toset() makes each value a key, so an unknown value is an unknown key.
lost-to-try = try() cannot tell whether an unknown part will fail, so its whole result is unknown, keys and all.
lost-to-function = { $name }() has to look at the values, so one unknown value leaves its whole result unknown.
lost-to-filter = This "if" tests an unknown value, so it is unknown which elements stay.
lost-to-key = This key is built from an unknown value, which leaves the whole map unknown.
lost-to-condition = This condition is unknown, so it is unknown which side is chosen.
lost-to-index = This index is unknown, so it is unknown which element is picked.
lost-to-type = The type of var.{ $name } in { $module } turns this into a set, where an unknown value is an unknown key.

## Sources

source-created = { $address } is known only once { $instance } has been created.
source-replaced = { $address } is unknown again, because { $instance } is being replaced.
source-updated = { $address } is unknown again, because { $instance } is being updated.
source-read-later = { $address } is unknown, because { $instance } waits for other changes and is read only during apply.
source-read-later-arguments = { $address } is unknown, because { $instance } has unknown arguments and is read only during apply.
source-depends-on = The depends_on of { $block } holds the read back for as long as what it names has changes pending.
source-function = { $address } gives its result only during apply.
source-not-simulated = { $address } is not simulated. The real tool would know it while planning.
source-missing-module = The files of { $address } are not in the project, so its outputs are not simulated.
source-unset-variable = { $address } has no value yet.
source-sensitive-call = sensitive() marks it as secret here.
source-declared-secret = { $name } is declared sensitive or ephemeral.
source-provider-secret = The provider treats { $address } as secret.

## What helps and what does not

advice-known-keys = Use a map whose keys you write yourself, and put the unknown values under them. Values may be unknown; keys may not.
advice-known-count = Take the number from something that you write yourself, such as a list of names or a bool variable.
advice-depends-on-would-not-help = depends_on cannot help: it orders the apply, and instances are decided before that, in the plan.
advice-depends-on-does-not-help = The depends_on of this block does not help: it orders the apply, and instances are decided before that, in the plan.
advice-target-postpones = Applying with -target={ $address } first only postpones the error. It returns in a fresh environment, and whenever the source is added to or replaced.
advice-drop-depends-on = Remove that depends_on. To keep the order, refer to an attribute of the resource where it is needed.
advice-secret-keys = Keys appear in addresses, so they cannot be secret. Put the secrets under plain names, or wrap the keys in nonsensitive() if they are no secret.
advice-mock = Give the data source a value with mock_data or override_data in a *.tfmock.hcl file.
advice-add-module = Add the module's files to the project, or its folder from .terraform/modules.
advice-give-value = Give the variable a value.
advice-real-tool-knows = The real tool would not report an error here.
fix-known-keys = Use a map with known keys

## What was asked for, and what an index shift adds

story-alone = { $cause }, and no other instance shifts.
story-shift = { $cause }, but shifted indexes also { $damage }.
story-shift-spreads = { $cause }, but shifted indexes also { $damage } ({ $count } in { $count ->
        [one] a block that depends
       *[other] blocks that depend
    } on them).
story-removed = You removed { $names }
story-inserted = You inserted { $names }
story-exchanged = You removed { $removed } and inserted { $inserted }
story-reordered = You changed the order of the elements
story-and = { $first } and { $last }
story-comma = { $first }, { $last }
story-more = { $first } and { $count } more
story-element-with = the element with { $attribute } { $value }
story-element-at = the element with the key { $key }
story-secret = a sensitive element
story-replace = replace { $count ->
        [one] one other instance
       *[other] { $count } other instances
    }
story-update-or-replace = update or replace { $count ->
        [one] one instance
       *[other] { $count } instances
    }
story-update = change { $count ->
        [one] one instance
       *[other] { $count } instances
    } in place
story-destroy = destroy { $count ->
        [one] one instance that is
       *[other] { $count } instances that are
    } still wanted
story-create = create { $count ->
        [one] one instance
       *[other] { $count } instances
    } again

collateral-becomes = It stood for { $before } and now stands for { $after }, only because indexes shifted.
collateral-leaves = It stood for { $before }, which is still wanted but has shifted to { $address }.
collateral-arrives = { $after } is not new: it has shifted here from { $address }.
collateral-follows = It changes only because something that it depends on shifted to another index.

## Notes on one instance

note-moved = It moves here from { $from }.
note-tainted = It is replaced because its creation failed half way.
note-replace-requested = It is replaced because you asked for that.
note-replace-triggered = It is replaced because something in its replace_triggered_by changes.
note-block-gone = It is destroyed because its block is no longer in the configuration.
note-repetition-changed = It is destroyed because its block now has another kind of key. A moved block would keep it.
note-index-gone = It is destroyed because count no longer reaches its index.
note-key-gone = It is destroyed because its key is no longer in for_each.
note-disabled = It is destroyed because enabled is false.
note-module-gone = It is destroyed because its module instance is gone.
note-move-target-gone = It is destroyed because it was moved to an address that the configuration does not have.
note-read-unknown-arguments = It is read during apply, because some of its arguments are not known yet.
note-read-dependency = It is read during apply, because something that it depends on has changes pending.
note-read-check = It is read again during apply, for its check block.

## What keeps the page from planning

step-failed = Step { $step } could not be applied in full. { $title }: { $reason }
