//! Moves, as `moved` blocks and as commands.

use crate::addr::Target;
use crate::analysis::TextEdit;
use crate::config::{Config, ModuleId};
use crate::dialect::Dialect;
use crate::source::{Sources, Span};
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
    let root = config.module(ModuleId::ROOT);
    let anchor = match (&moves.first()?.to, moves.first()?.to.module().steps().first()) {
        (_, Some(call)) => root.calls.get(&call.name)?.declaration,
        (Target::Resource(instance), None) => root.resources.get(&instance.resource)?.declaration,
        (Target::Module(_), None) => return None,
    };
    let source = Some(sources.get(anchor.span.file)).filter(|it| !it.path.ends_with(".json"))?;
    let blocks =
        hcl::format::to_string(&moves.iter().map(Move::block).collect::<hcl::Body>()).ok()?;
    let blocks = syntax::format(&Sources::default().add("moved.tf", &blocks)).ok()?;
    let newline = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
    let text = format!("\n\n{}", blocks.trim_end()).replace('\n', newline);
    // After any comment that shares the closing brace's line.
    let rest = source.text.get(anchor.span.end as usize..)?;
    let end = anchor.span.end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
    Some(TextEdit::new(Span::new(source.id, end..end), text))
}
