//! Reads HCL.
