### Test files.

## Mistakes in a test file

test-directory-outside = { $path } is not inside the module's folder, where its tests must be.
test-file-unknown = There is no test file { $path }. Give its path from the module's folder, such as tests/main.tftest.hcl.
test-provider-missing = This file has no provider or mock_provider block for { $name }.
test-not-checkable = Only what can have conditions can be expected to fail: a variable, output, resource, data source or check block of the module itself.
test-refresh-off = A refresh-only plan does nothing but refresh, so refresh cannot be false.
test-source-remote = A run can take a module from a local folder or a registry, and from nowhere else.
test-override-kind = { $block } cannot replace this. Use override_resource for a resource, override_data for a data source, and override_module for a module.
test-override-keyed = OpenTofu overrides all instances of a block together. Leave out the keys.
test-override-absent = The module has no { $address }, so this override does nothing.

## Mocks

test-mock-not-object = This must be an object of names and values.
test-mock-ephemeral = A mock provider cannot stand in for an ephemeral resource.
test-mock-block-value = The mock's value for { $path } must be one object. It then serves each block of that type that the configuration has.
test-mock-no-attribute = The mock gives a value for "{ $name }", which this type does not have.
test-mock-not-computed = A mock can only give what the provider would compute, and "{ $name }" is the configuration's to set.
test-import-mocked = A mock provider has nothing to import. Add an override_resource block for { $address }.

## Variables

test-input-missing = The run "{ $run }" has no value for the variable "{ $name }". Add one to a variables block, in the run or at the top of the file.
test-input-ephemeral = In a run that applies, Terraform does not use the default of an ephemeral variable. Set "{ $name }" in a variables block.
test-variable-cycle = The value of "{ $name }" depends on itself.
test-variable-unavailable = "{ $name }" is not set at the top of this file or from outside it. The module's defaults and the run's other variables cannot be read here.
test-variable-not-shared = "{ $name }" has no default in the module and no value from outside. OpenTofu does not let one test variable read another.
test-run-unknown = No run "{ $name }" has finished before this point.
test-run-not-last = OpenTofu keeps the outputs of only the last apply of each module, and that is not a run "{ $name }".
test-reference = Only var.NAME and run.NAME.OUTPUT can be used here.
test-output-unknown = { $name } is not known, because that run only planned. Let it apply.
test-output-undeclared = The module has no output "{ $name }".

## Results

test-failure-missing = { $address } was expected to fail a condition, and it did not.
test-failure-early = The failure came as expected, but in the plan, so there was nothing to apply. Add command = plan to this run.
test-assertion-unknown = The condition reads a value that is known only after apply, and this run only plans. Let the run apply, or test a value that the configuration sets.

## What Planground cannot decide

test-assertion-not-simulated = The condition depends on { $name }, which Planground does not simulate. Give it a value with a mock or an override, or run the real tool.
test-assertion-placeholder = The condition rests on a placeholder that Planground made up, so its result proves nothing. Give the value with a mock or an override, or run the real tool.
test-assertion-unreached = The condition reads something that this run left out, through a target or an expected failure.
test-assertion-untyped = The condition compares a whole collection whose type only the provider knows, and Planground has no schema for it. Compare the elements instead.
test-assertion-shapeless = The condition does not hold here, but the real run may have other objects.
test-condition-undecided = This condition rests on a value that Planground does not simulate, so the real run may stop here.
test-instances-guessed = The instances of { $address } rest on a value that Planground does not simulate. Give it with a mock or an override.
test-mock-random = { $name } of { $address } gets a random string from a mock. The real provider checks arguments even when mocked, and probably refuses this one. Give the mock a value of the right form, in defaults or in an override.
test-import-guessed = Planground cannot see the object that { $address } imports.
test-change-guessed = Planground cannot tell whether the provider updates or replaces { $address }.
test-module-missing = { $name } is not installed, so what it does is not known.
test-provisioner = Planground runs no provisioner, so it cannot tell whether this one succeeds.
