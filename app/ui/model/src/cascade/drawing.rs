//! The picture's nodes in the reader's language: `Drawing` in `app/ui/js/cascade/graph.ts`.

use planground_messages::{Catalog, message};
use planground_protocol::{Causes, NodeKind};
use serde::Serialize;

use super::Folded;
use crate::words;

/// How many of the arguments that a change arrives through are named.
const MOST_ARGUMENTS: usize = 3;

#[derive(Serialize)]
struct Drawing<'a> {
    nodes: Vec<Node>,
    edges: &'a [(usize, usize)],
}

#[derive(Serialize)]
struct Node {
    kind: &'static str,
    badge: Option<Badge>,
    label: String,
    more: Option<String>,
    through: Vec<String>,
    collateral: bool,
    description: String,
}

#[derive(Serialize)]
struct Badge {
    tone: &'static str,
    sign: &'static str,
    words: String,
}

pub fn json(causes: &Causes, folded: &Folded, catalog: &Catalog) -> String {
    let nodes = (0..folded.piles.len()).filter_map(|pile| node(pile, causes, folded, catalog));
    crate::to_json(&Drawing { nodes: nodes.collect(), edges: &folded.edges })
}

fn node(pile: usize, causes: &Causes, folded: &Folded, catalog: &Catalog) -> Option<Node> {
    let graph = &causes.graph;
    let first_of = |pile: usize| graph.nodes.get(*folded.piles.get(pile)?.first()?);
    let (first, members) = (first_of(pile)?, folded.piles.get(pile)?);
    let count: usize = members.iter().filter_map(|it| Some(graph.nodes.get(*it)?.count)).sum();
    let badge = match (first.kind, first.action) {
        (NodeKind::Root, _) => {
            let words = catalog.format(&message!("ui-causes-root"));
            Some(Badge { tone: "cause", sign: "*", words })
        }
        (_, Some(action)) => {
            let words::Look { tone, sign, word } =
                words::look(super::action(action, first.may_replace));
            let words = message!("ui-causes-action", action = word, count = count);
            Some(Badge { tone, sign, words: catalog.format(&words) })
        }
        (_, None) => None,
    };

    let arriving = graph.edges.iter().filter(|edge| folded.pile_of(edge.to) == Some(pile));
    let mut through = Vec::new();
    for label in arriving.filter_map(|edge| edge.label.as_ref()) {
        if !through.contains(&label) && through.len() < MOST_ARGUMENTS {
            through.push(label);
        }
    }

    // Several nodes can be of one block, so a lone instance goes by its own address.
    let lone = super::effects(causes)
        .find(|effect| count == 1 && effect.node.and_then(|it| folded.pile_of(it)) == Some(pile))
        .and_then(|effect| effect.addresses.first().cloned());

    let causes = folded.edges.iter().filter(|(_, to)| *to == pile);
    let causes = causes.filter_map(|(from, _)| Some(first_of(*from)?.label.clone()));
    let described = (first.is_collateral.then(|| message!("ui-causes-collateral")).into_iter())
        .chain(causes.map(|cause| message!("ui-causes-follows", cause = cause)));
    Some(Node {
        kind: match first.kind {
            NodeKind::Root => "root",
            NodeKind::Carrier => "carrier",
            NodeKind::Object => "object",
        },
        badge,
        label: lone.unwrap_or_else(|| catalog.format(&first.label)),
        more: (members.len() > 1)
            .then(|| catalog.format(&message!("ui-causes-folded", count = members.len() - 1))),
        through: through.into_iter().map(|label| catalog.format(label)).collect(),
        collateral: first.is_collateral,
        description: described.map(|it| catalog.format(&it)).collect::<Vec<_>>().join(" "),
    })
}
