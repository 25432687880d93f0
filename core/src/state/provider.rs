//! Which `provider` block an object was applied with. Only that block can destroy it.

use std::rc::Rc;

use crate::addr::{Key, Part, quote};
use crate::source::Sources;
use crate::syntax;

/// The default is the root module's configuration without an alias, which needs no block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProviderConfiguration {
    /// The names of the calls that lead to the module with the block.
    pub calls: Vec<Rc<str>>,
    pub alias: Option<Rc<str>>,
    /// In OpenTofu, the instance of a block with `for_each`.
    pub key: Option<Rc<str>>,
}

impl ProviderConfiguration {
    /// Reads `module.a.provider["host/namespace/name"].alias["key"]`.
    pub(super) fn parse(address: &str) -> Option<Self> {
        let traversal = syntax::parse_traversal(&Sources::default().add("", address)).ok()?;
        let parts = traversal.parts().ok()?;
        let (mut calls, mut rest) = (Vec::new(), &parts[..]);
        while let [Part::Name(word), Part::Name(call), inner @ ..] = rest
            && &**word == "module"
        {
            calls.push(call.clone());
            rest = inner;
        }
        let [Part::Name(_), Part::Key(_), rest @ ..] = rest else { return None };
        let (alias, key) = match rest {
            [] => (None, None),
            [Part::Name(alias)] => (Some(alias), None),
            [Part::Name(alias), Part::Key(Key::Name(key))] => (Some(alias), Some(key)),
            _ => return None,
        };
        Some(Self { calls, alias: alias.cloned(), key: key.cloned() })
    }

    /// As a state file spells it.
    pub fn address(&self, source: &str) -> String {
        let calls: String = self.calls.iter().flat_map(|call| ["module.", call, "."]).collect();
        let alias = self.alias.as_ref().map(|alias| format!(".{alias}")).unwrap_or_default();
        let key = self.key.clone().map_or(Key::None, Key::Name);
        format!("{calls}provider[{}]{alias}{key}", quote(source))
    }

    pub fn is_same_block(&self, other: &Self) -> bool {
        (&self.calls, &self.alias) == (&other.calls, &other.alias)
    }
}
