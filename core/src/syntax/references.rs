//! Finds what an expression refers to.

use super::{Expression, ExpressionKind, Traversal};

/// Every traversal whose root no `for` inside the expression declares, in the order written.
pub fn references(expression: &Expression) -> Vec<&Traversal> {
    let mut found = Vec::new();
    visit_references(expression, &mut |traversal| found.push(traversal));
    found
}

/// As [`references`], without collecting.
pub fn visit_references<'a>(expression: &'a Expression, visit: &mut dyn FnMut(&'a Traversal)) {
    visit_free(expression, &mut Vec::new(), visit);
}

fn visit_free<'a>(
    expression: &'a Expression,
    bound: &mut Vec<&'a str>,
    visit: &mut dyn FnMut(&'a Traversal),
) {
    match &expression.kind {
        ExpressionKind::Reference(traversal) if !bound.contains(&&*traversal.root.text) => {
            visit(traversal)
        }
        ExpressionKind::For(each) => {
            visit_free(&each.collection, bound, visit);
            let outer = bound.len();
            bound.extend(each.variables().map(|name| &*name.text));
            each.scoped().for_each(|child| visit_free(child, bound, visit));
            bound.truncate(outer);
        }
        _ => expression.for_each_child(|child| visit_free(child, bound, visit)),
    }
}
