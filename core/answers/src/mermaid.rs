//! The cascade as a Mermaid flowchart, which GitHub and GitLab draw in Markdown.

use std::fmt::Write;

use planground_messages::{Catalog, message};

use crate::{Cascade, CascadeEdge, CascadeNode, NodeKind, PlannedAction};

const STYLES: &str = "  classDef destroyed stroke:#cf222e,stroke-width:2px
  classDef updated stroke:#bf8700,stroke-width:2px
";

impl Cascade {
    pub fn mermaid(&self, catalog: &Catalog) -> String {
        let mut text = "flowchart LR\n".to_owned();
        for (position, node) in self.nodes.iter().enumerate() {
            let _ = writeln!(text, "  n{position}{}", node.mermaid(catalog));
        }
        for CascadeEdge { from, to, label } in &self.edges {
            let label = label.as_ref().map(|it| format!("|\"{}\"|", escaped(&catalog.format(it))));
            let _ = writeln!(text, "  n{from} -->{} n{to}", label.unwrap_or_default());
        }
        text + STYLES
    }
}

impl CascadeNode {
    fn mermaid(&self, catalog: &Catalog) -> String {
        let mut lines = vec![catalog.format(&self.label)];
        if let Some(action) = self.action {
            let action = if self.may_replace { "undecided" } else { action.name() };
            let fate = message!("cause-node", action = action, count = self.count);
            let fate = if self.is_collateral {
                message!("cause-node-collateral", fate = fate)
            } else {
                fate
            };
            lines.push(catalog.format(&fate));
        }
        let label = lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br>");
        match (self.kind, self.action) {
            (NodeKind::Root, _) => format!("([\"{label}\"])"),
            (NodeKind::Carrier, _) => format!("(\"{label}\")"),
            (_, Some(PlannedAction::Delete | PlannedAction::Replace)) => {
                format!("[\"{label}\"]:::destroyed")
            }
            (_, Some(PlannedAction::Update)) => format!("[\"{label}\"]:::updated"),
            _ => format!("[\"{label}\"]"),
        }
    }
}

/// A label may hold the user's own text, which Mermaid would read as HTML, Markdown or an icon.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            ' ' | '.' | ',' | '-' | '_' | '(' | ')' => escaped.push(character),
            _ if character.is_alphanumeric() => escaped.push(character),
            _ => drop(write!(escaped, "#{};", u32::from(character))),
        }
    }
    escaped
}
