use crate::Folder;

const MANUAL: &str = include_str!("../../../../docs/lessons.md");

/// The lesson that the manual opens with.
fn example() -> &'static str {
    MANUAL.split("````").nth(1).and_then(|it| it.strip_prefix("markdown\n")).expect("an example")
}

#[test]
fn the_built_in_course_passes_and_no_mutant_does() {
    let folder = Folder::with(&[]);
    let course = concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/lessons");
    let run: crate::Run = folder.command("check").arg(course).output().expect("an exit").into();
    assert!(run.stdout == "Checked 22 lessons: no faults.\n", "{}{}", run.stdout, run.stderr);
}

#[test]
fn the_manuals_example_passes_among_other_markdown() {
    let folder = Folder::with(&[("docs/a/lesson.md", example()), ("docs/index.md", "# Hello")]);
    folder.run("check docs").prints("Checked 1 lesson: no faults.");
}

#[test]
fn a_folders_txt_lessons_are_checked_and_its_other_texts_are_not() {
    let folder = Folder::with(&[("a.md", example()), ("b.txt", example()), ("robots.txt", "x")]);
    std::fs::write(folder.path("cp1251.txt"), b"\xf3\xf0\xee\xea").unwrap();
    folder.run("check .").prints("Checked 2 lessons: no faults.");
}

#[test]
fn a_loose_check_is_told_by_its_wrong_answer_and_by_a_mutant() {
    let loose = example().replace(r#"["kim"]"#, r#"["kim", "lee", "max"]"#);
    let json = Folder::with(&[("a.md", &loose)]).run("check --json a.md").json();
    assert_eq!(json["faults"][0]["code"], "lesson-wrong-answer-passes");
    assert_eq!(json["mutants"][0]["code"], "lesson-mutant-passes");

    let unlisted = &loose[..loose.find("```diff wrong-answer").unwrap()];
    let run = Folder::with(&[("a.md", unlisted)]).run("check a.md");
    assert_eq!(run.status, Some(0));
    run.prints("Note: The solution still passes with count = 3 in resource");
}

#[test]
fn a_lesson_of_the_first_release_still_passes() {
    let lesson = include_str!("../../../ui/model/tests/06683dd/lesson.md");
    let run = Folder::with(&[("a.md", lesson)]).run("check a.md");
    assert!(
        run.stdout.contains("with count = 12 in")
            && run.stdout.contains("without the block output")
    );
    run.prints("Checked 1 lesson: no faults.");
}

#[test]
fn a_broken_lesson_fails_with_its_lines() {
    let broken = example()[..example().find("```diff wrong-answer").unwrap()]
        .replace("Plan: 1 to add", "Plan: 2 to add")
        .replace("+  count = length(var.names)", "+  count = 3");
    let line_of = |text| broken.lines().position(|line| line.starts_with(text)).unwrap() + 1;
    let folder = Folder::with(&[("broken.md", &broken)]);
    let run = folder.run("check broken.md");
    assert_eq!(run.status, Some(1));
    let wanted = format!("broken.md:{}: The solution does not pass.", line_of("assert {"));
    assert!(run.stdout.contains(&wanted), "{}", run.stdout);
    let json = folder.run("check --json .").json();
    assert_eq!(json["faults"][0]["line"], line_of("Plan: 2"));
    assert_eq!(json["faults"][0]["code"], "lesson-not-printed");
    assert_eq!(json["faults"].as_array().map(Vec::len), Some(2));
}

#[test]
fn a_fault_of_one_dialect_says_which() {
    let lesson = example().to_owned() + "```sh setup\ntofu plan -exclude=terraform_data.x\n```\n";
    let folder = Folder::with(&[("a.md", &lesson)]);
    assert!(folder.run("check a.md").stdout.contains("[Terraform]"));
    folder.run("check --dialect=opentofu a.md").prints("no faults");
}

#[test]
fn finding_no_lesson_is_a_failure() {
    let folder = Folder::with(&[("index.md", "# Hello")]);
    folder.run("check .").fails_with("There is no lesson");
    folder.run("check missing").fails_with("missing");
    folder.run("check").fails_with("Name a lesson");
    assert!(folder.run("check index.md").stdout.starts_with("index.md:1: A lesson starts with"));
}
