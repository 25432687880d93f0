//! `removed` with an instance key. Without the key it would forget every instance.

use super::proof::{Draft, Sign};
use super::{Cure, Pitfall};
use crate::addr::{Key, ModuleInstance, ModuleStep, Resource, ResourceInstance, Target};
use crate::analysis::edit::{block_around, blocks_after, free_name};
use crate::analysis::rewrite::{Move, moved_text};
use crate::analysis::{Analyzer, TextEdit};
use crate::config::{Module, Node};
use crate::diag::Diagnostic;
use crate::engine::{self, Outcome};
use crate::message;
use crate::source::{Sources, Span};

pub fn find(analyzer: &Analyzer, error: &Diagnostic) -> Option<Pitfall> {
    let span = error.span?;
    let instance =
        engine::parse_address(&Sources::default(), &analyzer.sources().snippet(span)).ok()?;
    let calls = declaring(analyzer, span)?
        .calls
        .iter()
        .map(|name| ModuleStep { name: name.clone(), key: Key::None });
    let module: ModuleInstance = calls.chain(instance.module().steps().iter().cloned()).collect();
    let block = match &instance {
        Target::Module(_) => Target::Module(module),
        Target::Resource(it) => Target::Resource(ResourceInstance { module, ..it.clone() }),
    };
    let text = message!("pitfall-removed-key", address = instance.to_string());
    let block = analyzer.block(&block).map(|_| &block);
    Some(Pitfall::new(text, span, block, Some(Cure::ForgetInstance(instance))))
}

fn declaring<'a>(analyzer: &Analyzer<'a>, span: Span) -> Option<&'a Node> {
    let source = analyzer.sources().get(span.file);
    analyzer.config().nodes.iter().find(|node| node.module.files.contains(&source.path))
}

/// `from` is the place of the address in the `removed` block.
pub fn draft(outcome: &Outcome, from: Span, instance: &Target) -> Option<Draft<'static>> {
    let spare = spare_address(&declaring(&Analyzer::new(outcome), from)?.module, instance)?;
    let removed = block_around(outcome.sources(), from)?.span();
    let moved = moved_text(&[Move { from: instance.clone(), to: spare.clone() }])?;
    let edits = vec![
        TextEdit::new(from, spare.to_string()),
        blocks_after(outcome.sources(), removed, &moved)?,
    ];
    let (address, spare) = (instance.to_string(), spare.to_string());
    let description = message!("pitfall-removed-by-spare", address = address, spare = spare);
    let sign = Sign::Fewer(|outcome| outcome.errors().count());
    Some(Draft { edits, description, notes: Vec::new(), sign })
}

/// An address in the module that no block declares, and no `moved` or `removed` block uses.
fn spare_address(module: &Module, instance: &Target) -> Option<Target> {
    let named = |name: &str| match instance {
        Target::Module(_) => {
            Target::Module(ModuleInstance::default().child(name.into(), Key::None))
        }
        Target::Resource(it) => Target::Resource(ResourceInstance {
            module: ModuleInstance::default(),
            resource: Resource { name: name.into(), ..it.resource.clone() },
            key: Key::None,
        }),
    };
    let is_taken = |name: &str| {
        let ends = module.moved.iter().flat_map(|it| [&it.from, &it.to]);
        module.calls.contains_key(name)
            || module.resources.keys().any(|it| &*it.name == name)
            || ends.chain(module.removed.iter().map(|it| &it.from)).any(|it| *it == named(name))
    };
    let own = match instance {
        Target::Module(module) => module.calls().last()?,
        Target::Resource(it) => &it.resource.name,
    };
    Some(named(&free_name(&format!("{own}_retired"), is_taken)))
}
