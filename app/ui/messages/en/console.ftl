### The console.

ui-console = Console
ui-console-explanation = Type an expression to see its value in the plan. The up arrow brings back earlier ones.
ui-console-expression = Expression
ui-console-evaluate = Evaluate
ui-console-scope = Module instance
ui-console-no-plan = The console evaluates in a plan, and there is none yet.
ui-console-stale = This answer is from before the syntax error. { $error }
ui-console-failed = This depends on a part of the configuration that has an error.
ui-root-module = Root module
