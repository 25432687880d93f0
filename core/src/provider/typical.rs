//! What clouds usually choose for an argument that is left out.

use super::templates::{entries, line};
use crate::schema::Member;
use crate::value::{Type, Value};

const TABLE: &str = include_str!("typical.txt");

/// `block` is the name of the block that the member is in.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn value(type_name: &str, block: Option<&str>, member: &Member) -> Option<Value> {
    let is_encryption_switch = member.ty == Type::Bool && member.name.ends_with("encrypted");
    let text = listed(type_name, block, &member.name).or(is_encryption_switch.then_some("false"))?;
    Value::string(text).convert(&member.ty).ok()
}

/// Whether the cloud is known to report this block, switched off, when none is written.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn is_reported_idle(type_name: &str, block: Option<&str>, member: &Member) -> bool {
    listed(type_name, block, &member.name) == Some("{}")
}

fn listed(type_name: &str, block: Option<&str>, name: &str) -> Option<&'static str> {
    let is_meant = |key: &str| match key.split_once('.') {
        Some((outer, inner)) => block == Some(outer) && inner == name,
        None => block.is_none() && key == name,
    };
    let kind = type_name.replace("aws_alb", "aws_lb");
    let line = line(TABLE, kind.strip_suffix("_v1").unwrap_or(&kind))?;
    entries(line).find(|(key, _)| is_meant(key)).map(|(_, text)| text)
}
