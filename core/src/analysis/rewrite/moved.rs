//! Moves, as `moved` blocks and as commands.

use crate::addr::{Key, ResourceInstance, Target};
use crate::analysis::edit::blocks_after;
use crate::analysis::{TextEdit, with_key};
use crate::config::{Config, Declaration, ModuleId};
use crate::dialect::Dialect;
use crate::source::Sources;
use crate::syntax;

/// Both addresses start at the root module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Target,
    pub to: Target,
}

impl Move {
    /// The same move for a POSIX shell.
    pub fn command(&self, dialect: Dialect) -> String {
        let quoted = |end: &Target| format!("'{}'", end.to_string().replace('\'', r"'\''"));
        format!("{} state mv {} {}", dialect.command(), quoted(&self.from), quoted(&self.to))
    }

    fn block(&self) -> hcl::Block {
        let address = |end: &Target| hcl::Variable::unchecked(end.to_string());
        let ends = [("from", address(&self.from)), ("to", address(&self.to))];
        hcl::Block::builder("moved").add_attributes(ends).build()
    }
}

/// Adds the blocks to the root module, where keys may differ from one module instance to the next.
///
/// They go after the root block that is, or contains, the first move's destination.
/// `None` if that is written in JSON.
pub fn moved_blocks(config: &Config, sources: &Sources, moves: &[Move]) -> Option<TextEdit> {
    blocks_after(sources, root_block(config, &moves.first()?.to)?.span, &moved_text(moves)?)
}

/// The `moved` blocks, formatted.
pub fn moved_text(moves: &[Move]) -> Option<String> {
    let blocks =
        hcl::format::to_string(&moves.iter().map(Move::block).collect::<hcl::Body>()).ok()?;
    syntax::format(&Sources::default().add("moved.tf", &blocks)).ok()
}

/// The block of the root module that is, or contains, an address.
pub(crate) fn root_block(config: &Config, address: &Target) -> Option<Declaration> {
    let root = config.module(ModuleId::ROOT);
    match (address, address.module().steps().first()) {
        (_, Some(call)) => Some(root.calls.get(&call.name)?.declaration),
        (Target::Resource(it), None) => Some(root.resources.get(&it.resource)?.declaration),
        (Target::Module(_), None) => None,
    }
}

/// Every address that [contains](Target::contains) an instance, but the root module's.
pub fn containers(instance: &ResourceInstance) -> impl Iterator<Item = Target> {
    let steps = instance.module.steps();
    let modules = (1..=steps.len()).map(|depth| steps[..depth].iter().cloned().collect());
    let all = modules.map(Target::Module).chain([Target::Resource(instance.clone())]);
    all.flat_map(|it| [with_key(&it, Key::None), it])
}
