//! Without the earlier text, one edit to `default_tags` shows as a difference in every block.
//! Equal differences are one root cause, so that it does not fill the answer with groups.

use foldhash::{HashMap, HashSet};

use super::Explainer;
use super::hop::spelled;
use crate::analysis::Label;
use crate::analysis::cause::block_of;
use crate::analysis::cause::search::Kind;
use crate::value::Value;
use crate::{Message, message};

impl Explainer<'_> {
    /// A change's own difference in words, and the number of blocks that have it, if several do.
    pub(super) fn shared_difference(&self, change: usize) -> Option<(Message, usize)> {
        let own = self.own_difference(change)?;
        let counts = self.differences.get_or_init(|| {
            let found = (0..self.links.len()).filter_map(|it| {
                Some((self.own_difference(it)?, block_of(&self.change(it).address)))
            });
            let mut counts = HashMap::default();
            for (difference, _) in found.collect::<HashSet<_>>() {
                *counts.entry(difference).or_default() += 1;
            }
            counts
        });
        let count = *counts.get(&own).filter(|count| **count > 1)?;
        Some((own, count))
    }

    fn own_difference(&self, change: usize) -> Option<Message> {
        let link = Some(&self.links[change].link).filter(|it| it.kind == Kind::Differs)?;
        let difference = link.difference.as_ref().filter(|it| !it.is_secret)?;
        let shown = |value: &Value| match Label::of(value) {
            Some(label @ Label::Text { .. }) => Some(label.to_string()),
            _ => value.is_null().then(|| "null".to_owned()),
        };
        let (old, new) = (shown(&difference.before)?, shown(&difference.after)?);
        Some(message!("cause-from-to", name = spelled(&difference.path), old = old, new = new))
    }
}
