### Files and the editor.

ui-source = Configuration
ui-editor = Editor
ui-files = Files
ui-more = More actions
ui-file-new = New file
ui-file-add = Add
ui-file-rename = Rename this file
ui-file-rename-confirm = Rename
ui-file-delete = Delete this file
ui-file-deleted = Deleted { $path }
ui-file-name = File name
ui-file-name-explanation = A name with a folder, such as network/main.tf, puts the file in a module.
ui-file-name-invalid = Give a name inside the project, such as outputs.tf or network/main.tf.
ui-file-name-taken = There is already a file { $path }.
ui-state-forget = Forget what was applied
ui-state-forgotten = Forgot what was applied

ui-format = Format
ui-format-refused = { $path } cannot be formatted while it has a syntax error.
ui-remove = Remove { $name }
ui-removed = Removed { $name }
ui-suggestion = Change to { $name }
ui-suggestion-taken = Changed to { $name }
ui-undo = Undo
ui-more-instances = …and { $count ->
        [one] one more instance
       *[other] { $count } more instances
    }

## CodeMirror's own words. It puts a number in place of the dollar sign.

ui-editor-completions = Completions
ui-editor-go-to-line = Go to line
ui-editor-go = Go
ui-editor-selection-deleted = Selection deleted
ui-search-find = Find
ui-search-replacement = Replace with
ui-search-next = Next
ui-search-previous = Previous
ui-search-all = All
ui-search-case = Match case
ui-search-regexp = Regular expression
ui-search-word = Whole words
ui-search-replace = Replace
ui-search-replace-all = Replace all
ui-search-match = Current match
ui-search-on-line = on line
ui-search-replaced-all = Matches replaced: $
ui-search-replaced = Replaced the match on line $
