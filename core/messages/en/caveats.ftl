### What a plan does not know. Each stands beside the totals, so it is short.

caveats-in-place-of-totals = Cannot tell whether any resource changes.
caveat-may-replace = { $count ->
        [one] 1 of the updates may be a replacement.
       *[other] { $count } of the updates may be replacements.
    }
caveat-unjudged = { $count ->
        [one] 1 existing object is not judged: it
       *[other] { $count } existing objects are not judged: they
    } may change or be destroyed.
caveat-missing-module = { $count ->
        [one] 1 module is not installed, so nothing in it
       *[other] { $count } modules are not installed, so nothing in them
    } is planned.
caveat-needs-mock = { $count ->
        [one] 1 block waits
       *[other] { $count } blocks wait
    } for a value that is not simulated.
caveat-empty-mock = { $count ->
        [one] 1 mock is
       *[other] { $count } mocks are
    } left empty, so instances may be missing.
caveat-other-configuration = { $count ->
        [one] 1 data source uses
       *[other] { $count } data sources use
    } another provider configuration now, and may find something else.
caveat-assumed-unchanged = { $count ->
        [one] 1 object or output is
       *[other] { $count } objects or outputs are
    } only assumed to be unchanged.
caveat-other-version = { $count ->
        [one] 1 update is
       *[other] { $count } updates are
    } judged by another version of the provider.
