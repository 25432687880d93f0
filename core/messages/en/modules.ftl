## Installing modules

modules-no-version = No version meets { $constraint }. The newest is { $newest }.
modules-no-folder = It has no files in "{ $path }".
modules-too-many = More than { $limit } modules would be installed. One of them may call itself.
