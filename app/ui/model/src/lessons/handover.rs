//! Progress in a link. An embed and the playground's own page may be on two sites, which share
//! no storage.

use planground_lesson::Lesson;
use planground_messages::Message;
use planground_protocol::Dialect;
use serde::{Deserialize, Serialize};

use super::Progress;
use super::shelf::Record;
use crate::link::{self, LinkError};

#[derive(Serialize, Deserialize)]
struct Packed {
    dialect: Dialect,
    position: usize,
    steps: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handover {
    pub dialect: Dialect,
    pub progress: Progress,
}

impl Handover {
    pub fn pack(self, lesson: &Lesson) -> String {
        let Self { dialect, progress: Progress { position, steps } } = self;
        let steps = steps.into_iter().enumerate().map(|(at, step)| Record::new(lesson, at, step));
        let packed = Packed { dialect, position, steps: steps.collect() };
        link::deflate(crate::to_json(&packed).as_bytes())
    }

    pub fn unpack(payload: &str) -> Result<Self, Message> {
        let json = link::inflate(payload, link::INFLATED_BYTES).map_err(LinkError::explain)?;
        let Packed { dialect, position, steps } =
            serde_json::from_slice(&json).map_err(|_| LinkError::Damaged.explain())?;
        let steps: Vec<_> = steps.into_iter().map(Record::open).collect();
        match steps.iter().filter_map(|step| step.work.as_ref()).all(link::is_replayable) {
            true => Ok(Self { dialect, progress: Progress { position, steps } }),
            false => Err(LinkError::TooLarge.explain()),
        }
    }
}
