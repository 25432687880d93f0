//! What the walk asks of a resource type, and what it is told.

use super::{Basis, archive};
use crate::addr::{Path, PathStep, ResourceInstance};
use crate::source::Files;
use crate::value::{Cause, Fingerprint, Origin, Type, Value};

/// The instance that a call is about, and its circumstances.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub address: &'a ResourceInstance,
    /// The provider block's values, decoded without a schema. Null if there is no such block.
    pub settings: &'a Value,
    pub seed: u64,
    /// Differs from one apply to the next, so that a replacement gets new values.
    /// For a data source, it differs from one provider alias to the next instead.
    pub generation: u64,
    /// Seconds since 1970.
    pub now: i64,
}

#[derive(Clone, Debug)]
pub struct Planned {
    /// With the configuration's marks and the schema's.
    pub value: Value,
    /// The changes that force replacement.
    pub replace: Vec<Path>,
    /// Whether the data differs from the prior object's. Marks do not count.
    pub changed: bool,
    pub basis: Basis,
}

#[derive(Clone, Debug)]
pub struct Read {
    pub value: Value,
    pub basis: Basis,
}

impl Request<'_> {
    pub(super) fn type_name(&self) -> &str {
        &self.address.resource.type_name
    }

    pub(super) fn after_apply(&self, path: Path) -> Origin {
        Origin::after_apply(Cause::Attribute { instance: self.address.clone(), path })
    }

    pub(super) fn not_simulated(&self, path: Path) -> Origin {
        not_simulated(self.address, path)
    }

    /// What a data source's placeholders are drawn from: its type, arguments and provider alias.
    pub(super) fn query(&self, config: &Value) -> String {
        let alias = (self.generation != 0).then(|| format!(" {}", self.generation));
        format!("{} {}{}", self.type_name(), config.to_json(), alias.unwrap_or_default())
    }

    /// Stands for all that a data source finds: the same, wherever it is asked the same.
    pub(super) fn answer(&self, config: &Value, files: &dyn Files) -> Value {
        let arguments = config.as_fields().into_iter().flat_map(|fields| fields.iter());
        let mut query = (arguments.filter(|(_, value)| !is_unset(value)))
            .fold(Fingerprint::of(self.type_name()), |all, (name, it)| {
                all.and_text(name).with([it])
            });
        self.settings.walk(&mut |path, setting| {
            if let Some(PathStep::Attribute(name)) = path.0.last()
                && WHEREABOUTS.contains(&&**name)
                && !setting.is_null()
                && !setting.deep_marks().ephemeral()
            {
                query = query.and_text(name).with([setting]);
            }
            // Tags may have any name.
            !matches!(path.0.first(), Some(PathStep::Attribute(name)) if name.ends_with("_tags"))
        });
        let query = archive::contents(self, config, files).map_or(query, |it| query.and(it));
        Value::symbolic(Type::Dynamic, &self.not_simulated(Path::default()), query)
    }
}

/// The settings of provider blocks that say where a look-up is made, as opposed to how.
const WHEREABOUTS: [&str; 14] = [
    "account_id",
    "address",
    "cloud",
    "config_context",
    "host",
    "namespace",
    "organization",
    "owner",
    "profile",
    "project",
    "region",
    "role_arn",
    "subscription_id",
    "tenant_id",
];

/// A schema gives arguments that are left out null, and blocks an empty list.
fn is_unset(argument: &Value) -> bool {
    argument.is_null() || argument.as_items().is_some_and(<[Value]>::is_empty)
}

/// Stands for the attributes of an existing object that Planground knows nothing of.
/// They go by its id, so that they stay the same when it moves and differ once it is replaced.
pub(super) fn unreported(address: &ResourceInstance, object: &Value) -> Value {
    let identity = match object.get("id").filter(|id| !id.is_null()) {
        Some(id) => Fingerprint::of(&*address.resource.type_name).with([id]),
        None => Fingerprint::of(&address.to_string()),
    };
    Value::symbolic(Type::Dynamic, &not_simulated(address, Path::default()), identity)
}

pub(super) fn not_simulated(address: &ResourceInstance, path: Path) -> Origin {
    Origin::not_simulated(Cause::Attribute { instance: address.clone(), path })
}
