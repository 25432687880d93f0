### Why something is unknown or destroyed, and what would mend it.
