//! `--fail-on` and `--markdown`, which `explain` and `diff` share.

mod comment;
mod markdown;

use planground_api::answers::{Review, Verdict};
use planground_api::{Failure, Message, message};

use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::terminal::Terminal;

pub const REVIEW_FLAGS: &[Flag] = &[Flag::Valued("fail-on"), Flag::Switch("markdown")];

#[derive(Clone, Copy)]
enum Finding {
    Collateral,
    Destroy,
    Unjudged,
}

pub struct Reporting {
    fail_on: Vec<Finding>,
    pub wants_markdown: bool,
}

impl Finding {
    fn named(name: &str) -> Result<Self, Failure> {
        match name.trim() {
            "collateral" => Ok(Self::Collateral),
            "destroy" => Ok(Self::Destroy),
            "unjudged" => Ok(Self::Unjudged),
            _ => Err(invalid(message!("cli-gate-unknown", name = name))),
        }
    }

    /// Why the gate closes, if it does.
    fn among(self, verdict: &Verdict) -> Option<Message> {
        let (count, reason) = match self {
            Self::Collateral => {
                (verdict.collateral, message!("cli-gate-collateral", count = verdict.collateral))
            }
            Self::Destroy => {
                (verdict.destroy, message!("cli-gate-destroy", count = verdict.destroy))
            }
            Self::Unjudged => (verdict.unjudged, message!("cli-gate-unjudged")),
        };
        (count > 0).then_some(reason)
    }
}

impl Reporting {
    pub fn read(arguments: &Arguments) -> Result<Self, Failure> {
        let wants_markdown = arguments.is_on("markdown");
        if ["json", "markdown", "mermaid"].iter().filter(|it| arguments.is_on(it)).count() > 1 {
            return Err(invalid(message!("cli-explain-one-format")));
        }
        let names = arguments.all("fail-on").flat_map(|list| list.split(','));
        Ok(Self { fail_on: names.map(Finding::named).collect::<Result<_, _>>()?, wants_markdown })
    }

    pub fn print_markdown(&self, reviews: &[&Review], terminal: &Terminal) -> Result<(), Failure> {
        terminal.write(&comment::write(reviews, &terminal.catalog))
    }

    /// Says why, if it fails.
    pub fn status(&self, reviews: &[&Review], terminal: &Terminal) -> Status {
        let verdict = Verdict::of(reviews.iter().copied());
        let mut status = Status::Done;
        for reason in self.fail_on.iter().filter_map(|finding| finding.among(&verdict)) {
            terminal.remark(reason);
            status = Status::GATED;
        }
        status
    }
}
