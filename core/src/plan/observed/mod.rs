//! A plan that the real tool made, read from the output of `terraform show -json FILE`.

mod document;
mod infer;
mod outline;
mod read;
mod values;

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_answers::{Caveat, CaveatKind};

pub use outline::{BlockOutline, Outline};
pub use read::read;
pub use values::{differing_attributes, fulfils};

use super::{Action, Plan, ResourceChange};
use crate::addr::{Mode, ResourceInstance};
use crate::config::Config;
use crate::dialect::Dialect;
use crate::state::{Attributes, Instance, Object, Output, State};
use crate::value::{Json, Value};

/// What a real plan says besides its changes.
#[derive(Debug)]
pub struct Observed {
    pub dialect: Dialect,
    pub version: String,
    /// As written: `2026-03-01T09:30:00Z`.
    pub timestamp: Option<String>,
    /// The tool stopped at an error, and saved what it had planned until then.
    pub is_errored: bool,
    /// What changed outside the tool, by address. `before` is what the state held.
    pub drift: Vec<ResourceChange>,
    pub outline: Outline,
    /// The root module's, secret ones included.
    variables: Vec<(String, Json)>,
    /// The current objects of the refreshed state.
    stored: BTreeMap<ResourceInstance, Stored>,
    pub(super) caveats: Vec<Caveat>,
}

#[derive(Debug)]
struct Stored {
    provider: Rc<str>,
    schema_version: usize,
    tainted: bool,
    dependencies: Rc<[Rc<str>]>,
    /// Only if no change holds it, as for a data source or an object that `-target` left out.
    value: Option<Value>,
}

impl Observed {
    /// All the blocks that an object depended on when it was applied, however indirectly.
    pub fn dependencies(&self, instance: &ResourceInstance) -> Rc<[Rc<str>]> {
        self.stored.get(instance).map(|it| it.dependencies.clone()).unwrap_or_default()
    }

    /// Whether it may leave out instances that the configuration has.
    pub fn is_partial(&self) -> bool {
        self.caveats.iter().any(|caveat| caveat.kind != CaveatKind::Simulated)
    }

    /// A `.tfvars.json` file with the values that the plan was made with, where `config` has others.
    /// The rest stay with the files, so that an edit to a default takes effect.
    pub fn variables_file(&self, config: &Config) -> String {
        let differs = |(name, value): &&(String, Json)| {
            config.root().variables.get(&**name).is_some_and(|variable| {
                let given = config.inputs.get(&**name).map(|input| &input.value);
                given.or(variable.default.as_ref()).is_none_or(|own| own.to_json() != *value)
            })
        };
        Json::Object(self.variables.iter().filter(differs).cloned().collect()).pretty()
    }

    /// The state that `plan` starts from. No change says which values of the other objects are
    /// secret, so those are left out unless it is to be `whole`.
    pub fn state(&self, plan: &Plan, whole: bool) -> State {
        let mut state = State { is_real: true, ..State::default() };
        let changed = plan.changes.iter().filter(|it| it.importing.is_none()).filter_map(|it| {
            let stored_at = it.previous_address.as_ref().unwrap_or(&it.address);
            let before = it.before.as_ref().filter(|_| it.action != Action::Read)?;
            Some((
                stored_at,
                &it.provider,
                it.deposed.clone(),
                before,
                self.stored.get(&it.address),
            ))
        });
        let others = self.stored.iter().filter(|_| whole).filter_map(|(address, stored)| {
            Some((address, &stored.provider, None, stored.value.as_ref()?, Some(stored)))
        });
        for (address, provider, deposed, value, stored) in changed.chain(others) {
            let sensitive = value.marked_paths().into_iter().map(|(path, _)| path).collect();
            let object = Object {
                attributes: Attributes::Stored {
                    json: value.deeply_unmarked(),
                    sensitive,
                    typed: None,
                },
                schema_version: stored.map_or(0, |it| it.schema_version),
                tainted: deposed.is_none() && stored.is_some_and(|it| it.tainted),
                create_before_destroy: false,
                dependencies: stored.map(|it| it.dependencies.clone()).unwrap_or_default(),
            };
            let instance = state.instances.entry(address.clone()).or_insert_with(|| Instance {
                provider: provider.clone(),
                configuration: None,
                current: None,
                deposed: Vec::new(),
            });
            match deposed {
                Some(key) => instance.deposed.push((key, object)),
                None => instance.current = Some(object),
            }
        }
        for output in plan.outputs.iter().filter(|output| output.action != Action::Create) {
            let sensitive = output.before.deep_marks().sensitive();
            let value = output.before.deeply_unmarked();
            state.outputs.insert(output.name.clone(), Output { value, sensitive });
        }
        state
    }

    /// The objects that exist, and of which the plan says nothing.
    fn left_out(&self) -> impl Iterator<Item = &ResourceInstance> {
        let unplanned = self.stored.iter().filter(|(_, stored)| stored.value.is_some());
        unplanned.map(|(address, _)| address).filter(|it| it.resource.mode == Mode::Managed)
    }
}
