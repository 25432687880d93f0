### Links, drafts and the worker.

ui-link-damaged = This link is cut off or damaged, so it was not opened. Ask for it again: chats and mail often shorten long links.
ui-link-too-large = This project is too large for a link, which holds at most { $megabytes } MB and { $steps } applied steps.
ui-link-newer = This link was made by a newer Planground, so it was not opened. Reloading the page may help.

ui-drafts = Your drafts
ui-draft-delete = Delete the draft { $title }
ui-draft-delete-confirm = Delete
ui-draft-missing = This address names a draft that is not saved in this browser. To pass work on, use Share.
ui-draft-unreadable = This draft could not be read from the browser's storage. Reloading the page may help.
ui-save-failed = Your work is not being saved: the browser's storage is full or blocked. Share gives you a link that keeps it.
ui-saved-as-copy = Another tab changed this draft, so this tab now saves to a copy. The other version is under Examples, in Your drafts.
ui-replaced-unsaved = This replaced work that is not saved.

ui-panels-download = This part of the page could not be downloaded. Check the connection.
ui-engine-downloading = Downloading the engine…
ui-engine-edit-meanwhile = You can edit meanwhile.
ui-engine-download = The engine, or a part of it, could not be downloaded. Check the connection.
ui-engine-crashed = The engine crashed on this text. Your work is safe, and the next edit starts a new one.
ui-engine-timeout = Planning took over a minute and was stopped. Your work is safe.
ui-engine-cancelled = Planning was cancelled.
ui-engine-held-back = Planning this text did not finish last time, so it was not started.
ui-downloads-failed = The provider's data for { $types } could not be downloaded.
ui-retry = Try again
ui-cancel = Cancel planning
