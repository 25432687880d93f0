### Syntax errors.

syntax-argument-repeated = The argument { $name } is set twice in this block. Keep one of them.
syntax-json-label-missing = A { $name } block needs a name. Add a property here, named after the block.
syntax-json-object-wanted = A JSON object, or an array of objects, belongs here.
