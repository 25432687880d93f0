//! Suggests a patch for each deployment, and tries it on the others that read the same files.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_answers::{Deployment, Presence, RewrittenFile};
use planground_core::source::path;

use super::run::Run;
use super::sides::{RootFiles, Side};
use super::{Compared, Comparison};
use crate::{Message, Needs, message};

/// For each patch. One check costs an apply and two plans.
const MOST_CHECKED: usize = 12;

impl Comparison {
    /// Gives each review the rewrites that would spare what it destroys, with paths from the top.
    pub fn suggest_patches(&self, compared: &mut [Compared]) {
        for Compared { review, snapshot, .. } in compared {
            let (Some(snapshot), Some(own)) = (snapshot.take(), &review.deployment) else {
                continue;
            };
            let Some(mut rescue) = snapshot.rescue(review) else { continue };
            for file in &mut rescue.files {
                file.path = self.sides.get(Side::Head).real(&path::join(&own.root, &file.path));
            }
            rescue.remarks.extend(self.harm_to_others(own, &rescue.files));
            review.patch = Some(snapshot.patch(rescue));
        }
    }

    fn harm_to_others(&self, own: &Deployment, files: &[RewrittenFile]) -> Vec<Message> {
        let texts: BTreeMap<_, Rc<[u8]>> =
            files.iter().map(|it| (it.path.clone(), it.after.as_bytes().into())).collect();
        let is_other = |run: &Run| {
            let outline = run.root.outline(Side::Head);
            run.variant.presence == Presence::Kept
                && outline.is_some_and(|it| texts.keys().any(|path| it.files.contains(path)))
                && run.deployment() != *own
        };
        let others: Vec<_> = self.runs().filter(is_other).collect();
        let (mut remarks, mut unchecked) = (Vec::new(), others.len().saturating_sub(MOST_CHECKED));
        for run in others.iter().take(MOST_CHECKED) {
            match run.harm(&texts) {
                Ok(harm) => remarks.extend(harm.map(|reason| {
                    message!("review-patch-harms", name = run.deployment().name(), reason = reason)
                })),
                Err(_) => unchecked += 1,
            }
        }
        remarks
            .extend((unchecked > 0).then(|| message!("review-patch-unchecked", count = unchecked)));
        remarks
    }
}

impl Run<'_> {
    fn harm(&self, texts: &BTreeMap<String, Rc<[u8]>>) -> Result<Option<Message>, Needs> {
        let seen = Rc::default();
        let (base, files) = (self.apply_base(&seen)?, self.files(Side::Head, &seen));
        let patched = RootFiles { patched: texts.clone(), ..files.clone() };
        Ok(self.plan_head(&base, files)?.harm(&self.plan_head(&base, patched)?, true))
    }
}
