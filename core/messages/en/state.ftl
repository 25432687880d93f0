### Why a state file cannot be used.
