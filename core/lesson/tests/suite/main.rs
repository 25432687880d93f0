mod course;
mod grading;
mod reading;

use planground_lesson::{Lesson, Mistake};

/// The body starts on line 5.
fn text(body: &str) -> String {
    format!("---\nlesson: 1\n---\n# Title\n{}\n", body.replace("'''", "```"))
}

fn lesson(body: &str) -> Lesson {
    planground_lesson::read(&text(body)).expect("a sound lesson")
}

fn place(mistake: &Mistake) -> (usize, &str) {
    (mistake.line, &mistake.why.code)
}
