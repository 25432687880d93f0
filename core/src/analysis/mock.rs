//! The mock that gives a look-up the values that the configuration reads.

use std::rc::Rc;

use super::Analyzer;
use crate::addr::{Key, ResourceInstance};
use crate::graph::Reference;
use crate::provider::mock_of;
use crate::schema::Block;
use crate::value::Value;
use crate::walk::LoadedProject;

impl Analyzer<'_> {
    /// A block for a `*.tfmock.hcl` file with each attribute of the instance that is read and not
    /// known, in the shape that its uses need. `None` if there is no such attribute.
    pub fn mock_of_uses(&self, instance: &ResourceInstance) -> Option<String> {
        let read = self.plan.reads.iter().find(|read| read.address == *instance);
        let object = read
            .map(|it| &it.value)
            .or(self.plan.change(instance).and_then(|it| it.after.as_ref()))?;
        let schema = self.schema_of(instance)?;
        let is_missing = |name: &str| schema.member(name).is_none_or(|it| it.computed);
        let mut attributes = self.placeholders_read(instance, object);
        attributes.extend(self.evaluation.context.demands.blanks(object));
        attributes.retain(|(name, _)| is_missing(name));
        // Without its key, the target covers the instances that a look-up gives later.
        let key = if instance.key.is_stand_in() { Key::None } else { instance.key.clone() };
        let target = ResourceInstance { key, ..instance.clone() };
        (!attributes.is_empty()).then(|| mock_of(&target, &Value::object(attributes)))
    }

    fn schema_of(&self, instance: &ResourceInstance) -> Option<&Block> {
        let project = &self.evaluation.project;
        let block = project.graph.block_of(&project.config, instance)?;
        Some(project.resolved_type(block)?.resource_type.schema())
    }

    /// The attributes that references name and that Planground made up, with those values.
    fn placeholders_read(
        &self,
        instance: &ResourceInstance,
        object: &Value,
    ) -> Vec<(Rc<str>, Value)> {
        let LoadedProject { config, graph, dialect, .. } = &*self.evaluation.project;
        let block = graph.block_of(config, instance);
        let uses = graph.ids().flat_map(|id| &graph[id].uses);
        let placeholders =
            uses.filter(|used| graph.used(config, used) == block).filter_map(|used| {
                let rest = Reference::parse(&used.traversal, *dialect).ok()?.rest(&used.traversal);
                let name = &rest.iter().find_map(|step| step.as_attribute())?.text;
                let value = object.get(name).filter(|it| it.marks().assumed() && it.is_known())?;
                Some((name.clone(), value.clone()))
            });
        placeholders.collect()
    }
}
