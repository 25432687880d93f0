//! `import` blocks: which instances they adopt, and by which ids.

use std::collections::BTreeMap;

use super::Importing;
use crate::addr::{Key, ModuleStep, ResourceInstance};
use crate::config::Import;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::graph::NodeId;
use crate::syntax::Expression;
use crate::value::{Origin, Type, Value};
use crate::walk::{Each, Evaluation, LoadedProject, Place, Presence};
use crate::{Message, message};

/// The imports into one resource block.
#[derive(Default)]
pub struct Imports<'a>(BTreeMap<ResourceInstance, (Option<Importing>, &'a Import)>);

impl<'a> Imports<'a> {
    pub fn gather(
        project: &'a LoadedProject,
        evaluation: &Evaluation,
        node: NodeId,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut imports = BTreeMap::new();
        for block in project.graph.imports.naming(&project.config, &project.graph[node]) {
            let mut reader = Reader { evaluation, place: Place::root(), diagnostics };
            for each in reader.instances(block).unwrap_or_default() {
                reader.place.each = each;
                let Some(address) = reader.address(block) else { continue };
                let importing = reader.importing(block);
                let is_repeated = imports.insert(address.clone(), (importing, block)).is_some();
                if is_repeated && project.dialect.has(Difference::ImportChecks) {
                    reader.diagnostics.push(duplicate(block, &address));
                }
            }
        }
        Self(imports)
    }

    pub fn get(&self, address: &ResourceInstance) -> Option<&Importing> {
        self.0.get(address)?.0.as_ref()
    }

    pub fn report_absent_targets(&self, evaluation: &Evaluation, found: &mut Vec<Diagnostic>) {
        for (address, (_, block)) in &self.0 {
            if matches!(evaluation.presence(address), Presence::KeyGone | Presence::ModuleGone) {
                found.push(evaluation.project.absent_import_target(block, address.to_string()));
            }
        }
    }
}

fn duplicate(block: &Import, address: &ResourceInstance) -> Diagnostic {
    let title = format!("Duplicate import configuration for {:?}", address.to_string());
    let detail = message!("import-twice", address = address.to_string());
    Diagnostic::error(title, detail).at(block.declaration.header)
}

struct Reader<'a> {
    evaluation: &'a Evaluation,
    place: Place,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn refuse<T>(&mut self, title: &'static str, detail: Message, at: &Expression) -> Option<T> {
        self.diagnostics.push(Diagnostic::error(title, detail).at(at.span));
        None
    }

    fn is_tofu_like(&self) -> bool {
        self.evaluation.project.dialect.has(Difference::ImportChecks)
    }

    /// A value that is not null, and known as deeply as `is_enough` asks.
    fn known(
        &mut self,
        expression: &Expression,
        title: &'static str,
        is_enough: fn(&Value) -> bool,
    ) -> Option<Value> {
        let value = self.evaluation.evaluate(&self.place, expression, self.diagnostics);
        match value.origin().filter(|_| !is_enough(&value)) {
            None if value.is_null() => self.refuse(title, message!("import-null"), expression),
            None => Some(value),
            Some(Origin::AfterApply(_)) => {
                self.refuse(title, message!("import-unknown"), expression)
            }
            Some(Origin::NotSimulated(_)) => {
                let warning =
                    Diagnostic::warning("Import not simulated", message!("import-needs-value"));
                self.diagnostics.push(warning.at(expression.span));
                None
            }
            Some(_) => None,
        }
    }

    /// Unlike a resource's, an import's `for_each` may be a list.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn instances(&mut self, block: &Import) -> Option<Vec<Each>> {
        const TITLE: &str = "Invalid for_each argument";
        let Some(expression) = &block.for_each else { return Some(vec![Each::default()]) };
        let is_enough = if self.is_tofu_like() { Value::is_known } else { Value::is_wholly_known };
        let collection = self.known(expression, TITLE, is_enough)?;
        if collection.marks().sensitive() {
            return self.refuse(TITLE, message!("for-each-sensitive"), expression);
        }
        if collection.ty().is_primitive() {
            let detail = message!("for-each-not-collection", found = collection.ty().name());
            return self.refuse(TITLE, detail, expression);
        }
        let each = |(key, value): (Value, &Value)| Each {
            key: as_key(&key).unwrap_or_default(),
            value: Some(value.clone()),
        };
        Some(collection.entries().map(each).collect())
    }

    fn address(&mut self, block: &Import) -> Option<ResourceInstance> {
        let steps = (block.to.calls.iter()).map(|(name, key)| {
            Some(ModuleStep { name: name.clone(), key: self.key(key.as_ref())? })
        });
        let module = steps.collect::<Option<_>>()?;
        let key = self.key(block.to.key.as_ref())?;
        Some(ResourceInstance { module, resource: block.to.resource.clone(), key })
    }

    fn key(&mut self, expression: Option<&Expression>) -> Option<Key> {
        let Some(expression) = expression else { return Some(Key::None) };
        let title = match self.is_tofu_like() {
            true => "Import block 'to' address contains an invalid key",
            false => "Invalid index expression",
        };
        let value = self.known(expression, title, Value::is_wholly_known)?;
        let key = as_key(&value).filter(|_| !value.marks().secret());
        key.or_else(|| self.refuse(title, message!("import-key-invalid"), expression))
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn importing(&mut self, block: &Import) -> Option<Importing> {
        const TITLE: &str = "Invalid import id argument";
        let Some(expression) = &block.id else {
            let identity = self.known(
                block.identity.as_ref()?,
                "Invalid import identity argument",
                Value::is_wholly_known,
            );
            return identity.map(Importing::Identity);
        };
        let value = self.known(expression, TITLE, Value::is_wholly_known)?;
        let is_tofu_like = self.is_tofu_like();
        let marks = value.marks();
        match value.convert(&Type::String).ok().and_then(|id| id.as_string().cloned()) {
            _ if marks.ephemeral() || (marks.sensitive() && is_tofu_like) => {
                self.refuse(TITLE, message!("import-id-secret"), expression)
            }
            Some(id) if !id.is_empty() => Some(Importing::Id(id)),
            Some(_) if is_tofu_like => None,
            _ => self.refuse(TITLE, message!("import-id-invalid"), expression),
        }
    }
}

fn as_key(value: &Value) -> Option<Key> {
    let name = value.as_string().cloned().map(Key::Name);
    name.or_else(|| value.as_number()?.to_usize().map(Key::Index))
}
