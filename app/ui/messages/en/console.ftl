### The console.

ui-console = Console
ui-console-explanation = Type an expression to see its value in the plan. The up arrow brings back earlier ones.
ui-console-expression = Expression
ui-console-evaluate = Evaluate
ui-console-scope = Module instance
ui-root-module = Root module
