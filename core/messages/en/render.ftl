### Prose around a printed plan.
