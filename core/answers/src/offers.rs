//! What the user can tell the plan, and what a link would tell others.

use serde::{Deserialize, Serialize};

use crate::Message;

/// What can be done about one row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offers {
    pub options: Vec<AddressOption>,
    pub additions: Vec<Addition>,
}

/// An option of the command line that takes an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AddressOption {
    Target,
    Exclude,
    Replace,
}

/// A block for the end of a file in the root module's folder. The file need not exist yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Addition {
    pub label: Message,
    pub file_name: String,
    pub text: String,
    /// It has blanks to fill in.
    pub is_skeleton: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    /// The variables that are declared sensitive or ephemeral.
    pub variables: Vec<String>,
    pub written: Vec<WrittenSecret>,
}

/// A default or a line of a tfvars file that gives such a variable a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrittenSecret {
    pub variable: String,
    pub file: String,
}
