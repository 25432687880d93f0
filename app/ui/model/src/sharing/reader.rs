//! Compares the plan that a link's reader will get with the sender's.

use planground_messages::{Message, message};
use planground_protocol::{Outcome, Project, Rehearsal, Totals};

use crate::left_out;
use crate::stored::StoredProject;

/// What the reader's page will plan, once it has fetched the modules that the link names.
pub fn as_opened(shared: &Project) -> Project {
    left_out::completed(&StoredProject::with_modules(shared).open().unwrap_or_default())
}

/// Nothing if the two plans are the same.
pub fn difference(own: &Rehearsal, theirs: &Rehearsal) -> Option<Message> {
    let Totals { add, change, destroy, .. } = theirs.totals;
    if (own.outcome, own.totals, own.digest) == (theirs.outcome, theirs.totals, theirs.digest) {
        None
    } else if theirs.outcome != Outcome::Planned {
        Some(message!("ui-share-reader-errors"))
    } else if (own.outcome, own.totals) == (theirs.outcome, theirs.totals) {
        Some(message!("ui-share-reader-details"))
    } else {
        Some(message!("ui-share-reader-totals", add = add, change = change, destroy = destroy))
    }
}

/// What the reader will be asked for, and whether supplying it is enough.
pub fn requests(opened: &Project) -> Vec<Message> {
    let status = left_out::status(opened);
    let asked = message!("ui-share-reader-asked", names = status.missing.join(", "));
    let asked = (!status.missing.is_empty()).then_some(asked);
    asked.into_iter().chain(status.differed.then(|| message!("ui-share-reader-differed"))).collect()
}
