//! What the real tools do not say about a plan: why keys are unknown, and where elements went.
//!
//! Each analysis is a method of [`Analyzer`], in a file of its own. None shows a secret value.

mod analyzer;
mod assist;
mod dynamic;
mod edit;
pub mod fixes;
pub mod hints;
pub mod inspect;
pub mod instance_table;
pub mod label;
mod removable;
pub mod rewrite;
pub mod risk;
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
