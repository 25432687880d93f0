//! What must hold of any expression, tried on generated ones.

#[path = "../../tools/differential/generator.rs"]
mod generator;
#[path = "../../tools/differential/inputs.rs"]
mod inputs;

use generator::{Generator, Sample};
use inputs::Inputs;
use planground_core::dialect::Dialect;
use planground_core::render::value::console;
use planground_core::value::{Data, Json, Type, Value};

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

/// The real tools break their own promises in four ways, and Planground follows them.
fn is_real_gap(sample: &Sample, planned_parts: &[Value], planned: &Value, known: &Value) -> bool {
    let open_set = |part: &Value| matches!(part.data(), Data::Set(_)) && !part.is_wholly_known();
    let open_type = |part: &Value| !part.is_wholly_known() && part.ty().has_dynamic();
    let infinite = |part: &Value| part.as_number().is_some_and(|number| number.is_infinite());
    // The members of a set are counted and ordered as if no unknown one could change that.
    planned_parts.iter().any(open_set)
        // A common type is chosen as if every untyped unknown would fit it.
        || (planned_parts.iter().any(open_type) && !known.ty().conforms_to(planned.ty()))
        // An unknown number that cannot be null is taken to differ from infinity.
        || (planned.as_bool().is_some() && planned_parts.iter().any(infinite))
        // `merge` promises the attributes of an object that may turn out null.
        || (sample.form.starts_with("merge(") && !known.ty().conforms_to(planned.ty()))
}

/// Checks an expression and its parts, and gives its planned value unless it cannot be judged.
fn check_promises(
    sample: &Sample,
    [before, after]: [&Inputs; 2],
    judged: &mut usize,
) -> Option<Value> {
    let parts: Vec<_> =
        sample.parts.iter().map(|part| check_promises(part, [before, after], judged)).collect();
    let parts: Vec<_> = parts.into_iter().collect::<Option<_>>()?;
    let planned = before.evaluate(&sample.text, Dialect::Terraform).ok()?;
    let known = after.evaluate(&sample.text, Dialect::Terraform).ok()?;
    if is_real_gap(sample, &parts, &planned, &known) {
        return None;
    }
    *judged += usize::from(parts.iter().any(|part| !part.is_wholly_known()));
    let [shown, became] = [&planned, &known].map(|value| console(&value.deeply_unmarked()));
    assert!(
        known.is_wholly_known() && fulfils(&known, &planned),
        "{}: {shown} became {became}",
        sample.text
    );
    Some(planned)
}

#[test]
fn making_unknowns_known_keeps_every_promise() {
    let (mut generator, mut random) = (Generator::new(1), fastrand::Rng::with_seed(1));
    let unknown = Inputs::new(|_| None);
    let outcomes: Vec<_> = (0..20).map(|_| known_inputs(&mut random)).collect();
    let mut judged = 0;
    for known in outcomes.iter().cycle().take(6000) {
        let sample = generator.sample();
        if sample.text.contains("var.") {
            check_promises(&sample, [&unknown, known], &mut judged);
        }
    }
    assert!(judged > 1000, "only {judged} expressions with an unknown part were judged");
}

#[test]
fn a_value_survives_being_written_as_state() {
    let inputs = known_inputs(&mut fastrand::Rng::with_seed(2));
    for text in expressions(2, 2000) {
        let Ok(value) = inputs.evaluate(&text, Dialect::Terraform) else { continue };
        let any = Type::Dynamic;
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
