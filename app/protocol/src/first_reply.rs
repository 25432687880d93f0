//! The replies that come with a first plan.
//!
//! Each is encoded exactly as the [`Reply`] of its name. So the first load can do without the code
//! that reads and writes all the others.

use planground_lesson::{Mistake, Question, Shortfall};
use serde::{Deserialize, Serialize};

use crate::{Reply, Report};

#[derive(Debug, Serialize, Deserialize)]
pub enum FirstReply {
    Plan(Box<Report>),
    Grade(Result<Option<Shortfall>, Mistake>),
    Questions(Result<Vec<Question>, Mistake>),
}

impl From<FirstReply> for Reply {
    fn from(reply: FirstReply) -> Self {
        match reply {
            FirstReply::Plan(report) => Self::Plan(report),
            FirstReply::Grade(verdict) => Self::Grade(verdict),
            FirstReply::Questions(questions) => Self::Questions(questions),
        }
    }
}

impl TryFrom<Reply> for FirstReply {
    type Error = Box<Reply>;

    fn try_from(reply: Reply) -> Result<Self, Self::Error> {
        match reply {
            Reply::Plan(report) => Ok(Self::Plan(report)),
            Reply::Grade(verdict) => Ok(Self::Grade(verdict)),
            Reply::Questions(questions) => Ok(Self::Questions(questions)),
            other => Err(other.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{decode, encode};

    #[test]
    fn each_is_encoded_as_its_reply_and_no_other_reply_reads_as_one() {
        for reply in
            [Reply::Plan(Box::default()), Reply::Grade(Ok(None)), Reply::Questions(Ok(vec![]))]
        {
            assert_eq!(encode(&reply), encode(&FirstReply::try_from(reply.clone()).unwrap()));
        }
        assert!(decode::<FirstReply>(&encode(&Reply::Details(None)).unwrap()).is_err());
    }
}
