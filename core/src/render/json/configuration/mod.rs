//! `configuration`: what is written, unevaluated. Policy scanners read references from it.

mod expressions;
mod providers;

use super::reference::Referent;
use crate::addr::Mode;
use crate::config::{Constraint, ModuleCall, ModuleId, Output, Repetition, Resource, Variable};
use crate::dialect::Difference;
use crate::functions::{Context, Phase};
use crate::graph::Item;
use crate::schema::Block;
use crate::sort;
use crate::syntax::Expression;
use crate::value::Json;
use crate::walk::LoadedProject;

use providers::ProviderKeys;

struct Writer<'a> {
    project: &'a LoadedProject,
    /// One budget for all constants.
    context: Context,
}

type Member = (&'static str, Option<Json>);

pub fn configuration(project: &LoadedProject) -> Json {
    let writer = Writer { project, context: project.context(Phase::Plan) };
    let keys = ProviderKeys::new(&writer);
    let root = writer.module(ModuleId::ROOT, &keys);
    object([("provider_config", filled(keys.described())), ("root_module", Some(root))])
}

fn object(members: impl IntoIterator<Item = Member>) -> Json {
    Json::object(members.into_iter().filter_map(|(name, json)| Some((name, json?))))
}

/// The format leaves out whatever is empty or false.
fn filled(json: Json) -> Option<Json> {
    let is_empty = match &json {
        Json::Bool(truth) => !truth,
        Json::String(text) => text.is_empty(),
        Json::Array(elements) => elements.is_empty(),
        Json::Object(members) => members.is_empty(),
        Json::Null | Json::Number(_) => false,
    };
    (!is_empty).then_some(json)
}

fn text(text: Option<&str>) -> Option<Json> {
    filled(text?.into())
}

impl Writer<'_> {
    fn is_detailed(&self) -> bool {
        self.project.dialect.has(Difference::DetailedConfigurationJson)
    }

    fn module(&self, id: ModuleId, keys: &ProviderKeys) -> Json {
        let module = self.project.config.module(id);
        let outputs = module.outputs.values().map(|it| (&*it.name, self.output(it)));
        let variables = module.variables.values().map(|it| (&*it.name, self.variable(it)));
        let calls = module.calls.values().map(|it| (&*it.name, self.call(id, it, keys)));
        let mut resources: Vec<_> = module.resources.values().collect();
        resources.retain(|it| it.address.mode != Mode::Ephemeral || self.is_detailed());
        sort::by_cached_key(&mut resources, |it| {
            (it.address.mode != Mode::Managed, it.address.mode, it.address.to_string())
        });
        let resources = resources.into_iter().map(|it| self.resource(id, it, keys));
        object([
            ("outputs", filled(Json::object(outputs))),
            ("resources", filled(Json::Array(resources.collect()))),
            ("module_calls", filled(Json::object(calls))),
            ("variables", filled(Json::object(variables))),
        ])
    }

    fn output(&self, output: &Output) -> Json {
        let common = [
            ("sensitive", filled(Json::Bool(output.sensitive))),
            ("expression", output.value.as_ref().map(|it| self.expression(it))),
            ("depends_on", self.depends_on(&output.depends_on)),
            ("description", text(output.description.as_deref())),
        ];
        let details = [
            ("ephemeral", filled(Json::Bool(output.ephemeral))),
            ("deprecated", text(output.deprecated.as_deref())),
        ];
        object(common.into_iter().chain(details.into_iter().filter(|_| self.is_detailed())))
    }

    fn variable(&self, variable: &Variable) -> Json {
        let common = [
            ("default", variable.default.as_ref().map(|it| it.to_json())),
            ("description", text(variable.description.as_deref())),
            ("sensitive", filled(Json::Bool(variable.sensitive))),
        ];
        let ty = variable.ty.as_ref().map(|it| &it.ty).filter(|ty| !ty.is_dynamic());
        let details = [
            ("type", ty.map(|ty| ty.to_json())),
            ("required", filled(Json::Bool(variable.default.is_none()))),
            ("ephemeral", filled(Json::Bool(variable.ephemeral))),
            ("deprecated", text(variable.deprecated.as_deref())),
        ];
        object(common.into_iter().chain(details.into_iter().filter(|_| self.is_detailed())))
    }

    fn call(&self, caller: ModuleId, call: &ModuleCall, keys: &ProviderKeys) -> Json {
        let called = self.project.config.child(caller, &call.name);
        let arguments =
            call.arguments.iter().map(|(name, it)| (&**name, self.expression(&it.value)));
        let origin = called.and_then(|id| self.project.config.origin(id));
        let version = origin.and_then(|it| it.version.as_ref()).map(Constraint::to_string);
        object([
            ("source", text(origin.map(|it| &*it.source))),
            ("expressions", filled(Json::object(arguments))),
            self.repetition(&call.repetition),
            ("module", called.map(|id| self.module(id, keys))),
            ("version_constraint", text(version.as_deref())),
            ("depends_on", self.depends_on(&call.depends_on)),
        ])
    }

    fn resource(&self, module: ModuleId, resource: &Resource, keys: &ProviderKeys) -> Json {
        let (address, open) = (&resource.address, Block::open());
        let node = self.project.graph.find(module, &Item::Resource(address.clone()));
        let kind = node.and_then(|node| self.project.resolved_type(node));
        let schema = kind.map_or(&open, |kind| kind.resource_type.schema());
        let provisioners = resource.provisioners.iter().map(|it| {
            let expressions = filled(self.expressions(&it.body, &open));
            object([("type", text(Some(&it.kind))), ("expressions", expressions)])
        });
        let mode = match address.mode {
            Mode::Managed => "managed",
            Mode::Data => "data",
            Mode::Ephemeral => "ephemeral",
        };
        object([
            ("address", Some(Json::String(address.to_string()))),
            ("mode", text(Some(mode))),
            ("type", text(Some(&address.type_name))),
            ("name", text(Some(&address.name))),
            ("provider_config_key", Some(Json::String(keys.of(module, resource)))),
            ("provisioners", filled(Json::Array(provisioners.collect()))),
            ("expressions", filled(self.expressions(&resource.body, schema))),
            ("schema_version", Some(Json::Number(schema.version().into()))),
            self.repetition(&resource.repetition),
            ("depends_on", self.depends_on(&resource.depends_on)),
        ])
    }

    fn repetition(&self, repetition: &Repetition) -> Member {
        match repetition {
            Repetition::Count(it) => ("count_expression", filled(self.expression(it))),
            Repetition::ForEach(it) => ("for_each_expression", filled(self.expression(it))),
            Repetition::Single | Repetition::Enabled(_) => ("", None),
        }
    }

    fn depends_on(&self, written: &[Expression]) -> Option<Json> {
        let object = |it: &Expression| {
            Some(Json::String(Referent::of(&it.as_traversal()?, self.project.dialect)?.object()))
        };
        filled(Json::Array(written.iter().filter_map(object).collect()))
    }
}
