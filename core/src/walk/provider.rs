//! The instance of a `provider` block that serves a resource instance.

use std::rc::Rc;

use super::{BlockVisit, Evaluation, InstanceId, LoadedProject, Place, Visit};
use crate::addr::Key;
use crate::config::ModuleId;
use crate::diag::Diagnostic;
use crate::graph::{Item, ProviderChoice, choose_provider};
use crate::message;
use crate::state::ProviderConfiguration;
use crate::value::{Type, Value};

impl BlockVisit<'_> {
    /// The values of the chosen block, and its key if it has `for_each`.
    pub(super) fn provider_instance(
        &self,
        choice: &ProviderChoice,
        place: &Place,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Value, Option<Rc<str>>)> {
        let ProviderChoice::Block { module, position, key } = choice else { return None };
        let evaluation = self.evaluation;
        let settings = evaluation.value(self.enclosing(*module)?, &Item::Provider(*position))?;
        let Some((key, written_in_call)) = key else { return Some((settings.clone(), None)) };
        let place = match written_in_call {
            Some(called) => evaluation[self.enclosing(*called)?].caller.as_ref()?,
            None => place,
        };
        let key = evaluation.evaluate(place, key, diagnostics).convert(&Type::String).ok()?;
        let name = key.as_string()?;
        let config = &evaluation.project.config;
        let is_repeated = config.module(*module).providers.get(*position)?.for_each.is_some();
        if is_repeated
            && !evaluation.is_validating()
            && !key.marks().secret()
            && !key.marks().assumed()
        {
            let key = Some(name.clone());
            let wanted = ProviderConfiguration { key, ..choice.configuration(config) };
            if evaluation.lacks_provider_instance(*module, *position, &wanted) {
                let provider = wanted.address(&self.kind.provider);
                let detail = message!("provider-instance-absent", provider = provider);
                diagnostics.push(Diagnostic::error("Provider instance not present", detail));
            }
        }
        Some((settings.get(name).cloned().unwrap_or(Value::NULL), Some(name.clone())))
    }

    fn enclosing(&self, wanted: ModuleId) -> Option<InstanceId> {
        let evaluation = self.evaluation;
        std::iter::successors(Some(self.module), |it| Some(evaluation[*it].caller.as_ref()?.module))
            .find(|instance| evaluation[*instance].module == wanted)
    }
}

impl Evaluation {
    /// Whether the instances of a `provider` block are known, and none has the wanted key.
    pub(crate) fn lacks_provider_instance(
        &self,
        module: ModuleId,
        position: usize,
        wanted: &ProviderConfiguration,
    ) -> bool {
        let node = self.project.graph.find(module, &Item::Provider(position));
        let expanded = (self.instances_of(module).first().zip(node))
            .and_then(|(instance, node)| self.expansion(*instance, node));
        let key = wanted.key.clone().map_or(Key::None, Key::Name);
        expanded.is_some_and(|it| {
            it.instances.is_ok() && !it.is_assumed() && it.position(&key).is_none()
        })
    }
}

impl Visit<'_> {
    /// The provider configuration of this instance, as a state records it.
    pub(crate) fn provider_configuration(&self) -> ProviderConfiguration {
        let LoadedProject { config, graph, .. } = &*self.block.evaluation.project;
        let choice = choose_provider(config, graph[self.block.node].module, self.block.resource);
        ProviderConfiguration { key: self.provider_key.clone(), ..choice.configuration(config) }
    }
}
