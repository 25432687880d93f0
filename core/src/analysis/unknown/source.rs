//! The end of a trace: why its source is not known, and what would help.

use super::{Link, Trace, Traced};
use crate::addr::{Mode, ResourceInstance, Target};
use crate::analysis::{Analyzer, Declared};
use crate::plan::{Action, Reason};
use crate::source::Span;
use crate::value::{Cause, Origin};
use crate::{Message, message};

impl Cause {
    /// What is waited for, as it would be written: `aws_vpc.main.id`, `timestamp()`.
    pub fn address(&self) -> String {
        match self {
            Self::Attribute { instance, path } => format!("{instance}{path}"),
            Self::Function(reference) if reference.contains('.') => reference.to_string(),
            Self::Function(name) => format!("{name}()"),
            Self::Module(module) => module.to_string(),
            Self::Variable(name) => format!("var.{name}"),
        }
    }
}

impl Analyzer<'_> {
    /// The header of the block that is waited for.
    pub fn source_span(&self, cause: &Cause) -> Option<Span> {
        let declaration = match cause {
            Cause::Attribute { instance, .. } => {
                self.block(&Target::Resource(instance.clone()))?.declaration
            }
            Cause::Module(module) => self.block(&Target::Module(module.clone()))?.declaration,
            Cause::Variable(name) => self.config().root().variables.get(name)?.declaration,
            Cause::Function(_) => return None,
        };
        Some(declaration.header)
    }

    /// Adds the last link, for the source. `is_unblamed` says that the trace is about unknown keys and
    /// no earlier link explains them, so the source must.
    pub(super) fn end_at_source(
        &self,
        mut trace: Trace,
        traced: &Traced,
        is_unblamed: bool,
    ) -> Trace {
        let Traced::Origin(origin) = traced else { return trace };
        let Some(cause) = origin.cause() else { return trace };
        let (address, span) = (cause.address(), self.source_span(cause));
        let mut deferred_by = None;
        let text = match (origin, cause) {
            (_, Cause::Module(_)) => message!("source-missing-module", address = address),
            (_, Cause::Variable(_)) => message!("source-unset-variable", address = address),
            (Origin::NotSimulated(_), _) => message!("source-not-simulated", address = address),
            (_, Cause::Function(_)) => message!("source-function", address = address),
            (_, Cause::Attribute { instance, .. }) => {
                deferred_by = self.deferring_depends_on(instance);
                self.why_computed(instance, address)
            }
        };
        // If the source already exists, the keys were known until now, so its change is to blame.
        let was_known = matches!(cause, Cause::Attribute { instance, .. }
            if self.plan.change(instance).is_some_and(|change| change.before.is_some()));
        let is_of_keys = is_unblamed || trace.links.iter().any(|link| link.loses_keys);
        let loses_keys = deferred_by.is_none() && (is_unblamed || (is_of_keys && was_known));
        trace.links.push(Link { text, span, loses_keys });
        trace.links.extend(deferred_by.map(|(block, span)| Link {
            text: message!("source-depends-on", block = block.to_string()),
            span: Some(span),
            loses_keys: is_of_keys,
        }));
        Trace { waits_for: Some(cause.clone()), ..trace }
    }

    fn why_computed(&self, instance: &ResourceInstance, address: String) -> Message {
        let name = instance.to_string();
        match self.plan.change(instance).map(|change| (change.action, change.reason)) {
            Some((Action::Read, Some(Reason::ReadBecauseConfigUnknown))) => {
                message!("source-read-later-arguments", address = address, instance = name)
            }
            Some((Action::Read, _)) => {
                message!("source-read-later", address = address, instance = name)
            }
            Some((Action::Update, _)) => {
                message!("source-updated", address = address, instance = name)
            }
            Some((action, _)) if action.is_replace() => {
                message!("source-replaced", address = address, instance = name)
            }
            _ => message!("source-created", address = address, instance = name),
        }
    }

    /// The `depends_on`, its own or an enclosing module's, that defers a data source's read to the apply.
    fn deferring_depends_on(&self, instance: &ResourceInstance) -> Option<(Target, Span)> {
        self.plan
            .change(instance)
            .filter(|it| it.reason == Some(Reason::ReadBecauseDependencyPending))?;
        let steps = instance.module.steps();
        let modules = (1..=steps.len()).rev().map(|depth| steps[..depth].iter().cloned().collect());
        let mut blocks =
            [Target::Resource(instance.clone())].into_iter().chain(modules.map(Target::Module));
        blocks.find_map(|block| {
            let named = self.block(&block)?.depends_on;
            Some((block, named.first()?.span.to(named.last()?.span)))
        })
    }

    /// What would give a block known keys, and what only seems to.
    pub(super) fn advice(&self, block: &Declared, traced: &Traced) -> Vec<Message> {
        let cause = match traced {
            Traced::Origin(Origin::AfterApply(cause)) => &**cause,
            Traced::Origin(Origin::NotSimulated(cause)) => {
                return vec![match &**cause {
                    Cause::Attribute { instance, .. } if instance.resource.mode == Mode::Data => {
                        message!("advice-mock")
                    }
                    Cause::Module(_) => message!("advice-add-module"),
                    Cause::Variable(_) => message!("advice-give-value"),
                    _ => message!("advice-real-tool-knows"),
                }];
            }
            _ => return vec![message!("advice-secret-keys")],
        };
        let remedy = match block.repetition {
            crate::config::Repetition::ForEach(_) => message!("advice-known-keys"),
            _ => message!("advice-known-count"),
        };
        let Cause::Attribute { instance, .. } = cause else { return vec![remedy] };
        if self.deferring_depends_on(instance).is_some() {
            return vec![message!("advice-drop-depends-on")];
        }
        let ordering = match block.depends_on.is_empty() {
            true => message!("advice-depends-on-would-not-help"),
            false => message!("advice-depends-on-does-not-help"),
        };
        let source = crate::analysis::keyless(&Target::Resource(instance.clone()));
        vec![remedy, ordering, message!("advice-target-postpones", address = source.to_string())]
    }
}
