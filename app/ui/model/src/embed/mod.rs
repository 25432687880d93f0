//! What an embed and its host page tell each other. `docs/embedding.md` promises these shapes.

pub mod events;
pub mod kept;
pub mod settings;
pub mod snippets;
