//! Integration tests, in one binary because linking is slow.

mod assist;
mod config;
mod state;
mod syntax;
