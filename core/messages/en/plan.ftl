### Mistakes found while planning.

address-lacks-module-name = In an address, the word module is followed by the module's name: module.network.
address-lacks-resource-name = A resource's address is its type and its name: aws_instance.web.
address-too-long = An address ends with the resource's name or one instance key; it cannot name an attribute.
address-unreadable = This is not an address. In a shell, quote it so that its own quotes survive: -target='aws_instance.web["a"]'.

## References

reference-bare-word = Nothing is called { $word } here. Text goes in quotes, "{ $word }"; a variable is var.{ $word } and a local value local.{ $word }.
reference-lacks-name = { $root } must be followed by a dot and a name.
reference-lacks-type-and-name = { $root } must be followed by a type and a name, each after a dot.
reference-no-such-part = After { $root } comes one of: { $choices }.
reference-reserved = The name { $name } is kept for future use. For a resource of this type, write resource.{ $name } instead.
undeclared-variable = This module has no variable "{ $name }" block.
undeclared-local = No locals block of this module sets { $name }.
undeclared-module = This module has no module "{ $name }" block.
undeclared-resource = This module does not declare { $address }.
local-needs-itself = local.{ $name } cannot be worked out from itself.
block-needs-itself = { $address } cannot read its own instances: they are all planned together. Split it into two blocks, or in a postcondition use self.
cycle = Each of these waits for another, so none can go first: { $names }. A reference counts even in a branch that is never taken.
cycle-in-apply = No order can apply these changes, because each waits for another: { $names }. The state still records dependencies or create_before_destroy that the configuration no longer has. Apply the edit in two steps: first remove the objects or references, then replace.
provisioner-needs-siblings = Each instance of { $address } would wait for the others. In a provisioner, use self for the instance itself; to read them all, move the provisioner to a terraform_data resource.
list-takes-number = This is a list, so its elements go by number.
count-index-without-count = count.index exists only inside a block that has count, and not in the count expression itself.
each-without-for-each = each exists only inside a block that has for_each, and not in the for_each expression itself. To use it in a module, pass it as an argument.
depends-on-part = depends_on takes whole objects, not their attributes. Remove this part of the address.
condition-reference-unusable = The condition cannot be tested, because this use of { $name } is not valid.
self-out-of-place = self exists only in postconditions, provisioners and connection blocks.
resource-belongs-to-check = { $address } is declared inside the check "{ $check }", which alone may read it.
instance-key-missing = { $address } has count, so say which instance: { $address }[0] for one, { $address }[*] for all.
instance-key-after-dot = { $address } has for_each, so say which instance in brackets: { $address }["{ $name }"].
type-lacks-attribute = This is a { $kind }, which has no attribute { $name }.
type-lacks-keys = This is a { $kind }, which has no keys or positions to pick from.
import-key-computed = Write the keys of this address out. Only an import with for_each can compute them.
import-key-unfit = The key must match how { $address } repeats: a number for count, a string for for_each, and none otherwise.
instance-key-unexpected = { $address } has neither count nor for_each, so it takes no key. An attribute goes after a dot.
attribute-in-brackets = A resource's attribute goes after a dot here: .{ $name }.
resource-lacks-attribute = This resource type has no argument, block or attribute named { $name }.
blocks-are-a-set = The { $name } blocks form a set, which has no order. Pick from it with a for expression.
blocks-are-a-list = The { $name } blocks form a list, so say which one: { $name }[0].{ $inner }.
deprecated-variable-set = The variable { $name } is deprecated: { $note }
deprecated-output-used = This comes from a deprecated output: { $note }

## count, for_each and enabled

count-unknown = This count depends on a value that is known only after apply, but a plan must say how many instances there will be. Work it out from variables or arguments instead.
count-not-number = count must be a number, and this is { $found }. To count a collection, use length(); for a switch, condition ? 1 : 0.
count-null = count is null. For no instances, use 0.
count-not-whole = count must be a whole number, zero or more.
for-each-unknown = These keys depend on values that are known only after apply, but keys become addresses, which a plan must name. Use a map whose keys you write yourself, and keep the unknown values on the right-hand side.
for-each-sensitive = Keys show in addresses, so they cannot come from a sensitive value. Key by plain names and keep the secrets as values, or release harmless keys with nonsensitive().
for-each-failed = Because of the error in this expression, its keys cannot be worked out.
for-each-null = for_each is null. For no instances, use an empty map.
for-each-list = for_each takes a map or a set of strings, not a list. Wrap strings in toset(), or build a map with a for expression.
for-each-not-collection = for_each takes a map or a set of strings, and this is { $found }.
for-each-set-not-strings = A set's members become keys, so they must be strings, and these are { $found }. Build a map with a for expression instead.
for-each-null-member = This set holds a null, which cannot be a key. compact() drops nulls from a list of strings.
enabled-unknown = enabled depends on a value that is known only after apply, but a plan must say whether the instance exists.
enabled-not-bool = enabled must be true or false.
enabled-secret = enabled cannot come from a sensitive or ephemeral value: the plan would give it away.
instances-ephemeral = Instances outlast a run, so an ephemeral value cannot decide them.
instances-need-value = These instances depend on { $address }, which the real tool would look up and Planground cannot. Give it a value in a .tfmock.hcl file.
instances-need-module = These instances depend on the outputs of { $module }, whose files are not in the project. Add them to plan this block.
instances-need-function = These instances depend on { $name }, which Planground does not simulate.
keys-stand-in = This one instance stands for all those whose keys are looked up. There may be any number of them, or none.
keys-no-longer-written = Its key is no longer written in for_each. It stays only if the look-up finds the same key.
keys-from-placeholder = Which instances exist rests on a placeholder value. The real value may give others.

## Conditions and outputs

condition-failed = { $text }
condition-false = The condition is false.
rule-not-bool = A condition must be true or false.
condition-on-placeholder = This is false for a placeholder value; the real value may pass. { $explanation }
check-waits = This assertion depends on values that are known only after apply, and is tested then.
error-message-not-text = error_message must be text.
error-message-secret = This error_message holds a sensitive or ephemeral value, so it is not shown.
error-message-unknown = This error_message depends on a value that is known only after apply.
output-wrong-type = This value does not fit the output's type. { $reason }
output-ephemeral = This value is ephemeral. Only an output of a called module, marked ephemeral = true, may pass it on.
variable-ephemeral = This value is ephemeral, and the variable that takes it is not marked ephemeral = true.
output-sensitive = This output holds a sensitive value. Add sensitive = true to confirm that it should leave the module.

## Lifecycle

destroy-prevented = The plan would destroy { $address }, which has prevent_destroy.
ignored-attribute-is-computed = Only the provider sets { $name }, so ignoring changes to it does nothing.
trigger-absent = replace_triggered_by names { $address }, which has no instance.
unjudged-error = An error in its block, or in something that it reads, leaves open what happens to it.
unjudged-undecided = Whether it is still declared cannot be told: an error, a missing module or a value that is not simulated is in the way.
unjudged-no-provider = It is no longer declared, and the provider configuration that could destroy it is gone.
provider-block-gone = { $address } was applied with { $provider }, and only that configuration can destroy or forget it. Put the provider block back, apply, and remove the block after that.
provider-instance-gone = An instance of { $address } was applied with { $provider }, and only that provider instance can destroy it. Put its key back in the provider's for_each, apply, and remove the key after that.
provider-block-changed = An instance of { $address } that goes away was applied with { $provider }, and the block now uses another provider configuration. Apply the removal first, and change the provider after that.
provider-instance-absent = The provider's for_each gives no { $provider }.

## moved, removed and import

move-to-itself = This block moves an object to where it already is.
move-source-exists = The configuration still declares { $from }, so its object cannot move away. Under count, this is why moved cannot repair a shift.
move-two-destinations = Two moved blocks send { $from } to different places.
move-two-sources = Two moved blocks bring different objects to { $to }.
move-cycle = The moves that start at { $from } lead back to it. Give one of the objects a new name.
move-blocked = { $from } cannot move to { $to }, which already holds an object. It stays where it is, and is destroyed unless it is still declared.
move-across-types = As far as Planground knows, the provider cannot turn an object of type { $from } into one of type { $to }. Use removed and import blocks instead.
move-outside-targets = A targeted plan must cover both ends of every move, and this one leaves out { $address }.
removed-still-declared = A removed block names { $address }, which is still declared. Delete one of the two.
objects-forgotten =
    { $count ->
        [one] One object is dropped from the state but not destroyed.
       *[other] { $count } objects are dropped from the state but not destroyed.
    } Managing a forgotten object again takes an import.
import-target-absent = The configuration has no { $address } to import into.
import-twice = Two imports lead to { $address }.
import-provider-differs = An import uses the provider of its resource. Remove this argument, or write the same one in { $address }.
import-null = An import cannot use null here.
import-unknown = An import happens while planning, so it cannot use a value that is known only after apply.
import-needs-value = This value is not simulated, so the import is left out of the plan.
import-key-invalid = An instance key is a string or a whole number, and not a secret.
import-id-invalid = An import's id must be text that is not empty.
import-id-secret = An import's id shows in the plan, so it cannot be sensitive or ephemeral.

## Options

no-configuration = There is no .tf file here to plan.
targeting = Only part of the configuration is planned. The rest may have changes, or errors, that this plan does not show.
replace-lacks-key = { $address } has several instances. -replace takes one at a time, with its key.
replace-not-resource = -replace takes one instance of a resource block.
replace-with-destroy = -replace and -destroy cannot be used together.
exclude-unsupported = Only OpenTofu has -exclude.
exclude-with-target = -target and -exclude cannot be used together.
