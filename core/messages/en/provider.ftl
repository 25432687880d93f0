### Resource arguments, and what a verdict rests on.

basis-language = This follows from the rules of the language.
basis-measured = Measured on the real provider { $provider } { $version }.
