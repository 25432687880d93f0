use leptos::prelude::*;
use planground_messages::message;
use planground_model::answers;
use planground_protocol::{Cursor, File, Reply, Request};

use crate::state::{Engine, Notices, Planner, Words, Workspace};

/// Asks the engine about the file in the editor.
#[derive(Clone, Copy)]
pub struct Assist {
    workspace: Workspace,
    planner: Planner,
    engine: Engine,
    notices: Notices,
    words: Words,
}

impl Assist {
    pub fn from_context() -> Self {
        Self {
            workspace: expect_context(),
            planner: expect_context(),
            engine: expect_context(),
            notices: expect_context(),
            words: expect_context(),
        }
    }

    /// Answers one of the editor's questions in JSON, with `null` if there is nothing to say.
    pub fn ask(self, question: &str, offset: u32, then: impl FnOnce(String) + 'static) {
        let request = self.workspace.shown_file().and_then(|file| match question {
            "complete" => Some(Request::Complete(Cursor { file, offset })),
            "signature" => Some(Request::Signature(Cursor { file, offset })),
            // A stale plan's offsets would find another expression.
            _ if untrack(|| self.planner.is_stale()) => None,
            _ => Some(Request::Hover { file: file.path, offset }),
        });
        let answer = move |reply| then(self.words.with(|catalog| answers::json(reply, catalog)));
        match request {
            Some(request) => self.engine.ask(request, answer),
            None => answer(None),
        }
    }

    pub fn format(self) {
        let Self { workspace, engine, notices, .. } = self;
        let Some(file) = workspace.shown_file() else { return };
        let (path, revision) = (file.path.clone(), workspace.revision());
        let refusal = message!("ui-format-refused", path = &path);
        notices.dismiss(&refusal);
        engine.ask(Request::Format(file.clone()), move |reply| match reply {
            // The user has typed since asking to format, and the reply would overwrite that.
            _ if revision != workspace.revision() => {}
            Some(Reply::Format(Some(text))) if *text != *file.text => {
                workspace.write(File { path, text: text.into() });
            }
            Some(Reply::Format(None)) => notices.add(refusal),
            _ => {}
        });
    }
}
