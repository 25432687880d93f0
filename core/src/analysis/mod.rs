//! What can be said about a plan beyond what the real tools print.

mod assist;

pub use assist::{
    Completion, CompletionKind, Completions, Hover, Signature, complete, hover, signature,
};
