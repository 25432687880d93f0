### Mistakes in expressions and conversions.

## Why a value does not convert. Each is a clause inside another message.

convert-at = at { $path }, { $reason }
convert-mismatch = { $wanted } is needed, but this is { $given }
convert-not-number = a number is needed, and this string does not spell one
convert-not-bool = a bool is needed, and the only strings that convert are "true" and "false"
convert-length = the number of elements must be { $wanted }, but it is { $given }
convert-missing-attribute = the attribute "{ $name }" is missing
convert-mixed-elements = all elements of a { $kind } need one type, and these have none in common
json-invalid = the text is not valid JSON (line { $line }, column { $column })
json-without-type = a value of any type must be written with its "value" and its "type"
