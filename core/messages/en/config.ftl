### Mistakes in declarations and variable values.
