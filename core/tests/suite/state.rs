//! The state codec. Both sample files are what Terraform 1.15.5 wrote for one applied project.

use std::rc::Rc;

use planground_core::addr::{Path, PathStep};
use planground_core::dialect::Dialect;
use planground_core::schema::{Block, Member};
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
        ("", "state-unrecognised"),
        (&APPLIED[..500], "state-damaged"),
        (&APPLIED.replace("module.m[0]", "module.m["), "state-entry-invalid"),
        (&edited(|all| all.push(all[0].clone())), "state-instance-repeated"),
        (&nested, "limit-nesting"),
    ] {
        assert_eq!(State::parse(file).unwrap_err().code, code);
    }
}
