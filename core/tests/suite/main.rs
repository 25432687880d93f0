//! Integration tests, in one binary because linking is slow.

mod assist;
mod cases;
mod config;
mod printing;
mod histories;
mod expression_properties;
mod state;
mod syntax;
