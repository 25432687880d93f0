### Syntax errors.

## Characters

syntax-invalid-character = The character { $character } ({ $code }) means nothing here. If it is part of a text, put the text in double quotes.
syntax-invisible-character = There is an invisible character here ({ $code }), probably pasted from a web page or a document. Delete it, or type an ordinary space in its place.
syntax-lone-carriage-return = This line ends with a carriage return alone. Save the file with LF or CRLF line endings.
syntax-wrong-quote = Text goes between straight double quotes, "like this". The mark { $character } does not quote.
syntax-semicolon = The language has no semicolons. Put each argument on its own line, and commas between the elements of a list.
syntax-dollar-outside-quotes = { "${…}" } works only inside quotes. Outside them, write the name alone, as in var.name.
syntax-operator-unsupported = There is no operator { $operator }. Use && for "and", || for "or", ! for "not", and the function pow for powers.
syntax-comment-runs-on = The lines here end with a carriage return alone, which does not end a comment, so they are all ignored. Save the file with LF or CRLF line endings.
syntax-comment-unclosed = This comment never ends. Close it with */.

## Arguments and blocks

syntax-definition-wanted = An argument (name = value) or a block (name { "{ … }" }) belongs here.
syntax-name-alone = After { $name }, write = and a value to make an argument, or { "{" } to open a block.
syntax-name-quoted = An argument's name takes no quotes. If this is a key of a map, write = between the map's name and its { "{" }.
syntax-bracket-extra = This { $bracket } closes nothing. Remove it, or add the opening bracket that is missing above.
syntax-line-continued = The argument above ended with its line. To go on over several lines, put its whole value in parentheses.
syntax-argument-repeated = The argument { $name } is set twice in this block. Keep one of them.
syntax-comma-after-argument = Arguments are separated by line breaks, not commas. Remove the comma.
syntax-text-after-argument = The argument's value ends before this. Start the next argument on a new line, or add the operator or quotes that are missing.
syntax-text-after-block = Nothing may follow a block's { "}" } on the same line.
syntax-block-with-equals = A block takes no = before its { "{" }, and an argument's name is a single word.
syntax-block-without-brace = A block's { "{" } must be on the same line as its name. If you meant an argument, put = before the value.
syntax-block-header = A block's name is followed by its labels, in quotes, and then by { "{" }.
syntax-block-unclosed = This block never ends. Add a { "}" } after its last argument.
syntax-one-line-block = A block on one line holds one argument and its closing { "}" }, nothing more. Otherwise, start a new line after the { "{" }.
syntax-label-with-template = This must be fixed text, without { "${…}" } or { "%{…}" }. To make several blocks from a value, use count or for_each.

## Expressions

syntax-value-wanted = A value belongs here, such as a number, quoted text or a name, but there is { $found }
syntax-value-on-next-line = The line ends where a value should be. Write it on this line, or put the whole expression in parentheses to go on over several lines.
syntax-value-at-end = The text ends where a value should be. Is a bracket or a quote still open?
syntax-text-after-expression = The expression ends before this. Is an operator, a comma or a pair of quotes missing?
syntax-number-invalid = This is not a number. A version or an address, such as "1.2.3", needs quotes.
syntax-conditional-unfinished = A conditional needs both results: condition ? if_true : if_false. To write it over several lines, put it in parentheses.
syntax-parenthesis-unclosed = A ) belongs here, to close the ( before it.
syntax-name-after-dot = An attribute's name belongs after the dot. For a key that is computed or is not a plain name, use brackets: map["key"].
syntax-dotted-indexes = Two indexes after dots read as a fraction. Write [{ $first }][{ $second }].
syntax-index-unclosed = An index lacks its ] at line { $line }. If the [ was meant to start a new list, put a comma before it.
syntax-splat-nested = One .* cannot follow another. Use [*] for both.
syntax-function-name = :: belongs only in a function's name, as in provider::aws::arn_parse(…).
syntax-call-separator = The call of { $name } needs a comma before its next argument, or a ) to end it.
syntax-ellipsis-not-last = Only a call's last argument can be expanded with three dots, so a ) must follow them.
syntax-list-separator = A list needs a comma before its next element, even on a new line, or a ] to end it.
syntax-list-unclosed = This list never ends. Add a ] after its last element.
syntax-object-separator = An object needs a comma or a line break before its next key, or a { "}" } to end it.
syntax-object-key-alone = An object's key is followed by = and a value. A key with spaces needs quotes, and an object cannot hold blocks.
syntax-object-unclosed = This object never ends. Add a { "}" } after its last value.
syntax-for-variable = A name for the element belongs here, as in: for item in list. If "for" is meant as a key, put it in quotes.
syntax-for-in = The word "in" belongs here, as in: for item in list, or: for key, value in map.
syntax-for-colon = A colon belongs after the collection, as in [for item in list : item]. A filter with "if" comes last.
syntax-for-unclosed = The for expression should end here, with its closing bracket. Only a filter with "if" may follow its result.
syntax-for-key-wanted = In braces, a for expression makes an object, so it needs key => value. To make a list, use [ and ].
syntax-for-key-in-list = In brackets, a for expression makes a list, which has no keys or groups. To make an object, use braces and key => value.

## Strings and templates

syntax-quote-unclosed = The quoted text is still open at the end of the line. Add the closing ", or use \n or a heredoc (<<EOT) for several lines.
syntax-quote-unpaired = The quotes on this line do not pair up, so text is read as code. Add the " that is missing, here or earlier on the line.
syntax-escape-unknown = { $escape } is not an escape. To write a backslash, as in a path or a regular expression, double it: \\.
syntax-escape-template = A backslash does not escape $ or %. Alone they need no escape; for a literal { "${" } or { "%{" }, write { "$${" } or { "%%{" }.
syntax-escape-digits = { $escape } must be followed by { $digits } hexadecimal digits. To write a backslash, double it: \\.
syntax-escape-no-character = Unicode has no character { $escape }.
syntax-heredoc-opening = A heredoc opens with << or <<- and a word, such as <<EOT, with no quotes. The line must end right there, without even a space.
syntax-heredoc-unclosed = The heredoc <<{ $marker } never ends. Close it with { $marker } alone on a line, followed by a line break.
syntax-interpolation-unclosed = A { "${" } here is never closed. Add a { "}" } after its expression.
syntax-interpolation-extra = A { "}" } belongs here, to close the { "${" }. If the text is meant for a shell or another program, write { "$${" } to keep it as it is.
syntax-directive-keyword = After { "%{" } comes if, else, endif, for or endfor. For a literal { "%{" }, write { "%%{" }.
syntax-directive-extra = A { "}" } belongs here, to close the { $keyword } directive.
syntax-directive-misplaced = This { $keyword } matches no directive that is open here. An if ends with endif and may have one else; a for ends with endfor.
syntax-directive-unclosed = The text ends while a directive is still open. Add { "%{" } { $keyword } { "}" }.

## Addresses

syntax-address = An address is made of names joined by dots, with keys in brackets: module.app.aws_instance.web["a"].
syntax-address-key = A key is a number or quoted text. A shell removes quotes, so put the whole address in single quotes: 'aws_instance.web["a"]'.

## JSON

syntax-json-value-wanted = A JSON value belongs here: an object, an array, text in double quotes, a number, true, false or null. JSON has no comments.
syntax-json-byte-order-mark = The file starts with a byte order mark, which Terraform and OpenTofu refuse in JSON. Save it as UTF-8 without BOM.
syntax-json-word = JSON's only bare words are true, false and null. Names and text need double quotes.
syntax-json-string = This text lacks its closing quote, or holds a line break, a tab or an escape that JSON does not allow.
syntax-json-property = A JSON property is a name in double quotes, a colon and a value: "name": 1.
syntax-json-separator = A comma or a { $bracket } is missing at line { $line }.
syntax-json-trailing-comma = JSON allows no comma after the last member. Remove it.
syntax-json-extra = A JSON file holds one value, and it ended before this.
syntax-json-key-repeated = This object has the key { $name } twice. Keep one of them.
syntax-json-label-missing = A { $name } block needs a name. Add a property here, named after the block.
syntax-json-object-wanted = A JSON object, or an array of objects, belongs here.
