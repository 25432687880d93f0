### Syntax errors.
