### Mistakes that plan without an error, or with a baffling one.

hint-dynamic-over-object =
    This is a single object, so the block is made once for each of its attributes: { $attributes ->
        [one] once
       *[other] { $attributes } times
    }, seeing one attribute's value at a time. To make one block from it, wrap it in a list.
hint-dynamic-false-fix = This makes { $attributes } blocks, one for each attribute of the object, and gives all the arguments of each the same value. To make one block, wrap the object in a list and read its attributes by name.
hint-iterator-without-value = { $iterator } is only a pair of key and value. The element itself is { $iterator }.value.
hint-quoted-reference = Inside quotes, { $name } is plain text, the same in every instance. Drop the quotes, or write { "${" }{ $name }{ "}" } within them.
hint-list-as-for-each = A list has positions, and for_each needs names. toset() makes each string its own key.
hint-objects-as-for-each = A list has positions, and for_each needs names. A map keyed by { $name } gives each object one.
hint-list-needs-keys = A list has positions, and for_each needs names. Build a map whose keys are known at plan and are not secret.
hint-splat-on-keys = { $block } has for_each, so it is a map, and [*] takes a map as one element. values() lists its instances.
hint-duplicates-dropped =
    { $name } is listed more than once, and toset() keeps one of each: { $elements } elements make { $instances ->
        [one] one instance.
       *[other] { $instances } instances.
    }
hint-count-over-names = These instances are known by their position in a list. Removing any element but the last shifts the ones after it. With for_each they are known by name.
