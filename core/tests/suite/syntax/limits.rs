use planground_core::limits::{NESTING, SYNTAX_ERRORS};
use planground_core::syntax::parse_file;

use super::{errors_in, source};

const FAR_TOO_MANY: usize = 100_000;

fn is_refused(name: &str, text: &str) -> bool {
    parse_file(&source(name, text)).1.first().is_some_and(|error| error.is_limit())
}

#[test]
fn endless_nesting_and_chains_are_refused() {
    let repeats = [
        "(",
        "[",
        "{a=",
        "f(",
        "-",
        "!",
        "1+",
        "x?1:",
        "x?",
        "\"${",
        "x[",
        "[for x in ",
        "1||1&&1==1<1+1*(",
    ];
    for repeat in repeats {
        assert!(
            is_refused("main.tf", &format!("a = {}1\n", repeat.repeat(FAR_TOO_MANY))),
            "{repeat}"
        );
    }
    for step in [".a", "[*]", "[x]", ".*[0]"] {
        assert!(
            is_refused("main.tf", &format!("a = f(){}\n", step.repeat(FAR_TOO_MANY))),
            "{step}"
        );
    }
    assert!(is_refused("main.tf", &format!("a = \"{}\"\n", "%{if x}".repeat(FAR_TOO_MANY))));
    assert!(is_refused("main.tf", &" a {\n".repeat(FAR_TOO_MANY)));
    assert!(is_refused("main.tf.json", &"[".repeat(FAR_TOO_MANY)));
    assert!(is_refused("main.tf", "a = 1e999999999\n"));
}

#[test]
fn nesting_just_inside_the_limit_is_read() {
    let depth = NESTING - 1;
    assert_eq!(
        errors_in("main.tf", &format!("a = {}1{}\n", "[".repeat(depth), "]".repeat(depth))),
        []
    );
}

#[test]
fn width_has_no_limit() {
    let keys: String = (0..FAR_TOO_MANY).map(|key| format!("k{key} = 1\n")).collect();
    let text =
        format!("{keys}a = {{\n{keys}}}\nb = <<-E\n{keys}E\nc = x{}\n", ".y".repeat(FAR_TOO_MANY));
    assert_eq!(errors_in("main.tf", &text), []);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    for line in ["a = /*\n", "a = 1\n", "a = \"\\q\"\n", "a {;\n"] {
        let count = errors_in("main.tf", &line.repeat(FAR_TOO_MANY)).len();
        assert!((SYNTAX_ERRORS..SYNTAX_ERRORS + 3).contains(&count), "{line:?} gives {count}");
    }
}
