//! Grades a lesson's exercises, and answers its questions.

use planground_core::engine::Needs;
use planground_core::provider::Shards;
use planground_lesson::grading::{Grader, Stop};
use planground_lesson::{Fence, Mistake};
use planground_protocol::{Exam, Reply};

pub fn grade(exam: &Exam, shards: &Shards) -> Result<Reply, Needs> {
    let grader = Grader { shards, dialect: exam.dialect };
    settled(grader.grade(&exam.scene, &exam.fences)).map(Reply::Grade)
}

pub fn questions(exam: &Exam<Vec<Fence>>, shards: &Shards) -> Result<Reply, Needs> {
    let grader = Grader { shards, dialect: exam.dialect };
    settled(grader.questions(&exam.scene, &exam.fences)).map(Reply::Questions)
}

fn settled<T>(result: Result<T, Stop>) -> Result<Result<T, Mistake>, Needs> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(Stop::Mistake(mistake)) => Ok(Err(mistake)),
        Err(Stop::Needs(needs)) => Err(needs),
    }
}
