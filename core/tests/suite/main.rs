//! Integration tests, in one binary because linking is slow.

mod assist;
mod cases;
mod config;
mod expression_properties;
mod histories;
mod printing;
mod rewrites;
mod state;
mod syntax;
