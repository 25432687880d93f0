//! Resources that each manage one rule of another resource, which can also hold its rules inline.

use std::collections::HashMap;

use crate::addr::ResourceInstance;
use crate::analysis::label::text_of;
use crate::plan::{Plan, ResourceChange};
use crate::value::{Cause, Value};

struct Kind {
    rule_type: &'static str,
    /// The rule's argument that names its owner, and the owner's attribute that it is set to.
    link: (&'static str, &'static str),
    owner_types: &'static [&'static str],
    /// The owner's member that holds such rules inline.
    member: fn(rule: &Value) -> &'static str,
}

const GROUPS: &[&str] = &["aws_security_group", "aws_default_security_group"];

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    Kind { rule_type: "aws_security_group_rule", link: ("security_group_id", "id"), owner_types: GROUPS,
        member: |rule| direction(rule.get("type").and_then(Value::as_str) == Some("egress")) },
    Kind { rule_type: "aws_vpc_security_group_ingress_rule", link: ("security_group_id", "id"), owner_types: GROUPS,
        member: |_| "ingress" },
    Kind { rule_type: "aws_vpc_security_group_egress_rule", link: ("security_group_id", "id"), owner_types: GROUPS,
        member: |_| "egress" },
    Kind { rule_type: "aws_network_acl_rule", link: ("network_acl_id", "id"), owner_types: &["aws_network_acl"],
        member: |rule| direction(rule.get("egress").and_then(Value::as_bool) == Some(true)) },
    Kind { rule_type: "aws_route", link: ("route_table_id", "id"),
        owner_types: &["aws_route_table", "aws_default_route_table"], member: |_| "route" },
    Kind { rule_type: "aws_iam_role_policy", link: ("role", "name"), owner_types: &["aws_iam_role"],
        member: |_| "inline_policy" },
    Kind { rule_type: "aws_iam_role_policy_attachment", link: ("role", "name"), owner_types: &["aws_iam_role"],
        member: |_| "managed_policy_arns" },
    Kind { rule_type: "azurerm_network_security_rule", link: ("network_security_group_name", "name"),
        owner_types: &["azurerm_network_security_group"], member: |_| "security_rule" },
    Kind { rule_type: "azurerm_route", link: ("route_table_name", "name"), owner_types: &["azurerm_route_table"],
        member: |_| "route" },
    Kind { rule_type: "azurerm_subnet", link: ("virtual_network_name", "name"),
        owner_types: &["azurerm_virtual_network"], member: |_| "subnet" },
];

fn direction(is_egress: bool) -> &'static str {
    if is_egress { "egress" } else { "ingress" }
}

/// For each owner in a plan, its members that have a separate rule, with the first such rule.
pub struct SeparateRules<'a>(HashMap<ResourceInstance, Vec<(&'static str, &'a ResourceInstance)>>);

impl<'a> SeparateRules<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let of_type = |change: &ResourceChange, types: &[&str]| {
            types.contains(&&*change.address.resource.type_name)
        };
        let mut by_owner = HashMap::<_, Vec<_>>::new();
        for kind in KINDS {
            let mut rules =
                plan.changes.iter().filter(|it| of_type(it, &[kind.rule_type])).peekable();
            if rules.peek().is_none() {
                continue;
            }
            let owners = plan.changes.iter().filter(|it| of_type(it, kind.owner_types));
            let name = |owner: &ResourceChange| text_of(owner.after.as_ref()?.get(kind.link.1)?);
            let owners: HashMap<_, _> =
                owners.filter_map(|it| Some((name(it)?, &it.address))).collect();
            for (rule, value) in rules.filter_map(|it| Some((&it.address, it.after.as_ref()?))) {
                let Some(link) = value.get(kind.link.0) else { continue };
                let owner = match link.origin().and_then(|origin| origin.cause()) {
                    Some(Cause::Attribute { instance, .. }) => Some(instance),
                    _ => link.as_str().and_then(|name| owners.get(name).copied()),
                };
                let is_owner =
                    |it: &&ResourceInstance| kind.owner_types.contains(&&*it.resource.type_name);
                let Some(owner) = owner.filter(is_owner) else { continue };
                let (members, member) =
                    (by_owner.entry(owner.clone()).or_default(), (kind.member)(value));
                if members.iter().all(|(known, _)| *known != member) {
                    members.push((member, rule));
                }
            }
        }
        Self(by_owner)
    }

    pub fn of_owner(&self, owner: &ResourceInstance) -> &[(&'static str, &'a ResourceInstance)] {
        self.0.get(owner).map_or(&[], Vec::as_slice)
    }
}
