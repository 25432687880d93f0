### Files that cannot be read, and input past a limit.

file-missing = The project has no file { $path }.
file-is-folder = { $path } is a folder, not a file.
file-outside-project = { $path } lies outside the project, and Planground reads nothing else.
file-unreadable = { $path } cannot be read: { $reason }.
file-not-utf8 = { $path } is not UTF-8 text (line { $line }). Save it as UTF-8.

limit-file-size = { $path } is larger than { $limit } bytes, the most that Planground reads.
limit-nesting = This is nested more than { $limit } levels deep, the most that Planground follows.
limit-module-depth = Modules call each other more than { $limit } levels deep. Does one call itself?
limit-repeated-declarations = Module calls repeat more than { $limit } declarations, the most that Planground loads.
limit-instances = This makes more than { $limit } instances, the most that Planground plans.
limit-value-size = This makes a value of more than { $limit } elements and characters, the most that Planground holds.
limit-number-range = This number has more than { $limit } digits, the most that Planground works with.
limit-work = This takes more than { $limit } steps to work out, the most that Planground spends on a plan.

workspace-name-invalid = "{ $name }" cannot be a workspace's name. Use Latin letters, digits, hyphens and underscores.

## A request to the JavaScript library

request-invalid = { $place }: { $reason }.
request-not-object = { $place } must be an object. A request looks like { "{ files: { \"main.tf\": text } }" }.
request-misspelled = A request has no member "{ $name }". Did you mean "{ $near }"?
request-unknown = A request has no member "{ $name }". It may have: { $known }.
request-before-failed = The files in "before" cannot be applied whole, so there is nothing to compare with. { $reason }
