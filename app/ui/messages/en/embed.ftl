### A playground on someone else's page.

ui-embed-reset = Reset
ui-embed-was-reset = Back to the start.
ui-embed-open = Open in Planground
ui-embed-open-blocked = This page does not let a new tab open. Copy the address:
ui-embed-revised = This example has changed since you edited it. Your version is shown; Reset shows the new one.
ui-embed-save-failed = The browser does not let this page save, so your edits last only until you leave.
ui-embed-read-only = This example is read-only. Open it in Planground to change it.

ui-embed-empty = This embed has nothing to show. Put code blocks inside it, or give it src or lesson. In Markdown, wrap it in a <div>.
ui-embed-not-a-link = The embed's src is not a link from the Share dialog.
ui-embed-bad-value = The embed's { $attribute } attribute cannot be "{ $value }". Allowed: { $allowed }.
ui-embed-spare-name = The embed's files attribute names { $name }, but no code block is left for it.
ui-embed-file-name = The embed cannot have a file named "{ $name }". { $reason }
ui-embed-no-files = The page gave the embed no files. It needs at least one.

ui-embed-snippets = Embed in a page
ui-embed-snippet-element = As an element
ui-embed-snippet-frame = As an iframe
