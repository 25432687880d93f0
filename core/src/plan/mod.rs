//! Decides what happens to each instance.

mod model;

pub use model::{
    Action, Expansion, Importing, OutputChange, Plan, Read, Reason, ResourceChange, Summary,
    Unjudged,
};
