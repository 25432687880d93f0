//! Turns expressions into values.
