//! One type of resource or data source, and the calls that a provider would answer for it.

use std::rc::Rc;

use super::lookup::Found;
use super::object::{Attributes, Object};
use super::table::Table;
use super::user_data::UserData;
use super::{Basis, Planned, Read, Request, Stage, builtin, restore, schemaless, validate};
use crate::addr::{Mode, Path, ResourceInstance};
use crate::diag::Diagnostic;
use crate::message;
use crate::schema::{Block, Effect};
use crate::syntax::Body;
use crate::value::{Marks, Origin, Type, Value};

pub struct ResourceType {
    pub(super) source: Rc<str>,
    pub(super) mode: Mode,
    pub(super) name: Rc<str>,
    pub(super) schema: Rc<Block>,
    pub(super) user_data: Rc<UserData>,
    behaviour: Behaviour,
}

pub(super) enum Behaviour {
    TerraformData,
    Table(Table),
    Schemaless,
}

impl ResourceType {
    pub(super) fn new(
        source: &str,
        mode: Mode,
        name: &str,
        (behaviour, schema): Found,
        user_data: Rc<UserData>,
    ) -> Self {
        Self { source: source.into(), mode, name: name.into(), schema, user_data, behaviour }
    }

    pub fn schema(&self) -> &Rc<Block> {
        &self.schema
    }

    /// What changing a top-level argument usually does, if that is known.
    pub fn effect_of(&self, argument: &str) -> Option<Effect> {
        let marked = self.user_data.effect(&self.name, &Path::attribute(argument));
        marked.or_else(|| self.schema.member(argument)?.facts.on_change)
    }

    /// Stands for an instance of which nothing is known.
    pub fn placeholder(&self, origin: Origin) -> Value {
        Value::unknown(
            if self.schema.is_exact() { self.schema.ty().clone() } else { Type::Dynamic },
            origin,
        )
    }

    /// The provider's own objections to a decoded configuration. `body` tells where to put them.
    pub fn validate(&self, config: &Value, body: &Body) -> Vec<Diagnostic> {
        let mut found = match &self.behaviour {
            Behaviour::TerraformData => (builtin::validate(config).into_iter())
                .map(|(name, error)| error.at(validate::locate(body, &Path::attribute(name))))
                .collect(),
            Behaviour::Table(table) => validate::check(self, table, config, body),
            Behaviour::Schemaless => Vec::new(),
        };
        found.extend(validate::stored_ephemerals(self, config, body));
        found
    }

    /// Plans a creation, or a change of `prior`. A replacement is planned again without `prior`.
    pub fn plan(
        &self,
        request: &Request,
        prior: Option<&Value>,
        config: &Value,
    ) -> Result<Planned, Diagnostic> {
        let (prior, plain) = (prior.map(without_secrecy), without_secrecy(config));
        let prior = prior.as_ref();
        if let Some(mocked) = self.in_test(request, Stage::Plan(prior), &plain) {
            let (value, basis) = (self.with_secrecy(&mocked?, config), Basis::Language);
            let changed = prior.is_none_or(|prior| !prior.same_data(&value));
            return Ok(Planned { value, replace: Vec::new(), changed, basis });
        }
        let planned = match &self.behaviour {
            Behaviour::TerraformData => {
                builtin::plan(request, prior, &plain, self.user_data.has_real_state.get())
            }
            Behaviour::Table(table) => table.plan(self, request, prior, &plain),
            Behaviour::Schemaless => schemaless::plan(self, request, prior, &plain),
        };
        Ok(Planned { value: self.with_secrecy(&planned.value, config), ..planned })
    }

    /// Makes up what a plan left for the apply. `prior` is the object that is updated in place.
    pub fn apply(
        &self,
        request: &Request,
        prior: Option<&Value>,
        planned: &Value,
    ) -> Result<Value, Diagnostic> {
        let (prior, plain) = (prior.map(without_secrecy), without_secrecy(planned));
        if let Some(mocked) = self.in_test(request, Stage::Apply, &plain) {
            return Ok(self.with_secrecy(&mocked?, planned));
        }
        let applied = match &self.behaviour {
            Behaviour::TerraformData => builtin::apply(request, &plain),
            Behaviour::Table(table) => table.apply(self, request, prior.as_ref(), &plain)?,
            Behaviour::Schemaless => schemaless::apply(self, request, &plain),
        };
        Ok(self.with_secrecy(&applied, planned))
    }

    /// Reads a data source now. `stored` is what the real provider found last time.
    pub fn read(
        &self,
        request: &Request,
        config: &Value,
        stored: Option<&Value>,
    ) -> Result<Read, Diagnostic> {
        let plain = without_secrecy(config);
        if let Some(mocked) = self.in_test(request, Stage::Read, &plain) {
            return Ok(Read { value: self.as_result(&mocked?, config), basis: Basis::Language });
        }
        let read = match &self.behaviour {
            Behaviour::Table(table) => table.read(self, request, &plain, stored)?,
            _ => schemaless::read(self, request, &plain, stored),
        };
        Ok(Read { value: self.as_result(&read.value, config), ..read })
    }

    /// The planned value of a data source that is read during the apply.
    pub fn defer(&self, request: &Request, config: &Value) -> Value {
        let plain = without_secrecy(config);
        let deferred = match &self.behaviour {
            Behaviour::Table(_) => Table::defer(&self.schema, request, &plain),
            _ => schemaless::unborn(request, &plain),
        };
        self.as_result(&deferred, config)
    }

    /// The object that importing `id` finds. [`Self::import_basis`] says what that rests on.
    pub fn import(&self, request: &Request, id: &str, config: &Value) -> Value {
        if let Some(found) = self.imported_from_id(id) {
            return self.schema.mark_sensitive(&self.schema.empty_value().with(found));
        }
        let id = [("id", Value::string(id))];
        if let Behaviour::TerraformData = self.behaviour {
            return self.schema.empty_value().with(id);
        }
        let planned = self.plan(request, None, config).map(|planned| planned.value.with(id));
        let found = planned.and_then(|planned| self.apply(request, None, &planned));
        found.unwrap_or_else(|_| config.clone())
    }

    pub fn import_basis(&self) -> Basis {
        match self.behaviour {
            Behaviour::TerraformData => Basis::Language,
            _ => Basis::Assumed(message!("basis-import")),
        }
    }

    /// What a verdict on the object that is imported with this id rests on.
    pub(crate) fn basis_of_import(&self, id: &str) -> Basis {
        match self.imported_from_id(id) {
            Some(_) => Basis::Assumed(message!("placeholder-import")),
            None => self.import_basis(),
        }
    }

    fn imported_from_id(&self, id: &str) -> Option<Attributes> {
        let Behaviour::Table(table) = &self.behaviour else { return None };
        table.quirks().import(&self.name, id)
    }

    /// Gives the schema's types and marks to an object that was read from a file.
    /// `is_typed` says whether the file gave the types of attributes that can hold anything.
    pub fn restore(&self, address: &ResourceInstance, stored: &Value, is_typed: bool) -> Value {
        match self.behaviour {
            Behaviour::Schemaless => schemaless::restore(address, stored),
            _ => self.schema.mark_sensitive(&restore::fit(&self.schema, address, stored, is_typed)),
        }
    }

    /// Takes over an object of another type in a `moved` block, if the provider can.
    pub fn adopt(&self, from_type: &str, object: &Value) -> Option<Value> {
        let is_from_null =
            matches!(self.behaviour, Behaviour::TerraformData) && from_type == "null_resource";
        // The state's sensitive paths name attributes of the old type, and so are lost.
        is_from_null.then(|| builtin::adopt(&self.schema, &without_secrecy(object)))
    }

    fn in_test(
        &self,
        request: &Request,
        stage: Stage,
        object: &Value,
    ) -> Option<Result<Value, Diagnostic>> {
        self.user_data.test.get()?.answer(self, request, stage, object)
    }

    fn as_result(&self, found: &Value, config: &Value) -> Value {
        let marks = if self.mode == Mode::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE };
        self.with_secrecy(found, config).marked(marks)
    }

    /// Puts back the secrecy of what `marked` holds, and adds the schema's.
    fn with_secrecy(&self, value: &Value, marked: &Value) -> Value {
        let value = self.schema.mark_sensitive(value);
        if !marked.deep_marks().secret() {
            return value;
        }
        let mut paths = marked.marked_paths();
        for (path, marks) in &mut paths {
            let is_dropped = self.schema.member_at(path).is_some_and(|member| member.write_only);
            *marks = marks.without(Marks::MADE_UP);
            if is_dropped {
                *marks = marks.without(Marks::EPHEMERAL);
            }
        }
        value.with_marked_paths(&paths)
    }
}

/// Providers never see these marks, so nothing that they compute inherits them.
fn without_secrecy(value: &Value) -> Value {
    value.without_marks(Marks::SENSITIVE | Marks::EPHEMERAL)
}
