//! Turns a reference into the spots that it reads.

use super::reader::{Reader, joined, repetition_of};
use super::spot::{Read, Slot, Spot, Step};
use crate::addr::{Key, Mode, ModuleInstance, PathStep};
use crate::config::Repetition;
use crate::graph::{Reference, Subject};
use crate::syntax::Traversal;

impl Reader<'_> {
    /// `path` is given the number of steps that name the subject, and leads on from there.
    pub fn subject(
        &mut self,
        traversal: &Traversal,
        path: impl Fn(usize) -> Vec<Step>,
    ) -> Option<()> {
        let config = self.analyzer.config();
        let reference = Reference::parse(traversal, self.analyzer.dialect()).ok()?;
        let (module, path) = (self.module.clone(), path(reference.steps));
        let declared = config.module(config.find(&module)?);
        let has_index = path.iter().any(|it| matches!(it, Step::At(PathStep::Index(_))));
        let is_value = matches!(reference.subject, Subject::Local(_) | Subject::Variable(_));
        self.reading.reads_position |= is_value && has_index;
        match reference.subject {
            Subject::Local(name) => self.add(Spot { module, slot: Slot::Local(name), path }, false),
            Subject::Variable(name) => {
                self.add(Spot { module, slot: Slot::Variable(name), path }, false);
            }
            Subject::EachValue => {
                let instance = self.instance.clone()?;
                let path = joined([Step::of_key(instance.key())], &path);
                self.add(repetition_of(&instance, path), false);
            }
            Subject::Resource(resource) => {
                let repetition = &declared.resources.get(&resource)?.repetition;
                let keys = Slot::Repetition(Some(resource.clone()));
                let (key, path) = self.instance_key(repetition, &module, keys, &path)?;
                let path = if resource.mode == Mode::Managed { path } else { &[] }.to_vec();
                self.add(Spot { module, slot: Slot::Resource(resource, key), path }, false);
            }
            Subject::Call(name) => {
                let repetition = &declared.calls.get(&name)?.repetition;
                let call = module.child(name.clone(), Key::None);
                let (key, path) =
                    self.instance_key(repetition, &call, Slot::Repetition(None), &path)?;
                let (wanted, rest) = (path.first().and_then(Step::name), path.get(1..));
                let outputs = config.module(config.find(&call)?).outputs.keys();
                for output in outputs.filter(|it| wanted.is_none_or(|wanted| wanted == *it)) {
                    let (module, slot) =
                        (module.child(name.clone(), key.clone()), Slot::Output(output.clone()));
                    self.add(Spot { module, slot, path: rest.unwrap_or_default().to_vec() }, false);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Takes an instance's key off a path. Without one, the block's repetition is read as well.
    fn instance_key<'p>(
        &mut self,
        repetition: &Repetition,
        module: &ModuleInstance,
        slot: Slot,
        path: &'p [Step],
    ) -> Option<(Key, &'p [Step])> {
        let rest = path.get(1..).unwrap_or_default();
        let is_repeated = matches!(repetition, Repetition::Count(_) | Repetition::ForEach(_));
        let key = path.first().filter(|_| is_repeated).map_or(Key::None, Step::key);
        if is_repeated && key == Key::None {
            self.add(Spot { module: module.clone(), slot, path: vec![Step::Keys] }, true);
        }
        match path.first() {
            Some(Step::Keys) => None,
            // A splat makes a list of a single instance.
            Some(Step::Any) => Some((key, rest)),
            _ => Some((key, if is_repeated { rest } else { path })),
        }
    }

    fn add(&mut self, spot: Spot, is_membership: bool) {
        self.reading.reads.push(Read { spot, function: self.function.clone(), is_membership });
    }
}
