### Files that cannot be read as a state.

state-unrecognised = This is not a state file. To get one, run: terraform state pull > current.tfstate
state-is-binary-plan = This is a saved plan or a zip archive, not a state. To get the state, run: terraform state pull > current.tfstate
state-is-json-plan = This is a plan in JSON, not a state; explain --plan reads it. For the state, run the command without naming a plan file: terraform show -json > current.json
state-is-encrypted = This state is encrypted, and Planground takes no keys. To get it in the clear, run: tofu state pull > current.tfstate
state-is-backend-record = This file only records where the state is kept. To get the state itself, run: terraform state pull > current.tfstate
state-format-old = This state has format { $version }, and Planground reads format 4. With Terraform 0.12 or later, run: terraform state pull > current.tfstate
state-format-new = This state has format { $version }, and Planground reads format 4. Run instead: terraform show -json > current.json
state-attributes-flat = { $address } is still stored as Terraform 0.11 left it. Run terraform apply -refresh-only, and then: terraform state pull > current.tfstate
state-not-utf8 = This is neither UTF-8 text nor UTF-16 with a byte order mark. Save it again as UTF-8.
state-too-large = This state is larger than { $limit } bytes, the most that Planground reads.
state-damaged = This state is cut off or damaged at line { $line }, column { $column }. To get a fresh copy, run: terraform state pull > current.tfstate
state-entry-invalid = The state's entry for { $address } is damaged.
state-instance-repeated = The state lists { $address } twice.
