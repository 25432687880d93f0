use planground_messages::Message;
use planground_model::cascade::{self, Folded, Place};
use planground_model::words;
use planground_protocol::{
    Block, Cascade, CascadeEdge, CascadeNode, Causes, NodeKind, PlannedAction, Report, Row, Totals,
};

/// Node 0 is the edit, and each of the others replaces two objects.
fn graph(edges: impl IntoIterator<Item = (u32, u32)>) -> Cascade {
    let edges: Vec<_> =
        edges.into_iter().map(|(from, to)| CascadeEdge { from, to, label: None }).collect();
    let node = |position| CascadeNode {
        kind: if position == 0 { NodeKind::Root } else { NodeKind::Object },
        label: Message::new("ui-changes"),
        action: (position > 0).then_some(PlannedAction::Replace),
        may_replace: false,
        count: if position == 0 { 0 } else { 2 },
        is_collateral: position > 0,
        span: None,
        range: None,
    };
    let last = edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap();
    Cascade { nodes: (0..=last).map(node).collect(), edges }
}

fn sizes(graph: &Cascade) -> Vec<usize> {
    Folded::new(graph).piles.iter().map(Vec::len).collect()
}

#[test]
fn a_small_cascade_is_drawn_whole_with_causes_first() {
    let folded = Folded::new(&graph([(2, 1), (0, 2), (0, 3), (3, 1)]));
    assert_eq!(folded.piles, [[0], [2], [3], [1]]);
    assert_eq!(folded.edges, [(1, 3), (0, 1), (0, 2), (2, 3)]);
}

#[test]
fn parallel_chains_fold_into_one() {
    let graph = graph((1..=250).flat_map(|block| [(0, block), (block, block + 250)]));
    assert_eq!(sizes(&graph), [1, 250, 250]);
    let folded = Folded::new(&graph);
    let json = cascade::json(&Causes { graph, groups: vec![] }, &folded, &words::english());
    assert!(json.contains("replace 500") && json.contains("and 249 more"), "{json}");
}

#[test]
fn a_long_chain_keeps_its_first_steps() {
    assert_eq!(sizes(&graph((0..500).map(|block| (block, block + 1)))), [1, 1, 1, 1, 497]);
}

#[test]
fn a_circle_is_drawn_from_where_it_is_entered() {
    let folded = Folded::new(&graph([(0, 2), (2, 1), (1, 2), (1, 1)]));
    assert_eq!(folded.piles, [[0], [2], [1]]);
    assert_eq!(folded.edges, [(0, 1), (1, 2)]);
}

#[test]
fn the_causes_lead_unless_the_cards_tell_the_story() {
    let block = |is_positional| Block {
        is_positional,
        rows: vec![Row::default(), Row { collateral: true, went_to: Some(0), ..Row::default() }],
        ..Block::default()
    };
    let place = |destroy, blocks: Vec<Block>| {
        let totals = Totals { add: 1, destroy, ..Totals::default() };
        let has_cascade = !blocks.is_empty();
        cascade::place(&Report { totals, has_cascade, blocks, ..Report::default() })
    };
    assert_eq!(place(0, vec![]), None);
    assert_eq!(place(1, vec![]), Some(Place::Trailing));
    assert_eq!(place(1, vec![block(true)]), Some(Place::Trailing));
    assert_eq!(place(1, vec![block(true), block(true)]), Some(Place::Leading));
    assert_eq!(place(1, vec![block(false)]), Some(Place::Leading));
}
