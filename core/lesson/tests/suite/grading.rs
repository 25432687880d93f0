use planground_api::{Dialect, ProviderData};
use planground_lesson::grading::Grader;
use planground_lesson::{Answer, Guess, Lesson, Mistake, Shortfall};
use planground_messages::Catalog;

use crate::{lesson, place};

const NAMES: &str = r#"variable "names" { default = ["a", "b", "c"] }"#;
const BY_INDEX: &str = "count = length(var.names)\ntriggers_replace = var.names[count.index]";
const BY_KEY: &str = "for_each = toset(var.names)";

fn servers(arguments: &str) -> String {
    format!("{NAMES}\nresource \"terraform_data\" \"s\" {{\n{arguments}\n}}\n")
}

/// What follows starts on line 12.
fn after_servers(rest: &str) -> Lesson {
    lesson(&format!("'''hcl file\n{}'''\n{rest}", servers(BY_INDEX)))
}

fn with_grader<T>(work: impl FnOnce(Grader) -> T) -> T {
    work(Grader { provider_data: &ProviderData::bundled(), dialect: Dialect::Terraform })
}

fn grade(lesson: &Lesson, attempt: &str) -> Option<Shortfall> {
    let step = &lesson.steps[0];
    let scene = step.starter.with_files([("main.tf".into(), attempt.into())].into());
    with_grader(|grader| grader.grade(&scene, step.check.as_ref().unwrap()).unwrap())
}

fn verify(lesson: &Lesson) -> Vec<Mistake> {
    let catalog = Catalog::english();
    with_grader(|grader| lesson.steps.iter().flat_map(|it| grader.verify(it, &catalog)).collect())
}

fn assert_block(condition: &str) -> String {
    format!("assert {{\ncondition = {condition}\nerror_message = \"Adds ${{plan.add}}.\"\n}}\n")
}

#[test]
fn a_hard_coded_answer_fails_a_variation() {
    let all = assert_block("plan.add == length(var.names)");
    let lesson = after_servers(&format!(
        "'''hcl check\n{all}variation {{ variables = {{ names = [\"я\"] }} }}\n'''"
    ));
    let told = |attempt: &str| {
        grade(&lesson, attempt).map(|it| (Catalog::english().format(&it.why), it.is_hidden))
    };
    assert_eq!(told(&servers("count = 2")), Some(("Adds 2.".into(), false)));
    assert_eq!(told(&servers("count = 3")), Some(("Adds 3.".into(), true)));
    assert_eq!(told(&servers(BY_KEY)), None);
    assert!(told("").is_some() && told("resource {").is_some());
    assert!(told("resource \"terraform_data\" \"s\" { count = 3 }").is_some());
}

#[test]
fn a_variation_can_apply_the_learners_files_first() {
    let lesson = after_servers(&format!(
        "'''hcl check\nvariation {{\nbefore = {{}}\nvariables = {{ names = [\"a\", \"c\"] }}\n{}}}\n'''",
        assert_block("plan.destroy == 1")
    ));
    assert!(grade(&lesson, &servers(BY_INDEX)).is_some());
    assert_eq!(grade(&lesson, &servers(BY_KEY)), None);
}

#[test]
fn a_variation_can_change_the_set_up() {
    let lesson = after_servers(&format!(
        "'''sh setup\nterraform apply\n'''\n'''hcl check\nvariation {{\nsetup = {{ names = [\"a\"] }}\n{}}}\n'''",
        assert_block("plan.add == 2")
    ));
    assert_eq!(grade(&lesson, &servers(BY_INDEX)), None);
}

#[test]
fn conditions_see_the_plan() {
    let conditions = [
        "[plan.add, plan.change, plan.destroy, plan.exit_code] == [1, 0, 2, 2]",
        r#"plan.replaced == ["terraform_data.s[1]"] && plan.destroyed == ["terraform_data.s[2]"]"#,
        r#"plan.unchanged == ["terraform_data.s[0]"] && length(plan.addresses) == 2"#,
        r#"plan.actions["terraform_data.s[1]"] == "replace" && plan.created == []"#,
        r#"plan.before["terraform_data.s[1]"].triggers_replace == "b""#,
        r#"plan.after["terraform_data.s[1]"].triggers_replace == local.last"#,
        r#"plan.unknown["terraform_data.s[1]"] == ["id"] && plan.outputs == { last = "c" }"#,
        "plan.errors == [] && plan.moved == {}",
    ];
    let lesson = after_servers(&format!(
        "'''sh setup\nterraform apply\n'''\n'''hcl file more.tf\nlocals {{ last = \"c\" }}\n\
         output \"last\" {{ value = local.last }}\n'''\n\
         '''hcl file terraform.tfvars\nnames = [\"a\", \"c\"]\n'''\n'''hcl expect\n{}'''",
        conditions.map(assert_block).concat()
    ));
    assert_eq!(verify(&lesson), []);
}

#[test]
fn a_secret_is_not_shown_in_a_verdict() {
    let lesson = after_servers(
        "'''hcl check\nassert {\ncondition = false\nerror_message = sensitive(\"x\")\n}\n'''",
    );
    assert_eq!(grade(&lesson, &servers("")).unwrap().why.code, "lesson-unmet-wordless");
}

#[test]
fn the_plan_answers_questions() {
    let lesson = after_servers(
        "'''hcl predict\nquestion = \"How many?\"\nanswer = plan.add\n'''\n\
         '''hcl predict\nquestion = \"Which?\"\nchoice \"Two\" { condition = plan.add == 2 }\n\
         choice \"Three\" { condition = plan.add == 3 }\n'''",
    );
    let step = &lesson.steps[0];
    let asked = with_grader(|grader| grader.questions(&step.starter, step.questions()).unwrap());
    assert_eq!(asked[0].answer, Answer::Typed("3".into()));
    let guess = |typed: &str, chosen| Guess { typed: typed.into(), chosen: [chosen].into() };
    for question in asked {
        assert!(question.answer.accepts(&guess(" 3 ", 1)));
        assert!(!question.answer.accepts(&guess("2", 0)));
    }
}

#[test]
fn stated_plans_and_errors_are_found() {
    let lesson = after_servers(
        "'''text expect\n# terraform_data.s[0]  will be created\n...\nPlan: 3 to add\n'''\n\
         ## A\n## B\n'''hcl file\nlocals { a = var.b }\n'''\n\
         '''text expect\nError: Reference to undeclared input variable\n'''",
    );
    assert_eq!(verify(&lesson), []);
}

#[test]
fn faults_name_their_line() {
    let check = |condition| format!("'''hcl check\n{}'''\n", assert_block(condition));
    let solved = |condition| check(condition) + "'''diff solution\n+# done\n'''";
    let broken = "'''hcl file\nlocals { a = var.b }\n'''\n";
    let asked = "'''hcl predict\nquestion = \"?\"\n";
    for (rest, wanted) in [
        (check("false"), (12, "lesson-solution-missing")),
        (solved("true"), (12, "lesson-starter-passes")),
        (solved("false"), (13, "lesson-solution-fails")),
        (solved("plan.ad == 1"), (14, "lesson-name-misspelled")),
        (solved("1 +"), (14, "lesson-error")),
        (solved("true\nmessage = 1"), (15, "lesson-item-unknown")),
        ("'''text expect\nPlan: 3 to add\ns[0] will\n'''".into(), (14, "lesson-not-printed")),
        (format!("'''hcl expect\n{}'''", assert_block("false")), (13, "lesson-expectation-unmet")),
        (broken.into(), (4, "lesson-error-unstated")),
        (format!("{broken}'''sh setup\nterraform apply\n'''"), (16, "lesson-setup-failed")),
        (format!("{asked}'''"), (13, "lesson-answer-or-choices")),
        (format!("{asked}answer = plan.created\n'''"), (14, "lesson-not-text")),
        (format!("{asked}choice \"a\" {{ condition = false }}\n'''"), (13, "lesson-true-choices")),
    ] {
        let found = verify(&after_servers(&rest));
        assert_eq!(found.iter().map(place).collect::<Vec<_>>(), [wanted], "{rest}");
    }
}
