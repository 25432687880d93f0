//! Version constraints, as in `required_version` and `required_providers`.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

use crate::sort;

/// A list of comparisons, such as `>= 1.6, != 1.9.0, ~> 1.2`, all of which must hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    text: Rc<str>,
    comparisons: Vec<(Operator, Version)>,
}

/// In the order in which the real tools list comparisons with one version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Operator {
    Above,
    AtLeast,
    Exactly,
    Compatible,
    AtMost,
    Below,
    Not,
}

/// Longer spellings come before those that they start with.
const OPERATORS: [(&str, Operator); 7] = [
    (">=", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("!=", Operator::Not),
    ("~>", Operator::Compatible),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("=", Operator::Exactly),
];

/// Unlike a semantic version, it may have any number of parts, and `~>` depends on how many.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Version {
    numbers: Vec<u64>,
    is_prerelease: bool,
}

impl Constraint {
    pub fn parse(text: &str) -> Option<Self> {
        let comparison = |part: &str| {
            let part = part.trim();
            let (operator, rest) = (OPERATORS.iter())
                .find_map(|(sign, operator)| Some((*operator, part.strip_prefix(sign)?)))
                .unwrap_or((Operator::Exactly, part));
            Some((operator, Version::parse(rest.trim_start())?))
        };
        let comparisons = text.split(',').map(comparison).collect::<Option<_>>()?;
        Some(Self { text: text.into(), comparisons })
    }

    /// Whether a release, such as `6.2.0`, meets the constraint.
    pub fn allows(&self, release: &str) -> bool {
        Version::parse(release).is_some_and(|release| {
            self.comparisons.iter().all(|(operator, bound)| operator.holds(&release, bound))
        })
    }

    /// The newest release that meets it. A prerelease does so only if it is named exactly.
    pub fn newest<'a>(&self, releases: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let named = self.text.trim_matches(['=', ' ', 'v']);
        let parsed = releases.filter_map(|text| Some((Version::parse(text)?, text)));
        let allowed = parsed.filter(|(version, text)| match version.is_prerelease {
            true => text.trim_start_matches('v') == named,
            false => self.allows(text),
        });
        allowed.max_by(|(a, _), (b, _)| a.compare(b)).map(|(_, text)| text)
    }

    /// All of them together, as the real tools print a provider's: `>= 3.0.0, ~> 3.1, < 4.0.0`.
    pub fn canonical<'a>(constraints: impl Iterator<Item = &'a Self>) -> String {
        let written = constraints.flat_map(|it| it.comparisons.iter().zip(it.text.split(',')));
        let mut comparisons: Vec<_> = written.collect();
        sort::by(&mut comparisons, |((a, x), _), ((b, y), _)| x.compare(y).then(a.cmp(b)));
        let spell = |((operator, version), written): (&(Operator, Version), &str)| {
            let sign = OPERATORS.iter().find(|it| it.1 == *operator && it.1 != Operator::Exactly);
            let is_short = *operator == Operator::Compatible && version.numbers.len() < 3;
            let places = 0..if is_short { 2 } else { 3 };
            let numbers: Vec<_> = places.map(|place| version.number(place).to_string()).collect();
            let label =
                written.find(['-', '+']).and_then(|at| written.get(at..)).unwrap_or_default();
            let sign = sign.map(|(sign, _)| format!("{sign} ")).unwrap_or_default();
            format!("{sign}{}{}", numbers.join("."), label.trim_end())
        };
        let mut parts: Vec<_> = comparisons.into_iter().map(spell).collect();
        parts.dedup();
        parts.join(", ")
    }

    /// How far a release is from meeting the constraint: 0 if it does, and more for each major version.
    pub(crate) fn distance(&self, release: &str) -> u64 {
        let Some(release) = Version::parse(release) else { return u64::MAX };
        let broken = self.comparisons.iter().filter(|(it, bound)| !it.holds(&release, bound));
        let majors = broken.map(|(_, bound)| release.number(0).abs_diff(bound.number(0)));
        majors.max().map_or(0, |majors| majors.saturating_add(1))
    }

    pub fn names_prerelease(&self) -> bool {
        self.comparisons.iter().any(|(_, bound)| bound.is_prerelease)
    }
}

impl Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Operator {
    fn holds(self, release: &Version, bound: &Version) -> bool {
        let order = release.compare(bound);
        match self {
            Self::AtLeast => order.is_ge(),
            Self::AtMost => order.is_le(),
            Self::Not => order.is_ne(),
            Self::Above => order.is_gt(),
            Self::Below => order.is_lt(),
            Self::Exactly => order.is_eq(),
            Self::Compatible => {
                let mut fixed = 0..bound.numbers.len() - 1;
                order.is_ge() && fixed.all(|place| release.number(place) == bound.number(place))
            }
        }
    }
}

impl Version {
    fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('v').unwrap_or(text);
        let (text, build) = text.split_once('+').map_or((text, None), |(a, b)| (a, Some(b)));
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let (numbers, prerelease) = text.split_at(end);
        let is_label = |label: &str| {
            let allowed = |c: char| c.is_ascii_alphanumeric() || "-~".contains(c);
            label.split('.').all(|part| !part.is_empty() && part.chars().all(allowed))
        };
        let is_prerelease = !prerelease.is_empty();
        let numbers = numbers.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        (build.is_none_or(is_label) && (!is_prerelease || is_label(prerelease)))
            .then_some(Self { numbers, is_prerelease })
    }

    fn number(&self, place: usize) -> u64 {
        self.numbers.get(place).copied().unwrap_or(0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let places = 0..self.numbers.len().max(other.numbers.len());
        let by_numbers = (places.clone().map(|place| self.number(place)))
            .cmp(places.map(|place| other.number(place)));
        by_numbers.then(other.is_prerelease.cmp(&self.is_prerelease))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(constraint: &str, release: &str) -> bool {
        Constraint::parse(constraint).unwrap().allows(release)
    }

    #[test]
    fn compatible_lets_only_the_last_number_grow() {
        assert!(allows("~> 1.11", "1.15.5"));
        assert!(!allows("~> 1.11", "2.0.0"));
        assert!(allows("~> 1.11.0", "1.11.5"));
        assert!(!allows("~> 1.11.0", "1.15.5"));
        assert!(!allows("~> 1.12", "1.11.5"));
        assert!(allows("~> 1", "2.0.0"));
    }

    #[test]
    fn every_comparison_must_hold() {
        assert!(allows(">= 1.6, != 1.9.0,<2", "1.15.5"));
        assert!(!allows(">= 1.6, != 1.9", "1.9.0"));
        assert!(allows("v1.9+build", "1.9.0"));
        assert!(allows("> 1.9.0-rc1", "1.9.0"));
    }

    #[test]
    fn other_notations_are_refused() {
        for text in ["", "latest", "^1.2", "1.x", "1.*", ">= 1 < 2", "== 1.0", "1.", ">= 1,"] {
            assert_eq!(Constraint::parse(text), None, "{text}");
        }
    }
}
