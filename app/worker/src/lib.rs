//! Answers the page's requests. All of it runs natively too; only `edge` knows of the browser.
//!
//! A new query is a variant of `Request` and of `Reply`, a method of `planground_api::Snapshot`, and
//! one line in `Worker::answer_query`.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

#[cfg(target_arch = "wasm32")]
mod edge;
mod lessons;

pub use planground_api::Needs;
use planground_api::{Message, Snapshot, State, Timeline, message};
use planground_protocol::{Declined, Outcome, Reply, Report, Request};

/// The default has no provider data, and asks for what it needs.
#[derive(Default)]
pub struct Worker {
    timeline: Timeline,
}

impl Worker {
    /// After [`Needs`], add those shards and ask again.
    pub fn answer(&mut self, request: &Request) -> Result<Reply, Needs> {
        let data = &self.timeline.provider_data;
        match request {
            Request::Plan(project) => Ok(Reply::Plan(Box::new(self.timeline.plan(project)?))),
            Request::Grade(exam) => lessons::grade(exam, data),
            Request::Questions(exam) => lessons::questions(exam, data),
            _ => self.answer_query(request),
        }
    }

    /// Apart from the requests that come with a first plan, so that those download none of this.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn answer_query(&mut self, request: &Request) -> Result<Reply, Needs> {
        let (snapshot, data) = (self.timeline.snapshot(), &self.timeline.provider_data);
        Ok(match request {
            Request::Plan(_) | Request::Grade(_) | Request::Questions(_) => self.answer(request)?,
            Request::Details { address } => {
                Reply::Details(snapshot.and_then(|it| it.details(address)))
            }
            Request::Why { address, path } => {
                Reply::Why(snapshot.and_then(|it| it.why(address, path)))
            }
            Request::ToForEach { block, key } => Reply::ToForEach(
                snapshot
                    .ok_or_else(|| unplanned(block))
                    .and_then(|it| it.simulation().to_for_each(block, key.as_deref())),
            ),
            Request::Causes => Reply::Causes(snapshot.map(Snapshot::causes).unwrap_or_default()),
            Request::Cure(number) => Reply::Cure(
                snapshot.ok_or(message!("pitfall-uncured")).and_then(|it| it.cure(*number)),
            ),
            Request::Renames => Reply::Renames(snapshot.and_then(|it| it.simulation().renames())),
            Request::Risks { block, from } => Reply::Risks(
                snapshot.and_then(|it| it.simulation().risks(block, *from)).unwrap_or_default(),
            ),
            Request::Loops { file } => {
                Reply::Loops(snapshot.map(|it| it.loops(file)).unwrap_or_default())
            }
            Request::Iterations(span) => {
                Reply::Iterations(snapshot.map(|it| it.iterations(span)).unwrap_or_default())
            }
            Request::Offers { address } => {
                Reply::Offers(snapshot.and_then(|it| it.offers(address)))
            }
            Request::CheckState(file) => Reply::CheckState(State::checked_text(file)),
            Request::CheckPlan(text, step) => {
                Reply::CheckPlan(self.timeline.check_plan(text, step))
            }
            Request::RealPlan => Reply::RealPlan(snapshot.and_then(Snapshot::real_plan)),
            Request::Secrets(files) => Reply::Secrets(planground_api::secrets(files)),
            Request::Rehearse(project) => Reply::Rehearse(planground_api::rehearse(project, data)?),
            Request::Compare(versions) => Reply::Compare(planground_api::compare(versions, data)?),
            Request::ModuleCalls(step, dialect) => {
                Reply::ModuleCalls(planground_api::module_calls(step, *dialect))
            }
            Request::ChooseVersion { constraint, versions } => Reply::ChooseVersion(
                planground_api::choose_version(constraint.as_deref(), versions),
            ),
            Request::PlanText => {
                Reply::PlanText(snapshot.map(Snapshot::plan_lines).unwrap_or_default())
            }
            Request::State => Reply::State(snapshot.map(Snapshot::state_text).unwrap_or_default()),
            Request::Console { scope, expression } => Reply::Console(
                snapshot.map_or(Err(Vec::new()), |it| it.console(scope, expression).value),
            ),
            Request::Hover { file, offset } => {
                Reply::Hover(snapshot.and_then(|it| it.hover(file, *offset)))
            }
            Request::Complete(cursor) => Reply::Complete(
                snapshot.map(|it| it.complete(cursor)).transpose()?.unwrap_or_default(),
            ),
            Request::Signature(cursor) => {
                let dialect = snapshot.map(Snapshot::dialect).unwrap_or_default();
                Reply::Signature(planground_api::signature(dialect, cursor))
            }
            Request::Test => Reply::Test(snapshot.map(test).transpose()?.flatten()),
            Request::Format(file) => Reply::Format(planground_api::format(file)),
        })
    }

    /// Takes the bytes of a file under `core/providers`.
    pub fn add_shard(&self, path: &str, bytes: &[u8]) -> Result<(), Message> {
        self.timeline.provider_data.add(path, bytes)
    }

    /// The reply when shards that a request needs could not be had. The next request asks again.
    pub fn give_up(request: &Request, failed: Vec<String>) -> Reply {
        match request {
            Request::Plan(_) => Reply::Plan(Box::new(Report {
                outcome: Outcome::Partial,
                failed_downloads: failed,
                ..Report::default()
            })),
            _ => Reply::Complete(Default::default()),
        }
    }
}

#[inline(never)] // Named in app/worker/parts.txt.
fn test(snapshot: &Snapshot) -> Result<Option<Vec<u8>>, Needs> {
    Ok(planground_protocol::encode(&snapshot.test()?.report()).ok())
}

fn unplanned(block: &str) -> Declined {
    let reason = message!("rewrite-no-count", block = block);
    Declined { block: block.to_owned(), reason, keys: Vec::new() }
}
