use std::cell::RefCell;
use std::collections::BTreeMap;

use planground_lesson::{Guess, Lesson, Step};
use planground_model::drafts::{Refused, Storage};
use planground_model::examples::Example;
use planground_model::lessons::{Progress, Shelf, Source};

#[derive(Default)]
struct Memory(RefCell<BTreeMap<String, String>>);

impl Storage for &Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Refused> {
        self.0.borrow_mut().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

fn lesson(steps: usize) -> Lesson {
    Lesson { steps: vec![Step::default(); steps], ..Lesson::default() }
}

#[test]
fn progress_is_kept_and_cleared_lesson_by_lesson() {
    let storage = &Memory::default();
    let [own, other] = ["count", "count-more"].map(|identity| Shelf { storage, identity });
    let mut progress = Progress { position: 1, ..Progress::fresh(&lesson(2)) };
    progress.steps[1].work = Some(Example::first().project(1, 2));
    progress.steps[1].guesses.push(Guess { typed: "два".into(), chosen: [1].into() });
    assert_eq!((own.save(&progress), other.save(&progress)), (Ok(()), Ok(())));
    own.clear();
    assert_eq!(own.load(&lesson(2)), Progress::fresh(&lesson(2)));
    assert_eq!(other.load(&lesson(2)), progress);
    assert_eq!(other.load(&lesson(1)), Progress::fresh(&lesson(1)));
}

#[test]
fn a_name_gives_its_source_back() {
    let sources = [
        Source::BuiltIn("for-each".into()),
        Source::Url("../a.md".into()),
        Source::Text("# Урок\r\n".into()),
    ];
    for source in sources {
        assert_eq!(Source::read(&source.name()), Ok(source));
    }
}

#[test]
fn a_link_that_is_cut_or_inflates_too_far_is_refused() {
    let large = Source::Text(" ".repeat(2 << 20)).name();
    assert_eq!(Source::read(&large).unwrap_err().code, "ui-lesson-too-large");
    assert_eq!(Source::read(&large[..20]).unwrap_err().code, "ui-link-damaged");
}
