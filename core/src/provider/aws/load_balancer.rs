//! `aws_lb` is three kinds of load balancer, and the provider ignores the arguments of the others.

use crate::provider::object::{Attributes, Object};
use crate::value::Value;

/// These have defaults, and yet are null in the state of a network or gateway load balancer.
const OF_APPLICATION: [&str; 5] = [
    "client_keep_alive",
    "desync_mitigation_mode",
    "enable_http2",
    "idle_timeout",
    "xff_header_processing_mode",
];

/// An application load balancer always balances across zones, whatever is written.
pub fn derive(type_name: &str, prior: Option<&Value>, config: &Value) -> Attributes {
    const NAME: &str = "enable_cross_zone_load_balancing";
    let is_application = config.text("load_balancer_type").is_none_or(|it| it == "application");
    let prior = prior.filter(|_| is_one(type_name) && is_application);
    prior.map(|prior| (NAME, prior.field(NAME).clone())).into_iter().collect()
}

pub fn is_supplied(type_name: &str, name: &str, stored: &Value) -> bool {
    let is_default_policy = name == "dns_record_client_routing_policy"
        && stored.as_str() == Some("any_availability_zone");
    is_one(type_name) && (is_default_policy || (stored.is_null() && OF_APPLICATION.contains(&name)))
}

fn is_one(type_name: &str) -> bool {
    matches!(type_name, "aws_lb" | "aws_alb")
}
