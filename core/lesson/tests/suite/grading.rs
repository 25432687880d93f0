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
fn a_fresh_variation_plans_without_the_set_up() {
    let lesson = after_servers(&format!(
        "'''sh setup\nterraform apply\n'''\n'''hcl check\nvariation {{\nfresh = true\n{}}}\n'''",
        assert_block("plan.add == 3")
    ));
    assert_eq!(grade(&lesson, &servers(BY_INDEX)), None);
    assert!(grade(&lesson, &servers("count = 6")).unwrap().is_hidden);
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

/// An exercise that `BY_KEY` solves. Its check starts on line 12.
fn keyed(check: &str, rest: &str) -> Lesson {
    let solution = servers(BY_KEY);
    after_servers(&format!("'''hcl check\n{check}'''\n{rest}'''hcl solution\n{solution}'''"))
}

fn codes(lesson: &Lesson) -> Vec<String> {
    verify(lesson).iter().map(|it| format!("{}: {}", it.line, it.why.code)).collect()
}

const HAS_A: &str = r#"contains(plan.addresses, "terraform_data.s[\"a\"]")"#;

#[test]
fn a_wrong_answer_must_parse_and_fail() {
    let wrong = |line: &str| format!("'''diff wrong-answer\n-{BY_KEY}\n+{line}\n'''\n");
    let answers = ["count = 3", r#"for_each = toset(["a"])"#, "for_each = toset("].map(wrong);
    let found = codes(&keyed(&assert_block(HAS_A), &answers.concat()));
    assert_eq!(found, ["22: lesson-wrong-answer-passes", "26: lesson-wrong-answer-unreadable"]);
    let unchecked = after_servers("'''diff wrong-answer\n+# more\n'''");
    assert_eq!(codes(&unchecked), ["12: lesson-wrong-answer-unchecked"]);
}

#[test]
fn a_variation_names_declared_variables() {
    for part in ["variables = { name = [] }", "before = { name = [] }", "setup = { names = [] }"] {
        let check = format!("variation {{\n{part}\n}}\n{}", assert_block(HAS_A));
        assert_eq!(codes(&keyed(&check, "")), ["14: lesson-variable-undeclared"], "{part}");
    }
    assert_eq!(codes(&keyed("variation { days_later = -1 }\n", "")), ["13: lesson-not-days"]);
}

#[test]
fn mutants_that_pass_are_named_until_the_check_is_tight() {
    let passing = |check: &str| -> Vec<String> {
        let found = with_grader(|grader| grader.survivors(&keyed(check, "").steps[0]).unwrap());
        found.iter().map(|it| Catalog::english().format(&it.what)).collect()
    };
    let loose = assert_block("plan.add == length(var.names)");
    let literal = r#"The solution still passes with for_each = toset([ "a", "b", "c", ]) in resource "terraform_data" "s" (main.tf)."#;
    assert_eq!(passing(&loose), [literal]);
    assert!(passing(&(loose + "variation { variables = { names = [\"я\"] } }\n")).is_empty());
    assert!(passing(&assert_block("plan.add > 0"))[0].contains("without for_each in resource"));
}

#[test]
fn a_verdict_does_not_quote_the_check() {
    let condition = r#"plan.after["terraform_data.s[\"a\"]"].input == var.names[0]"#;
    let lesson = keyed(&assert_block(condition), "");
    let told = |attempt: &str| Catalog::english().format(&grade(&lesson, attempt).unwrap().why);
    assert_eq!(told(&servers(BY_INDEX)), "Adds 3.");
    assert_eq!(
        told("# none"),
        "Adds 0. The check needs the variable `names`, which is not declared."
    );
    let unmet = keyed(&assert_block("plan.outputs.gone"), "");
    assert!(
        Catalog::english().format(&verify(&unmet)[0].why).contains("gone"),
        "the author is told"
    );
}

#[test]
fn a_plan_that_cannot_tell_does_not_pass_for_one_that_destroys_nothing() {
    let looked_up = "data \"external\" \"d\" { program = [\"x\"] }\n".to_owned()
        + &servers("count = length(data.external.d.result)");
    for condition in ["plan.destroy == 0", "plan.destroyed == []", "plan.change == 0"] {
        let check = format!("allow_errors = true\n{}", assert_block(condition));
        let lesson = keyed(&check, "'''sh setup\nterraform apply\n'''\n");
        assert_eq!(grade(&lesson, &servers(BY_INDEX)), None);
        for attempt in [&looked_up, &servers("count = -1"), &servers("count = (")] {
            let verdict = grade(&lesson, attempt).map(|it| it.why.code.to_string());
            assert_eq!(verdict.as_deref(), Some("lesson-in-doubt"), "{condition} of {attempt}");
        }
    }
}

#[test]
fn an_update_that_may_be_a_replacement_is_not_known_to_destroy_nothing() {
    let thing = |size| format!("resource \"acme_thing\" \"a\" {{ size = {size} }}\n");
    let lesson = lesson(&format!(
        "'''hcl file\n{}'''\n'''sh setup\nterraform apply\n'''\n'''hcl check\n{}'''",
        thing(1),
        assert_block("plan.destroy == 0")
    ));
    assert_eq!(grade(&lesson, &thing(1)), None);
    assert_eq!(grade(&lesson, &thing(2)).unwrap().why.code, "lesson-in-doubt");
}
