use serde_json::Value;

use crate::{Folder, NAMES};

#[test]
fn each_line_gets_its_value_and_an_error_does_not_end_the_session() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    let run = folder
        .feed("console", "var.names[1]\r\n\nnope(1)\nterraform_data.by_index[0].id\nexit\n1\n");
    run.fails_with("Call to unknown function");
    assert_eq!(run.stdout, "\"beta\"\n(known after apply)\n");
}

#[test]
fn in_json_every_line_gets_one_reply_even_without_a_configuration() {
    let run = Folder::with(&[]).feed("console --json", "[1]\n\n1 +\n");
    let replies: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let texts: Vec<_> = replies.iter().map(|reply| reply["text"].as_str()).collect();
    assert_eq!(texts, [Some("[\n  1,\n]"), Some(""), None]);
    assert_eq!(replies[2]["diagnostics"][0]["severity"], "error");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_variable_without_a_value_does_not_stop_it() {
    let folder = Folder::with(&[("main.tf", "variable \"unset\" {}\nlocals {\n  two = 2\n}\n")]);
    folder.feed("console", "local.two\n").prints("2\n");
}
