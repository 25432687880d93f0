//! Plans, values and diagnostics as the real tools print them.

pub mod value;
