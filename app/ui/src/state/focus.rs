use leptos::prelude::*;
use planground_model::cards;
use planground_protocol::Span;

use super::{Planner, Workspace};

/// Lets the source and the results point at each other.
#[derive(Clone, Copy)]
pub struct Focus {
    /// The file and offset of the editor's cursor.
    pub cursor: RwSignal<Option<(String, u32)>>,
    /// The address of the block that the cursor is in.
    pub block: Memo<Option<String>>,
    /// The source of the result under the pointer.
    pub pointed: RwSignal<Option<Span>>,
    /// The place that the editor was last asked to show.
    pub revealed: RwSignal<Option<Span>>,
    workspace: Workspace,
}

impl Focus {
    pub fn provide() {
        let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
        let cursor = RwSignal::<Option<(String, u32)>>::default();
        let block = Memo::new(move |last: Option<&Option<String>>| {
            let (file, offset) = cursor.get()?;
            let report = planner.shown.get();
            if !planner.is_fresh() {
                return last.cloned().flatten();
            }
            Some(cards::block_at(&report, &file, offset)?.address.clone())
        });
        Effect::new(move || {
            workspace.edition.track();
            cursor.set(None);
        });
        let (pointed, revealed) = (RwSignal::default(), RwSignal::default());
        provide_context(Self { cursor, block, pointed, revealed, workspace });
    }

    pub fn reveal(self, span: Option<Span>) {
        if let Some(span) = span {
            self.workspace.file.set(span.file.clone());
            self.revealed.set(Some(span));
        }
    }
}
