//! Where a part of a block is written.

use foldhash::HashMap;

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
        Part::Refactoring => return refactoring(written, instance),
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
fn refactoring(written: &Written, instance: &Target) -> Option<Span> {
    let headers = written.refactorings.get_or_init(|| refactorings(written.analyzer.config()));
    let address = keyless(instance).to_string();
    let modules = address.rmatch_indices('.').filter_map(|(end, _)| address.get(..end));
    [&*address].into_iter().chain(modules).find_map(|it| headers.get(it)).copied()
}

/// The headers of those blocks, by the address that they name, from the root and without keys.
fn refactorings(config: &Config) -> HashMap<String, Span> {
    let mut headers = HashMap::default();
    for node in &config.nodes {
        let calls: String = node.calls.iter().flat_map(|call| ["module.", call, "."]).collect();
        let moved = node.module.moved.iter().map(|it| (&it.to, it.declaration));
        let removed = node.module.removed.iter().map(|it| (&it.from, it.declaration));
        for (named, declaration) in moved.chain(removed) {
            headers.insert(format!("{calls}{}", keyless(named)), declaration.header);
        }
    }
    headers
}
