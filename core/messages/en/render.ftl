### Prose around a printed plan, and around a diagnostic in a terminal.

printed-introduction = Simulated by Planground. { $tool } would plan this:
printed-sign-create = create
printed-sign-update = update in place
printed-sign-destroy = destroy
printed-sign-replace = destroy, then create a replacement
printed-sign-replace-new-first = create a replacement, then destroy
printed-sign-read = read during apply
printed-sign-forget = stop managing, without destroying

printed-state-matches = The state already matches the configuration.
printed-nothing-to-destroy = There is nothing to destroy.
story-moves = { $count ->
        [one] One object moves to a new address
       *[other] { $count } objects move to new addresses
    }, which the totals do not count.

## In place of a value, or under an instance's address.

printed-not-simulated = (not simulated)
printed-failed = (no value, because of an error)
printed-too-large = (too large to print)
printed-provider-decides = (update or replace: the provider decides)

## After the plan. A list of addresses follows each note.

printed-notes = Where the real plan may differ:
printed-unjudged = Planground cannot say what happens to these. { $why }
printed-assumed-instances = Which instances these have rests on a placeholder or on your .tfmock.hcl file.
printed-assumed-values = Some values of these rest on a placeholder or on your .tfmock.hcl file.
printed-assumed-outputs = These outputs rest on a placeholder or on your .tfmock.hcl file.
printed-more = and { $count } more

## Diagnostics.

printed-place = on { $file } line { $line }:
printed-instances =
    { $more ->
        [0] with { $addresses },
       *[other] with { $addresses } and { $more } more,
    }
printed-suggestion = Did you mean "{ $name }"?
