//! Typical answers to the look-ups that most configurations make.

use super::{ACCOUNT, identifiers, partition, region};
use crate::message;
use crate::provider::Basis;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::{Finding, Query};
use crate::value::{Type, Value};

pub fn read(query: &Query) -> Option<Finding> {
    let Query { request, config, .. } = query;
    let region = config
        .text("name")
        .filter(|_| request.type_name() == "aws_region")
        .unwrap_or(region(request, config));
    let (partition, suffix) = partition(region);
    let mut chance = Chance::from_text(&request.query(config));
    let texts = |pairs: &[(&'static str, &str)]| -> Attributes {
        pairs.iter().map(|(name, text)| (*name, (*text).into())).collect()
    };
    let (attributes, assumption) = match request.type_name() {
        "aws_region" => {
            let endpoint = format!("ec2.{region}.{suffix}");
            let found = texts(&[
                ("id", region),
                ("name", region),
                ("region", region),
                ("endpoint", &endpoint),
            ]);
            (found, message!("basis-region", region = region))
        }
        "aws_partition" => {
            let reversed = suffix.rsplit('.').collect::<Vec<_>>().join(".");
            let found = [
                ("id", partition),
                ("partition", partition),
                ("dns_suffix", suffix),
                ("reverse_dns_prefix", &reversed),
            ];
            (texts(&found), message!("basis-region", region = region))
        }
        "aws_caller_identity" => {
            let of_alias = (request.generation != 0).then(|| chance.draw("123456789", 12));
            let account = of_alias.as_deref().unwrap_or(ACCOUNT);
            let arn = format!("arn:{partition}:iam::{account}:user/planground");
            let found = [
                ("id", account),
                ("account_id", account),
                ("arn", &arn),
                ("user_id", "AIDAEXAMPLEPLANGROUND"),
            ];
            (texts(&found), message!("basis-account", account = account))
        }
        "aws_availability_zones" => {
            (zones(config, region), message!("basis-zones", region = region))
        }
        "aws_service_principal" => {
            let name = format!("{}.amazonaws.com", config.text("service_name")?);
            (
                texts(&[("name", &name), ("suffix", "amazonaws.com")]),
                message!("basis-region", region = region),
            )
        }
        "aws_default_tags" => {
            let tags = super::planning::default_tags(request);
            return Some(Finding::exact(vec![("id", partition.into()), ("tags", tags)]));
        }
        // What is made up below goes by the arguments, and would not tell one symbol from another.
        _ if !config.is_wholly_known() => return None,
        "aws_vpc" if config.is_on("default") => {
            let mut found = identifiers::find(request, config, &mut chance);
            found.push(("cidr_block", "172.31.0.0/16".into()));
            (found, message!("basis-placeholders"))
        }
        "aws_vpc_endpoint_service" => {
            let name = format!("com.amazonaws.{region}.{}", config.text("service")?);
            (texts(&[("service_name", &name)]), message!("basis-region", region = region))
        }
        "aws_canonical_user_id" => {
            (texts(&[("id", &chance.hex(64))]), message!("basis-placeholders"))
        }
        "aws_ami" => {
            let id = format!("ami-0{}", chance.hex(16));
            let arn = format!("arn:{partition}:ec2:{region}::image/{id}");
            let found = [
                ("id", &*id),
                ("image_id", &id),
                ("arn", &arn),
                ("architecture", "x86_64"),
                ("root_device_name", "/dev/xvda"),
            ];
            (texts(&found), message!("basis-placeholders"))
        }
        _ => (identifiers::find(request, config, &mut chance), message!("basis-placeholders")),
    };
    let attributes =
        attributes.into_iter().filter(|(name, _)| query.schema.member(name).is_some()).collect();
    Some(Finding { attributes, assumption: Some(Basis::Assumed(assumption)) })
}

/// Three zones, which nearly every region has.
fn zones(config: &Value, region: &str) -> Attributes {
    // `eu-west-1` has the zones `euw1-az1` and so on.
    let initials = |(position, word): (usize, &str)| match (position, word) {
        (0, _) => word.to_owned(),
        (_, "northeast" | "northwest" | "southeast" | "southwest") => {
            format!("{}{}", &word[..1], &word[5..6])
        }
        _ => word.chars().take(1).collect(),
    };
    let code: String = region.split('-').enumerate().map(initials).collect();
    let (names, ids): (Vec<_>, Vec<_>) = (['a', 'b', 'c'].into_iter().zip(1..))
        .map(|(letter, number)| (format!("{region}{letter}"), format!("{code}-az{number}")))
        .filter(|(name, _)| !config.texts("exclude_names").any(|excluded| excluded == name))
        .filter(|(_, id)| !config.texts("exclude_zone_ids").any(|excluded| excluded == id))
        .map(|(name, id)| (Value::from(name), Value::from(id)))
        .unzip();
    vec![
        ("id", region.into()),
        ("names", Value::list(Type::String, names)),
        ("zone_ids", Value::list(Type::String, ids)),
        ("group_names", Value::set(Type::String, [format!("{region}-zg-1").into()])),
    ]
}
