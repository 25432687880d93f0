//! The steps of a trace that go through a name: an element, a local, a variable, an output or a resource.

use super::Traced;
use super::trace::{Position, Tracer, has_shape, prepend};
use crate::addr::{PathStep, ResourceInstance};
use crate::analysis::site::{Frame, name_of_step, path_of, split_key, step_of_key};
use crate::graph::{Item, Subject};
use crate::message;
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind, Traversal};
use crate::value::Value;

impl Tracer<'_> {
    pub fn reference(
        &mut self,
        frame: &Frame,
        traversal: &Traversal,
        value: &Value,
        focus: &[PathStep],
    ) -> Option<Position> {
        let (analyzer, span) = (self.analyzer, traversal.span());
        if let Some(binding) = frame.binding(&traversal.root.text) {
            let is_each = &*binding.name == "each";
            let steps = path_of(traversal.steps.get(usize::from(is_each)..).unwrap_or_default());
            self.link(message!("through-element", name = traversal.to_string()), span);
            let path = prepend(step_of_key(&binding.key), &prepend(steps, focus));
            return Some(((*binding.collection).clone(), path));
        }
        let (subject, written) = analyzer.subject(frame, traversal)?;
        let steps = traversal.steps[..traversal.steps.len() - written.len()].to_vec();
        let whole = ExpressionKind::Reference(Traversal { root: traversal.root.clone(), steps });
        let whole = analyzer.value(&frame.at(&Expression::new(whole, span)));
        let path = self.traced.locate(&whole, &prepend(written, focus));
        if let Subject::Resource(resource) = subject {
            let module = analyzer.config().module(analyzer.config().find(&frame.module)?);
            let (key, path) = split_key(&module.resources.get(&resource)?.repetition, &path)?;
            return self.resource(
                ResourceInstance { module: frame.module.clone(), resource, key },
                path,
                span,
            );
        }
        if self.ends_at_declaration(frame, &subject, &path, span) {
            return None;
        }
        let (next, rest) = analyzer.definition(&frame.module, &subject, &path)?;
        let (place, module) = (next.expression.span, frame.module.to_string());
        match &subject {
            Subject::Variable(name) => {
                let through = message!("through-variable", name = name, module = &module);
                match has_shape(&whole) || has_shape(value) || !has_shape(&analyzer.value(&next)) {
                    true => self.link(through, place),
                    false => self.blame(
                        message!("lost-to-type", name = name, module = module),
                        through,
                        place,
                    ),
                }
            }
            Subject::Local(name) => self.link(message!("through-local", name = name), place),
            _ => {
                let output = name_of_step(path.get(path.len() - rest.len() - 1)?)?;
                let module = next.frame.module.to_string();
                self.link(message!("through-output", name = output, module = module), place);
            }
        }
        Some((next, rest.to_vec()))
    }

    /// Adds the last link if a variable or output is declared secret.
    fn ends_at_declaration(
        &mut self,
        frame: &Frame,
        subject: &Subject,
        path: &[PathStep],
        span: Span,
    ) -> bool {
        let (config, graph) = (self.analyzer.config(), self.analyzer.graph());
        let declared = || {
            let id =
                config.find(&frame.module).filter(|_| matches!(self.traced, Traced::Secret))?;
            let (id, item, is_secret) = match subject {
                Subject::Variable(name) => {
                    let variable = config.module(id).variables.get(name)?;
                    (id, Item::Variable(name.clone()), variable.sensitive || variable.ephemeral)
                }
                Subject::Call(name) => {
                    let (_, path) =
                        split_key(&config.module(id).calls.get(name)?.repetition, path)?;
                    let (id, name) = (config.child(id, name)?, name_of_step(path.first()?)?);
                    let output = config.module(id).outputs.get(name)?;
                    (id, Item::Output(name.clone()), output.sensitive || output.ephemeral)
                }
                _ => return None,
            };
            graph.find(id, &item).filter(|_| is_secret).map(|node| &graph[node])
        };
        let Some(node) = declared() else { return false };
        let header = node.declaration(config).map_or(span, |declaration| declaration.header);
        self.link(message!("source-declared-secret", name = node.name(config)), header);
        true
    }

    /// Continues in the argument that sets the attribute. If the provider computes it, the trace ends.
    fn resource(
        &mut self,
        instance: ResourceInstance,
        path: &[PathStep],
        span: Span,
    ) -> Option<Position> {
        let attribute = path.first().and_then(name_of_step);
        let address = attribute.map_or(instance.to_string(), |name| format!("{instance}.{name}"));
        let next = self.analyzer.argument(&instance, path, self.traced);
        match (&next, self.traced) {
            (Some((site, _)), _) => {
                self.link(message!("through-argument", address = address), site.expression.span);
            }
            (None, Traced::Secret) => {
                self.link(message!("source-provider-secret", address = address), span)
            }
            (None, _) => {}
        }
        next
    }
}
