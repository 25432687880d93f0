### What a rewrite does, or why it was not made.

rewrite-to-for-each =
    Key { $blocks } by name instead of by position{ $moves ->
        [0] .
        [one] , with one moved block.
       *[other] , with { $moves } moved blocks.
    }
rewrite-renamed =
    If { $to } is { $from } renamed, a moved block keeps it{ $others ->
        [0] .
        [one] , and another keeps one more.
       *[other] , and { $others } more keep the rest.
    }
rewrite-known-keys = Give { $block } keys that are known at plan.
rewrite-no-known-keys = Its instances are known only after apply, and no rewrite was found that takes known keys from their source. Write the keys or the number yourself.
rewrite-numbers-frozen = local.{ $name } keeps each element's number. Give a new element one that is not in use.
rewrite-list-keyed = { $list } is now a map with the same keys.
rewrite-list-zipped = zipmap() pairs { $list } with the keys, so add to and remove from both together.
rewrite-removal-safe = Removing an element was planned too, and shifts nothing here.
rewrite-shift-replaces = A shift remains: removing the first element would still replace { $address }{ $others ->
        [0] {""}
       *[other] {" "}and change { $others } more
    }, because of a position in the list.
rewrite-shift-updates = A shift remains: removing the first element would still change { $address }{ $others ->
        [0] {""}
       *[other] {" "}and { $others } more
    }, because of a position in the list.
rewrite-removal-fails = Whether a shift remains is not known, since removing an element does not plan: { $title }.
rewrite-choose-key = Several attributes could be the key: { $names }. Choose the one that will never change.
rewrite-errors-first = Mend the errors first: a rewrite is proved by planning it.
rewrite-no-count = { $block } is not a block with count.
rewrite-not-a-length = The count of { $block } is not the length of one list, so there is nothing to take keys from.
rewrite-is-a-switch = The count of { $block } switches one instance on and off. Nothing can shift, so it is best left as it is.
rewrite-installed = This block belongs to a downloaded module, and the next init would undo any change to it.
rewrite-json = This would have to edit a JSON file, which Planground does not rewrite.
rewrite-tangled = The references to this block are too entangled to rewrite safely.
rewrite-list-empty = The list is empty, so there is no telling what its keys would be.
rewrite-no-attribute = No attribute of these objects is known, not sensitive and different in each of them, so none can be the key.
rewrite-attribute-unfit = { $name } cannot be the key: it must be known, not sensitive and different in each object.
rewrite-keys-secret = The elements are sensitive, and keys show in addresses.
rewrite-keys-assumed = The elements are placeholders, so the moved blocks would be guesses. Give the data source its real values first.
rewrite-keys-unknown = The elements are not plain values known at plan, so as keys they would fail, at the latest in a fresh environment.
rewrite-keys-collide = Two elements would both have the key { $key }, and one of their objects would be lost.
rewrite-would-fail = The rewritten configuration would not plan: { $title }.
rewrite-would-change = The rewritten configuration would change { $address }.
rewrite-would-destroy = The rewritten configuration would still destroy { $address }: something in it depends on its position, or has changed as well.
rewrite-elements-untold = The list has changed since { $block } was applied, and the stored values do not show which object belongs to which element. Put the list back as it was applied, rewrite, and then edit it.

## What a rewrite would do to another root module, workspace or variable file.

harm-in = It is not safe for { $name }. { $reason }
harm-destroy = The rewrite would destroy { $address }.
harm-change = The rewrite would change { $address }.
harm-import = The rewrite would import { $address } by the id of another deployment's object.
harm-unplanned = It does not plan, so nothing can be proved for it: { $title }. { $reason }
harm-unexpanded = The instances of { $block } depend on a value that is not simulated, so nothing can be proved for them.
