mod memory;

use memory::Memory;
use planground_lesson::{Guess, Lesson};
use planground_model::lessons::{self, Handover, Progress, Shelf, Source};
use planground_protocol::Dialect;

/// The first lesson of the course as that commit shipped it, and what its page stored: step 1
/// solved, two questions answered, and a comment typed in step 4.
const RELEASED: &str = include_str!("06683dd/lesson.md");
const RELEASED_PROGRESS: &str = include_str!("06683dd/lesson-progress.json");

fn read(text: &str) -> Lesson {
    planground_lesson::read(text).unwrap()
}

fn released_storage() -> Memory {
    Memory { items: serde_json::from_str(RELEASED_PROGRESS).unwrap(), ..Memory::default() }
}

/// The released progress, once today's page has opened it.
fn visited() -> (Memory, Progress) {
    let (storage, lesson) = (released_storage(), read(RELEASED));
    let (mut shelf, progress) = Shelf::open(&storage, "count", &lesson);
    shelf.save(&storage, &lesson, &progress, progress.position).unwrap();
    (storage, progress)
}

fn course(language: &str) -> Vec<Lesson> {
    let folder = format!("{}/../../../public/lessons/{language}", env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| read(&std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn released_progress_opens_whole_in_its_own_lesson_and_in_todays() {
    for lesson in [read(RELEASED), course("en").remove(0), course("ru").remove(0)] {
        let storage = released_storage();
        let (shelf, progress) = Shelf::open(&storage, "count", &lesson);
        let [first, second, third, fourth, _] = &progress.steps[..] else { panic!("five steps") };
        assert_eq!((progress.position, progress.remaining(&lesson)), (3, vec![3, 4]));
        assert!(first.solved && first.saw_solution && first.hints == 1);
        assert!(first.files().unwrap()[0].text.contains("count.index + 1"));
        assert_eq!((&*second.guesses[0].typed, &third.guesses[0].chosen), ("2", &[1].into()));
        assert!(fourth.files().unwrap()[0].text.ends_with("# моя попытка\n"));
        assert!(!shelf.is_revised && shelf.earlier_work(&storage, &lesson).is_empty());
        assert_eq!(Shelf::open(&storage, "count", &lesson).1, progress);
    }
}

#[test]
fn a_changed_step_starts_afresh_and_its_work_stays_in_reach() {
    let (storage, before) = visited();
    let revised = read(&RELEASED.replace("t3.nano", "t4g.nano"));
    let (shelf, progress) = Shelf::open(&storage, "count", &revised);
    assert!(shelf.is_revised);
    assert_eq!(progress.steps[..3], before.steps[..3]);
    assert_eq!(progress.steps[3], Default::default());
    let [earlier] = &shelf.earlier_work(&storage, &revised)[..] else {
        panic!("one piece of work")
    };
    assert_eq!((earlier.position, Some(&earlier.files[..])), (3, before.steps[3].files()));
}

#[test]
fn progress_follows_a_step_that_moves_and_survives_rewording() {
    let (storage, before) = visited();
    let reworded = RELEASED.replace("the names should", "names must").replace("All of them", "All");
    let revised = read(&reworded.replace("## One block", "## Welcome\n\nHello.\n\n## A block"));
    let (_, progress) = Shelf::open(&storage, "count", &revised);
    assert_eq!((progress.position, &progress.steps[1..]), (4, &before.steps[..]));
}

#[test]
fn a_translation_is_no_revision() {
    for (english, russian) in course("en").iter().zip(&course("ru")) {
        let storage = Memory::default();
        let (mut shelf, progress) = Shelf::open(&storage, "lesson", english);
        shelf.save(&storage, english, &progress, 0).unwrap();
        assert!(!Shelf::open(&storage, "lesson", russian).0.is_revised, "{}", english.title);
    }
}

#[test]
fn a_tab_takes_in_what_another_wrote_and_clearing_spares_other_lessons() {
    let (storage, lesson) = (Memory::default(), read(RELEASED));
    let [mut one, mut two, mut other] =
        ["count", "count", "count-more"].map(|identity| Shelf::open(&storage, identity, &lesson));
    for (shelf, progress) in [&mut one, &mut other] {
        progress.steps[1].seen = true;
        progress.steps[1].guesses.push(Guess { typed: "два".into(), chosen: [1].into() });
        shelf.save(&storage, &lesson, progress, 1).unwrap();
    }
    two.0.refresh(&storage, &mut two.1);
    assert_eq!(two.1, one.1);
    one.0.clear(&storage);
    assert_eq!(Shelf::open(&storage, "count", &lesson).1, Progress::fresh(&lesson));
    assert_eq!(["count", "count-more"].map(|it| Shelf::tally(&storage, it)), [None, Some((1, 5))]);
}

#[test]
fn progress_travels_in_a_link() {
    let handover = Handover { dialect: Dialect::OpenTofu, progress: visited().1 };
    let packed = handover.clone().pack(&read(RELEASED));
    assert_eq!(Handover::unpack(&packed), Ok(handover));
    assert_eq!(Handover::unpack(&packed[..30]).unwrap_err().code, "ui-link-damaged");
}

#[test]
fn a_step_opens_on_the_file_that_it_is_about() {
    let dynamic = course("en").remove(5);
    let shown =
        [0, 1, 2, 3].map(|it| lessons::file_to_show(&dynamic, it).unwrap_or("main.tf".into()));
    assert_eq!(shown, ["main.tf", "network/main.tf", "network/main.tf", "main.tf"]);
}

#[test]
fn a_name_gives_its_source_back() {
    let sources = [
        Source::BuiltIn("for-each".into()),
        Source::Continued(Source::BuiltIn("count".into()).into(), "abc".into()),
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
