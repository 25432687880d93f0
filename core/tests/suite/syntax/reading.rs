use planground_core::eval::constant;
use planground_core::syntax::{
    Role, parse_expression, parse_file, parse_template, parse_traversal, references,
    runaway_comment,
};

use super::source;

#[test]
fn references_leave_out_variables_of_for() {
    let text = r#"[for k, v in v.a[0] : "${k}%{for w in v}${w.x}${u["y"].z[k].q}%{endfor}" if { key = w }]"#;
    let (expression, errors) = parse_expression(&source("<console>", text));
    let found: Vec<String> = references(&expression).iter().map(ToString::to_string).collect();
    assert_eq!(errors, []);
    assert_eq!(found, ["v.a[0]", "u[\"y\"].z", "w"]);
}

#[test]
fn a_bare_template_has_no_backslash_escapes() {
    let (template, _) = parse_template(&source("a.tftpl", "\u{feff}\\n $${x} ${1 ~}  \n\"b\"\r\n"));
    assert_eq!(constant(&template, &mut Vec::new()).as_str(), Some("\\n ${x} 1\"b\"\r\n"));
}

#[test]
fn an_address_has_only_literal_keys() {
    let read = |text| parse_traversal(&source("<address>", text));
    assert_eq!(read(r#"module.a["b"].c.d[1]"#).unwrap().parts().unwrap().len(), 6);
    assert_eq!(read("a.b[c]").unwrap_err().title, "Index value required");
    assert_eq!(read("a.b.0").unwrap_err().title, "Attribute name required");
}

#[test]
fn json_properties_become_blocks_once_their_role_is_known() {
    let text = r#"{"//": "", "b": {"x": [{"n": 1}, {}], "y": {}}, "a": {"x": {}}, "b": null}"#;
    let (body, mut errors) = parse_file(&source("main.tf.json", text));
    let body = body.read(
        |name| if name == "b" { Role::Block { labels: 1 } } else { Role::Argument },
        &mut errors,
    );
    let labels: Vec<&str> = body.blocks.iter().map(|block| &*block.labels[0].text).collect();
    assert_eq!((labels, body.attributes.len()), (vec!["x", "x", "y"], 1));
    assert_eq!(
        errors.iter().map(|error| &*error.title).collect::<Vec<_>>(),
        ["Missing block label"]
    );
}

#[test]
fn spans_in_a_json_string_skip_its_escapes() {
    let source = source("main.tf.json", r#"{"a": "\n\u00e9\ud83d\ude80я${m[\"k\"]} ${var.x}"}"#);
    let body = parse_file(&source).0;
    let found: Vec<&str> =
        references(&body.attributes[0].value).iter().map(|it| source.slice(it.span())).collect();
    assert_eq!(found, [r#"m[\"k\"]"#, "var.x"]);
}

#[test]
fn a_json_string_is_a_template_only_when_evaluated_as_one() {
    let (body, mut errors) =
        parse_file(&source("x.tfvars.json", r#"{"a": "${", "b": {"k": 1, "k": 2}}"#));
    let [text, object] = [0, 1].map(|position| &body.attributes[position].value);
    assert_eq!(constant(&text.without_json_templates(), &mut errors).as_str(), Some("${"));
    constant(text, &mut errors);
    constant(&object.without_json_templates(), &mut errors);
    let titles: Vec<&str> = errors.iter().map(|error| &*error.title).collect();
    assert_eq!(titles, ["Missing expression", "Duplicate object attribute"]);
}

#[test]
fn a_strip_marker_stops_just_after_a_final_percent_sign() {
    let (heredoc, _) =
        parse_expression(&source("<console>", "<<E\r\na\r\n${~1}%\r\n${~2}\r\nE\r\n"));
    assert_eq!(constant(&heredoc, &mut Vec::new()).as_str(), Some("a1%\r2\r\n"));
}

#[test]
fn a_comment_that_runs_over_carriage_returns_is_noticed() {
    let is_noticed = |text| runaway_comment(&source("main.tf", text)).is_some();
    assert!(is_noticed("# servers\rlocals {}\r"));
    assert!(!is_noticed("# servers\r\n/* a\r\nb */\r\nlocals {}\r\n"));
}
