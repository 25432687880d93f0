### The results of test files.

ui-test-title = Tests
ui-test-running = Running…
ui-test-none = The test files have no run block for this tool yet.
ui-test-stopped = An error in the module or in a test file keeps every test from running.
ui-test-module-broken = The tests wait until the module's syntax error is mended.
ui-test-not-run = The tests could not be run. The next edit tries again.
ui-test-status = { $status ->
        [pass] ✓ passed
        [fail] ✗ failed
        [error] ✗ error
        [undecided] ? undecided
       *[skip] – skipped
    }
ui-test-count = { $status ->
        [pass] ✓ { $count } passed
        [fail] ✗ { $count } failed
        [error] ✗ { $count } with an error
        [undecided] ? { $count } undecided
       *[skip] – { $count } skipped
    }
