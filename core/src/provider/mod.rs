//! What resource types do when planned and applied.
