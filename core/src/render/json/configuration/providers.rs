//! `provider_config`, and the key by which each resource names its entry there.

use std::collections::BTreeMap;

use super::super::module_address;
use super::{Writer, filled, object, text};
use crate::config::{Config, Constraint, ModuleId, ProviderConfig, ProviderSource, Resource};
use crate::dialect::Difference;
use crate::schema::Block;
use crate::value::Json;

/// What `aws` or `aws.west` means in each module.
pub(super) struct ProviderKeys<'a> {
    config: &'a Config,
    meanings: BTreeMap<(ModuleId, String), Meaning>,
    /// By key. A configuration that a module only inherits or is passed has no entry of its own.
    entries: BTreeMap<String, Json>,
}

#[derive(Clone)]
struct Meaning {
    key: String,
    source: ProviderSource,
}

impl<'a> ProviderKeys<'a> {
    pub fn new(writer: &Writer<'a>) -> Self {
        let config = &writer.project.config;
        let mut keys = Self { config, meanings: BTreeMap::new(), entries: BTreeMap::new() };
        config.ids().for_each(|id| keys.add_module(writer, id));
        keys
    }

    pub fn described(self) -> Json {
        Json::object(self.entries)
    }

    pub fn of(&self, module: ModuleId, resource: &Resource) -> String {
        let written = resource.provider.as_ref().map(|it| it.full_name());
        let name = written.unwrap_or_else(|| resource.provider_name().to_owned());
        let meaning = self.meanings.get(&(module, name.clone()));
        meaning.map_or_else(|| self.own_key(module, &name), |it| it.key.clone())
    }

    fn own_key(&self, module: ModuleId, name: &str) -> String {
        match module_address(self.config, module).as_str() {
            "" => name.to_owned(),
            address => format!("{address}:{name}"),
        }
    }

    fn add_module(&mut self, writer: &Writer, id: ModuleId) {
        let config = self.config;
        let (module, parent) = (config.module(id), config.node(id).parent);
        let constraint = |source: &ProviderSource| {
            let required = module.required_providers.values().filter(|it| it.source == *source);
            let blocks =
                module.providers.iter().filter(|it| module.provider_source(&it.name) == *source);
            let written = required.map(|it| &it.version).chain(blocks.map(|it| &it.version));
            Constraint::canonical(written.flatten())
        };
        let mut add = |name: String, source: ProviderSource, origin: Origin| {
            let inherited = match &origin {
                Origin::Parent(name) => {
                    parent.and_then(|it| self.meanings.get(&(it, name.clone())))
                }
                Origin::Block(_) | Origin::Alias(_) => None,
            };
            let inherited = inherited.filter(|it| it.source == source).cloned();
            if self.meanings.contains_key(&(id, name.clone())) {
                return;
            }
            let meaning = inherited.unwrap_or_else(|| {
                let (local, block) = match origin {
                    Origin::Block(block) => (&*block.name, Some(block)),
                    Origin::Alias(local) => (local, None),
                    Origin::Parent(_) => (&*name, None),
                };
                let is_declared = block.is_some() || module.required_providers.contains_key(local);
                let expressions = block.map(|it| writer.expressions(&it.body, &Block::open()));
                let entry = object([
                    ("name", text(Some(local))),
                    ("full_name", Some(Json::String(source.in_full(writer.project.dialect)))),
                    ("alias", text(block.and_then(|it| it.alias.as_deref()))),
                    (
                        "version_constraint",
                        text(Some(&constraint(&source))).filter(|_| is_declared),
                    ),
                    ("module_address", text(Some(&module_address(self.config, id)))),
                    ("expressions", expressions.and_then(filled)),
                ]);
                let key = self.own_key(id, &name);
                self.entries.insert(key.clone(), entry);
                Meaning { key, source }
            });
            self.meanings.insert((id, name), meaning);
        };
        // The first to give a name a meaning decides.
        for block in &module.providers {
            add(block.full_name(), module.provider_source(&block.name), Origin::Block(block));
        }
        for passed in config.call(id).iter().flat_map(|call| &call.providers) {
            let source = module.provider_source(&passed.in_child.name);
            add(passed.in_child.full_name(), source, Origin::Parent(passed.in_parent.full_name()));
        }
        for (name, required) in &module.required_providers {
            for alias in &required.configuration_aliases {
                add(format!("{name}.{alias}"), required.source.clone(), Origin::Alias(name));
            }
            add(name.to_string(), required.source.clone(), Origin::Parent(name.to_string()));
        }
        let required = module.required_providers.values().map(|it| it.source.clone());
        let used = module.resources.values().map(|it| module.provider_source(it.provider_name()));
        let configured = module.providers.iter().map(|it| module.provider_source(&it.name));
        let imports = module.imports.iter();
        let imports =
            imports.filter(|_| writer.project.dialect.has(Difference::ImportImpliesProvider));
        let imported = imports.filter(|it| it.provider.is_none()).map(|it| {
            module.provider_source(it.to.resource.type_name.split('_').next().unwrap_or_default())
        });
        for source in required.chain(used).chain(configured).chain(imported) {
            let name = source.name.to_string();
            add(name.clone(), source, Origin::Parent(name));
        }
    }
}

enum Origin<'a> {
    Block(&'a ProviderConfig),
    /// One of the `configuration_aliases` of the provider with this local name.
    Alias(&'a str),
    /// This name in the calling module, if it means the same provider there.
    Parent(String),
}
