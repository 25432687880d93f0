### Mistakes in expressions and conversions.
