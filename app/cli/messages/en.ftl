### The command line's own words.

## Help

cli-help =
    Plans Terraform and OpenTofu configurations without providers, credentials or a network.

    Usage: planground [-chdir=FOLDER] COMMAND [OPTIONS]

    Commands:
    { $commands }

    Options take one dash or two. "planground COMMAND --help" lists them.
cli-help-summary = List the commands, or one command's options
cli-version-summary = Show the version, and the releases whose answers it gives
cli-version = Planground { $version }, answering as Terraform { $terraform } or OpenTofu { $opentofu }

cli-input-options =
    --dialect=NAME       terraform (the default) or opentofu
    --var=NAME=VALUE     Set a variable; TF_VAR_NAME in the environment works too
    --var-file=FILE      Set variables from a file
    --workspace=NAME     Plan in this workspace; TF_WORKSPACE works too
    --state=FILE         Start from a real state or "terraform show -json" output; read only
    --project=FOLDER     Let file functions read this folder too
    --json               Answer in JSON
    --no-color           Print no colours
cli-plan-options =
    --target=ADDRESS     Plan only this and what it depends on
    --exclude=ADDRESS    Leave out this and what depends on it (OpenTofu)
    --replace=ADDRESS    Replace this instance even if it has not changed
    --destroy            Destroy everything

cli-plan-summary = Show what an apply would create, change and destroy
cli-plan-help =
    Usage: planground plan [FOLDER] [OPTIONS]

    Plans the configuration in FOLDER (or here) against planground.tfstate. Writes nothing.

    { cli-input-options }
    { cli-plan-options }
    --detailed-exitcode  Exit with 2 if there are or may be changes, 0 if none, 1 on errors

cli-apply-summary = Simulate the plan, and keep the result as the next plan's state
cli-apply-help =
    Usage: planground apply [FOLDER] [OPTIONS]

    Plans, simulates the changes and writes planground.tfstate. Nothing real is touched,
    so it asks no question. With --state, nothing is written.

    { cli-input-options }
    { cli-plan-options }

cli-console-summary = Evaluate expressions in the planned configuration
cli-console-help =
    Usage: planground console [FOLDER] [OPTIONS]

    Reads one expression a line and prints its planned value. "exit" ends it.

    { cli-input-options }

cli-explain-summary = Say why each object changes, which changes are collateral, and why something is unknown
cli-explain-help =
    Usage: planground explain [ADDRESS] [OPTIONS]

    Plans the configuration here (or in -chdir=FOLDER), traces each change back to its cause,
    tells intended changes from collateral ones, and traces unknown keys. Writes nothing.

    ADDRESS is a resource, a module or one instance, whose unknown attributes are traced too;
    or output.NAME or an expression, to trace its value.

    { cli-real-plan-option }
    { cli-input-options }
    { cli-plan-options }
    --mermaid            Print the causes as a Mermaid flowchart
    { cli-review-options }

## Commands that the real tools have too

cli-test-summary = Run the module's .tftest.hcl files
cli-test-help =
    Usage: planground test [FOLDER] [OPTIONS]

    Runs the test files beside the module and in its tests folder. Nothing real is made.
    Exits with 0 if all pass, 1 if one fails, and 2 if none fails but one is undecided:
    it rests on a value that Planground does not simulate.

    --filter=FILE        Run only this file; may be repeated
    --test-directory=DIR Look there instead of in tests
    --junit-xml=FILE     Also write the results as JUnit XML
    --verbose            Print each run's plan
    { cli-source-options }
cli-source-options =
    --dialect=NAME       terraform (the default) or opentofu
    --var=NAME=VALUE     Set a variable; TF_VAR_NAME in the environment works too
    --var-file=FILE      Set variables from a file
    --project=FOLDER     Let file functions read this folder too
    --json               Answer in JSON
cli-test-junit-skipped = Skipped after an earlier error
cli-test-junit-undecided = Undecided: it rests on something that Planground does not simulate
cli-test-junit-error = Encountered an error
cli-test-junit-failed = { $count } of { $total } assertions failed: { $first }

cli-validate-summary = Check the configuration, whatever its variables and state are
cli-validate-help =
    Usage: planground validate [FOLDER] [OPTIONS]

    Checks the configuration and its test files. It needs no values for variables.

    --no-tests           Leave out the test files
    --test-directory=DIR Look there instead of in tests
    { cli-source-options }
cli-validate-valid = Success! The configuration is valid.
cli-validate-warned = Success! The configuration is valid, with the warnings above.
cli-validate-unchecked = No mistake was found, but the arguments of resources from { $providers } were not checked: Planground has no schema for them.

cli-fmt-summary = Lay out configuration files in the standard style
cli-fmt-help =
    Usage: planground fmt [PATH...] [OPTIONS]

    Rewrites the .tf, .tfvars and test files here, or those named, and lists those that change.
    With - as the path, it formats standard input. Exits with 2 on errors.

    --check              Change nothing, and exit with 3 if a file would change
    --diff               Show the changes
    --recursive          Go into subfolders too
    --list=false         Do not list the files
    --write=false        Do not change the files
    --dialect=NAME       With opentofu, also format .tofu files
cli-fmt-other-file = { $path } is not a kind of file that fmt lays out.
cli-fmt-input-alone = - stands for standard input, and cannot be given with other paths.

cli-init-summary = Install the modules that the configuration calls
cli-init-help =
    Usage: planground init [FOLDER] [OPTIONS]

    Installs modules from registries, git repositories and archives into .terraform/modules.
    Planground needs no provider and contacts no backend, so the real tools' options for
    those change nothing.

    --upgrade            Take the newest versions that the constraints allow
    --get=false          Download nothing, and only check that every module is there
cli-init-done = { $count ->
    [0] Planground is ready.
    [one] Installed { $count } module. Planground is ready.
   *[other] Installed { $count } modules. Planground is ready.
    } It needs no provider, and contacts no backend.
cli-install-progress = Downloading { $source } for { $key }...
cli-install-failed = Module { $key } could not be downloaded from "{ $source }". { $reason }
cli-install-unsupported = Planground installs from registries, git, and zip or tar archives over HTTP, and a subfolder must lie inside its package. For this source, run terraform get or tofu get.
cli-install-referrals = Its server named another source more than { $limit } times.
cli-install-address = That is not an address: { $reason }.
cli-install-request = The request to { $host } failed: { $reason }.
cli-install-forbidden = { $host } refused access. A private registry needs a token in TF_TOKEN_ followed by its host name, or from terraform login.
cli-install-not-found = { $host } does not have it. Check the name, and the token if it is private.
cli-install-unexpected = The answer of { $host } does not follow the module registry protocol.
cli-install-no-registry = { $host } has no module registry.
cli-install-bad-ref = "{ $name }" is not the name of a branch, tag or commit.
cli-install-git = git failed: { $reason }
cli-install-archive = Its archive could not be unpacked: { $reason }.
cli-install-archive-escapes = Its archive would write outside its folder, to "{ $path }".
cli-install-archive-large = Its archive holds more than { $megabytes } MB.
cli-install-unwritable = { $path } could not be written: { $reason }.

cli-output-summary = Show the outputs of the simulated state
cli-output-help =
    Usage: planground output [NAME] [OPTIONS]

    Shows the outputs that the last simulated apply left here. With NAME or --json,
    sensitive values are in the clear.

    --raw                Print one string, number or bool without quotes
    --json               Answer in JSON
    --state=FILE         Read a real state instead
    --workspace=NAME     Read this workspace's state; TF_WORKSPACE works too
cli-output-none = No outputs found. "planground apply" stores those that the configuration declares.
cli-output-missing = The state has no output "{ $name }". If it is new, run "planground apply" first.
cli-output-unknown = Only the real tool would know the value of "{ $name }". Give what it depends on a value in a .tfmock.hcl file, and apply again.
cli-output-left-out = The output "{ $name }" is left out, because its value is not simulated.
cli-output-raw-name = -raw prints one output. Name it.
cli-output-raw-json = -raw and -json cannot be used together.
cli-output-raw-type = "{ $name }" is not a string, number or bool. Use -json for it.

## Real plans

cli-real-plan-option = --plan=FILE          The real tool's plan, from terraform show -json; - is standard input
cli-real-plan-conflict = --{ $option } cannot go with --plan: the plan has decided it already.
cli-real-plan-invalid = { $name }: { $reason }
cli-real-plan-unreadable = It cannot be read: { $reason }.
cli-real-plan-files-absent = Run this in the folder of the plan's configuration, or with -chdir, to get source places and rewrites too.
cli-real-plan-files-different = The files here declare other blocks or instances than the plan has, so they are not used. With the plan's own, there are source places and rewrites too.
cli-real-plan-many-moves = There are { $count } moves. "planground fix --plan" prints them.
cli-real-plan-see-fix = "planground fix --plan" looks for a rewrite of the files that does this.
cli-real-plan-no-moves = No move was found that would save an object.
cli-real-plan-no-write = No rewrite of the files here could be proved, so none was written. Leave out --write to print the moves that the plan suggests.
cli-real-plan-unplanned = The moves rest on the values in the plan, and were not planned.
cli-real-plan-misjudged = The simulation has another action than the real plan for { $count ->
        [one] { $first }
       *[other] { $count } instances, such as { $first }
    }, and is taken to be right about the rewritten files.

## Explanations

cli-explain-intended = Intended:
cli-explain-collateral = Collateral:
cli-explain-is-collateral = Collateral. { $reason }
cli-explain-likewise = So is { $address }
cli-explain-more = So { $count ->
        [one] is one more instance
       *[other] are { $count } more instances
    } of { $block }
cli-explain-computed = Computed by the provider during apply: { $names }
cli-explain-one-format = Choose only one of --json, --markdown and --mermaid.
cli-explain-keys-unknown = The instances of { $address } are known only after apply.
cli-explain-keys-not-simulated = The instances of { $address } are not simulated.
cli-explain-keys-secret = The keys of { $address } are secret.
cli-explain-known = Known: { $keys }
cli-explain-waits = Unknown: waits for { $source }
cli-explain-candidate = Unknown: whether { $key } stays, which waits for { $source }
cli-explain-unknown-value = { $address } is unknown.
cli-explain-hint = Hint ({ $place }):
cli-explain-hint-unplaced = Hint:
cli-explain-cure-by-fix = "planground fix" prints this as a patch, and --write makes it.
cli-explain-cure-untried = "planground fix" tries a cure for this.
cli-explain-no-cure = The usual cure was tried, and does not work here. { $reason }
cli-explain-fix = This gives it known keys:
cli-explain-errors = The plan has errors, so more may change than is listed here.
cli-explain-nothing = Nothing to explain: no instance changes here, and no unknown value or key was found.
cli-explain-no-such = There is no { $address } to explain. { $reason }

## Reviews

cli-review-options =
    --fail-on=LIST       Exit with 3 on any of: collateral, destroy, unjudged
    --markdown           Print a comment for a pull request

cli-diff-summary = Say what the change between two revisions or folders would destroy
cli-diff-help =
    Usage: planground diff BASE [HEAD] [OPTIONS]

    Applies BASE in simulation and explains the plan of HEAD, for every root module that the
    change reaches and each of its variable files. Needs no state, and writes nothing.

    BASE and HEAD are git revisions or folders. Without HEAD, it is the working tree.
    A...B compares B with the merge base of the two.

    --init               Download each side's modules, to review an upgrade
    --root=FOLDER        Compare only this root module, or those in this folder
    --var-file=FILE      Use this variable file, and not each that is found
    --var=NAME=VALUE     Set a variable; one without a value is the same on both sides
    --workspace=NAME     Compare in this workspace; give it once for each
    --dialect=NAME       terraform (the default) or opentofu
    { cli-review-options }
    --json               Answer in JSON
    --no-color           Print no colours
cli-diff-deployment = In { $name }
cli-diff-no-base = Name what to compare with, as in "planground diff main" or "planground diff old new".
cli-diff-unknown = { $name } is neither a folder nor a revision of this repository.
cli-diff-unknown-shallow = { $name } is neither a folder nor a revision of this repository, which is a shallow clone. Fetch the history: "git fetch --unshallow", or "fetch-depth: 0" in GitHub Actions.
cli-diff-no-repository = { $name } is not a folder, and git cannot look for a revision here ({ $reason }).
cli-diff-file = { $name } is a file. Name a folder or a git revision.
cli-diff-ambiguous = { $name } is both a folder and a revision. Write ./{ $name } for the folder, or { $name }~0 for the revision.
cli-diff-nested = The folder { $name } lies inside the one that it would be compared with. Name both folders, or compare revisions with --root={ $name }.
cli-diff-no-merge-base = The ends of { $range } have no commit in common. In a shallow clone, fetch the history: "git fetch --unshallow", or "fetch-depth: 0" in GitHub Actions.
cli-diff-git-failed = Git cannot list the files ({ $reason }).

cli-gate-unknown = --fail-on does not know "{ $name }". Choose among collateral, destroy and unjudged, with commas between them.
cli-gate-collateral = --fail-on=collateral: { $count ->
        [one] 1 destroy or replacement is
       *[other] { $count } destroys or replacements are
    } collateral.
cli-gate-destroy = --fail-on=destroy: { $count ->
        [one] 1 object is
       *[other] { $count } objects are
    } destroyed or replaced.
cli-gate-unjudged = --fail-on=unjudged: not everything could be judged.

cli-review-destroyed = Destroyed or replaced
cli-review-collateral = collateral
cli-review-patch = Suggested patch
cli-review-same-patch = The patch is the same as above.
cli-review-unjudged = Not judged
cli-review-rest = Other changes and notes
cli-review-left-out = { $count ->
        [one] 1 more item does
       *[other] { $count } more items do
    } not fit in a comment. The same command without --markdown prints everything.

## Mistakes in the command line

cli-command-unknown = There is no command "{ $name }". "planground help" lists them.
cli-command-misspelled = There is no command "{ $name }". Did you mean "{ $near }"?
cli-command-destroy = To simulate destroying everything, run "planground apply --destroy".
cli-option-unknown = There is no option { $option } here. Options follow the command, and --help lists them.
cli-option-misspelled = There is no option { $option } here. Did you mean --{ $near }?
cli-option-out = Planground writes no plan file, because the real tool could not apply a simulated plan. To keep the plan for a program, run "planground plan --json > plan.json"; to simulate it, run "planground apply".
cli-value-missing = { $option } needs a value: { $option }=VALUE.
cli-switch-value = { $option } takes no value other than true or false.
cli-extra-word = "{ $word }" is one word too many. Put quotes around a value that has spaces.
cli-quote-unclosed = A quote is not closed.
cli-environment = { $name } in the environment cannot be used. { $reason }
cli-not-utf8 = "{ $word }" is not UTF-8 text.
cli-dialect-unknown = There is no dialect "{ $name }". Choose terraform or opentofu.

## Files and streams

cli-folder-unreadable = { $path } cannot be opened as a folder: { $reason }.
cli-state-unreadable = { $path } cannot be read: { $reason }.
cli-state-invalid = { $path } cannot be used. { $reason }
cli-state-unwritable = { $path } cannot be written: { $reason }. It is as it was before.
cli-state-too-large = The new state is larger than { $limit } bytes, the most that Planground reads, so { $path } is as it was before.
cli-state-foreign = { $path } is not a state file that Planground wrote, so it is left alone. Move it away; to plan against it, name it with --state.
cli-provider-data-missing = This build of Planground lacks some of its provider data. Build it again from a full copy of the source.
cli-input-failed = Standard input cannot be read: { $reason }.
cli-output-failed = Standard output cannot be written: { $reason }.

## Results

cli-applied = Simulated apply: { $add } added, { $change } changed, { $destroy } destroyed.
cli-state-kept = Nothing real was touched. The simulated state is in { $path }.
cli-state-not-kept = Nothing was saved, because --state is read only.
cli-outputs = Outputs:
cli-value-failed = This depends on a part of the configuration that has an error.
cli-advice-project = The configuration asked for a file outside its modules' folders. To allow that, name a folder that holds it: --project=FOLDER.
cli-advice-workspace = The configuration reads terraform.workspace, which is "default" here. If the state is another workspace's, name it with --workspace.
cli-state-flag-deprecated = Terraform has deprecated this flag in favour of the local backend's path. Planground keeps it.
cli-advice-state = The { $path } in this folder was not read. To plan against it, name it with --state.

cli-fix-summary = Print a patch that keeps objects safe: count to for_each, moved blocks, cures for hints
cli-fix-help =
    Usage: planground fix [ADDRESS] [OPTIONS]

    Prints a patch for the configuration here, or for one block or module of it. Each rewrite is
    planned first, against terraform.tfstate or else git's last commit, and also for the other root
    modules, variable files and workspaces that share its files. Files change only with --write.

    { cli-input-options }
    { cli-real-plan-option }
    --write              Change the files
    --key=ATTRIBUTE      The attribute that keys a list of objects, if several could
    --commands           Print state mv commands instead of the patch
    --skip=PATH          Do not protect this other root module, variable file or state
cli-fix-declined = { $block } is left as it is. { $reason }
cli-fix-choose-key = { $block } is left as it is. { $reason } Name it with --key=ATTRIBUTE.
cli-fix-nothing = Nothing was rewritten.
cli-fix-proved = The rewritten files plan { $add } to add, { $change } to change, { $destroy } to destroy. { $next }
cli-fix-if-so = If so, the rewritten files plan { $add } to add, { $change } to change, { $destroy } to destroy. { $next }
cli-fix-after-commands = After those commands, the plan is { $add } to add, { $change } to change, { $destroy } to destroy. { $next }
cli-fix-commands = { $commands }
cli-fix-no-file = No file changes.
cli-fix-only-commands = No file changes; --commands prints the commands alone.
cli-fix-unproved = So it is not known what the rewritten files would destroy: read the real plan before you apply it. { $next }
cli-fix-against-state = Checked against { $path }.
cli-fix-others-safe = Also checked for { $names }.
cli-fix-assumes-list = Neither a state nor a git commit shows what was applied, so the list as it stands is taken to be the applied one. If it has been edited since, these moves are wrong: name the real state with --state.
cli-fix-assumes-empty = Neither a state nor a git commit shows what was applied, so nothing is taken to exist yet. If something does, name the real state with --state.
cli-fix-assumes-block = { $address } is not among what was applied, so its list as it stands is taken to be the applied one.
cli-fix-assumes-commit = There is no state here, so git's last commit ({ $commit }) is taken to be what was applied. If it is not, name the real state with --state.
cli-fix-assumes-uncommitted = The commit does not hold { $names }, so a list from there is taken to be applied as it stands.
cli-fix-assumes-others = There is no real state for { $names }, so what is committed or written there is taken to be applied.
cli-fix-assumes-workspaces = The configuration reads terraform.workspace. A workspace whose state is not here is taken to have the same lists.
cli-fix-assumes-skipped = As --skip says, { $names } is taken to be safe.
cli-fix-at-risk = Rewriting it would put { $names } at risk. In { $first }: { $reason } Pass --skip={ $first } if that is not deployed, or if you will move its objects yourself.
cli-fix-defaults-at-risk = It is not safe if this folder is also applied without your --var or --var-file. { $reason } Pass --skip=. if it never is.
cli-fix-commit-at-risk = It is safe for the simulated state, but not if git's last commit is what was applied. { $reason } Name the state that counts with --state.
cli-fix-commit-unplanned = Git's last commit ({ $commit }) does not plan, so it cannot show what was applied: { $title }. { $reason } Name the real state with --state.
cli-fix-linked-twice = { $path } is linked into two modules, and the rewrite is right for only one of them.
cli-fix-edited = { $path } was saved while the rewrite was being checked. Nothing has been written: run the command again.
cli-fix-journal = A rewrite of these files was interrupted. Run "planground fix --write" to undo it and make it again.
cli-fix-interrupted = An earlier run was interrupted while it replaced files, and { $journal } keeps Terraform from planning half a rewrite. Add --write to undo that run and make the rewrite again.
cli-fix-interrupted-edited = An earlier run was interrupted while it replaced files, and { $path } has been edited since. Put the files right yourself, from the texts in { $journal }, and then delete it.
cli-fix-undone = An interrupted rewrite has been undone.
cli-fix-written = They have been saved.
cli-fix-not-written = Add --write to save them.
cli-fix-unwritable = { $path } cannot be written: { $reason }.

cli-check-summary = Verify that lessons behave as their text says
cli-check-help =
    Usage: planground check PATH... [OPTIONS]

    Verifies lesson files, and the lessons in folders: each starter and wrong answer fails
    its check, each solution passes, and each stated error or plan is what happens. Exits with
    1 on a fault. It also spoils each solution in small ways, and notes the mutants that pass.

    --dialect=NAME       Try only terraform or opentofu, where a lesson names neither
    --json               Print one JSON document
cli-check-no-path = Name a lesson, or a folder of lessons.
cli-check-none = There is no lesson in { $path }. A lesson is a .md or .txt file with "lesson: 1" in its front matter.
cli-check-note = Note: { $what }
cli-check-totals = Checked { $lessons ->
        [one] 1 lesson
       *[other] { $lessons } lessons
    }: { $faults ->
        [0] no faults
        [one] 1 fault
       *[other] { $faults } faults
    }.

cli-progress = [{ $seconds }s] { $doing }…
cli-progress-reading = Reading files
cli-progress-planning = Planning
cli-progress-applying = Simulating the apply
cli-progress-evaluating = Evaluating
cli-progress-explaining = Finding the causes
cli-progress-validating = Validating
cli-progress-comparing = Comparing { $name }
cli-progress-patching = Looking for a patch for { $name }
cli-progress-testing = Running { $path }
cli-progress-checking = Checking { $path }
cli-progress-downloading = Downloading the module for { $key }
cli-progress-rewriting = Proving rewrites
cli-progress-rewriting-block = Proving rewrites of { $address }
cli-progress-surveying = Looking for other deployments
cli-progress-guarding = Trying a rewrite on { $name }
