//! Stands in for providers: what they accept, what they plan and what they would create.
//!
//! `docs/probe.md` says where the data comes from and what it cannot see.

mod archive;
mod aws;
mod azure;
mod basis;
mod builtin;
mod catalog;
mod chance;
mod compare;
mod google;
mod invent;
mod kubernetes;
mod lookup;
mod manifest;
mod mocking;
mod object;
mod quirks;
mod refusals;
mod remote_state;
mod request;
mod resource_type;
mod restore;
mod schemaless;
mod shards;
mod spelling;
mod table;
mod templates;
mod typical;
mod user_data;
mod utility;
mod validate;
mod versions;

pub use basis::Basis;
pub(crate) use catalog::canonical;
pub use catalog::{RELEASES, Release};
pub(crate) use compare::{Comparison, Guess};
pub use lookup::{Lookup, Providers};
pub(crate) use mocking::{Mock, Mocks, Stage};
pub use request::{Planned, Read, Request};
pub use resource_type::ResourceType;
pub use shards::Shards;
pub use user_data::is_provider_file;
pub(crate) use user_data::mock_of;
pub(crate) use validate::is_about_combination;
