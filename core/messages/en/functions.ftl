### Why a function call failed, and what each function does.

## The call. A reason is one of the sentences below.

call-too-few = The argument { $missing } is missing from { $signature }.
call-too-many = { $signature } takes { $most ->
        [0] no arguments
        [one] only one argument
       *[other] only { $most } arguments
    }.
call-argument = The argument { $parameter } of { $name }() will not do. { $reason }
call-failed = { $name }() failed. { $reason }
call-needs-evaluator = It cannot be called here.
function-retired = It was removed from the language. Write { $instead } instead.

## Arguments

function-argument-null = It must not be null.
element-null = The element at index { $index } is null. Leave it out, with compact() for example.
list-empty = The list is empty.
needs-arguments = It needs at least { $least ->
        [one] one argument
       *[other] { $least } arguments
    }.
takes-at-most = It takes at most { $most } arguments.
needs-at-most-one = It must have one element or none, but has { $count }.
needs-convertible = A value of type { $found } cannot be converted to { $wanted }.
needs-float = It works only with numbers between about -1e308 and 1e308.
needs-length = Only strings and collections have a length, and this is a { $found }.
needs-list = A list is needed, not a value of type { $found }.
needs-list-not-set = A list is needed, and a set has no positions. Use tolist() to give it some.
needs-map = A map or object is needed, not a value of type { $found }. To pass each element of a list as an argument, write ... after it.
needs-not-negative = { $parameter } must not be negative.
needs-sequence = A list or set is needed, not a value of type { $found }.
needs-string = A string is needed, not a value of type { $found }.
needs-whole-number = { $parameter } must be a whole number, and not a huge one.
arguments-no-common-type = Its arguments cannot all be converted to one type.
elements-no-common-type = Its elements cannot all be converted to one type.
result-not-a-number = No number is the answer for these arguments.

## Collections and numbers

coalesce-nothing = Every argument is null or empty. End with one that is not.
index-not-found = No element equals the value. Mind the types: 1 does not equal "1".
keys-and-values-differ = There must be as many keys as values, but there are { $keys } and { $values }.
lookup-no-key = There is no key { $key }. A third argument would serve as the default.
merge-only-null-objects = Every argument is a null object. Add an empty one: {"{}"}.
parseint-base = The base must be from 2 to 62.
parseint-digits = { $text } is not a whole number in that base.
range-too-long = It makes at most { $limit } numbers. Use a shorter range or a bigger step.
range-wrong-way = The step leads away from the limit.
slice-out-of-range = An index must be from 0 to the length of the list.
slice-reversed = The start must not come after the end.
transpose-null = The list under the key { $key } is null or holds a null.

## Formats

format-malformed = A % must be followed by a verb, as in %s or %03d. Write %% for a percent sign.
format-too-few = No value is left for { $verb }.
format-too-many = The format uses only { $used } of the values.
format-verb = { $verb } cannot be filled in. { $reason }
format-unknown-verb = The verbs are v, s, q, t, d, b, o, x, X, e, E, f, g and G.
format-needs-whole = It takes only whole numbers; %f takes fractions.
formatlist-lengths = All lists must have the same length.
formatdate-code = { $code } is no date code. Use codes such as YYYY, MM, DD, hh and mm, and put other letters in 'single quotes'.
formatdate-open-quote = A single quote is never closed.
timestamp-malformed = { $text } is not a time written like 2024-03-05T07:08:09Z.
duration-malformed = { $text } is not a duration such as 90s or -1h30m. The largest unit is h, and the limit 292 years.

## Regular expressions

regex-class-name = The pattern names a character class that does not exist.
regex-escape = The pattern has a backslash that means nothing there. Back-references are not supported.
regex-group = The pattern has a group that starts with (? in an unsupported way. There is no look-ahead or look-behind.
regex-mixed-groups = Either all of the pattern's groups have names, or none. Write (?:…) for one that captures nothing.
regex-no-match = The pattern matches nothing in the text. To test for a match, use can(regex(…)) or regexall().
regex-nothing-to-repeat = The pattern has a *, +, ? or count with nothing to repeat. For "any text", write .*
regex-range-reversed = The pattern has a range of characters that runs backwards.
regex-repeat-count = The pattern has a count that runs backwards or exceeds { $limit }.
regex-unbalanced = The pattern has a { $bracket } without a partner.

## Networks

cidr-malformed = { $text } is not an address range written like 10.0.0.0/16.
cidr-families = One argument is IPv4 and the other IPv6.
cidr-full = The range has no room left for a subnet of this size.
cidr-new-bits = It must be from 1 to 32.
cidr-no-netmask = Only IPv4 ranges have a netmask.
cidr-no-such-host = The range has only { $count } addresses, numbered from 0.
cidr-no-such-subnet = With that many new bits, subnets are numbered from 0 to { $highest }. Add more bits.
cidr-too-long = The prefix can grow by at most { $room } bits.

## Encodings

base64-malformed = The text is not Base64.
base64-not-text = The decoded bytes are not UTF-8 text.
bcrypt-cost = The cost must be at most 31.
bcrypt-too-long = The text must be at most { $limit } bytes long.
csv-column-repeats = Two columns are named { $name }.
csv-no-header = The text needs a first line that names the columns.
csv-quote = Line { $line } has a stray or unclosed quote. Put the whole field in quotes, and double those inside it.
csv-row-length = Line { $line } must have { $wanted } fields like the first, but has { $found }.
encoding-bad-bytes = The bytes are not text in that encoding.
encoding-lacks-character = The encoding lacks one of the text's characters.
encoding-unknown = Planground knows no encoding { $name }. Use an IANA name, such as UTF-16LE or windows-1251.
gzip-malformed = The bytes are not gzip data, or are cut short.
json-bad-start = JSON cannot start the way this text does.
json-infinity = JSON has no way to write infinity.
json-name-repeats = The name { $name } occurs twice in one object, with values of different types.
rsa-key = It must be an RSA private key in PEM form, without a passphrase.
rsa-mismatch = This key does not decrypt this text.
tfvars-name = { $name } cannot be the name of a variable.
tfvars-unknown = Part of the value is known only after apply.
url-malformed = A % must be followed by two hexadecimal digits.
uuid-namespace = The namespace must be dns, url, oid, x500 or a UUID.
yaml-at-line = Line { $line } of the YAML: { $reason }
yaml-alias = An alias names an anchor that is not complete above it.
yaml-key = A key must be a string, number or bool.
yaml-merge = << must be followed by one mapping.
yaml-number = The language has no such number.
yaml-one-document = The text must hold exactly one document.
yaml-syntax = This is not valid YAML. Check the indentation, quotes and colons.
yaml-tag = Only standard tags, such as !!str, are supported.
yaml-tag-mismatch = The value is not what its tag says.

## Files

file-binary = { $path } is not UTF-8 text. Use filebase64() for its bytes, or filesha256() for a hash.
glob-malformed = The pattern has an unclosed or empty bracket, or ends in a backslash.
path-other-home = Only ~ and ~/… can be expanded, not another user's home.

## One line on each function. The code is "about-" and the function's name.

about-abs = The number without its sign.
about-abspath = The path, made absolute from the working directory.
about-alltrue = Whether every element is true. True for an empty list.
about-anytrue = Whether any element is true. False for an empty list.
about-base64decode = The text that a Base64 string stands for.
about-base64encode = The text in Base64.
about-base64gunzip = The text inside gzip data that is given in Base64.
about-base64gzip = The text compressed with gzip, in Base64.
about-base64sha256 = The text's SHA-256 hash, in Base64.
about-base64sha512 = The text's SHA-512 hash, in Base64.
about-basename = The last name in a path.
about-bcrypt = A password hash with a fresh salt, so different at every apply.
about-can = Whether the expression evaluates without an error.
about-ceil = The number rounded up to a whole one.
about-chomp = The text without line breaks at its end.
about-chunklist = The list cut into lists of the given size.
about-cidrcontains = Whether an address or range lies within a range.
about-cidrhost = The address with the given number in a range. Negative numbers count from the end.
about-cidrnetmask = An IPv4 range's mask, such as 255.255.0.0.
about-cidrsubnet = The subnet with the given number, when a range's prefix grows by newbits.
about-cidrsubnets = Subnets of the given sizes, one after another in a range.
about-coalesce = The first argument that is neither null nor an empty string.
about-coalescelist = The first list that is not empty.
about-compact = The list without nulls and empty strings.
about-concat = The lists joined into one.
about-contains = Whether a list or set has an element equal to the value.
about-convert = The value converted to a type, written as in a variable block.
about-csvdecode = CSV text as a list of objects, named by its first line.
about-decode_tfvars = The text of a tfvars file as an object.
about-dirname = A path without its last name.
about-distinct = The list without repeats, in its order.
about-element = The element at an index, which wraps around past either end.
about-encode_expr = The value as the text of an expression.
about-encode_tfvars = An object as the text of a tfvars file.
about-endswith = Whether the text ends with the suffix.
about-ephemeralasnull = The value with null in place of each ephemeral part.
about-file = The text of a file.
about-filebase64 = A file's bytes, in Base64.
about-filebase64sha256 = A file's SHA-256 hash, in Base64.
about-filebase64sha512 = A file's SHA-512 hash, in Base64.
about-fileexists = Whether there is a file at the path.
about-filemd5 = A file's MD5 hash, in hexadecimal.
about-fileset = The files under a folder whose paths fit a pattern, such as **/*.yml.
about-filesha1 = A file's SHA-1 hash, in hexadecimal.
about-filesha256 = A file's SHA-256 hash, in hexadecimal.
about-filesha512 = A file's SHA-512 hash, in hexadecimal.
about-flatten = One list of the elements of nested lists, at any depth.
about-floor = The number rounded down to a whole one.
about-format = Text with values filled in for verbs such as %s and %03d.
about-formatdate = A timestamp written by a pattern such as YYYY-MM-DD.
about-formatlist = Like format, once for each element of the lists given.
about-indent = The text with spaces before every line but the first.
about-index = The position of the first element that equals the value.
about-issensitive = Whether the value is marked sensitive.
about-join = The strings of a list, with the separator between them.
about-jsondecode = The value that JSON text stands for.
about-jsonencode = The value as compact JSON.
about-keys = The keys of a map or object, sorted.
about-length = How many elements a collection has, or characters a string.
about-log = The logarithm of a number to a base.
about-lookup = A map's value for a key, or the default if it has no such key.
about-lower = The text in lower case.
about-matchkeys = The values whose key, at the same position, is in the search set.
about-max = The greatest of the numbers.
about-md5 = The text's MD5 hash, in hexadecimal.
about-merge = The maps combined into one. For a repeated key, the last wins.
about-min = The least of the numbers.
about-nonsensitive = The value without its sensitive mark, so that it is shown.
about-one = The only element of a list or set, or null if it is empty.
about-parseint = The whole number that digits stand for in a base.
about-pathexpand = The path with a leading ~ replaced by the home folder.
about-plantimestamp = The time of the plan, known at plan.
about-pow = A number raised to a power.
about-range = Numbers from a start up to, but not including, a limit: range(3) is 0, 1, 2.
about-regex = The first match of a pattern, or its groups. An error if there is none.
about-regexall = Every match of a pattern, as a list.
about-replace = The text with each occurrence replaced. A /pattern/ in slashes is a regular expression.
about-reverse = The list in the opposite order.
about-rsadecrypt = The text inside Base64 RSA ciphertext.
about-sensitive = The value, marked so that plans hide it.
about-setintersection = The members that all the sets share.
about-setproduct = Every combination of one element from each list or set.
about-setsubtract = The members of the first set that the second lacks.
about-setunion = The members of any of the sets.
about-sha1 = The text's SHA-1 hash, in hexadecimal.
about-sha256 = The text's SHA-256 hash, in hexadecimal.
about-sha512 = The text's SHA-512 hash, in hexadecimal.
about-signum = -1, 0 or 1, by the sign of a whole number.
about-slice = The elements from a start index up to, but not including, an end index.
about-sort = The strings in order, character by character: "10" comes before "9".
about-split = The pieces of a text between its separators.
about-startswith = Whether the text starts with the prefix.
about-strcontains = Whether the part occurs in the text.
about-strrev = The text backwards.
about-substr = Part of a text, by offset and length. A length of -1 takes the rest.
about-sum = The total of a list or set of numbers.
about-templatefile = A template file, filled in with the given variables.
about-templatestring = A template held in a string, filled in with the given variables.
about-textdecodebase64 = The text that Base64 bytes spell in the given encoding.
about-textencodebase64 = The text's bytes in the given encoding, in Base64.
about-timeadd = A timestamp moved by a duration such as 1h30m.
about-timecmp = -1, 0 or 1, as the first timestamp is earlier, the same or later.
about-timestamp = The current time, known only after apply.
about-title = The text with each word starting in upper case.
about-tobool = The value as a bool.
about-tolist = The value as a list, whose elements share one type.
about-tomap = The value as a map, whose elements share one type.
about-tonumber = The value as a number.
about-toset = The value as a set: no repeats, and no positions.
about-tostring = The value as a string.
about-transpose = A map of lists turned inside out: each string lists the keys that held it.
about-trim = The text without any of the given characters at either end.
about-trimprefix = The text without the prefix, if it starts with it.
about-trimspace = The text without white space at either end.
about-trimsuffix = The text without the suffix, if it ends with it.
about-try = The first of the expressions that evaluates without an error.
about-type = The type of a value. Only in the console.
about-upper = The text in upper case.
about-urldecode = The text that a URL's query encoding stands for.
about-urlencode = The text, made safe for a URL's query.
about-uuid = A random identifier, different at every apply.
about-uuidv5 = An identifier that is always the same for a namespace and a name.
about-values = The values of a map or object, in the order of their keys.
about-yamldecode = The value that YAML text stands for.
about-yamlencode = The value as YAML.
about-zipmap = A map from a list of keys and a list of values.
