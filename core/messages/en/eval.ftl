### Mistakes in expressions and conversions.

## Why a value does not convert. Each is a clause inside another message.

convert-at = at { $path }, { $reason }
convert-mismatch = { $wanted } is needed, but this is { $given }
convert-lone-element = { $wanted } is needed, but this is a single { $given }; put it in square brackets
convert-not-number = a number is needed, and this string does not spell one
convert-not-bool = a bool is needed, and the only strings that convert are "true", "false", "1" and "0"
convert-length = the number of elements must be { $wanted }, but it is { $given }
convert-missing-attribute = the attribute "{ $name }" is missing
convert-mixed-elements = all elements of a { $kind } need one type, and these have none in common
json-invalid = the text is not valid JSON (line { $line }, column { $column })
json-without-type = a value of any type must be written with its "value" and its "type"

## Names, attributes and indexes

details-secret = Details are left out because they could reveal a sensitive value. To see them, try again with nonsensitive() around it.
variables-not-allowed = Only a plain value can stand here, and { $name } is a reference. If it is meant as text, put it in quotes.
attribute-missing = This object has no attribute "{ $name }".
attribute-of-null = This value is null, so it has no attribute "{ $name }". Check for null first, or give a fallback with try().
attribute-of-primitive = This is a { $kind }, and only objects and maps have attributes.
attribute-of-sequence = This is a { $kind }, which has elements but no attributes. Pick one element first, or write [*].{ $name } for that attribute of them all.
key-missing = There is no element with the key "{ $key }".
index-null = An index cannot be null.
index-of-null = This value is null, so it has no elements. Check for null first, or give a fallback with try().
index-of-set = The elements of a set have no index or key. Go through them with for, or make a list with tolist().
index-of-primitive = This is a { $kind }, which has no elements to pick from.
index-of-empty = This collection is empty, so no index fits.
index-wrong-type = This cannot pick an element of the { $kind }: { $reason }.
index-by-number = The elements here go by key, not by position, and none has the key "{ $key }".
index-not-natural = An index is a whole number from 0 up, and { $index } is not.
index-past-end = Index { $index } is past the end: { $length ->
        [one] there is { $length } element
       *[other] there are { $length } elements
    }, so the last index is { $last }.
index-missing-secret = No element has this key or index. Details are left out because a value is sensitive.
splat-of-null = This list is null, so [*] has nothing to go through. Use an empty list instead.
splat-mixed-types = The inner [*] gives results of different types, which cannot form one list. Use a for expression instead.

## Objects and for expressions

ambiguous-key = This key could mean two things. Write ({ $key }) to use the value that it refers to, or put it in quotes to use it as text.
key-null = A key cannot be null.
key-not-string = This cannot be a key: { $reason }.
for-over-null = This value is null, so for has nothing to go through. Use an empty collection instead.
for-over-primitive = for goes through a list, set, map or object, and this is a { $kind }.
for-duplicate-key = Two elements give the key "{ $key }". Choose a key that differs for each, or put ... after the value to group them.
for-duplicate-secret-key = Two elements give the same sensitive key. Choose a key that differs for each, or put ... after the value to group them.

## Operators and conditions

operand-wrong-type = This operator cannot work on this value: { $reason }.
operand-text = This operator cannot work on this value: { $reason }. To join text, write {"\"${a}${b}\""}.
operand-null = This operator cannot work on null.
operation-undefined = This has no result: it is 0 / 0, or an operation on infinity just as undefined.
condition-null = A condition must be true or false, and this is null.
condition-not-bool = A condition must be true or false: { $reason }.
conditional-inconsistent = Both results must fit one type, even the one that is not chosen: { $reason }.
conditional-result = This result does not fit the type that both results share: { $reason }.
conditional-types = the first is { $first } and the second is { $second }
conditional-lengths = the tuples have different lengths, { $first } and { $second }, and their elements have no type in common
conditional-lone-attribute = only one has the attribute "{ $name }", and the attributes have no type in common

## Templates

template-null = This is null, which cannot be put into text. Give a fallback, for example with coalesce().
template-collection = Only strings, numbers and bools can be put into text, not this { $kind }. Use join() or jsonencode().

## Function calls

calls-not-allowed = Only a plain value can stand here, so { $name }() cannot be called.
call-unknown = There is no function { $name }.
call-provider-not-required = To call a function of the provider "{ $provider }", list that provider in required_providers.
call-cannot-expand = Only a list, set or tuple can be expanded with "...", and this is { $kind }.
try-nothing = try() needs at least one expression to try.
try-all-failed = Every expression given to try() fails. The last one: { $reason }
convert-failed = This value does not fit the type: { $reason }.
type-nested = type() shows a type in the console, and cannot be part of a larger expression.
tfvars-invalid = line { $line } of the text is not of the form name = plain value.
convert-expanded = Write the value and the type as two arguments, without "...".

## templatefile and templatestring

template-not-text = A string is needed here.
template-not-reference = templatestring() takes a reference to a string defined elsewhere, such as local.text. For a template written here, use an ordinary string with interpolations.
template-variables = The variables of a template must be an object or a map, such as {"{ name = \"web\" }"}.
template-variable-name = "{ $name }" cannot be the name of a template's variable. Start with a letter, and use only letters, digits, dashes and underscores.
template-variable-missing = Line { $line } of the template uses "{ $name }", which is not among these variables. A template sees nothing else.
template-secret = These variables do not fit the template. Details are left out because a value is sensitive.
template-failed = Line { $line } of the template: { $reason }
template-failed-secret = Line { $line } of the template fails. Details are left out because a value is sensitive.
template-nested = A template cannot call { $name }(). Render the inner template first, and pass its text as a variable.
template-reads-file = A template given to templatestring() cannot call { $name }(). Read the file first, and pass the result as a variable.
