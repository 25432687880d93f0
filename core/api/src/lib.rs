//! Plans, explains and fixes Terraform and OpenTofu configurations, with no providers, credentials
//! or I/O. The page, the command line, the JavaScript library and lessons are all built on it.
//!
//! A [`Workspace`] holds what a plan depends on. Planning it gives a [`Snapshot`], which never
//! changes and answers with the plain types of [`answers`].
//!
//! What would removing `"beta"` destroy?
//!
//! ```
//! use planground_api::{Catalog, Options, ProviderData, Workspace, files};
//!
//! let before = r#"
//!     locals { names = ["alpha", "beta", "gamma"] }
//!     resource "terraform_data" "web" {
//!       count            = length(local.names)
//!       triggers_replace = local.names[count.index]
//!     }
//! "#;
//! let after = before.replace(r#""beta", "#, "");
//!
//! let (options, data) = (Options::default(), ProviderData::bundled());
//! let workspace = Workspace::new(files([("main.tf", before)]), options, data);
//! let mut workspace = workspace.plan()?.apply().workspace();
//! workspace.files = files([("main.tf", after)]);
//!
//! let snapshot = workspace.plan()?;
//! assert_eq!(snapshot.totals().destroy, 2);
//!
//! // Explanations are data, which a catalogue puts into words.
//! let summary = snapshot.explain().summary.unwrap();
//! assert!(Catalog::english().format(&summary).starts_with(r#"You removed "beta""#));
//!
//! // Keying the block by name spares "gamma".
//! let fixes = snapshot.fixes(None, None).unwrap();
//! assert!(fixes.files[0].after.contains("for_each"));
//! assert_eq!(fixes.made[0].totals.destroy, 1);
//! # Ok::<(), planground_api::Needs>(())
//! ```
//!
//! A mistake in the configuration is a diagnostic, and the rest is still planned:
//!
//! ```
//! use planground_api::{Catalog, Options, ProviderData, Workspace, files};
//!
//! let text = "locals {\n  size = 2 * 21\n  name = local.nmae\n}";
//! let workspace = Workspace::new(files([("main.tf", text)]), Options::default(), ProviderData::bundled());
//! let snapshot = workspace.plan()?;
//!
//! let errors = snapshot.diagnostics().json(&Catalog::english());
//! assert_eq!(errors[0].summary, "Reference to undeclared local value");
//! assert_eq!(snapshot.console("", "local.size").printed.as_deref(), Some("42"));
//! # Ok::<(), planground_api::Needs>(())
//! ```
//!
//! A host that does not bundle provider data is told which files to fetch:
//!
//! ```
//! use planground_api::{Needs, Options, ProviderData, Workspace, files};
//!
//! let text = r#"resource "random_pet" "name" {}"#;
//! let workspace = Workspace::new(files([("main.tf", text)]), Options::default(), ProviderData::default());
//! let Err(Needs(paths)) = workspace.plan() else { panic!("no data was given") };
//! for path in &paths {
//!     # let fetch = |path: &str| std::fs::read(format!("../providers/{path}")).unwrap();
//!     workspace.provider_data.add(path, &fetch(path)).unwrap();
//! }
//! assert_eq!(workspace.plan()?.totals().add, 1);
//! # Ok::<(), Needs>(())
//! ```
//!
//! A new question is a file here with a method of [`Snapshot`]. Only [`Snapshot::plan_json`], which
//! follows the real tools, a saved state and its outputs may hold a secret value.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod apply;
mod assist;
mod causes;
mod compare;
mod console;
mod details;
mod diagnostics;
mod explain;
pub mod file_kinds;
mod fixes;
mod given_values;
mod hints;
mod iterations;
mod modules;
mod offers;
mod offsets;
mod other_deployments;
mod outputs;
mod places;
mod printed;
pub mod query;
mod real_plan;
mod rehearsal;
mod report;
mod review;
mod risks;
mod secrets;
mod shown;
mod snapshot;
mod state;
mod testing;
mod timeline;
mod why;
mod workspace;

pub use apply::Applied;
pub use assist::{format, format_file, signature};
pub use compare::{Compared, Comparison, Downloaded, Revision, Scope, Stored, compare};
pub use console::ConsoleAnswer;
pub use diagnostics::{Diagnostics, Failure};
pub use given_values::VALUES_FILE;
pub use modules::{RegistrySettings, choose_version, module_calls, remote_module};
pub use outputs::StoredOutput;
pub use planground_answers as answers;
pub use planground_answers::Dialect;
pub use planground_core::analysis::fixes::Proposal;
pub use planground_core::config::Assignment;
pub use planground_core::diag::nearest;
pub use planground_core::engine::Needs;
pub use planground_core::limits::{FILE_BYTES, HASHED_BYTES, STATE_BYTES};
pub use planground_core::render::{Document, Style};
pub use planground_core::source::{DEFAULT_WORKSPACE, Entry, FileError, Files};
pub use planground_core::testing::Selection as TestSelection;
pub use planground_messages::{Catalog, Message, message};
pub use real_plan::RealPlan;
pub use rehearsal::rehearse;
pub use review::unified_diff;
pub use secrets::secrets;
pub use snapshot::Snapshot;
pub use state::State;
pub use testing::{Tests, Validation};
pub use timeline::Timeline;
pub use workspace::{Options, ProviderData, Workspace, files};
