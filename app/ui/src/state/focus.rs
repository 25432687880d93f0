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
    pointed: RwSignal<Option<Span>>,
    /// The place that the editor was asked to show, until the user turns to something else.
    pub revealed: RwSignal<Option<Span>>,
    /// The test results that the editor shows in its file, as JSON. Empty for none.
    pub notes: RwSignal<String>,
    revealed_from_card: StoredValue<bool>,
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
        let (notes, revealed_from_card) = Default::default();
        let focus = Self { cursor, block, pointed, revealed, notes, revealed_from_card, workspace };
        Effect::new(move || {
            workspace.project().track();
            focus.forget_revealed();
        });
        provide_context(focus);
    }

    /// The lines that the editor shades. A link in a card wins over the card around it.
    pub fn shaded(self) -> Option<Span> {
        self.revealed.get().or(self.pointed.get())
    }

    pub fn point_at(self, span: Option<Span>) {
        if span.is_some() {
            self.forget_revealed();
        }
        self.pointed.set(span);
    }

    pub fn move_cursor(self, offset: u32) {
        if self.revealed.read_untracked().as_ref().is_some_and(|span| span.from != offset) {
            self.forget_revealed();
        }
        self.cursor.set(Some((self.workspace.file.get_untracked(), offset)));
    }

    /// Whether a link in a card put the cursor where it is. That card must then stay in view.
    pub fn is_following_link(self) -> bool {
        self.revealed_from_card.get_value() && self.revealed.read_untracked().is_some()
    }

    fn forget_revealed(self) {
        self.revealed.maybe_update(|span| span.take().is_some());
    }

    /// As [`Self::reveal`], for a link that must stay in view though no block's card is around it.
    pub fn follow(self, span: Option<Span>) {
        self.reveal(span);
        self.revealed_from_card.set_value(true);
    }

    pub fn reveal(self, span: Option<Span>) {
        if let Some(span) = span {
            self.revealed_from_card.set_value(self.pointed.read_untracked().is_some());
            self.workspace.file.set(span.file.clone());
            self.revealed.set(Some(span));
        }
    }
}
