//! What the page asks about a lesson. It needs no earlier plan.

use planground_lesson::{Fence, Scene};
use serde::{Deserialize, Serialize};

use crate::Dialect;

/// A step's check or its questions, and what to plan for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exam<Fences = Fence> {
    pub dialect: Dialect,
    pub scene: Scene,
    pub fences: Fences,
}
