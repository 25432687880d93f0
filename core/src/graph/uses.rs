//! Every reference that a node makes, with what it may see from there.

use super::{ImportTargets, Item, Node};
use crate::config::{Condition, Config, Import, ModuleCall, ModuleId, Repetition, Resource};
use crate::eval::body;
use crate::syntax::{Body, Expression, Traversal, references};

/// The part of a block in which a reference stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Argument,
    /// `count`, `for_each` or `enabled`.
    Repetition,
    DependsOn,
    Precondition,
    Postcondition,
    /// `replace_triggered_by`.
    Trigger,
    Provisioner,
    Validation,
    Import,
}

/// Which of `count` and `each` exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    None,
    Count,
    Each,
}

impl Counter {
    pub fn of(repetition: &Repetition) -> Self {
        match repetition {
            Repetition::Count(_) => Self::Count,
            Repetition::ForEach(_) => Self::Each,
            Repetition::Single | Repetition::Enabled(_) => Self::None,
        }
    }

    fn of_for_each(for_each: Option<&Expression>) -> Self {
        if for_each.is_some() { Self::Each } else { Self::None }
    }
}

#[derive(Clone, Debug)]
pub struct Use {
    pub traversal: Traversal,
    /// Whose names it sees: the arguments of a call see the caller's.
    pub module: ModuleId,
    pub site: Site,
    pub counter: Counter,
}

pub(super) fn uses(config: &Config, node: &Node, imports: &ImportTargets) -> Vec<Use> {
    let module = config.module(node.module);
    let mut uses = Collector { found: Vec::new(), module: node.module, counter: Counter::None };
    let caller = config.node(node.module).parent.zip(config.call(node.module));
    match &node.item {
        Item::Variable(name) => {
            if let Some(variable) = module.variables.get(name) {
                uses.conditions(Site::Validation, &variable.validations);
            }
            if let Some((parent, call)) = caller {
                (uses.module, uses.counter) = (parent, Counter::of(&call.repetition));
                uses.add(Site::Argument, call.arguments.get(name).map(|argument| &argument.value));
            }
        }
        Item::Local(name) => uses.add(Site::Argument, module.locals.get(name).map(|it| &it.value)),
        Item::Output(name) => {
            if let Some(output) = module.outputs.get(name) {
                uses.add(Site::Argument, &output.value);
                uses.add(Site::DependsOn, &output.depends_on);
                uses.conditions(Site::Precondition, &output.preconditions);
            }
        }
        Item::Resource(address) => {
            if let Some(resource) = module.resources.get(address) {
                uses.resource(resource);
            }
            uses.module = ModuleId::ROOT;
            for import in imports.naming(config, node) {
                uses.import(import);
            }
        }
        Item::Provider(position) => {
            if let Some(provider) = module.providers.get(*position) {
                uses.add(Site::Repetition, &provider.for_each);
                uses.counter = Counter::of_for_each(provider.for_each.as_ref());
                uses.body(Site::Argument, &provider.body);
            }
        }
        Item::Check(name) => {
            uses.conditions(Site::Argument, module.checks.get(name).map_or(&[], |it| &it.asserts));
        }
        Item::Expand => {
            if let Some((parent, call)) = caller {
                uses.module = parent;
                uses.call(call);
            }
        }
        // A missing module has no variables to make these references.
        Item::Close => {
            if let Some((parent, call)) =
                caller.filter(|_| config.node(node.module).missing.is_some())
            {
                (uses.module, uses.counter) = (parent, Counter::of(&call.repetition));
                uses.add(Site::Argument, call.arguments.values().map(|argument| &argument.value));
            }
        }
    }
    uses.found
}

/// The bodies of a resource's provisioners and connections.
pub fn provisioning(resource: &Resource) -> impl Iterator<Item = &Body> {
    let own =
        resource.provisioners.iter().flat_map(|it| [&it.body].into_iter().chain(&it.connection));
    own.chain(&resource.connection)
}

struct Collector {
    found: Vec<Use>,
    module: ModuleId,
    counter: Counter,
}

impl Collector {
    fn push(&mut self, site: Site, traversal: Traversal) {
        self.found.push(Use { traversal, module: self.module, site, counter: self.counter });
    }

    fn add<'a>(&mut self, site: Site, expressions: impl IntoIterator<Item = &'a Expression>) {
        for expression in expressions {
            // In JSON, these hold addresses as strings.
            let expression = if matches!(site, Site::DependsOn | Site::Trigger) {
                &expression.unquoted()
            } else {
                expression
            };
            references(expression).into_iter().for_each(|found| self.push(site, found.clone()));
        }
    }

    fn body(&mut self, site: Site, body: &Body) {
        body::references(body).into_iter().for_each(|found| self.push(site, found));
    }

    fn conditions(&mut self, site: Site, conditions: &[Condition]) {
        self.add(site, conditions.iter().flat_map(|rule| [&rule.condition, &rule.error_message]));
    }

    fn resource(&mut self, resource: &Resource) {
        self.add(Site::Repetition, resource.repetition.expr());
        self.add(Site::DependsOn, &resource.depends_on);
        self.counter = Counter::of(&resource.repetition);
        self.body(Site::Argument, &resource.body);
        self.add(Site::Argument, resource.provider.iter().flat_map(|provider| &provider.key));
        self.add(Site::Trigger, &resource.lifecycle.replace_triggered_by);
        self.conditions(Site::Precondition, &resource.lifecycle.preconditions);
        self.conditions(Site::Postcondition, &resource.lifecycle.postconditions);
        for body in provisioning(resource) {
            self.body(Site::Provisioner, body);
        }
    }

    fn import(&mut self, import: &Import) {
        self.counter = Counter::None;
        self.add(Site::Import, &import.for_each);
        self.counter = Counter::of_for_each(import.for_each.as_ref());
        let keys = import.to.calls.iter().flat_map(|(_, key)| key).chain(&import.to.key);
        self.add(Site::Import, keys.chain(&import.id).chain(&import.identity));
    }

    fn call(&mut self, call: &ModuleCall) {
        self.add(Site::Repetition, call.repetition.expr());
        self.add(Site::DependsOn, &call.depends_on);
        self.counter = Counter::of(&call.repetition);
        self.add(Site::Argument, call.providers.iter().flat_map(|passed| &passed.in_parent.key));
    }
}
