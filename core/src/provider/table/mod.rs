//! Plans any resource type from its schema and the facts measured about it.

mod apply;
mod effect;
mod foreseen;
mod merge;
mod read;
mod received;
mod verdict;

pub use merge::Change;

use self::merge::Merge;
use super::compare::{Comparison, Guess};
use super::object::Object;
use super::quirks::{self, Plain, Quirks};
use super::request::unreported;
use super::{Basis, Planned, Release, Request, ResourceType};
use crate::addr::Path;
use crate::message;
use crate::value::{Type, Value};

pub struct Table {
    /// `None` for a schema that the user supplied.
    pub release: Option<&'static Release>,
    /// The older plugin SDK does not tell null from an empty value.
    pub is_legacy: bool,
    /// The configuration asks for a version that was not measured.
    pub is_other_version: bool,
}

impl Table {
    pub fn quirks(&self) -> &'static dyn Quirks {
        self.release.map_or(&Plain, |release| quirks::of(release.source))
    }

    pub fn plan(
        &self,
        of: &ResourceType,
        request: &Request,
        prior: Option<&Value>,
        config: &Value,
    ) -> Planned {
        let config = self.received(&of.schema, config, prior.is_none());
        let config = config.with(self.quirks().derive(request, prior, &config));
        let foreseen = prior.is_none().then(|| self.foreseen(&of.schema, request, &config));
        let config = config.with(foreseen.unwrap_or_default());
        let spellings = |name: &str, stored: &str, written: &str| {
            self.quirks().same_text(&of.name, name, stored, written)
        };
        let is_respelled = |name: &str| {
            let facts = of.schema.member(name).map(|member| &member.facts);
            facts.is_some_and(|facts| !facts.ignores.is_empty() || !facts.stored_as.is_empty())
                || self.quirks().respells(&of.name, name)
        };
        let comparison = Comparison::new(self.is_legacy, &spellings)
            .against(of.user_data.has_real_state.get())
            .respelling(&is_respelled);
        let mut merge = Merge::new(self, request, &comparison);
        let mut value = merge.block(&of.schema, prior, &config);
        let changes = std::mem::take(&mut merge.changes);
        let mut verdict = verdict::judge(of, self, &changes, &config, comparison.guess());
        if verdict.replace.is_empty() && comparison.guess() != Some(Guess::Blind) {
            let granted = std::mem::take(&mut merge.granted);
            verdict.assumption = granted.weighty.or(verdict.assumption).or(granted.light);
            // That the version is another says more about an update than a rule does.
            let rule = granted.spelling.filter(|_| changes.is_empty() || !self.is_other_version);
            let rule = rule.or(granted.supplied.filter(|_| changes.is_empty()));
            verdict.assumption = verdict.assumption.or(rule);
        }
        if prior.is_none() {
            verdict = verdict::Verdict::default();
        } else if !changes.is_empty() {
            let forgotten = effect::forgotten(&of.schema, &changes, &config);
            value = merge.forgetting(forgotten).block(&of.schema, prior, &config);
        }
        let is_kept = prior.is_some_and(|prior| changes.is_empty() || prior.same_data(&value));
        Planned {
            changed: !is_kept || !verdict.replace.is_empty(),
            value: Self::expose(of, value, |object| match prior {
                Some(_) => unreported(request.address, object),
                None => Value::unknown(Type::Dynamic, request.after_apply(Path::default())),
            }),
            replace: verdict.replace,
            basis: verdict.assumption.map_or_else(|| self.basis(of), Basis::Assumed),
        }
    }

    /// The basis of a verdict that needed no assumption of its own.
    fn basis(&self, of: &ResourceType) -> Basis {
        match self.release {
            Some(release) if self.is_other_version => Basis::Assumed(message!(
                "basis-other-version",
                provider = release.source,
                version = release.version
            )),
            Some(release) => release.basis(),
            None => Basis::Assumed(message!("basis-schema-only", provider = &of.source)),
        }
    }

    /// Another release may have attributes that ours lacks.
    fn expose(of: &ResourceType, value: Value, rest: impl FnOnce(&Value) -> Value) -> Value {
        if of.schema.is_exact() {
            return value;
        }
        let rest = rest(&value);
        value.opened_to(&rest)
    }
}
