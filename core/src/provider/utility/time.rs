//! `hashicorp/time`.

use super::Moment;
use crate::addr::Path;
use crate::diag::Diagnostic;
use crate::message;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::Quirks;
use crate::provider::validate::Complaint;
use crate::value::{Origin, Type, Value};

pub struct Time;

const UNITS: [&str; 6] = ["years", "months", "days", "hours", "minutes", "seconds"];

impl Quirks for Time {
    fn validate(&self, type_name: &str, config: &Value) -> Option<Complaint> {
        let is_invalid = |name: &&str| {
            config.field(name).as_str().is_some_and(|text| Moment::parse(text).is_none())
        };
        if let Some(argument) =
            ["rfc3339", "base_rfc3339", "rotation_rfc3339"].into_iter().find(is_invalid)
        {
            let detail = message!("time-not-rfc3339", name = argument);
            return Some(Complaint { argument, title: "Invalid RFC3339 String Value", detail });
        }
        let (is_choice, title): (fn(&str) -> bool, _) = match type_name {
            "time_offset" => {
                (|name| name.starts_with("offset_"), "Missing Attribute Configuration")
            }
            "time_rotating" => {
                (|name| name.starts_with("rotation_"), "Missing Attribute Configuration")
            }
            "time_sleep" => (|name| name.ends_with("_duration"), "Invalid Attribute Combination"),
            _ => return None,
        };
        let choices = config.as_fields()?.iter().filter(|(name, _)| is_choice(name));
        let names: Vec<_> = choices.clone().map(|(name, _)| &**name).collect();
        let detail = message!("argument-one-of", names = names.join(", "));
        choices.clone().all(|(_, value)| value.is_null()).then_some(Complaint {
            argument: "",
            title,
            detail,
        })
    }

    /// `time_static` knows its parts at once. The others do when an existing one gets a new shift.
    fn derive(&self, request: &Request, prior: Option<&Value>, config: &Value) -> Attributes {
        let type_name = request.type_name();
        let Some(prior) = prior else {
            let base = config.text("rfc3339").filter(|_| type_name == "time_static");
            return base
                .and_then(|base| results(type_name, config, Moment::parse(base)?))
                .unwrap_or_default();
        };
        // The time itself is among the reasons that the provider gives for a replacement.
        let is_retriggered = !config.field("triggers").same_data(prior.field("triggers"));
        if type_name == "time_static"
            && is_retriggered
            && config.field("rfc3339").is_null()
            && config
                .field("triggers")
                .origin()
                .is_none_or(|origin| matches!(origin, Origin::AfterApply(_)))
        {
            return vec![(
                "rfc3339",
                Value::unknown(Type::String, request.after_apply(Path::attribute("rfc3339"))),
            )];
        }
        let is_shift = |name: &str| name.starts_with("offset_") || name.starts_with("rotation_");
        let is_edited = |(name, new): (&std::rc::Rc<str>, &Value)| {
            let is_left_to_provider = new.is_null() && name.ends_with("rfc3339");
            is_shift(name) && !is_left_to_provider && !new.same_data(prior.field(name))
        };
        let mut shifts = config.as_fields().into_iter().flat_map(|fields| fields.iter());
        let base = base_name(type_name);
        let is_rebased =
            !config.field(base).is_null() && !config.field(base).same_data(prior.field(base));
        if is_rebased || !shifts.clone().any(is_edited) {
            return Vec::new();
        }
        if let Some(origin) = shifts.find_map(|(name, new)| new.origin().filter(|_| is_shift(name)))
        {
            let unknown =
                |(name, _): (&'static str, _)| (name, Value::unknown(Type::Number, origin.clone()));
            let mut parts: Attributes = Moment::at(0)
                .map(Moment::parts)
                .unwrap_or_default()
                .into_iter()
                .map(unknown)
                .collect();
            parts.push((result_name(type_name), Value::unknown(Type::String, origin.clone())));
            return parts;
        }
        let base = prior.text(base).and_then(Moment::parse);
        base.and_then(|base| results(type_name, config, base)).unwrap_or_default()
    }

    fn create(
        &self,
        request: &Request,
        planned: &Value,
        _: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        let type_name = request.type_name();
        let base =
            planned.text(base_name(type_name)).and_then(Moment::parse).or(Moment::at(request.now));
        let mut created = base
            .and_then(|base| results(type_name, planned, base))
            .ok_or_else(|| Diagnostic::error("Time out of range", message!("time-out-of-range")))?;
        created.extend(base.map(|base| (base_name(type_name), base.to_string().into())));
        Ok(created)
    }
}

fn base_name(type_name: &str) -> &'static str {
    if type_name == "time_offset" { "base_rfc3339" } else { "rfc3339" }
}

fn result_name(type_name: &str) -> &'static str {
    if type_name == "time_rotating" { "rotation_rfc3339" } else { "rfc3339" }
}

fn results(type_name: &str, config: &Value, base: Moment) -> Option<Attributes> {
    let prefix = if type_name == "time_offset" { "offset" } else { "rotation" };
    let [years, months, days, hours, minutes, seconds] =
        UNITS.map(|unit| config.integer(&format!("{prefix}_{unit}")).unwrap_or(0));
    let spans = [(days, 86_400), (hours, 3_600), (minutes, 60), (seconds, 1)];
    let mut result = base.plus_months(years.checked_mul(12)?)?.plus_months(months)?;
    for (count, length) in spans {
        result = result.plus_seconds(count.checked_mul(length)?)?;
    }
    let written = config.text(result_name(type_name));
    let result = written.and_then(Moment::parse).unwrap_or(result);
    let mut attributes = result.parts();
    attributes.push(("id", base.to_string().into()));
    if written.is_none() {
        attributes.push((result_name(type_name), result.to_string().into()));
    }
    Some(attributes)
}
