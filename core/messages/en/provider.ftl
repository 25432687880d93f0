### Resource arguments, and what a verdict rests on.
