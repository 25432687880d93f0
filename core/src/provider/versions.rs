//! Which measured release stands for the version that a project would install.

use super::Release;
use super::catalog::canonical;
use crate::config::Constraint;

/// Stands for whatever a provider's newest version is.
const FUTURE: &str = "999.0.0";

#[derive(Default)]
pub struct Versions(Vec<Wish>);

struct Wish {
    source: String,
    constraint: Constraint,
    is_locked: bool,
}

impl Versions {
    pub fn note(&mut self, source: &str, constraint: Constraint, is_locked: bool) {
        self.0.push(Wish { source: canonical(source), constraint, is_locked });
    }

    /// The nearest to the lock file's version, or else to the constraints. Of equals, the newest.
    pub fn release(&self, source: &str) -> Option<&'static Release> {
        let distance = |release: &Release, is_locked| {
            let wishes = self.of(source).filter(|wish| wish.is_locked == is_locked);
            wishes
                .map(|wish| wish.constraint.distance(release.version))
                .fold(0, u64::saturating_add)
        };
        Release::all_of(source).min_by_key(|it| (distance(it, true), distance(it, false)))
    }

    /// Whether the project may be taken to use this very release.
    pub fn accept(&self, source: &str, release: &Release) -> bool {
        let allows = |version| self.of(source).all(|wish| wish.constraint.allows(version));
        canonical(release.source) == canonical(source)
            && allows(release.version)
            && !(release.is_outdated && allows(FUTURE))
    }

    fn of(&self, source: &str) -> impl Iterator<Item = &Wish> {
        let source = canonical(source);
        self.0.iter().filter(move |wish| wish.source == source)
    }
}
