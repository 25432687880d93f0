## Fetching modules

ui-modules-offer = Planground can fetch { $name }, and the modules that it calls, from { $hosts }. Only their names and versions are sent.
ui-modules-fetch = Fetch the module
ui-modules-pinned = This project uses { $names }. Planground can fetch that from { $hosts }. Only names and versions are sent.
ui-modules-pinned-off = This project uses { $names }, and this site does not fetch modules.
ui-modules-fetch-all = Fetch the modules
ui-modules-fetching = Fetching…
ui-modules-failed = Nothing was installed. { $reason }
ui-modules-no-engine = The engine did not answer.

## Opening a repository

ui-github-label = Address on GitHub
ui-github-explanation = Give the address of a public repository, a folder in one, or a comparison of two refs. The files come from { $hosts }, which is sent this address and nothing else.
ui-github-confirm = Fetch and open
ui-github-address = This is not the address of a repository on GitHub. Paste one such as https://github.com/OWNER/REPO/tree/main/FOLDER, or write OWNER/REPO@REF/FOLDER.

## Why a fetch failed

ui-github-off = This site does not fetch from GitHub. Download the files, and drop their folder on the page.
ui-github-unreachable = { $host } could not be reached. You may be offline, or this site's security policy may forbid it.
ui-github-unexpected = { $host } did not give the expected answer. Try again later.
ui-github-not-found = { $name } was not found. It must be public, and on GitHub.
ui-github-too-large = { $name } was refused. The service does not serve a repository of more than 50 MB.
ui-github-too-many = That is more than { $limit } files. Name a folder of the repository.
ui-github-changed = { $name } no longer has the files that this project was saved with: its hash differs.
ui-github-damaged = { $path } does not have the hash that was listed for it. Its branch may have just moved: name a tag or a commit.
