//! The plan and the state as text.

use planground_answers::{self as answers, Piece};
use planground_core::addr::{Path, ResourceInstance};
use planground_core::render::{self, Content};
use planground_core::state::{Attributes, Object, State};
use planground_core::value::{Marks, Value};

use crate::Snapshot;

impl Snapshot {
    /// The plan as the real tool prints it. One with errors has none: its totals would understate
    /// the damage.
    pub fn plan_text(&self) -> Option<render::Document> {
        (!self.has_errors()).then(|| render::plan(&self.outcome.plan, self.dialect()))
    }

    /// [`Self::plan_text`] and then the diagnostics, line by line.
    pub fn plan_lines(&self) -> Vec<Vec<Piece>> {
        let (plan, diagnostics) = (self.plan_text(), self.diagnostics().text());
        let piece = |piece: render::Piece| Piece {
            class: piece.style.class().into(),
            content: match piece.content {
                Content::Text(text) => answers::Content::Text(text.to_owned()),
                Content::Prose(message) => answers::Content::Prose(message.clone()),
            },
        };
        let lines = plan.iter().chain([&diagnostics]).flat_map(|document| document.lines());
        lines.map(|line| line.into_iter().map(piece).collect()).collect()
    }

    /// The state that the plan starts from, in format 4 with sensitive values hidden.
    pub fn state_text(&self) -> String {
        let mut state = State::clone(&self.prior.state.0);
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
