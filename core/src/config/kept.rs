//! Reuses a called module from an earlier plan while none of its files has changed.

use std::rc::Rc;

use super::Module;
use super::decode::Decoder;
use super::folder::ModuleFiles;
use crate::dialect::Dialect;
use crate::source::Source;

struct Kept {
    dialect: Dialect,
    sources: Vec<Rc<Source>>,
    module: Rc<Module>,
}

/// Only a module that `read` has nothing to say about is kept, so no diagnostic is lost.
pub fn or_read(
    decoder: &mut Decoder,
    folder: &str,
    files: &ModuleFiles,
    read: impl FnOnce(&mut Decoder) -> Module,
) -> Rc<Module> {
    let (all, dialect) = (&decoder.context.sources, decoder.dialect);
    let paths = files.primary.iter().chain(&files.overrides);
    let Ok(sources) = paths.map(|path| all.load(path)).collect::<Result<Vec<_>, _>>() else {
        return Rc::new(read(decoder));
    };
    let is_current = |kept: &&Kept| {
        kept.dialect == dialect
            && kept.sources.iter().map(Rc::as_ptr).eq(sources.iter().map(Rc::as_ptr))
    };
    if let Some(kept) =
        all.kept().module(folder).as_deref().and_then(|it| it.downcast_ref()).filter(is_current)
    {
        return kept.module.clone();
    }
    let before = (decoder.diagnostics.len(), decoder.open_evaluations);
    let module = Rc::new(read(decoder));
    if (decoder.diagnostics.len(), decoder.open_evaluations) == before {
        all.kept().keep_module(folder, Rc::new(Kept { dialect, sources, module: module.clone() }));
    }
    module
}
