//! Reads the real plan that `--plan` names.

use std::fs::File;
use std::io::{self, Read};

use planground_api::answers::PlanFiles;
use planground_api::{Failure, Message, RealPlan, STATE_BYTES, message};

use crate::arguments::{Arguments, Flag, invalid};

pub const PLAN_FILE_FLAGS: &[Flag] = &[Flag::Valued("plan")];

/// The plan has decided these already.
const DECIDED: [&str; 5] = ["state", "target", "exclude", "replace", "destroy"];

pub fn read(arguments: &Arguments) -> Result<Option<RealPlan>, Failure> {
    let Some(path) = arguments.last("plan") else { return Ok(None) };
    if let Some(flag) = DECIDED.into_iter().find(|flag| arguments.last(flag).is_some()) {
        return Err(invalid(message!("cli-real-plan-conflict", option = flag)));
    }
    let failure = |reason| {
        let detail = message!("cli-real-plan-invalid", name = name(path), reason = reason);
        Failure::new("Failed to load plan", detail)
    };
    let bytes = bytes(path).map_err(|error| {
        failure(message!("cli-real-plan-unreadable", reason = error.to_string()))
    })?;
    RealPlan::parse(&bytes).map(Some).map_err(failure)
}

/// One byte past the limit is enough for a refusal.
fn bytes(path: &str) -> io::Result<Vec<u8>> {
    // The command that writes into the pipe may be using the terminal.
    let _pause = crate::progress::pause();
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(STATE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn name(path: &str) -> &str {
    if path == "-" { "<stdin>" } else { path }
}

/// What the configuration would have added.
pub fn advice(files: PlanFiles) -> Option<Message> {
    match files {
        PlanFiles::Used => None,
        PlanFiles::Absent => Some(message!("cli-real-plan-files-absent")),
        PlanFiles::Different => Some(message!("cli-real-plan-files-different")),
    }
}
