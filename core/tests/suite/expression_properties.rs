//! What must hold of any expression, tried on generated ones.

#[allow(dead_code, reason = "the tool reads more of a sample than these tests do")]
#[path = "../../tools/differential/generator.rs"]
mod generator;
#[path = "../../tools/differential/inputs.rs"]
mod inputs;

use generator::Generator;
use inputs::Inputs;
use planground_core::dialect::Dialect;
use planground_core::render::value::console;
use planground_core::value::{Data, Json, Value};

const DIALECTS: [Dialect; 2] = [Dialect::Terraform, Dialect::OpenTofu];

fn expressions(seed: u64, count: usize) -> impl Iterator<Item = String> {
    let mut generator = Generator::new(seed);
    std::iter::repeat_with(move || generator.sample().text).take(count)
}

fn known_inputs(random: &mut fastrand::Rng) -> Inputs {
    Inputs::new(|candidates| random.choice(candidates.iter().copied()))
}

/// Whether `known` keeps every promise that `planned` made.
fn fulfils(known: &Value, planned: &Value) -> bool {
    match (planned.data(), known.data()) {
        (Data::Unknown(_), _) => planned.could_become(known),
        _ if planned.is_wholly_known() => planned.to_json() == known.to_json(),
        (Data::Set(promised), Data::Set(members)) => {
            promised.iter().all(|promise| members.iter().any(|member| fulfils(member, promise)))
        }
        _ => {
            let names = |value: &Value| value.as_fields().map(|fields| fields.names().clone());
            names(planned) == names(known)
                && planned.children().len() == known.children().len()
                && known.children().iter().zip(planned.children()).all(|(k, p)| fulfils(k, p))
        }
    }
}

#[test]
fn making_unknowns_known_keeps_every_promise() {
    let mut random = fastrand::Rng::with_seed(1);
    let unknown = Inputs::new(|_| None);
    let outcomes: Vec<_> = (0..6).map(|_| known_inputs(&mut random)).collect();
    let mut compared = 0;
    let mut broken = Vec::new();
    for text in expressions(1, 6000).filter(|text| text.contains("var.")) {
        let Ok(planned) = unknown.evaluate(&text, Dialect::Terraform) else { continue };
        for inputs in &outcomes {
            let Ok(known) = inputs.evaluate(&text, Dialect::Terraform) else { continue };
            compared += 1;
            if !known.is_wholly_known() || !fulfils(&known, &planned) {
                broken.push(format!(
                    "{text}\n  planned {}: {}\n  became {}: {}",
                    planned.ty(),
                    planned.to_json(),
                    known.ty(),
                    known.to_json()
                ));
                break;
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(compared > 2000, "only {compared} comparisons");
}

#[test]
fn a_value_survives_being_written_as_state() {
    let inputs = known_inputs(&mut fastrand::Rng::with_seed(2));
    for text in expressions(2, 2000) {
        let Ok(value) = inputs.evaluate(&text, Dialect::Terraform) else { continue };
        let any = planground_core::value::Type::Dynamic;
        let written = value.to_json_as(&any).to_string();
        let read = Value::from_json(&Json::parse(&written).unwrap(), &any).unwrap();
        assert_eq!(console(&read), console(&value.deeply_unmarked()), "{text}");
        assert_eq!(read.ty(), value.ty(), "{text}");
    }
}

#[test]
fn damaged_expressions_give_a_value_or_an_error_with_a_place() {
    const DEBRIS: [&str; 12] =
        ["\"", "${", "%{", "}", "[*]", "...", ".0", "-", "null", "1e9999", "9999999999", "\n"];
    let mut random = fastrand::Rng::with_seed(3);
    let inputs = [Inputs::new(|_| None), known_inputs(&mut random)];
    for (round, mut text) in expressions(3, 4000).enumerate() {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.floor_char_boundary(start + random.usize(..3));
        text.replace_range(start..end, random.choice(DEBRIS).unwrap());
        match inputs[round % 2].evaluate(&text, DIALECTS[round / 2 % 2]) {
            Ok(value) => assert!(!value.has_failed() && !console(&value).is_empty(), "{text}"),
            Err(errors) => assert!(errors.iter().all(|error| error.span.is_some()), "{text}"),
        }
    }
}
