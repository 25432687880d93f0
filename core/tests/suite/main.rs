//! Integration tests, in one binary because linking is slow.

mod config;
mod state;
mod syntax;
