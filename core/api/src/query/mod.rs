//! Asks a plan questions that are written in HCL, as a lesson's checks are.
//!
//! ```
//! use planground_api::query::Body;
//! use planground_api::{Options, ProviderData, Workspace, files};
//!
//! let text = r#"resource "terraform_data" "web" { count = 3 }"#;
//! let workspace = Workspace::new(files([("main.tf", text)]), Options::default(), ProviderData::default());
//! let snapshot = workspace.plan().unwrap();
//!
//! let check = Body::parse("condition = plan.add == 3 && plan.destroy == 0", 1).unwrap();
//! let condition = &check.argument("condition").unwrap().value;
//! assert_eq!(snapshot.facts().truth(condition), Ok(true));
//! ```

mod body;
mod facts;

pub use body::{Argument, Block, Body, Fault, Query};
pub use facts::{Facts, described};
