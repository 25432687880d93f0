### Blocks and their arguments.

config-argument-missing = This block needs the argument { $name }.
config-argument-unsupported = There is no argument named { $name } here.
config-argument-repeated = { $name } is set twice. Keep one.
config-argument-written-as-block = { $name } cannot be a block here. To set a value, write { $name } = …
config-block-unsupported = There is no block of type { $name } here.
config-block-written-as-argument = { $name } is a block: write it without the equals sign.
config-block-repeated = Only one { $name } block is allowed here. Merge them.
config-other-tool-only = Only { $tool } has { $name } here.
config-labels-wrong =
    { $count ->
        [0] This block takes no labels. Start it with: { $header }
        [one] This block takes one label. Start it with: { $header }
       *[other] This block takes { $count } labels. Start it with: { $header }
    }
config-name-invalid = "{ $name }" cannot be a name. Start with a letter or an underscore, and go on with letters, digits, underscores and dashes.
config-name-reserved = The language keeps { $name } for later use, so it cannot be written here.
config-declared-twice = This module already declares { $name }. Rename or remove one of the two.
config-literal-wanted = { $name } takes a { $kind } written out in place. It is read before any variable has a value.
config-list-wanted = Write a list in square brackets here. It cannot be computed.
config-map-wanted = Write a map in braces here. It cannot be computed.
config-reference-wanted = Write a plain address here, without quotes, functions or computed keys.
config-key-invalid = A key in an address is a string or a whole number from 0 up.
config-keyword-wanted = { $name } takes the word { $first } or the word { $second }.
config-quotes-deprecated = Write { $text } without the quotes.
config-repetition-twice = { $first } and { $second } both decide how many instances there are. Keep one.
config-action = Planground accepts this action, but does not check it or show when it would run.

### Types.

config-type-wanted = Write a type here, such as string or list(number).
config-type-unknown = There is no type named { $name }. The types are string, number, bool, any, list, set, map, tuple and object.
config-type-misused = Write { $name } like this: { $example }
config-type-attribute-name = The attributes of an object type are named by bare words, without quotes.
config-type-quoted = Write the type without quotes, such as string or list(string).

### Variables and their values.

config-variable-name-reserved = { $name } has its own meaning in a module block, so no variable can have that name.
config-default-unfit = This default does not fit the type: { $reason }
config-default-null = A variable with nullable = false cannot default to null.
config-attribute-ignored = The type of var.{ $variable } has no attribute { $name } here, so this value is dropped.
config-const-unknown = var.{ $name } has const = true, so its value must be known before anything is planned.
config-root-output-deprecated = Nothing calls the root module, so there is nobody to warn. Remove deprecated.
config-root-output-ephemeral = The root module's outputs are kept in the state, so they cannot be ephemeral.
config-const-conflict = A const variable cannot also be { $name }.
config-deprecated-empty = Say in this text what to use instead.
config-validation-ignores-variable = The condition must use var.{ $name }, the variable that it checks.
config-input-missing = The variable { $name } has no default. Give it a value, for example in terraform.tfvars.
config-input-unfit = The value given for var.{ $name } does not fit its type: { $reason }
config-secret-input-unfit = The value given for var.{ $name } does not fit its type, { $kind }. It is secret, so no more is shown.
config-input-null = var.{ $name } is given null, but it has nullable = false and no default to fall back on.
config-input-undeclared = A value is given for { $name }, but the root module has no variable of that name.
config-inputs-undeclared =
    { $count ->
        [one] One more value is given for a variable that the root module does not declare.
       *[other] { $count } more values are given for variables that the root module does not declare.
    }
config-var-flag = Write --var=name=value, with no space before the equals sign.
config-tfvars-declaration = A tfvars file only sets values, as name = value. Move the variable block to a .tf file.

### Conditions.

config-condition-constant = This condition refers to nothing, so its result can never change. Make it test a value.
config-condition-reads-itself = A condition inside { $name } cannot refer to it by name. In a postcondition, use self.
config-output-postcondition = An output can have only preconditions.
config-check-empty = A check block needs at least one valid assert block.
config-not-in-check = A data source inside a check block cannot have { $name }.

### Lifecycle and provisioners.

config-managed-only = { $name } applies only to resource blocks.
config-ignore-wildcard = To ignore every change, write ignore_changes = all, with no brackets or quotes.
config-trigger-invalid = Each entry of replace_triggered_by names exactly one resource, instance or attribute. To follow another value, put it into a terraform_data resource and name that.
config-trigger-reference = replace_triggered_by cannot use { $name }: only resources, with count.index or each.key as a key.
config-provisioner-unknown = There is no provisioner named { $name }. The provisioners are file, local-exec and remote-exec.
config-file-source = A file provisioner takes exactly one of source and content.
config-remote-exec-script = A remote-exec provisioner takes exactly one of inline, script and scripts.
config-destroy-reference = { $name } may be gone when this runs at destroy time. Only self, count.index and each.key are sure to be there.

### moved, removed and import.

config-moved-end-invalid = { $name } must be the address of a resource, a data source or a module.
config-resource-prefix = Write the address without resource. in front.
config-moved-mixed = from and to must both be resources, or both be modules.
config-removed-key = removed applies to a whole block, with all of its instances. To remove only this one, give it a spare name with a moved block, and name that here.
config-removed-unmanaged = removed applies to resources and modules. Anything else can simply be deleted.
config-removed-lifecycle-missing = Without a lifecycle block, the object is forgotten and goes on existing. Say what you mean with destroy = false or destroy = true.
config-removed-provisioners-idle = With destroy = false nothing is destroyed, so these provisioners never run.
config-removed-provisioner-create = A provisioner in a removed block needs when = destroy.
config-removed-module-provisioner = Only a removed resource can have provisioners and a connection, not a module.
config-import-id = An import block needs either id or identity, and not both.
config-import-target = to must be the address of a resource. Only its keys can be computed.
config-import-provider = A resource inside a module takes its provider from the module block. Leave provider out.
config-import-repeated = Another import block already imports into { $name }.

### Override files.

config-override-missing = An override changes something that an ordinary file declares, and none declares { $name }.
config-override-unsupported = { $name } cannot be overridden. Write it in an ordinary file.

### Module calls.

config-source-invalid = "{ $source }" is not a module address. A folder of this project starts with ./ or ../
config-source-unversioned = Only a module from a registry has versions, and this source is not a registry address. Remove version, or correct the source.
config-folder-missing = The project has no folder { $path }.
config-module-not-installed = Module { $name } comes from { $source }, and has not been downloaded. Its resources are left out and its outputs are not simulated. planground init installs it into .terraform/modules, as the real tools do.
config-module-outdated = For module { $name }, init installed { $installed }, which is not what this block asks for. Its resources are left out and its outputs are not simulated. To include it, run init -upgrade.
config-module-argument-missing = The module's variable { $name } has no default, so this block must set it.
config-module-argument-unsupported = The module has no variable named { $name }.
config-root-only = { $name } blocks belong in the root module.
config-static-dynamic = Modules are found before anything is planned, so their source and version cannot depend on { $name }.
config-static-unknown = A module's { $name } must be known before anything is planned. It can use locals, and variables that have const = true.
config-static-secret = A module's { $name } cannot come from a sensitive or ephemeral value.
config-static-undeclared = This module does not declare { $name }.
config-static-failed = { $name } has no value, because of another error.
config-static-circular = { $name } depends on itself.

### Providers.

config-provider-name-invalid = "{ $name }" cannot name a provider. Use lower-case letters and digits, with single dashes between them.
config-provider-reference = Name a provider here, as aws, or one of its aliases, as aws.west.
config-provider-source = Write a provider's source as a string such as "hashicorp/aws", with a host in front if it needs one.
config-provider-aliases = Each entry is { $name }, a dot and an alias.
config-provider-alias-missing = A provider block with for_each needs an alias.
config-provider-version-deprecated = Move the version into required_providers, inside the terraform block.
config-provider-shares-keys = The provider { $name } has the same for_each. Removing a key would then also remove the provider instance that has to destroy its objects. Give the provider a collection that can keep a key for one more apply.
config-provider-absent = This module has no provider configuration { $name }. Add a provider block with that alias, or pass one in.
config-provider-key-missing = { $name } has for_each, so choose one of its instances with a key in brackets.
config-provider-key-unwanted = { $name } has no for_each, so it takes no key.
config-provider-block-empty = An empty provider block does nothing in a called module. List { $name } in required_providers instead.
config-provider-not-passed = The module expects the provider configuration { $name }. Pass one in the providers argument.
config-provider-own = The module configures { $name } itself, so it cannot be passed one.
config-provider-undeclared = The module does not list { $name } in its required_providers.
config-provider-required-twice = { $source } is already required under another name.
config-provider-mismatch = This passes a configuration of { $given }, but the module expects one of { $expected }. Give both modules the same source in required_providers.
config-module-has-provider = Module { $name } has a provider block of its own, so no call that leads to it can repeat or have depends_on. Move the provider block to the root module.
config-requirement-invalid = An entry of required_providers is an object with source, version and configuration_aliases, and nothing else.
config-required-providers-outside = required_providers belongs inside a terraform block.

### Settings.

config-setting-repeated = A module can have only one { $name } block.
config-backend-and-cloud = State is kept in one place. Keep either the backend block or the cloud block.
config-experiments = Experiments work only in test builds of the real tools. Remove this argument.
config-language-edition = The only edition of the language is TF2021, written without quotes.
config-constraint-invalid = Write a version constraint as a string such as ">= 1.5, < 2.0" or "~> 1.5".
config-constraint-prerelease = required_version cannot name a pre-release.
config-version-unsupported = Planground answers as { $tool } { $version }, which does not meet "{ $constraint }".
