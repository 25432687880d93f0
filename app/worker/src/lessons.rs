//! Grades a lesson's exercises, and answers its questions.

use planground_api::{Needs, ProviderData};
use planground_lesson::grading::{Grader, Stop};
use planground_lesson::{Fence, Mistake};
use planground_protocol::{Exam, Reply};

#[inline(never)] // Named in app/worker/parts.txt.
pub fn grade(exam: &Exam, provider_data: &ProviderData) -> Result<Reply, Needs> {
    let grader = Grader { provider_data, dialect: exam.dialect };
    settled(grader.grade(&exam.scene, &exam.fences)).map(Reply::Grade)
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn questions(exam: &Exam<Vec<Fence>>, provider_data: &ProviderData) -> Result<Reply, Needs> {
    let grader = Grader { provider_data, dialect: exam.dialect };
    settled(grader.questions(&exam.scene, &exam.fences)).map(Reply::Questions)
}

fn settled<T>(result: Result<T, Stop>) -> Result<Result<T, Mistake>, Needs> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(Stop::Mistake(mistake)) => Ok(Err(mistake)),
        Err(Stop::Needs(needs)) => Err(needs),
    }
}
