//! The `Cycle` that is reported when no order can apply the changes.

use std::collections::HashSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use super::{Group, Order};
use crate::diag::Diagnostic;
use crate::graph::Selection;
use crate::message;
use crate::plan::{Action, Plan, Refresh};

const MOST_NAMED: usize = 20;

pub fn cycle(plan: &Plan, refresh: &mut Refresh) -> Option<Diagnostic> {
    plan.changes
        .iter()
        .find(|change| change.action.destroys() || change.action == Action::Forget)?;
    let mut order = Order::of_references(plan, refresh, &Selection::default());
    order.follow_records(refresh)?;
    let members = kosaraju_scc(&order.graph()).into_iter().find(|members| members.len() > 1)?;
    let members: HashSet<_> = members.into_iter().collect();
    let is_member = |step: Option<NodeIndex>| step.is_some_and(|step| members.contains(&step));
    let (mut names, mut span) = (Vec::new(), None);
    for Group { first, block, make, destroy, .. } in &order.groups {
        names.extend(is_member(*make).then(|| first.address.to_string()));
        names.extend(is_member(*destroy).then(|| format!("{} (destroy)", first.address)));
        if let Some(block) = block.filter(|_| is_member(*make) || is_member(*destroy)) {
            span = span.or(order.project.graph[block].declaration(&order.project.config));
        }
    }
    // A cycle of references alone has been reported already.
    let names =
        Some(names[..names.len().min(MOST_NAMED)].join(", ")).filter(|it| !it.is_empty())?;
    let detail = message!("cycle-in-apply", names = &names);
    let mut error = Diagnostic::error(format!("Cycle: {names}"), detail);
    error.span = span.map(|declaration| declaration.header);
    Some(error)
}
