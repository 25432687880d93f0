### Notes in the editor's hover and completion.

assist-function = { $signature }
assist-required = { $name }: { $ty }, required
assist-optional = { $name }: { $ty }, optional
assist-read-only = { $name }: { $ty }, set by the provider
assist-block = { $name }: a nested block
assist-effect-replace = Changing it forces replacement.
assist-effect-update = Changing it updates the object in place.
assist-effect-varies = Some changes to it force replacement, and others do not.
assist-effect-unknown = Planground does not know whether changing it forces replacement.
assist-no-instances = This block has no instances in the plan, so this has no value.
