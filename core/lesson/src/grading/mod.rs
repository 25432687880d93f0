//! Grades exercises and answers questions, by planning.

mod check;
mod fence;
mod judge;
mod mutants;
mod question;
mod replay;
mod verify;

use planground_api::query::Fault;
use planground_api::{Dialect, Needs, ProviderData};

pub use self::mutants::Survivor;
use crate::Mistake;

pub struct Grader<'a> {
    pub provider_data: &'a ProviderData,
    pub dialect: Dialect,
}

/// Why there is no verdict.
#[derive(Debug)]
pub enum Stop {
    Mistake(Mistake),
    Needs(Needs),
}

impl From<Mistake> for Stop {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<Fault> for Mistake {
    fn from(Fault { line, why }: Fault) -> Self {
        Self { line, why }
    }
}
