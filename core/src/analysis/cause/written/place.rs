//! Where a part of a block is written.

use super::reader::Choosing;
use super::{Written, spot_of};
use crate::addr::Target;
use crate::analysis::cause::Part;
use crate::analysis::keyless;
use crate::config::Config;
use crate::source::Span;

#[inline(never)] // Named in app/worker/parts.txt.
pub fn place(written: &Written, instance: &Target, part: Part) -> Option<Span> {
    let analyzer = written.analyzer;
    let header = || Some(analyzer.block(instance)?.declaration.header);
    let found = match part {
        Part::Header => None,
        Part::Refactoring => return refactoring(analyzer.config(), instance),
        Part::DependsOn => {
            let steps = instance.module().steps();
            let calls =
                (1..=steps.len()).rev().map(|depth| steps.iter().take(depth).cloned().collect());
            [instance.clone()].into_iter().chain(calls.map(Target::Module)).find_map(|block| {
                let named = analyzer.block(&block)?.depends_on;
                Some(named.first()?.span.to(named.last()?.span))
            })
        }
        _ => spot_of(&keyless(instance), part)
            .and_then(|spot| written.reading(&spot, Choosing::Never)?.span),
    };
    found.or_else(header)
}

/// The `removed` block that names an instance, or else the `moved` block that leads to it.
fn refactoring(config: &Config, instance: &Target) -> Option<Span> {
    let address = format!("{}.", keyless(instance));
    config.nodes.iter().find_map(|node| {
        let calls: String = node.calls.iter().flat_map(|call| ["module.", call, "."]).collect();
        let relative = address.strip_prefix(&calls)?;
        let removed = node.module.removed.iter().map(|it| (&it.from, it.declaration));
        let mut blocks = removed.chain(node.module.moved.iter().map(|it| (&it.to, it.declaration)));
        let names = |named: &Target| relative.starts_with(&format!("{}.", keyless(named)));
        blocks.find(|(named, _)| names(named)).map(|(_, declaration)| declaration.header)
    })
}
