### Plans that the real tool made.

real-plan-basis = Observed in the real plan.
real-plan-basis-simulated = This plan was simulated by Planground, and no real tool made it.
real-plan-origin = A plan by { $tool } { $version }.
real-plan-origin-timed = A plan by { $tool } { $version }, made at { $time }.
real-plan-errored = The real tool stopped at an error, and saved only what it had planned until then. The error is in the output of its plan command.
real-plan-not-reached = The real tool stopped at an error before it planned this object.

## What the plan leaves open

real-plan-caveat-errored = The plan ended in an error, so a whole one may destroy more.
real-plan-caveat-incomplete = The plan is of a part of the configuration, as with -target, so a whole one may destroy more.
real-plan-caveat-deferred = { $count ->
        [one] 1 change is
       *[other] { $count } changes are
    } deferred to a later plan.
real-plan-caveat-simulated = The plan is Planground's simulation, and not a real tool's.

## Drift and moves

real-plan-drift = Changed outside the tool:
real-plan-drift-changed = { $address } changed in { $attributes }.
real-plan-drift-deleted = { $address } no longer exists.
real-plan-misjudged = It was tried in a simulation, which has another action than the real plan for { $first }.
real-plan-save-renamed = { $count ->
        [one] 1 object is destroyed, and created again with the same arguments at another address. This move would keep it.
       *[other] { $count } objects are destroyed, and created again with the same arguments at other addresses. These moves would keep them.
    } Plan again to be sure.
real-plan-save-shifted = These commands move each object to its element's new index, which would keep { $count ->
        [one] 1 object that is
       *[other] { $count } objects that are
    } now destroyed. Run them in this order, and plan again before you apply.
real-plan-save-shifted-maybe = These commands move each object to its element's new index, which may keep { $count ->
        [one] 1 object that is
       *[other] { $count } objects that are
    } now destroyed. A difference remains in { $arguments }, and may still force a replacement. Run them in this order, and plan again before you apply.

## Files that cannot be read as a plan

real-plan-how = terraform plan -out=tfplan && terraform show -json tfplan > plan.json
real-plan-unrecognised = This is not a plan in JSON. To get one, run: { real-plan-how }
real-plan-empty = This is empty. To get a plan in JSON, run: { real-plan-how }
real-plan-is-binary = This is a saved plan in the tool's own format. To get it in JSON, run this in the folder where it was made: terraform show -json FILE > plan.json
real-plan-is-events = This is the log of plan -json, which holds no values. To get the plan in JSON, run: { real-plan-how }
real-plan-is-printed = This is a plan as it is printed for people, which leaves out most values. To get it in JSON, run: { real-plan-how }
real-plan-is-state = This is a state, not a plan. To get a plan in JSON, run: { real-plan-how }
real-plan-is-encrypted = This file is encrypted, and Planground takes no keys. To get the plan in the clear, run: tofu show -json FILE > plan.json
real-plan-several = This holds more than one JSON document. Save each root module's plan in a file of its own.
real-plan-format = This plan has format { $version }, and Planground reads 0.2 and 1.x, which Terraform 0.15 and later write.
real-plan-too-large = This plan is larger than { $limit } bytes, the most that Planground reads.
real-plan-damaged = This plan is cut off or damaged at line { $line }, column { $column }. To get a fresh copy, run: terraform show -json tfplan > plan.json
real-plan-address = The plan names { $address }, which is not the address of a resource instance.
real-plan-repeated = The plan lists { $address } twice.
real-plan-action = The plan gives { $address } actions that Planground does not know: [{ $actions }].

## The JavaScript library

real-plan-request-conflict = request.{ $name } cannot go with request.plan, which has decided it already.
real-plan-request-explain-only = Only explain takes request.plan.
