//! The built-in course. `planground check` runs its wrong answers and mutants, in the command's tests.

use planground_api::{Dialect, ProviderData};
use planground_lesson::grading::Grader;
use planground_lesson::{Lesson, Step};

fn course(language: &str) -> Vec<Lesson> {
    let folder = format!("{}/../../public/lessons/{language}", env!("CARGO_MANIFEST_DIR"));
    let entries = std::fs::read_dir(folder).expect("the course");
    let mut paths: Vec<_> = entries.map(|it| it.expect("a file").path()).collect();
    paths.sort();
    let texts = paths.iter().map(|path| std::fs::read_to_string(path).expect("a text"));
    texts.map(|text| planground_lesson::read(&text).expect("a sound lesson")).collect()
}

#[test]
fn every_exercise_lists_three_wrong_answers() {
    for lesson in [course("en"), course("ru")].concat() {
        for step in lesson.steps.iter().filter(|step| step.check.is_some()) {
            assert!(step.wrong_answers.len() >= 3, "{}: {}", lesson.title, step.title);
        }
    }
}

/// By lesson and step, from 1: a part of the solution, and another way to write it.
const ALSO_RIGHT: &[(usize, usize, &str, &str)] = &[
    (1, 1, "\"web-${count.index + 1}\"", "format(\"web-%d\", count.index + 1)"),
    (1, 4, "default = false", "default = true"),
    (1, 5, "aws_instance.web[0].id", "element(aws_instance.web[*].id, 0)"),
    (1, 5, "aws_instance.web[*].tags.Name", "[for it in aws_instance.web : it.tags[\"Name\"]]"),
    (2, 1, "Team = each.key", "Team = each.value"),
    (2, 2, "each.value.size", "var.servers[each.key].size"),
    (
        2,
        3,
        "{ for subnet in var.subnets : subnet.name => subnet if subnet.public }",
        "toset([for it in var.subnets : it.name if it.public])",
    ),
    (3, 3, "toset(var.regions)", "{ for it in var.regions : it => it }"),
    (4, 2, "toset(var.regions)", "{ for it in var.regions : it => it }"),
    (
        5,
        1,
        "in terraform_data.worker : name => w.id",
        "in var.workers : name => terraform_data.worker[name].id",
    ),
    (5, 2, "w.input !=", "var.workers[name] !="),
    (5, 5, "toset(nonsensitive(keys(var.tokens)))", "nonsensitive(toset(keys(var.tokens)))"),
    (6, 3, "each.value.pool == null ? [] : [each.value.pool]", "each.value.pool[*]"),
    (7, 3, "[input]", "all"),
    (7, 3, "timestamp()", "plantimestamp()"),
    (8, 4, "var.network\n", "var.network\n  depends_on = [var.network]\n"),
    (8, 5, "topic_arn", "arn"),
    (9, 2, "\"api-\"", "\"api\""),
    (9, 6, "database.id]", "database.triggers_replace]"),
    (9, 7, "[triggers_replace]", "[triggers_replace]\n    create_before_destroy = true"),
    (10, 4, "id = \"acme-audit\"", "id = \"acme-${lower(\"AUDIT\")}\""),
];

#[test]
fn other_right_answers_are_accepted() {
    let (course, provider_data) = (course("en"), &ProviderData::bundled());
    for (lesson, step, old, new) in ALSO_RIGHT {
        let Step { starter, solution, check, .. } = &course[lesson - 1].steps[step - 1];
        let mut files = solution.clone().unwrap();
        files.values_mut().for_each(|text| *text = text.replace(old, new).into());
        assert_ne!(Some(&files), solution.as_ref(), "{old}");
        for dialect in [Dialect::Terraform, Dialect::OpenTofu] {
            let (grader, scene) =
                (Grader { provider_data, dialect }, starter.with_files(files.clone()));
            assert_eq!(grader.grade(&scene, check.as_ref().unwrap()).unwrap(), None, "{new}");
        }
    }
}
