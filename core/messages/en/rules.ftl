## What a provider was measured to refuse

rule-choices = { $name } takes only one of these: { $choices }.
rule-conflicts = { $name } cannot be set together with { $others }. Remove one, or make it null.
rule-needs = { $name } is set, so { $others } must be set too.

## Verdicts that rest on a rule of Planground's, and not on a measurement

rule-spelling-untried = The old and the new { $name } differ only in spelling. Whether the provider ignores that was not measured, and it is assumed not to.
rule-spelling = { $name } is spelt otherwise in the state, and is assumed to mean the same.
rule-json = { $name } is the same JSON as in the state. The provider is assumed to ignore spacing and the order of keys.
rule-policy = { $name } is the same policy as in the state, written otherwise. The provider is assumed to see that.
rule-containers = { $name } differs from the state only in order and in defaults that ECS adds. The provider is assumed to ignore that.
rule-protocol = { $name } names the same protocol as the state does. The provider is assumed to see that.
rule-user-data-hash = The state holds a hash of this { $name }, as releases before 6.0 wrote it. The provider is assumed to accept it.
rule-engine-version = The state holds a more exact { $name } than is written. The provider is assumed to leave it.
rule-effect = What changing { $name } does here was not measured, and follows from a rule of Planground's.
rule-supplied = { $name } is in the state and not in the configuration. The cloud is assumed to have filled it in, and the provider to leave it.
