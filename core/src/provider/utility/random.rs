//! `hashicorp/random`. Results have the real shape, and never the real provider's values.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use num_bigint::BigUint;
use uuid::Builder;

use crate::diag::Diagnostic;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::{Finding, Query, Quirks};
use crate::provider::validate::Complaint;
use crate::value::{Marks, Type, Value};
use crate::{limits, message};

pub struct Random;

const ADVERBS: &str = "boldly briskly calmly deeply eagerly fairly gently gladly kindly neatly \
    nicely openly quietly rarely simply slowly surely truly warmly wisely";
const ADJECTIVES: &str = "able amber brave bright clever cosmic curious daring eager fancy gentle \
    golden happy humble jolly keen lively lucky merry mighty noble polite proud quick rapid \
    sharp smart steady sunny tidy vivid witty";
const ANIMALS: &str = "badger beaver bison crane dingo falcon ferret gecko heron ibex jackal koala \
    lemur lynx marmot moose newt ocelot otter panda puffin quail raven seal sloth stork tapir \
    toucan walrus wombat yak zebra";
const SPECIAL: &str = "!@#$%&*()-_=+[]{}<>:?";
const MINIMUMS: [&str; 4] = ["min_upper", "min_lower", "min_numeric", "min_special"];

impl Quirks for Random {
    fn validate(&self, type_name: &str, config: &Value) -> Option<Complaint> {
        let argument = if type_name == "random_id" { "byte_length" } else { "length" };
        let least = MINIMUMS
            .iter()
            .filter_map(|name| config.integer(name))
            .fold(0, i64::saturating_add)
            .max(1);
        let detail = message!("argument-too-small", name = argument, least = least.to_string());
        let is_short =
            config.integer(argument)? < least && !["random_pet", "random_id"].contains(&type_name);
        is_short.then_some(Complaint { argument, title: "Invalid Attribute Value", detail })
    }

    /// `number` is the old name of `numeric`, and each follows the other.
    fn derive(&self, _: &Request, _: Option<&Value>, config: &Value) -> Attributes {
        let follow = |(unset, other)| {
            config.field(unset).is_null().then(|| (unset, config.field(other).clone()))
        };
        [("number", "numeric"), ("numeric", "number")].into_iter().filter_map(follow).collect()
    }

    /// An ephemeral resource draws what its managed namesake would, with the same defaults.
    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        let switches =
            ["upper", "lower", "numeric", "special"].map(|name| (name, Value::bool(true)));
        let mut defaults: Attributes =
            switches.into_iter().chain(MINIMUMS.map(|name| (name, Value::number(0)))).collect();
        defaults.retain(|(name, _)| query.config.field(name).is_null());
        let config = query.config.with(defaults.clone());
        let drawn = self.create(query.request, &config, &mut Chance::of(query.request));
        Some(drawn.map(|drawn| Finding::exact([drawn, defaults].concat())))
    }

    fn import(&self, type_name: &str, id: &str) -> Option<Attributes> {
        imported(type_name, id).filter(|_| !id.is_empty())
    }

    fn create(
        &self,
        request: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        if let Some(origin) =
            ["length", "byte_length", "min", "max", "input", "result_count", "prefix"]
                .iter()
                .find_map(|name| planned.field(name).origin())
        {
            let results = ["id", "result", "hex", "dec", "b64_std", "b64_url", "base64"];
            let unknown =
                |name| (name, Value::unknown(planned.field(name).ty().clone(), origin.clone()));
            return Ok(results.map(unknown).into());
        }
        let mut seeded = planned.text("seed").map(Chance::from_text);
        let chance = seeded.as_mut().unwrap_or(chance);
        Ok(match request.type_name() {
            "random_bytes" => {
                let bytes = chance.bytes(size(planned, "length")?);
                vec![("base64", BASE64_STANDARD.encode(&bytes).into()), ("hex", hex(&bytes).into())]
            }
            "random_id" => id(planned, &chance.bytes(size(planned, "byte_length")?)),
            "random_integer" => integer(planned, chance)?,
            "random_password" => {
                let hash =
                    format!("$2a$10${}", chance.draw("ABCDEFGHJKLMNPabcdefghjkmnp0123456789", 53));
                vec![
                    ("id", "none".into()),
                    ("result", text(planned, chance)?),
                    ("bcrypt_hash", hash.into()),
                ]
            }
            "random_pet" => vec![("id", pet(planned, chance)?)],
            "random_shuffle" => vec![("id", "-".into()), ("result", shuffled(planned, chance)?)],
            "random_string" => as_result(text(planned, chance)?),
            "random_uuid4" => as_result(
                Builder::from_random_bytes(random_array(chance)).as_uuid().to_string().into(),
            ),
            "random_uuid7" => {
                let millis = request.now.unsigned_abs().saturating_mul(1000);
                let uuid = Builder::from_unix_timestamp_millis(millis, &random_array(chance));
                as_result(uuid.as_uuid().to_string().into())
            }
            _ => as_result(chance.uuid().into()),
        })
    }
}

/// The id is the result itself, and every setting that it does not give has its default.
fn imported(type_name: &str, given: &str) -> Option<Attributes> {
    Some(match type_name {
        "random_string" | "random_password" => {
            let on = ["upper", "lower", "number", "numeric", "special"].map(|it| (it, true.into()));
            let id = if type_name == "random_string" { given } else { "none" };
            let own = [("id", id.into()), ("result", given.into()), ("length", given.len().into())];
            let hash = ("bcrypt_hash", Value::string("$2a$10$").marked(Marks::ASSUMED));
            [&on[..], &own, &MINIMUMS.map(|name| (name, Value::number(0))), &[hash]].concat()
        }
        "random_integer" => {
            let mut parts = given.split(',');
            let mut number = || Some(Value::from(parts.next()?.parse::<i64>().ok()?));
            let (result, min, max) = (number()?, number()?, number()?);
            let id = result.convert(&Type::String).ok()?;
            let numbers = [("id", id), ("result", result), ("min", min), ("max", max)];
            numbers.into_iter().chain(parts.next().map(|seed| ("seed", seed.into()))).collect()
        }
        "random_id" => {
            let (prefix, encoded) = given.rsplit_once(',').unwrap_or(("", given));
            let bytes = BASE64_URL_SAFE_NO_PAD.decode(encoded).ok()?;
            let prefix = (!prefix.is_empty()).then(|| ("prefix", Value::from(prefix)));
            let mut found = id(&Value::object(prefix.clone()), &bytes);
            found.extend(prefix.into_iter().chain([("byte_length", bytes.len().into())]));
            found
        }
        "random_uuid" => as_result(given.into()),
        _ => return None,
    })
}

fn as_result(result: Value) -> Attributes {
    vec![("id", result.clone()), ("result", result)]
}

fn random_array<const N: usize>(chance: &mut Chance) -> [u8; N] {
    std::array::from_fn(|_| chance.next() as u8)
}

fn size(planned: &Value, name: &str) -> Result<usize, Diagnostic> {
    let size = usize::try_from(planned.integer(name).unwrap_or(0).max(0)).ok();
    size.filter(|size| *size <= limits::RANDOM_LENGTH).ok_or_else(|| {
        let mut refusal = Diagnostic::limit(limits::Exceeded::ValueSize);
        refusal.detail = message!("random-too-long", name = name, limit = limits::RANDOM_LENGTH);
        refusal
    })
}

pub fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

fn id(planned: &Value, bytes: &[u8]) -> Attributes {
    let prefixed =
        |text: String| format!("{}{text}", planned.text("prefix").unwrap_or_default()).into();
    vec![
        ("id", BASE64_URL_SAFE_NO_PAD.encode(bytes).into()),
        ("b64_url", prefixed(BASE64_URL_SAFE_NO_PAD.encode(bytes))),
        ("b64_std", prefixed(BASE64_STANDARD.encode(bytes))),
        ("hex", prefixed(hex(bytes))),
        ("dec", prefixed(BigUint::from_bytes_be(bytes).to_string())),
    ]
}

fn integer(planned: &Value, chance: &mut Chance) -> Result<Attributes, Diagnostic> {
    let [min, max] = ["min", "max"].map(|name| planned.integer(name).unwrap_or(0));
    if min > max {
        return Err(Diagnostic::error(
            "Create Random Integer Error",
            message!("random-empty-range"),
        ));
    }
    let result = min.wrapping_add_unsigned(chance.next() % max.abs_diff(min).saturating_add(1));
    Ok(vec![("id", result.to_string().into()), ("result", result.into())])
}

fn text(planned: &Value, chance: &mut Chance) -> Result<Value, Diagnostic> {
    let classes = [
        ("upper", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        ("lower", "abcdefghijklmnopqrstuvwxyz"),
        ("numeric", "0123456789"),
        ("special", planned.text("override_special").unwrap_or(SPECIAL)),
    ];
    let allowed: String =
        classes.iter().filter(|(name, _)| planned.is_on(name)).map(|(_, class)| *class).collect();
    if allowed.is_empty() {
        return Err(Diagnostic::error("Random Read Error", message!("random-no-characters")));
    }
    let mut characters = Vec::new();
    for (minimum, (_, class)) in MINIMUMS.iter().zip(classes) {
        characters.extend(chance.draw(class, size(planned, minimum)?).chars());
    }
    let rest = size(planned, "length")?.saturating_sub(characters.len());
    characters.extend(chance.draw(&allowed, rest).chars());
    chance.shuffle(&mut characters);
    Ok(characters.into_iter().collect::<String>().into())
}

fn pet(planned: &Value, chance: &mut Chance) -> Result<Value, Diagnostic> {
    let lists = [ANIMALS, ADJECTIVES, ADVERBS].map(|words| words.split(' ').collect::<Vec<_>>());
    let word = |from_end: usize| {
        let list = &lists[from_end.min(2)];
        list[chance.below(list.len())]
    };
    let words =
        planned.text("prefix").into_iter().chain((0..size(planned, "length")?).rev().map(word));
    Ok(words.collect::<Vec<_>>().join(planned.field("separator").as_str().unwrap_or("-")).into())
}

/// When more are asked for than there are, each round is shuffled anew.
fn shuffled(planned: &Value, chance: &mut Chance) -> Result<Value, Diagnostic> {
    let mut input = planned.field("input").children().to_vec();
    let count = if planned.field("result_count").is_null() {
        input.len()
    } else {
        size(planned, "result_count")?
    };
    let mut result = Vec::new();
    while result.len() < count && !input.is_empty() {
        chance.shuffle(&mut input);
        result.extend(input.iter().take(count - result.len()).cloned());
    }
    Ok(Value::list(Type::String, result))
}
