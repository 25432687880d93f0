### Compare two versions. Its title, which the first screen needs, is in projects.ftl.

ui-compare-explanation = The earlier version is applied in simulation, and the later one is planned against it. No state is needed, and nothing is uploaded.
ui-compare-base = Earlier version
ui-compare-head = Later version
ui-compare-nothing = Choose it, or drop it on the page.
ui-compare-files = { $count ->
        [one] 1 file
       *[other] { $count } files
    }
ui-compare-folder = Folder…
ui-compare-zip = Zip or files…
ui-compare-workspaces = Workspaces to compare
ui-compare-working = Comparing…
ui-compare-failed = The comparison did not finish: a download failed, or the engine stopped.
ui-compare-left-out = A change in the files that were left out is not seen.
ui-compare-collateral = collateral
ui-compare-open = Open in the editor
