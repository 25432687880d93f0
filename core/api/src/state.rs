//! State files.

use std::rc::Rc;

use planground_core::state;

use crate::{Dialect, Message, STATE_BYTES};

/// The objects that exist. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct State(pub(crate) Rc<state::State>);

impl State {
    /// Reads a state of format 4, or the output of `terraform show -json`.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn parse(file: &[u8]) -> Result<Self, Message> {
        state::State::parse(file).map(|state| Self(state.into()))
    }

    /// The text of a file that [`Self::parse`] accepts, whatever its encoding.
    pub fn checked_text(file: &[u8]) -> Result<String, Message> {
        Self::parse(file)?;
        Ok(state::decode(file)?.into_owned())
    }

    /// Whether it holds no object.
    pub fn is_empty(&self) -> bool {
        self.0.instances.is_empty()
    }

    /// Whether Planground wrote a file, so that replacing it loses nothing real.
    pub fn is_simulated(file: &[u8]) -> bool {
        state::is_ours(file)
    }

    /// As a file of format 4. Like the real tools' states, it holds secrets in the clear.
    pub fn to_text(&self, dialect: Dialect) -> String {
        self.0.to_text(dialect)
    }

    /// As [`Self::to_text`], unless the file would be too large to read again.
    pub fn to_readable_text(&self, dialect: Dialect) -> Option<String> {
        self.0.to_text_within(dialect, STATE_BYTES)
    }
}
