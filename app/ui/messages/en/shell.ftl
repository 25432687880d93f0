### The frame around the panes.

ui-close = Close
ui-dismiss = Dismiss
ui-dialect = Dialect
ui-language = Language
ui-language-download = The translation could not be downloaded, so the page is in English.

ui-examples = Examples
ui-example-remove-element = count and for_each, side by side
ui-example-buckets = The same, with S3 buckets
ui-example-moved = From count to for_each, with moved
ui-example-unknown-keys = Keys known only after apply
ui-example-dynamic-blocks = Dynamic blocks
ui-example-modules = A module for each network
ui-example-google = Google Cloud: renaming a database server
ui-example-azure = Azure: moving a resource group
ui-example-kubernetes = Kubernetes: renaming a namespace
ui-example-scale = A thousand instances
ui-example-empty = An empty project

ui-share = Share
ui-share-title = Share this project
ui-share-explanation = The link itself holds what is ticked. Nothing is uploaded, and anyone with the link can read all of it.
ui-share-link = Link
ui-share-copy = Copy link
ui-copied = Copied.
ui-copy-failed = The browser did not allow copying. Select the text and copy it yourself.
