//! Answers the page's requests. All of it runs natively too; only `edge` knows of the browser.
//!
//! A new query is a variant of `Request` and of `Reply`, a file here with a method of `Session`,
//! and one line in [`Worker::answer`]. No secret value may be put into a reply.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod advice;
mod assist;
mod details;
#[cfg(target_arch = "wasm32")]
mod edge;
mod history;
mod iterations;
mod lessons;
mod offers;
mod offsets;
mod printed;
mod report;
mod risks;
mod secrets;
mod session;
mod shown;
mod why;

use planground_core::Message;
pub use planground_core::engine::Needs;
use planground_core::provider::Shards;
use planground_core::state::State;
use planground_protocol::{Project, Reply, Report, Request};

use history::History;
use session::Session;

/// The default has no provider data, and asks for what it needs.
#[derive(Default)]
pub struct Worker {
    shards: Shards,
    history: History,
    /// The last plan without a syntax error.
    session: Option<Session>,
}

impl Worker {
    /// After [`Needs`], add those shards and ask again.
    pub fn answer(&mut self, request: &Request) -> Result<Reply, Needs> {
        let session = self.session.as_ref();
        Ok(match request {
            Request::Plan(project) => Reply::Plan(Box::new(self.plan(project)?)),
            Request::Details { address } => {
                Reply::Details(session.and_then(|it| it.details(address)))
            }
            Request::Why { address, path } => {
                Reply::Why(session.and_then(|it| it.why(address, path)))
            }
            Request::ToForEach { block, key } => {
                Reply::ToForEach(advice::to_for_each(session, block, key.as_deref()))
            }
            Request::Renames => Reply::Renames(session.and_then(Session::renames)),
            Request::Risks { block, from } => {
                Reply::Risks(session.and_then(|it| it.risks(block, *from)).unwrap_or_default())
            }
            Request::Loops { file } => {
                Reply::Loops(session.map(|it| it.loops(file)).unwrap_or_default())
            }
            Request::Iterations(span) => {
                Reply::Iterations(session.map(|it| it.iterations(span)).unwrap_or_default())
            }
            Request::Offers { address } => Reply::Offers(session.and_then(|it| it.offers(address))),
            Request::CheckState(file) => Reply::CheckState(State::parse(file).err()),
            Request::Secrets(files) => Reply::Secrets(secrets::find(files)),
            Request::PlanText => {
                Reply::PlanText(session.map(Session::plan_text).unwrap_or_default())
            }
            Request::State => Reply::State(session.map(Session::state_text).unwrap_or_default()),
            Request::Console { scope, expression } => {
                Reply::Console(session.map_or(Err(Vec::new()), |it| it.console(scope, expression)))
            }
            Request::Hover { file, offset } => {
                Reply::Hover(session.and_then(|it| it.hover(file, *offset)))
            }
            Request::Complete(cursor) => Reply::Complete(
                session.map(|it| it.complete(cursor)).transpose()?.unwrap_or_default(),
            ),
            Request::Signature(cursor) => Reply::Signature(assist::signature(session, cursor)),
            Request::Grade(exam) => lessons::grade(exam, &self.shards)?,
            Request::Questions(exam) => lessons::questions(exam, &self.shards)?,
            Request::Format(file) => Reply::Format(assist::format(file)),
        })
    }

    /// Takes the bytes of a file under `core/providers`.
    pub fn add_shard(&self, path: &str, bytes: &[u8]) -> Result<(), Message> {
        self.shards.insert(path, bytes)
    }

    /// The reply when shards that a request needs could not be had. The next request asks again.
    pub fn give_up(request: &Request, failed: Vec<String>) -> Reply {
        match request {
            Request::Plan(_) => Reply::Plan(Box::new(report::without_downloads(failed))),
            _ => Reply::Complete(Default::default()),
        }
    }

    fn plan(&mut self, project: &Project) -> Result<Report, Needs> {
        let start = match self.history.replay(project, &self.shards, self.session.as_ref())? {
            Ok(start) => start,
            Err(refusal) => return Ok(report::of_bad_state(refusal)),
        };
        let session = Session::plan(&project.current, start, &self.shards)?;
        let report = Report { steps: self.history.totals(project), ..session.report() };
        if !session.outcome.config().has_syntax_error {
            self.session = Some(session);
        }
        Ok(report)
    }
}
