//! What the real tools do not say about a plan: why objects change, why keys are unknown, where elements went.
//!
//! Each analysis is a method of [`Analyzer`], in a file of its own. None shows a secret value.
//!
//! # Terms
//!
//! ```hcl
//! locals { names = ["alpha", "beta", "gamma"] }
//!
//! resource "aws_s3_bucket" "logs" {
//!   count  = length(local.names)
//!   bucket = "logs-${local.names[count.index]}"
//! }
//! ```
//!
//! | Term | Meaning |
//! |---|---|
//! | block | A resource block or a module call: `aws_s3_bucket.logs`. |
//! | element | The item of a collection that an instance is made from: `"beta"` for `logs[1]`. |
//! | label | An element's short name, as far as it may be shown: [`Label`]. |
//! | positional | With keys that are list indexes, as under `count`. |
//! | shift | Once `"beta"` is removed, `"gamma"` shifts from `logs[2]` to `logs[1]`. |
//! | collateral | A change that comes by way of a shift, an unknown value, a deferred read, a trigger or another object's replacement: gamma's bucket is destroyed and made again. |
//! | chain | The steps from a change back to its root cause, such as an edit. Upstream is towards that cause. |
//! | secret | Sensitive or ephemeral, or seen only by an argument that a provider marks sensitive. |
//! | round | One iteration of a `for` expression or a `dynamic` block. |
//! | frame | The names that an expression can read: its module instance's, `count`, `each`, and loop variables. |
//! | site | An expression with its frame, which is enough to evaluate it again. |
//! | trace | The chain of references from an unknown or secret value back to its source. |
//! | deployment | A root module with one set of variable values and one state. |
//! | pitfall | A trouble that this plan runs into or cannot show. Its cure is a rewrite. |
//! | trial | A plan of edited text, made to check a rewrite before it is offered. |
//! | batch | Rewrites that share their trials. |

mod analyzer;
mod assist;
mod batch;
pub mod cause;
mod dynamic;
mod edit;
pub mod fixes;
pub mod hints;
pub mod inspect;
pub mod instance_table;
pub mod label;
mod mock;
pub mod pitfalls;
pub mod reach;
mod removable;
pub mod rewrite;
pub mod risk;
mod secrets;
pub mod site;
pub mod unknown;
mod written_dynamic;

pub use crate::deprecated::analysis::*;
pub use analyzer::{Analyzer, Declared, holder, keyless, with_key};
pub use assist::{
    Completion, CompletionKind, Completions, Hover, Signature, complete, hover, signature,
};
pub use dynamic::DynamicBlock;
pub use edit::{EditedFiles, TextEdit};
pub use label::Label;
pub use removable::{Literal, Removable};
