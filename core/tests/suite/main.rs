//! Integration tests, in one binary because linking is slow.

mod analysis;
mod assist;
mod batches;
mod cases;
mod config;
mod dialects;
mod expression_properties;
mod far_changes;
mod functions;
mod help;
mod hints;
mod histories;
mod limits;
mod long_chains;
mod pitfalls;
mod printing;
mod providers;
mod rewrites;
mod state;
mod syntax;
