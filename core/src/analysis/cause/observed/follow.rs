//! Follows the references that a plan lists, through variables and outputs, to resources.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashSet;

use super::Listed;
use crate::addr::{Key, Mode, ModuleInstance, Part, Resource, ResourceInstance, Target};
use crate::analysis::cause::{Source, block_of};
use crate::analysis::holder;
use crate::plan::observed::BlockOutline;
use crate::source::Sources;
use crate::{limits, sort, syntax};

/// What some references lead to, the nearest first.
#[derive(Default)]
pub(super) struct Reach {
    pub sources: Vec<Source>,
    /// One of them is to a local, whose own references the plan does not list.
    pub has_local: bool,
}

/// A reference, with the module and the block in which it is written. An output has no block.
type Reference<'a> = (ModuleInstance, Option<&'a BlockOutline>, &'a str);

impl<'a> Listed<'a> {
    /// `module` has no keys, and holds `block`.
    pub(super) fn follow(
        &self,
        module: &ModuleInstance,
        block: &'a BlockOutline,
        references: &'a [String],
    ) -> Reach {
        let mut pending: VecDeque<_> = written_in(module, Some(block), references).collect();
        let (mut reach, mut seen) = (Reach::default(), HashSet::default());
        while let Some(written) = pending.pop_front().filter(|_| seen.len() < limits::TRACE_STEPS) {
            if seen.insert((written.0.clone(), written.1.map(std::ptr::from_ref), written.2)) {
                self.step(written, &mut reach, &mut pending);
            }
        }
        reach
    }

    fn step(
        &self,
        (module, block, reference): Reference<'a>,
        reach: &mut Reach,
        pending: &mut VecDeque<Reference<'a>>,
    ) -> Option<()> {
        let (parts, outline) = (parts(reference)?, &self.observed.outline);
        let [Part::Name(root), Part::Name(name), rest @ ..] = &parts[..] else { return None };
        match &**root {
            "local" => reach.has_local = true,
            "each" if &**name == "value" => {
                pending.extend(written_in(&module, block, &block?.repetition));
            }
            "each" | "count" | "path" | "self" | "terraform" | "tofu" | "ephemeral" => {}
            "var" => {
                let address = Target::Module(module);
                let call = outline.block(&address)?;
                pending.extend(written_in(&holder(&address), Some(call), call.argument(name)?));
            }
            "module" => {
                let (inner, wanted) = (module.child(name.clone(), Key::None), first_name(rest));
                let mut outputs: Vec<_> = outline.module(&inner)?.outputs.iter().collect();
                outputs.retain(|(own, _)| wanted.is_none_or(|wanted| wanted == *own));
                sort::ascending(&mut outputs);
                pending
                    .extend(outputs.into_iter().flat_map(|(_, it)| written_in(&inner, None, it)));
            }
            _ => {
                let source = source(&module, &parts)?;
                // What a data source finds while planning follows from its arguments.
                if source.block.resource.mode == Mode::Data && !self.is_deferred(&source.block) {
                    let data = self.outline(&source.block)?;
                    pending.extend(data.references().map(|it| (module.clone(), Some(data), &**it)));
                }
                reach.sources.push(source);
            }
        }
        Some(())
    }

    /// What a data source names, and then all behind its own and its modules' `depends_on`.
    pub(super) fn waited_for(&self, data: &ResourceInstance) -> Vec<Source> {
        let Some(own) = self.outline(data) else { return Vec::new() };
        let named = own.references().filter_map(|it| source(&data.module, &parts(it)?));
        let mut found: Vec<_> =
            named.filter(|it| it.block.resource.mode == Mode::Managed).collect();
        let call = |it: &Target| Some(holder(it)).filter(|it| !it.is_root()).map(Target::Module);
        let mut seen = HashSet::default();
        for blamed in std::iter::successors(Some(Target::Resource(data.clone())), call) {
            let mut pending = VecDeque::from(self.depended_on(&blamed));
            while let Some(block) = pending.pop_front().filter(|_| seen.len() < limits::TRACE_STEPS)
            {
                if seen.insert(block.clone()) {
                    pending.extend(self.needs(&block));
                    found.push(Source { block, attribute: None, depends_on: Some(blamed.clone()) });
                }
            }
        }
        found
    }

    /// The blocks that a `depends_on` names. A module stands for all that changes in it.
    fn depended_on(&self, block: &Target) -> Vec<ResourceInstance> {
        let (module, mut found) = (holder(block), Vec::new());
        let named = self.observed.outline.block(block).into_iter().flat_map(|it| &it.depends_on);
        for parts in named.filter_map(|it| parts(it)) {
            match &parts[..] {
                [Part::Name(root), Part::Name(name), ..] if &**root == "module" => {
                    let prefix = format!("{}.", module.child(name.clone(), Key::None));
                    let inside = self.blocks.range(prefix.clone()..);
                    let inside = inside.take_while(|(name, _)| name.starts_with(&prefix));
                    found.extend(inside.filter_map(|(_, it)| Some(block_of(&it.first()?.address))));
                }
                _ => found.extend(source(&module, &parts).map(|it| block_of(&it.block))),
            }
        }
        found
    }

    fn needs(&self, block: &ResourceInstance) -> Vec<ResourceInstance> {
        let Some(own) = self.outline(block) else { return Vec::new() };
        let lists = own.arguments.iter().map(|(_, it)| it).chain([&own.repetition]);
        let read = lists.flat_map(|it| self.follow(&block.module, own, it).sources);
        let mut needs = self.depended_on(&Target::Resource(block.clone()));
        needs.extend(read.chain(self.recorded(block)).map(|it| block_of(&it.block)));
        needs
    }
}

fn written_in<'a>(
    module: &ModuleInstance,
    block: Option<&'a BlockOutline>,
    references: &'a [String],
) -> impl Iterator<Item = Reference<'a>> + use<'a> {
    let module = module.clone();
    references.iter().map(move |reference| (module.clone(), block, &**reference))
}

fn parts(reference: &str) -> Option<Vec<Part>> {
    syntax::parse_traversal(&Sources::default().add("", reference)).ok()?.parts().ok()
}

fn first_name(parts: &[Part]) -> Option<&Rc<str>> {
    parts.iter().find_map(|part| if let Part::Name(name) = part { Some(name) } else { None })
}

/// `aws_subnet.all[0].id` or `data.aws_region.here`. Anything else names no block that changes.
fn source(module: &ModuleInstance, parts: &[Part]) -> Option<Source> {
    let (mode, parts) = match parts {
        [Part::Name(word), rest @ ..] if &**word == "data" => (Mode::Data, rest),
        [Part::Name(word), rest @ ..] if &**word == "resource" => (Mode::Managed, rest),
        _ => (Mode::Managed, parts),
    };
    let [Part::Name(type_name), Part::Name(name), rest @ ..] = parts else { return None };
    let resource = Resource { mode, type_name: type_name.clone(), name: name.clone() };
    let key = if let Some(Part::Key(key)) = rest.first() { key.clone() } else { Key::None };
    let block = ResourceInstance { module: module.clone(), resource, key };
    Some(Source { block, attribute: first_name(rest).cloned(), depends_on: None })
}
