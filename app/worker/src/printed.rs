//! The plan and the state as text.

use planground_core::addr::{Path, ResourceInstance};
use planground_core::render::{self, Content};
use planground_core::state::{Attributes, Object, State};
use planground_core::value::{Marks, Value};
use planground_protocol::{self as protocol, Piece};

use crate::session::Session;

impl Session {
    /// As in a terminal, errors take the place of the plan.
    pub fn plan_text(&self) -> Vec<Vec<Piece>> {
        let outcome = &self.outcome;
        let plan = (!outcome.has_errors()).then(|| render::plan(&outcome.plan, outcome.dialect()));
        let diagnostics = render::diagnostics(&outcome.diagnostics, outcome.sources());
        let piece = |piece: render::Piece| Piece {
            class: piece.style.class().into(),
            content: match piece.content {
                Content::Text(text) => protocol::Content::Text(text.to_owned()),
                Content::Prose(message) => protocol::Content::Prose(message.clone()),
            },
        };
        let lines = plan.iter().chain([&diagnostics]).flat_map(|document| document.lines());
        lines.map(|line| line.into_iter().map(piece).collect()).collect()
    }

    pub fn state_text(&self) -> String {
        let mut state = State::clone(&self.start.state);
        let changes = self.outcome.plan.changes.iter();
        let schemas: std::collections::HashMap<_, _> =
            changes.map(|change| (&change.address.resource.type_name, &change.schema)).collect();
        for (address, instance) in &mut state.instances {
            let deposed = instance.deposed.iter_mut().map(|(_, object)| object);
            for object in instance.current.iter_mut().chain(deposed) {
                let schema = self.schema_of(address);
                let schema = schema.or(schemas.get(&address.resource.type_name).map(|it| &***it));
                hide_attributes(object, |value| {
                    schema.map_or(value.clone(), |it| it.mark_sensitive(value))
                });
            }
        }
        for output in state.outputs.values_mut() {
            let marks = if output.sensitive { Marks::SENSITIVE } else { Marks::NONE };
            output.value = hidden(&output.value.clone().marked(marks));
        }
        state.to_text(self.outcome.dialect())
    }

    fn schema_of(&self, address: &ResourceInstance) -> Option<&planground_core::schema::Block> {
        let project = &self.outcome.evaluation.project;
        let kind = project.resolved_type(project.graph.block_of(&project.config, address)?)?;
        Some(kind.resource_type.schema())
    }
}

/// A state file need not list what the provider's schema declares sensitive.
fn hide_attributes(object: &mut Object, mark_by_schema: impl Fn(&Value) -> Value) {
    match &mut object.attributes {
        Attributes::Typed { value, .. } => *value = hidden(value),
        Attributes::Stored { json, sensitive, .. } => {
            let listed: Vec<(Path, Marks)> =
                sensitive.iter().map(|it| (it.clone(), Marks::SENSITIVE)).collect();
            *json = hidden(&mark_by_schema(&json.with_marked_paths(&listed)));
        }
    }
}

fn hidden(value: &Value) -> Value {
    value.transform(&mut |_, part| match part.marks().secret() && !part.is_null() {
        true => Some(Value::string("(sensitive value)").marked(part.marks())),
        false => (!part.deep_marks().secret()).then(|| part.clone()),
    })
}
