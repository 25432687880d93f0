//! One playground's state: a small `Copy` handle for each concern, found with `expect_context`.

pub mod browser;
mod comparer;
mod embedding;
mod engine;
mod examiner;
mod focus;
mod github;
mod importer;
mod installer;
mod lessons;
mod library;
mod notices;
mod offline;
mod planner;
mod session;
mod study;
mod transfer;
mod words;
mod workspace;

pub use comparer::{Comparer, Slot};
pub use embedding::Embedding;
pub use engine::{Engine, Failure};
pub use examiner::Examiner;
pub use focus::Focus;
pub use github::GitHub;
pub use importer::Importer;
pub use installer::Installer;
pub use lessons::Lessons;
pub use library::{Loaded, course, load as load_lesson, tally};
pub use notices::Notices;
pub use offline::Offline;
pub use planner::Planner;
pub use session::Session;
pub use transfer::save_file;
pub use words::{Words, say};
pub use workspace::Workspace;

/// Provides all but the [`Session`] and the [`Importer`], which only a page of its own has.
pub fn provide() {
    Notices::provide();
    Words::provide();
    Workspace::provide();
    Engine::provide();
    Planner::provide();
    Focus::provide();
    Lessons::provide();
}
