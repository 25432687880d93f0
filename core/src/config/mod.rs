//! The declarations of a project, as a tree of modules.
