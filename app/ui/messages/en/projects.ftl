### The timeline, and the user's own projects and state.

ui-list-more = …and { $count } more

## The timeline

ui-timeline = Timeline
ui-timeline-from = Plan from
ui-step = Step { $number }
ui-step-empty = Empty
ui-step-imported = Your state
ui-step-restore = Restore this step's text
ui-step-restored = Restored the step's text
ui-rewound = Planning from an earlier point. Applying here drops the later steps.
ui-applied-from-earlier = Applied, in place of the later steps
ui-story-step = Compared with the state after step { $number }.
ui-story-imported = Compared with your state.
ui-story-partial = Nothing changes in the part that was planned.
ui-fresh = Fresh environment
ui-fresh-explanation = Plans against empty state, as on a first run. Applying starts the timeline over.

## Plan options

ui-instance-menu = Options for this instance
ui-option-target = Target
ui-option-exclude = Exclude
ui-option-replace = Replace
ui-option-clear = Clear { $option }
ui-option-another = Another address
ui-plan-a-destroy = Plan a destroy

## Workspaces and variable files

ui-workspace = Workspace
ui-workspace-explanation = Each has a state of its own.
ui-workspace-imported = Name the one that your state is from.
ui-var-files = Variable files
ui-var-files-none = None is read until you tick it, as with -var-file.
ui-var-files-order = Read in this order, so the last wins: { $files }
ui-file-unread = not read

## What Planground cannot know

ui-assumption = Assumption: { $words }
ui-skeleton-written = Fill in the blanks in { $file }
ui-addition-written = Noted in { $file }
ui-unjudged = { $count ->
        [one] One existing object is not judged, and not counted above.
       *[other] { $count } existing objects are not judged, and not counted above.
    }

## Opening and downloading

ui-own-files = Your own files, which stay in this browser
ui-github-title = Open from GitHub
ui-open-folder = Open a folder…
ui-open-files = Open a zip or files…
ui-open-comparison = { ui-open-comparison-title }…
ui-open-comparison-title = Compare two versions
ui-open-state = Load a state file…
ui-open-schema = Add providers schema -json output…
ui-download = Download as a zip
ui-all-files = All files
ui-drop-hint = Drop a folder, a zip, a plan in JSON, a state file or a provider schema. Nothing is uploaded.
ui-zip-failed = The zip could not be made. Check the connection, and try again.

ui-root = Root module
ui-root-top = The top folder
ui-root-choose = Choose the root module…
ui-root-explanation = The folder in which you would run the real tool.
ui-root-confirm = Plan this folder

ui-import-title = Open your project
ui-import-explanation = { $count ->
        [one] One file was
       *[other] { $count } files were
    } read. Nothing is uploaded, and your other work stays under Examples.
ui-import-state = State or plan
ui-import-no-state = None: plan from empty state
ui-import-left-out = { $count ->
        [one] One file is
       *[other] { $count } files are
    } left out: not UTF-8 text, too large, or a symbolic link.
ui-import-confirm = Open
ui-import-added = Added { $count ->
        [one] one file
       *[other] { $count } files
    } to the root module

ui-import-refused = Nothing was opened. { $reason }
ui-import-download = The code that reads files could not be downloaded. Check the connection, and reload the page.
ui-import-unreadable = { $path } could not be read. It may be cut off or damaged.
ui-import-encrypted = { $path } is protected by a password. Unpack the zip, and open the folder.
ui-import-too-many = There are more than { $limit } files. Choose a smaller folder.
ui-import-too-large = With { $path }, the files unpack to more than { $megabytes } MB.
ui-import-too-much-text = The files hold more than { $megabytes } MB of text. Choose a smaller folder.
ui-import-unusable = { $path } is not UTF-8 text, or is too large.
ui-import-no-configuration = There is no .tf or .tofu file among these.
ui-project-file-damaged = This project file is cut off, damaged, or from a newer Planground.
ui-project-file-too-large = A project file holds at most { $steps } applied steps, and { $megabytes } MB over all steps.

## State

ui-state-loaded = Loaded { $path }
ui-state-refused = { $path }: { $reason }
ui-state-unchecked = The engine stopped before it had read this state.
ui-state-not-one-file = This is not a state file that Planground can read. To get one, run: terraform state pull > current.tfstate
ui-state-in-memory = Your state stays in this tab's memory: it is never saved, and never in a link.
ui-state-missing = This project had a state file or a real plan, which is never saved or shared. This plan is made without it.
ui-state-load-again = Load the state
ui-state-go-without = Go on without

## Sharing

ui-share-contents = What goes in
ui-share-steps = { $count ->
        [one] The applied step goes in too, with its version of what is ticked.
       *[other] The { $count } applied steps go in too, with their versions of what is ticked.
    }
ui-share-earlier = only in earlier steps
ui-share-installed = installed modules
ui-share-unread = the plan does not read it
ui-share-ignored = named in .gitignore
ui-share-trimmed = only the types in use
ui-share-typed = the value that you typed
ui-share-without-state = Your state file or real plan is left out.
ui-share-no-files = Every step needs a file. Tick another.
ui-share-sensitive = { $file } gives the sensitive variable { $name } a value.
ui-share-sensitive-typed = The value that you typed for { $name } seems to be a secret.
ui-share-credential = { $file }, line { $line } looks like a credential.
ui-share-credential-earlier = In an applied step, { $file } has text that looks like a credential. To drop the steps, choose “Forget what was applied”.
ui-share-state-file = { $file } looks like a state, which holds secrets in the clear.
ui-share-length = { $count ->
        [one] { $count } character
       *[other] { $count } characters
    }
ui-share-too-long = Chats may cut off a link this long. A file holds the same, and opens when it is dropped on this page.
ui-share-file = Save as a file
ui-share-reader-planning = Planning what the reader will get…
ui-share-reader-same = The reader will see the same plan as you.
ui-share-reader-totals = The reader will see a different plan: { $add } to add, { $change } to change, { $destroy } to destroy.
ui-share-reader-details = The reader will see a different plan, with the same totals.
ui-share-reader-errors = The reader will see a different result: errors, and no whole plan.
ui-share-reader-unchecked = The reader's plan could not be made, so it may differ from yours.
ui-share-reader-asked = The link asks them for { $names }.
ui-share-reader-differed = Some of that changed between your steps, and what they supply will stand for all of them.

## What a link or a draft was stored without

ui-caveat-left-out = Part of the project is missing.
ui-caveat-differed = An earlier step's values are not known.
ui-left-out = Not saved or shared with this project: { $names }. The plan may differ until you supply what is missing, which then counts for every step.
ui-left-out-add = Add files…
ui-left-out-go-without = Plan without
ui-supplied = The applied steps also use what you give for { $names }.
ui-supplied-differed = It was different in an earlier step, so this plan may miss that change.
ui-supplied-settle = Keep it for those steps
