use planground_model::embed::settings::{GivenFiles, Settings};
use planground_model::embed::snippets::Snippets;
use planground_model::link;
use planground_protocol::{Dialect, Project, Step};
use serde_json::{Value, json};

fn open(settings: Value) -> Result<Project, String> {
    let settings: Settings = serde_json::from_value(settings).unwrap();
    settings.panels().and(settings.project(1, 2)).map_err(|reason| reason.code.to_string())
}

fn files(step: &Step) -> Vec<(&str, &str)> {
    step.files.iter().map(|file| (file.path.as_str(), &*file.text)).collect()
}

fn blocks(texts: &[&str]) -> Value {
    texts.iter().map(|text| json!({ "text": text })).collect()
}

#[test]
fn blocks_are_named_by_the_list_then_by_their_titles_then_by_number() {
    let blocks = json!([
        { "title": "x.tf", "text": "a" },
        { "title": "net/main.tf", "text": "b" },
        { "title": "The rest.", "text": "c" },
        { "text": "d" },
    ]);
    let project = open(json!({ "files": "a.tf", "blocks": blocks })).unwrap();
    assert_eq!(
        files(&project.current),
        [("a.tf", "a"), ("net/main.tf", "b"), ("main.tf", "c"), ("main-2.tf", "d")]
    );
    assert_eq!(project.applied, []);
}

#[test]
fn later_blocks_replace_files_of_the_version_before() {
    let names = "main.tf, vars.tf, main.tf";
    let settings = json!({ "before": "2", "files": names, "blocks": blocks(&["a", "b", "c"]) });
    let project = open(settings).unwrap();
    assert_eq!(files(&project.applied[0]), [("main.tf", "a"), ("vars.tf", "b")]);
    assert_eq!(files(&project.current), [("main.tf", "c"), ("vars.tf", "b")]);
}

#[test]
fn a_lone_block_can_start_applied() {
    let project = open(json!({ "before": "", "blocks": blocks(&["a"]) })).unwrap();
    assert_eq!(project.applied, [project.current]);
}

#[test]
fn the_dialect_overrules_a_permalink() {
    let project = open(json!({ "blocks": blocks(&["a"]) })).unwrap();
    let src = format!("https://example.org/{}", link::write(&project).unwrap());
    let opened = open(json!({ "src": src, "dialect": "OpenTofu" }));
    assert_eq!(opened, Ok(Project { dialect: Dialect::OpenTofu, ..project }));
}

#[test]
fn mistakes_are_named() {
    for (attribute, value, code) in [
        ("dialect", "pulumi", "ui-embed-bad-value"),
        ("panels", "editor graph", "ui-embed-bad-value"),
        ("before", "3", "ui-embed-bad-value"),
        ("files", "a.tf a.tf", "ui-embed-file-name"),
        ("files", "../a.tf", "ui-embed-file-name"),
        ("files", "a.tf b.tf c.tf", "ui-embed-spare-name"),
        ("src", "https://example.org/", "ui-embed-not-a-link"),
        ("src", "#v1=abc", "ui-link-damaged"),
    ] {
        let settings = json!({ attribute: value, "blocks": blocks(&["a", "b"]) });
        assert_eq!(open(settings), Err(code.into()), "{attribute}={value}");
    }
    assert_eq!(open(json!({})), Err("ui-embed-empty".into()));
}

#[test]
fn given_files_keep_the_state_unless_they_bring_their_own() {
    let mut project = open(json!({ "before": "", "blocks": blocks(&["a"]) })).unwrap();
    let mut given = GivenFiles { files: vec![("b.tf".into(), "b".into())], before: None };
    given.put(&mut project).unwrap();
    assert_eq!(files(&project.applied[0]), [("main.tf", "a")]);
    assert_eq!(files(&project.current), [("b.tf", "b")]);
    given.before = Some(Vec::new());
    given.put(&mut project).unwrap();
    assert_eq!(project.applied, []);
}

#[test]
fn snippets_point_beside_the_page_and_keep_its_address_text() {
    let Snippets { element, frame } = Snippets::new("https://a.org/\"&/index.html?to=/b#v1=x");
    assert!(element.contains(r#"src="https://a.org/&quot;&amp;/embed.js""#), "{element}");
    assert!(frame.contains(r#"src="https://a.org/&quot;&amp;/embed.html#v1=x""#), "{frame}");
}
