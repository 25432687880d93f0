//! Typed values, which may be unknown or marked.
