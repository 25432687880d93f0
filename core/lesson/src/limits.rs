//! Limits on a lesson, each far above real use.

/// Bytes in a lesson's file.
pub const FILE_BYTES: usize = 1 << 20;
/// Bytes in all versions of all files, counted again for each step that carries them on.
pub const EXPANDED_BYTES: usize = 32 << 20;
/// Depth of lists, quotes and emphasis inside each other.
pub const PROSE_NESTING: usize = 24;
/// Applies in one step's set-up.
pub const APPLIES: usize = 100;
/// Variations in one check.
pub const VARIATIONS: usize = 32;
/// Mutants of one solution that are tried.
pub const MUTANTS: usize = 500;
