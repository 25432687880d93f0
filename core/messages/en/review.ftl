### Comparing two revisions, and the verdict on a change.

## The verdict, on one line

review-nothing-reached = The change reaches no root module.
review-no-changes = No resource is created, changed or destroyed.
review-none-destroyed = Nothing is destroyed: { $rest }.
review-cannot-tell = Cannot tell what is destroyed: not everything could be judged.
review-cannot-tell-all = Cannot tell what is destroyed: not everything could be judged. The rest has { $rest }.
review-destroyed = { $destroys }; { $rest }.
review-destroyed-or-more = { $destroys }; { $rest }. Not everything could be judged, so there may be more.
review-destroys = { $collateral ->
        [0] { $destroy } to destroy
       *[other] { $destroy } to destroy ({ $collateral } collateral)
    }
review-rest = { $add } to add, { $change } to change
review-rest-forget = { $add } to add, { $change } to change, { $forget } to forget

## What is not known

review-error = { $title }: { $reason }
review-error-at = { $title } ({ $place }): { $reason }
review-base-unreadable = The base cannot be read whole, so it is not known what exists. { $reason }
review-base-gaps = The change reaches { $count ->
        [one] 1 block that could not be planned in the base, so its
       *[other] { $count } blocks that could not be planned in the base, so their
    } objects are not known.
review-base-failed = The base has an error. { $reason }
review-may-exist = Its block could not be planned in the base, so it may exist already, and may change or be replaced.
review-may-be-destroyed = It could not be planned in the base, so its objects are not known. They may change or be destroyed.
review-removed = This deployment is gone in the head, and is shown as a destroy. If nobody destroys it first, its objects stay, unmanaged; if it was moved with its state, they are kept.
review-workspace = The configuration reads terraform.workspace, and only the workspace "{ $name }" was compared. Name the ones that count.
review-stray-values = { $path } has changed, and it is not known which root module reads it.
review-terragrunt = { $path } has changed, and Planground does not read Terragrunt's files.

## What is taken for granted

review-added = This deployment is new, so it starts from an empty state.
review-symbols = { $count ->
        [one] 1 variable has no value, and is
       *[other] { $count } variables have no value, and are
    } taken to be the same on both sides.
review-unreached = { $count ->
        [one] 1 block cannot be planned in full, but the change does not reach it.
       *[other] { $count } blocks cannot be planned in full, but the change does not reach them.
    }

## The patch

review-patch-plans = With this patch the plan has { $destroy } to destroy, { $add } to add and { $change } to change.
review-patch-unproved = Part of the patched plan is not known, so read the real plan before you apply it.
review-patch-harms = By itself it is not safe for { $name }, which reads the same files. { $reason }
review-patch-unchecked = It was not checked for { $count ->
        [one] 1 more deployment that reads
       *[other] { $count } more deployments that read
    } the same files.
review-patch-secret = The patch is left out, because its lines hold a sensitive value. "planground fix" prints it.

## Why a comparison cannot start

review-no-configuration = Neither version has a .tf or .tofu file.
review-root-unknown = Neither version has a root module in { $path }.
review-var-file-unknown = Neither version has the variable file { $path }.
review-variable-unknown = No root module declares the variable { $name }.
