//! The union of the chains, as a graph.

use foldhash::{HashMap, HashSet};
use planground_answers::{Cascade, CascadeEdge, CascadeNode, NodeKind};

use super::Explainer;
use super::groups::Object;
use crate::analysis::cause::Part;
use crate::analysis::cause::search::Kind;
use crate::source::Span;
use crate::{Message, message};

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Root((Message, Option<Span>)),
    Carrier(Message, Option<Span>),
    Object(Object),
}

struct Drawing<'d> {
    explainer: &'d Explainer<'d>,
    graph: Cascade,
    nodes: HashMap<Identity, u32>,
    edges: HashSet<(u32, u32)>,
}

impl Explainer<'_> {
    /// These changes with all that is upstream of them, and the node of each.
    pub(super) fn cascade(
        &self,
        changes: impl Iterator<Item = usize>,
    ) -> (Cascade, HashMap<usize, u32>) {
        let (graph, nodes, edges) = Default::default();
        let mut drawing = Drawing { explainer: self, graph, nodes, edges };
        let (mut drawn, mut connected) = (HashMap::default(), HashSet::default());
        for first in changes {
            for change in std::iter::successors(Some(first), |it| self.upstream(*it)) {
                if drawn.contains_key(&change) {
                    break;
                }
                let node = drawing.object(change);
                drawn.insert(change, node);
                drawing.graph.nodes[node as usize].count += 1;
                if connected.insert((self.likeness(change), self.root_key(change))) {
                    drawing.connect(change, node);
                }
            }
        }
        (drawing.graph, drawn)
    }

    /// What a cause reaches in the object that it changes.
    fn edge_label(&self, change: usize) -> Option<Message> {
        let link = &self.links[change].link;
        let name = match link.kind {
            Kind::Shifted | Kind::Position => return Some(message!("cause-edge-shift")),
            Kind::Waits | Kind::Reached if link.depends_on.is_none() => {
                return Some(message!("cause-edge-dependency"));
            }
            Kind::Triggered => "replace_triggered_by",
            _ => link.difference.as_ref()?.argument()?,
        };
        Some(message!("cause-name", name = name))
    }
}

impl Drawing<'_> {
    fn node(
        &mut self,
        identity: Identity,
        label: &Message,
        span: impl FnOnce() -> Option<Span>,
    ) -> u32 {
        let (places, nodes) = (self.explainer.places, &mut self.graph.nodes);
        *self.nodes.entry(identity).or_insert_with_key(|identity| {
            let (kind, action, is_collateral) = match identity {
                Identity::Root(_) => (NodeKind::Root, None, false),
                Identity::Carrier(..) => (NodeKind::Carrier, None, false),
                Identity::Object(it) => (NodeKind::Object, Some(it.action), it.is_collateral),
            };
            let may_replace = matches!(identity, Identity::Object(it) if it.may_replace);
            let ((span, range), label) = (span().map(places).unwrap_or_default(), label.clone());
            nodes.push(CascadeNode {
                kind,
                label,
                action,
                may_replace,
                count: 0,
                is_collateral,
                span,
                range,
            });
            nodes.len() as u32 - 1
        })
    }

    fn object(&mut self, change: usize) -> u32 {
        let explainer = self.explainer;
        let object = explainer.object_of(change);
        let label = message!("cause-name", name = object.block.to_string());
        self.node(Identity::Object(object), &label, || explainer.place(change, Part::Header))
    }

    /// Draws the way to a change from the one upstream, or from its root cause.
    fn connect(&mut self, change: usize, node: u32) {
        let explainer = self.explainer;
        let (root, upstream) = (explainer.root(change), explainer.upstream(change));
        let (mut to, mut label) = (node, explainer.edge_label(change));
        let to_root = root.carriers.iter().filter(|_| upstream.is_none());
        for (name, span) in explainer.hop(change).carriers.iter().chain(to_root) {
            let carrier = self.node(Identity::Carrier(name.clone(), *span), name, || *span);
            self.edge(carrier, to, label.take());
            to = carrier;
        }
        let from = match upstream {
            Some(upstream) => self.object(upstream),
            None => {
                self.node(Identity::Root(explainer.root_key(change)), &root.label, || root.span)
            }
        };
        self.edge(from, to, label);
    }

    fn edge(&mut self, from: u32, to: u32, label: Option<Message>) {
        if from != to && self.edges.insert((from, to)) {
            self.graph.edges.push(CascadeEdge { from, to, label });
        }
    }
}
