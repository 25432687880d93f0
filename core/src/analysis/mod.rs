//! What the real tools do not say about a plan: why keys are unknown, and where elements went.
//!
//! Each analysis is a method of [`Inquiry`], in a file of its own. None shows a secret value.

mod assist;
mod dynamic;
mod edit;
pub mod fixes;
pub mod hints;
mod inquiry;
pub mod inspect;
pub mod label;
mod removable;
pub mod rewrite;
pub mod risk;
pub mod roster;
pub mod site;
pub mod unknown;
mod written_dynamic;

pub use assist::{
    Completion, CompletionKind, Completions, Hover, Signature, complete, hover, signature,
};
pub use dynamic::DynamicBlock;
pub use edit::{EditedFiles, TextEdit};
pub use inquiry::{Declared, Inquiry, holder, keyless, with_key};
pub use label::Label;
pub use removable::{Literal, Removable};
