use crate::Folder;

const MANUAL: &str = include_str!("../../../../docs/lessons.md");

/// The lesson that the manual opens with.
fn example() -> &'static str {
    MANUAL.split("````").nth(1).and_then(|it| it.strip_prefix("markdown\n")).expect("an example")
}

#[test]
fn the_built_in_course_passes() {
    let folder = Folder::with(&[]);
    let course = concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/lessons");
    let run: crate::Run = folder.command("check").arg(course).output().expect("an exit").into();
    assert!(run.stdout.ends_with("no faults.\n"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn the_manuals_example_passes_among_other_markdown() {
    let folder = Folder::with(&[("docs/a/lesson.md", example()), ("docs/index.md", "# Hello")]);
    folder.run("check docs").prints("Checked 1 lesson: no faults.");
}

#[test]
fn a_broken_lesson_fails_with_its_lines() {
    let broken = example()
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
