### Resource arguments, and what a verdict rests on.

## The basis of a verdict

basis-language = This follows from the rules of the language.
basis-measured = Measured on the real provider { $provider } { $version }.
basis-undecided = Update or replace: the provider decides. Planground does not know what changing { $name } does, and shows an update.
basis-direction = What changing { $name } does depends on the value. Assumed to be like a measured change in the same direction.
basis-marked = Assumed from the marks in your .tfschema.hcl file.
basis-placeholder = The old or the new value of { $name } is one that Planground assumed, so the real plan may see no change here.
basis-blocks-unknown = The { $name } blocks are known only after apply, so what they change cannot be told yet. The next plan may show more.
basis-left-out = { $name } is in the state and not in the configuration. It is assumed to have been removed. If the cloud filled it in, the real plan may leave it alone.
basis-not-simulated = Part of this is not simulated, and the state does not say how it was made. The next apply records that.
basis-fits = Part of this is looked up. What is written fits the state, and the look-up is assumed to find the same as before.
basis-other-look-up = { $name } is now looked up, or computed from a look-up, in another way, and is assumed to change. The real plan may find the same value.
basis-no-data = Planground has no data on this type of { $provider }. Arguments are taken as written, and are not checked.
basis-only-written = Planground has no data on this type of { $provider }, so it compares only the arguments that are written. It cannot see that one was removed.
basis-schema-only = Only the schema of { $provider } is known, not its defaults or what it does.
basis-other-version = Assumed to behave like { $provider } { $version }, which is not the version that you ask for.
basis-import = The imported object is assumed to match the configuration. The real plan shows how it differs.
basis-mocked = These values come from your .tfmock.hcl file.
basis-other-configuration = This was last read through another provider configuration. It is assumed to find the same, and the real plan may not.
basis-stored = These values come from the state. The real plan reads them again.
basis-not-read = Planground cannot ask { $provider }. Give the values that you need in a .tfmock.hcl file.
basis-placeholders = Planground cannot ask the cloud. Identifiers are placeholders, and the rest is not simulated until you give it in a .tfmock.hcl file.
basis-region = The region is taken to be { $region }.
basis-account = The account is taken to be { $account }.
basis-zones = { $region } is taken to have the zones a, b and c.

## Provider data

provider-data-damaged = The provider data in { $path } is damaged, or belongs to another version of Planground. Try again, or reload the page.
provider-other-version = This asks for { $provider } { $wanted }, and Planground measured { $version }. Plans may differ, and an argument that it does not know is only a warning.
provider-no-resource-type = The provider { $provider } has no resource type { $name }.
provider-no-data-source = The provider { $provider } has no data source { $name }.
schema-file-invalid = { $path } is not valid JSON in UTF-8 (line { $line }). Make it with: terraform providers schema -json
replacement-mark-invalid = This file takes blocks such as: resource "TYPE" {"{"} forces_replacement = ["name"] {"}"}. A block may also have updates_in_place.

## Arguments and blocks

argument-unknown = Nothing named { $name } can be set here.
argument-like-meta = { $name } is not { $meant }. It would be passed to the provider, which hardly knows it.
argument-of-other-version = The measured version of the provider has no { $name } here. Yours may have it; Planground ignores it.
argument-missing = { $name } must be set here.
argument-required-null = { $name } must have a value, and null counts as not setting it.
argument-read-only = Only the provider sets { $name }. You can read it, but not write it.
argument-ephemeral = { $name } is saved in the state, and an ephemeral value must never be. Only a write-only argument can take it.
argument-deprecated = The provider has deprecated { $name }. Its documentation names what to use instead.
argument-wrong-type = This value does not fit { $name }: { $reason }.
argument-is-block = { $name } is a block. Write it without the equals sign.
argument-one-of = Set at least one of these: { $names }.
argument-exactly-one = Set exactly one of these: { $names }.
argument-too-small = { $name } must be at least { $least } here.
block-is-argument = { $name } is an argument, not a block. Write it with an equals sign.
block-and-argument = { $name } is also set with an equals sign. Use the argument or the blocks, not both.
block-label-count = { $count ->
    [0] A { $name } block takes no label.
   *[other] A { $name } block takes one label.
}
block-label-repeated = Another { $name } block has the same label.
block-too-few = { $least ->
    [one] A { $name } block is needed here.
   *[other] At least { $least } { $name } blocks are needed here, not { $count }.
}
block-too-many = { $most ->
    [one] Only one { $name } block is allowed here, and there are { $count }.
   *[other] At most { $most } { $name } blocks are allowed here, and there are { $count }.
}

## Dynamic blocks

dynamic-meta-block = dynamic cannot generate a { $name } block, which is read before anything is evaluated. Write it out.
dynamic-stray = { $name } cannot stand directly in a dynamic block. What each generated block holds goes inside content.
dynamic-content = A dynamic block needs exactly one content block, which says what each generated block holds.
dynamic-iterator = The iterator is a bare name, without quotes or dots: iterator = rule.
dynamic-labels = labels is a list with one label for the generated block: labels = [item.key].
dynamic-label-value = A label must be a string that is known while planning and is not sensitive.
dynamic-over-null = for_each is null. To generate no blocks, give it an empty collection: value == null ? [] : value.
dynamic-over-single = for_each needs a collection, and this is a single { $kind }. To generate one block, put it in square brackets.

## Mocks

mock-block = A mock file takes the blocks mock_data "TYPE", mock_resource "TYPE", override_data and override_resource.
mock-values = Give the attributes as one object: { $argument } = {"{"} id = "example" {"}"}.
mock-target = target is an address: data.TYPE.NAME in override_data, and TYPE.NAME in override_resource.
mock-attribute-unknown = { $kind } has no attribute { $name }.
mock-attribute-type = { $name } must be of type { $wanted }.

## Particular providers

policy-not-json = A document to merge is not JSON. { $reason }
policy-sid-repeated = Two statements have the same sid. Give each its own, or use override_policy_documents to replace one.
random-empty-range = min is greater than max, so there is no number to choose.
random-no-characters = Every kind of character is switched off, so there is none to choose.
random-too-long = { $name } is more than { $limit }, the most that Planground makes up.
time-not-rfc3339 = { $name } must be a time such as 2030-01-31T12:00:00Z.
time-out-of-range = This time lies too far in the past or the future.

## What the user can tell Planground

offer-mock = Give a value for { $address }
offer-mark-replace = Changing { $name } forces replacement
offer-mark-update = Changing { $name } updates in place
