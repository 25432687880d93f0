### A plan that the real tool made.

ui-real-plan-open = Explain a real plan…
ui-real-plan-loaded = Loaded the plan
ui-real-plan-unchecked = The engine stopped before it had read this plan.
ui-real-plan-placeholder =
    # This plan came without its configuration.
    #
    # Drop that folder here to see where each change is written,
    # and to try rewrites on the plan's state.
ui-real-plan-story = Every action and value is the real tool's.
ui-real-plan-shown = This is your real plan. It stays in this tab's memory: never saved, and never in a link.
ui-real-plan-simulated = This is a simulation, from the state and variables of your real plan.
ui-real-plan-restore = Back to the real plan
ui-real-plan-restored = Restored the text that the plan came with
ui-real-plan-close = Close the plan
ui-real-plan-closed = Closed the plan
ui-real-plan-files-used = The files beside it give the source places.
ui-real-plan-files-absent = Without its files there are no source places or rewrites.
ui-real-plan-files-different = The open files declare other blocks or instances, so they are not used.
ui-real-plan-drift = { $count ->
        [one] One object has
       *[other] { $count } objects have
    } changed outside the tool.
ui-real-plan-saving = Moves could save objects
ui-real-plan-blocks = moved blocks
ui-real-plan-commands = state mv commands
