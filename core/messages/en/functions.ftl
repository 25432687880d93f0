### Why a function call failed.
