## Reading a lesson

lesson-too-large = This lesson is too large. Split it into several.
lesson-too-deep = Lists, quotes or emphasis are nested too deeply here.
lesson-version-missing = A lesson starts with three lines: ---, lesson: 1 and ---.
lesson-version-unknown = This lesson is in format { $version }, and this Planground reads format 1.
lesson-dialect-unknown = The dialect is terraform or opentofu, not "{ $name }".
lesson-title-missing = A lesson needs a title: a line that starts with "# ".
lesson-second-title = A lesson has one title. A step starts with "## ".
lesson-second-check = A step has one check. Put all its assert blocks in the first.
lesson-nested = A hint or a fence with a role cannot stand inside a list or a quote.
lesson-language-missing = Name a language before the role, as in "hcl { $role }".
lesson-role-misspelled = "{ $word }" is no role. Did you mean "{ $near }"?
lesson-fence-extra = "{ $word }" means nothing here. Only "file", "solution" and "wrong-answer" take a path, and only one.
lesson-path-invalid = "{ $path }" is no path in the project. Write it like network/main.tf.
lesson-file-missing = There is no file { $path } at this point of the lesson.
lesson-edit-unmarked = Each line of a diff starts with "-", "+", a space or "@@".
lesson-edit-unmatched = The file does not have the lines that this edit changes. Their indentation counts too.
lesson-edit-ambiguous = The lines that this edit changes occur more than once. Add a line around them, starting with a space.
lesson-command-quotes = A quote is not closed.
lesson-command-unknown = A set-up knows "terraform apply", "terraform plan", "rm" and "reset". Files go in a "file" fence before it.
lesson-option-invalid = "{ $option }" is none of -var=NAME=VALUE, -target=ADDRESS, -exclude=ADDRESS, -replace=ADDRESS and -destroy.

## Checks and questions

lesson-item-unknown = "{ $name }" does not belong here. These do: { $allowed }.
lesson-argument-missing = The argument "{ $name }" is missing.
lesson-name-misspelled = There is no { $name }. Did you mean { $near }?
lesson-name-unknown = There is no { $name }. A lesson can read plan.NAME, var.NAME and local.NAME.
lesson-name-absent = The configuration has no value for { $name }.
lesson-not-bool = This must come to true or false, and be known at plan.
lesson-not-text = This must come to a string or a number that is known at plan and not sensitive.
lesson-not-values = "{ $name }" takes an object of variables' names and values.
lesson-not-days = "{ $name }" takes a whole number of days, from 0 to 65535.
lesson-choice-label = A choice has its text as its only label.
lesson-answer-or-choices = A question has either an "answer" or "choice" blocks.
lesson-true-choices = Exactly one choice must be true, not { $count }. To allow that, write multiple = true.

## Verdicts

lesson-error = { $title }: { $reason }
lesson-plan-failed = The plan fails. { $error }
lesson-unmet = { $text }
lesson-unmet-wordless = The plan is not yet what this step asks for.
lesson-variable-needed = { $words } The check needs the variable `{ $name }`, which is not declared.
lesson-in-doubt = This step is about what the plan destroys or leaves alone, and that is not known for your code. { $caveat }

## Verifying a lesson

lesson-setup-failed = This apply fails. { $error }
lesson-provider-data = This step needs provider data that is missing.
lesson-solution-missing = This exercise has no solution. Add a "solution" fence.
lesson-solution-fails = The solution does not pass. { $reason }
lesson-starter-passes = The starter already passes this check, so there is nothing to solve.
lesson-wrong-answer-passes = This wrong answer passes the check.
lesson-wrong-answer-unreadable = This wrong answer does not parse, so it says nothing about the check. { $error }
lesson-wrong-answer-unchecked = This step has no check that could refuse a wrong answer.
lesson-variable-undeclared = The files that this value is for declare no variable "{ $name }", so it varies nothing.
lesson-untestable = { $text } ({ $reason })
lesson-expectation-unmet = This does not hold. { $reason }
lesson-error-unstated = This step has an error that its text does not state. { $error }
lesson-not-printed = The plan does not print "{ $wanted }" at this point. It says: { $printed }

## Mutants of a solution

lesson-mutant-passes = The solution still passes { $what } ({ $path }).
lesson-mutant-no-block = without the block { $block }
lesson-mutant-no-argument = without { $name } in { $block }
lesson-mutant-literal = with { $written } in { $block }
lesson-mutants-cut = Only the first { $limit } mutants of this solution were tried.
