### Troubles that a plan runs into or cannot show, and their cures.

pitfall-proved = Proved by planning: { $add } to add, { $change } to change, { $destroy } to destroy.
pitfall-unproved = It was planned, but is not proved. { $reason }
pitfall-errors-left = The plan still has errors, so more may change once those are mended.
pitfall-uncured = With that edit, the plan still has the same trouble.
pitfall-unwritable = The text is written in a way that Planground cannot edit safely.

## A data source that waits for a pending change

pitfall-depends-on = Because of the depends_on of { $block }, { $read } is read only during apply while a change is pending in or behind { $name }. That leaves values of { $victim } unknown. Drop { $name } from that depends_on.
pitfall-depends-on-dropped = Drop the depends_on of { $block }.
pitfall-depends-on-narrowed = Narrow the depends_on of { $block } to what has no change pending.
pitfall-depends-on-order = Only references order the apply now. If something must still wait, in a fresh environment too, pass it an attribute of what it waits for.
pitfall-names-pending = { $read } names { $name }, whose resource has an update pending, and so is read only during apply. That leaves values of { $victim } unknown. Pass the value through a local, which does not hold a read back.
pitfall-through-local = Pass { $name } to { $read } through local.{ $local }.
pitfall-read-early = { $read } is now read as soon as its arguments are known. It sees objects as they are before the apply, and fails if it looks for one that is yet to be created.

## replace_triggered_by

pitfall-trigger = { $watched } is only updated, yet that replaces { $address }: a trigger on a whole resource fires on any change. A trigger on its .id fires only when it is replaced.
pitfall-trigger-on-id = Trigger on { $name }.id instead of the whole resource.
pitfall-trigger-if-meant = If an update of { $name } is meant to force the replacement, keep the trigger as it was.

## The last block of its kind

pitfall-last-block = With no { $name } block, the provider leaves the old ones as they are: { $address } keeps { $count ->
        [one] one that is no longer written, and it stays
       *[other] { $count } that are no longer written, and they stay
    } in force. An argument, { $name } = [] or { $name } = [for …], does remove them.
pitfall-last-rule = Port { $port } stays open. { pitfall-last-block }
pitfall-last-block-as-argument = Write the { $name } of { $block } as an argument, so that an empty list removes the last one.
pitfall-last-block-exclusive = The list is now the whole of { $name }: an apply also removes what was added there by other means.

## Forgetting one instance

pitfall-removed-key = removed takes no key, and without the key it would apply to every instance. Once count or for_each no longer gives { $address }, a moved block can take it to a spare name, for removed to name.
pitfall-removed-by-spare = Move { $address } to the spare name { $spare }, and remove only that.

## A new resource type

pitfall-new-type = { $to } looks like the same object as { $from }, under a new type. Destroying the one can delete what the other creates, and a moved block cannot change this type. A removed block forgets the old address, and an import block takes the object over.
pitfall-new-type-movable = { $to } looks like the same object as { $from }, under a new type. A moved block keeps it.
pitfall-new-type-imported = Forget { $from } with a removed block, and import it as { $to }.
pitfall-new-type-no-id = The state does not hold an id by which to import { $address }.
pitfall-new-type-id-unchecked = Only the real plan shows that the provider finds the object by this id, and whether it then updates it in place.
pitfall-new-type-id-simulated = The id comes from a simulated state, where ids are made up: check it against the real object.

## prevent_destroy

pitfall-guard-gone = { $block } had prevent_destroy, but the guard left with its block, so nothing stops this destroy. To keep the object, put the block back, move it with a moved block, or forget it with a removed block that says destroy = false.

## A fixed name under create_before_destroy

pitfall-name-taken = With create_before_destroy, the new { $address } is created while the old one still holds the same { $name }, so the apply will fail. With { $prefix }, each gets a name of its own.
pitfall-name-taken-no-prefix = With create_before_destroy, the new { $address } is created while the old one still holds the same { $name }. If the provider wants names to be unique, the apply will fail: change the name too, or do without create_before_destroy.
pitfall-name-fixed = With create_before_destroy, a replacement is created while the old object still holds this { $name }, so it fails unless the name changes too. With { $prefix }, each gets a name of its own; changing to it replaces the object once.
pitfall-name-prefixed = Give { $block } a { $prefix } instead of a fixed { $name }.
pitfall-name-changes = The name now changes with each replacement, so whatever uses it must read it from the resource.

## A default inside an optional object

pitfall-inner-default = The default of { $name } applies only once { $object } is an object. While { $object } is left out, it is null. optional(object(…), { "{}" }) makes it an object with all its defaults.
pitfall-inner-default-given = Give { $object } the default { "{}" }, so that the defaults inside it apply.
pitfall-inner-default-never-null = { $object } is now never null, so a test for null no longer tells whether it was given.

## Differences that never end

pitfall-group-ids = security_groups takes group names, and these are ids. AWS does not report them back there, so each real plan after the apply replaces this instance again. Ids belong in vpc_security_group_ids.
pitfall-group-ids-moved = Put the group ids in vpc_security_group_ids.
pitfall-group-ids-unseen = Planground does not refresh, so only a real plan shows that the replacement has ended.
pitfall-rules-fight = { $address } sets its { $name } inline, and { $rule } adds to the same list. Each real plan after an apply undoes the work of one of them, for ever. Write all of them inline, or all as resources of their own.

## Positions

pitfall-list-position = index() gives a position in the list, so removing an element still shifts those after it, just as under count. A map from each key to its number does not shift.
pitfall-list-position-frozen = Freeze the number of each instance of { $block } in a map.
pitfall-list-position-differs = The positions are not known, or differ between instances of the module, so one map cannot hold them.
pitfall-installed-shift = The indexes of { $block } shift, and { $module } is downloaded, so it cannot be rewritten. state mv commands can take each object to its new index instead.
pitfall-unkeyed-shift = The indexes of { $block } shift, and its count is not simply the length of a list that for_each could take keys from. state mv commands can take each object to its new index instead.
pitfall-reindexed = Move the shifted objects to their new indexes, with { $count ->
        [one] one command.
       *[other] { $count } commands.
    }
pitfall-reindexed-once = Run them once, in this order, before you apply. An object whose element is gone is put past the last index, where the plan destroys it.
pitfall-reindexing-saves-nothing = Moving the objects to their new indexes would save none of them: their arguments depend on the index.
