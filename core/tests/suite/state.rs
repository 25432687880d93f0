//! The state codec. Both sample files are what Terraform 1.15.5 wrote for one applied project.

use std::rc::Rc;

use planground_core::addr::{Path, PathStep};
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::schema::{Block, Member};
use planground_core::source::MemoryFiles;
use planground_core::state::{self, Attributes, Object, State};
use planground_core::value::{Cause, Marks, Origin, Type, Value};
use serde_json::{Value as Json, json};

const APPLIED: &str = include_str!("../states/applied.tfstate.json");
const SHOWN: &str = include_str!("../states/shown.json");

fn first(state: &State) -> (&Value, &[Path]) {
    match &state.instances.values().next().unwrap().current.as_ref().unwrap().attributes {
        Attributes::Stored { json, sensitive, .. } => (json, sensitive),
        Attributes::Typed { .. } => panic!("a file has no schema"),
    }
}

fn edited(edit: impl FnOnce(&mut Vec<Json>)) -> String {
    let mut file: Json = serde_json::from_str(APPLIED).unwrap();
    edit(file["resources"][0]["instances"].as_array_mut().unwrap());
    file.to_string()
}

#[test]
fn both_kinds_of_file_give_the_same_objects() {
    for file in [APPLIED, SHOWN, &format!("\u{feff}{}", APPLIED.replace('\n', "\r\n"))] {
        let state = State::parse(file).unwrap();
        let addresses: Vec<_> = state.instances.keys().map(ToString::to_string).collect();
        assert_eq!(addresses, ["terraform_data.a[\"x\"]", "module.m[0].terraform_data.b[0]"]);
        let (attributes, sensitive) = first(&state);
        let secrets =
            sensitive.iter().map(|path| attributes.at(path).unwrap().to_json().to_string());
        assert_eq!(secrets.collect::<Vec<_>>(), ["2", "\"v\"", "\"p\""]);
        let last = state.instances.values().last().unwrap();
        let Object { tainted, dependencies, .. } = last.current.as_ref().unwrap();
        assert_eq!((*tainted, &*dependencies[0]), (true, "terraform_data.a"));
        assert_eq!(&*last.provider, "terraform.io/builtin/terraform");
        assert_eq!(state.outputs["o"].value.ty(), &Type::set(Type::String));
        assert!(state.outputs["s"].sensitive);
    }
}

#[test]
fn what_was_read_is_written_back_as_terraform_wrote_it() {
    let text = State::parse(APPLIED).unwrap().to_text(Dialect::Terraform);
    assert!(state::is_ours(&text) && !state::is_ours(APPLIED));
    let mut ours: Json = serde_json::from_str(&text).unwrap();
    ours.as_object_mut().unwrap().remove("planground");
    let theirs = APPLIED.replace("\"identity_schema_version\": 0,", "");
    assert_eq!(ours, serde_json::from_str::<Json>(&theirs).unwrap());
}

#[test]
fn an_object_is_not_taken_for_a_value_with_its_type() {
    let tags = json!({ "type": "string", "value": "x" });
    let file = edited(|all| all[0]["attributes"] = json!({ "tags": tags }));
    let state = State::parse(file.replace("terraform_data", "aws_vpc")).unwrap();
    assert_eq!(first(&state).0.get("tags").unwrap().get("type"), Some(&Value::string("string")));
}

#[test]
fn sorting_the_keys_of_a_file_changes_no_builtin_value() {
    let [original, sorted] = [APPLIED, &edited(|_| ())].map(|file| State::parse(file).unwrap());
    assert_eq!(first(&sorted).0, first(&original).0);
}

#[test]
fn attributes_are_read_as_json_is_wherever_their_names_repeat() {
    let written = [
        r#"{"a": {"b": 1, "a": 0.1000000000000000000001}, "b": {"b": [], "a": "\u0065\u0301"}}"#,
        r#"{"a": {"a": 1, "b": 2}, "b": {"a": 3, "a": 4}, "c": {"a": 5, "a": 6}, "e\u0301": {}}"#,
        r#"{"value": "x", "type": "string"}"#,
        r#"{"a": {"value": "x", "type": "number"}, "b": {"value": "x", "type": "none"}}"#,
    ];
    let instance = |(index, it)| format!(r#"{{"index_key": {index}, "attributes": {it}}}"#);
    let instances: Vec<_> = written.iter().enumerate().rev().map(instance).collect();
    let resource = r#""mode": "managed", "type": "a_b", "name": "c""#;
    let file = format!(
        r#"{{"version": 4, "resources": [{{{resource}, "instances": [{}]}}]}}"#,
        instances.join(",")
    );
    let state = State::parse(file).unwrap();
    assert_eq!(state.instances.len(), written.len());
    for (instance, text) in state.instances.values().zip(written) {
        let Attributes::Stored { json, typed, .. } = &instance.current.as_ref().unwrap().attributes
        else {
            panic!("a file has no schema")
        };
        let plain = Value::from_json_implied(&planground_core::value::Json::parse(text).unwrap());
        assert_eq!((json, typed.as_deref()), (&plain, Some(&[][..])));
    }
}

#[test]
fn deposed_objects_stand_beside_the_current_one() {
    let file = edited(|all| {
        all.push(all[0].clone());
        all[1]["deposed"] = json!("00a1b2c3");
    });
    let state = State::parse(State::parse(file).unwrap().to_text(Dialect::OpenTofu)).unwrap();
    let instance = state.instances.values().next().unwrap();
    assert_eq!((instance.current.is_some(), &*instance.deposed[0].0), (true, "00a1b2c3"));
}

#[test]
fn assumptions_and_gaps_survive_in_our_own_files() {
    let gap = Value::unknown(Type::String, Origin::not_simulated(Cause::Variable("v".into())));
    let input = Value::map(
        Type::String,
        [("gap", gap), ("zone", Value::string("a").marked(Marks::ASSUMED))],
    );
    let schema = Rc::new(Block::new(vec![Member::new("input", Type::Dynamic)]));
    let mut state = State::parse(APPLIED).unwrap();
    let object = state.instances.values_mut().next().unwrap().current.as_mut().unwrap();
    object.attributes = Attributes::Typed { value: Value::object([("input", input)]), schema };

    let state = State::parse(state.to_text(Dialect::Terraform)).unwrap();
    let at =
        |key: &str| first(&state).0.at(&Path::attribute("input").child(PathStep::Key(key.into())));
    assert!(matches!(at("gap").unwrap().origin(), Some(Origin::NotSimulated(_))));
    assert!(at("zone").unwrap().marks().assumed());
}

#[test]
fn other_files_are_refused_by_kind() {
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let nested = format!(r#"{{"format_version": "1.0", "values": {deep}}}"#);
    for (file, code) in [
        ("PK\u{3}\u{4}", "state-is-binary-plan"),
        (r#"{"format_version": "1.2", "planned_values": {}}"#, "state-is-json-plan"),
        (r#"{"serial": 1, "encrypted_data": "AA==", "meta": {}}"#, "state-is-encrypted"),
        (r#"{"version": 3, "backend": {"type": "s3"}}"#, "state-is-backend-record"),
        (r#"{"version": 3, "modules": []}"#, "state-format-old"),
        (r#"{"version": 5}"#, "state-format-new"),
        (r#"{"format_version": "1.0", "provider_schemas": {}}"#, "state-unrecognised"),
        ("[]", "state-unrecognised"),
        (&APPLIED[..500], "state-damaged"),
        (&APPLIED.replace("module.m[0]", "module.m["), "state-entry-invalid"),
        (&edited(|all| all.push(all[0].clone())), "state-instance-repeated"),
        (&nested, "limit-nesting"),
        (
            &APPLIED.replace(r#""attributes": {"#, &format!(r#""attributes": {{"a": {deep},"#)),
            "limit-nesting",
        ),
    ] {
        assert_eq!(State::parse(file).unwrap_err().code, code);
    }
}

#[test]
fn an_empty_file_is_an_empty_state() {
    for file in ["", "\r\n", "\u{feff}"] {
        assert!(State::parse(file).unwrap().instances.is_empty());
    }
}

#[test]
fn utf_16_is_read_by_its_byte_order_mark() {
    let text = APPLIED.replace("\"x\"", "\"ель\"");
    let expected = State::parse(&text).unwrap().to_text(Dialect::Terraform);
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect();
        assert_eq!(State::parse(&file).unwrap().to_text(Dialect::Terraform), expected);
        assert_eq!(State::parse(&file[..file.len() - 1]).unwrap_err().code, "state-not-utf8");
    }
}

fn plan(files: &[(&str, &str)], state: State, options: &Options) -> Outcome {
    let files = Rc::new(MemoryFiles::new(files.iter().copied()));
    engine::plan(files, &Rc::new(state), &Shards::bundled(), options).unwrap()
}

pub fn applied(files: &[(&str, &str)]) -> String {
    let outcome = plan(files, State::default(), &Options::default());
    assert!(!outcome.has_errors(), "{:?}", outcome.diagnostics);
    outcome.apply().state.to_text(Dialect::Terraform)
}

/// As in the state that Terraform 1.15.5 writes.
#[test]
fn an_object_that_a_targeted_apply_leaves_deposed_is_refreshed() {
    let before = r#"resource "terraform_data" "a" {}"#;
    let after = r#"
        resource "terraform_data" "first" {}
        resource "terraform_data" "a" {
          triggers_replace = terraform_data.first.id
          lifecycle { create_before_destroy = true }
        }
        resource "terraform_data" "last" { input = terraform_data.a.id }
    "#;
    let state = State::parse(applied(&[("main.tf", before)])).unwrap();
    let options = Options { targets: vec!["terraform_data.last".into()], ..Options::default() };
    let state = plan(&[("main.tf", after)], state, &options).apply().state;
    let (_, deposed) = &state.instances.values().next().unwrap().deposed[0];
    assert!(deposed.create_before_destroy);
    assert_eq!(*deposed.dependencies, ["terraform_data.first".into()]);
}

/// `terraform show` refuses an object whose version is not its provider's.
#[test]
fn objects_carry_the_schema_version_of_their_type() {
    let text = r#"
        resource "aws_vpc" "a" {}
        resource "random_pet" "a" {}
        resource "random_string" "a" { length = 4 }
    "#;
    let written = applied(&[("main.tf", text)]);
    for file in [State::parse(&written).unwrap().to_text(Dialect::Terraform), written] {
        let file: Json = serde_json::from_str(&file).unwrap();
        let version = |at: usize| file["resources"][at]["instances"][0]["schema_version"].clone();
        assert_eq!([0, 1, 2].map(version), [1, 0, 2]);
    }
}

#[test]
fn provider_configurations_are_written_back() {
    let provider = r#"module.m.provider["terraform.io/builtin/terraform"].by["a \"b\""]"#;
    let file = edited(|all| all[0]["provider"] = json!(provider));
    let ours: Json =
        serde_json::from_str(&State::parse(file).unwrap().to_text(Dialect::OpenTofu)).unwrap();
    assert_eq!(ours["resources"][0]["instances"][0]["provider"], provider);
    assert_eq!(ours["resources"][0].get("provider"), None);
}

/// The first release wrote the default configuration, whichever was used.
#[test]
fn a_state_without_provider_configurations_contradicts_none() {
    let file = applied(&[("main.tf", "resource \"terraform_data\" \"a\" { count = 1 }")]);
    let mut earlier: Json = serde_json::from_str(&file).unwrap();
    earlier["planground"] = json!({ "format": 1 });
    let text = r#"
        provider "terraform" {
          alias    = "by"
          for_each = toset(["x"])
        }
        resource "terraform_data" "a" {
          count    = 0
          provider = terraform.by["x"]
        }
    "#;
    let options = Options { dialect: Dialect::OpenTofu, ..Options::default() };
    let has_errors =
        |file: &str| plan(&[("main.tf", text)], State::parse(file).unwrap(), &options).has_errors();
    assert!(has_errors(&file) && !has_errors(&earlier.to_string()));
}

#[test]
fn a_long_chain_of_modules_leaves_a_state_that_can_be_read() {
    const LENGTH: usize = 3000;
    let call = |at: usize| {
        let input = at.checked_sub(1).map_or("0".into(), |before| format!("module.m{before}.id"));
        format!("module \"m{at}\" {{\n  source = \"./m\"\n  input = {input}\n}}\n")
    };
    let module = r#"
        variable "input" {}
        resource "terraform_data" "link" { input = var.input }
        output "id" { value = terraform_data.link.id }
    "#;
    let root: String = (0..LENGTH).map(call).collect();
    let files = [("main.tf", &*root), ("m/main.tf", module)];
    let state = State::parse(applied(&files)).unwrap();
    let options =
        Options { destroy: true, targets: vec!["module.m0".into()], ..Options::default() };
    assert_eq!(plan(&files, state, &options).plan.summary().destroy, LENGTH);
}

#[test]
fn a_state_is_written_only_if_it_fits_the_limit() {
    let (state, dialect) = (State::parse(APPLIED).unwrap(), Dialect::Terraform);
    let text = state.to_text(dialect);
    assert_eq!(state.to_text_within(dialect, text.len()).as_ref(), Some(&text));
    for limit in [0, text.len() / 2, text.len() - 1] {
        assert_eq!(state.to_text_within(dialect, limit), None, "{limit}");
    }
}
