//! Labels that spread from a value to everything computed from it.

use std::ops::{BitOr, BitOrAssign};

use super::Value;
use crate::addr::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const SENSITIVE: Self = Self(1);
    pub const EPHEMERAL: Self = Self(2);
    /// Rests on a placeholder that Planground chose. The real tools have no such mark.
    pub const ASSUMED: Self = Self(4);
    /// Text that the console prints without quotes: what its `type` function gives.
    pub const VERBATIM: Self = Self(8);
    /// Rests on an identifier that Planground made up. It tells objects apart as a real one would,
    /// so no verdict doubts it, but its text proves nothing.
    pub const INVENTED: Self = Self(16);
    pub const MADE_UP: Self = Self(Self::ASSUMED.0 | Self::INVENTED.0);
    pub const ALL: Self = Self(31);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn sensitive(self) -> bool {
        self.intersects(Self::SENSITIVE)
    }

    pub fn ephemeral(self) -> bool {
        self.intersects(Self::EPHEMERAL)
    }

    pub fn assumed(self) -> bool {
        self.intersects(Self::ASSUMED)
    }

    pub fn invented(self) -> bool {
        self.intersects(Self::INVENTED)
    }

    /// Whether the real value may be another, so that no error may rest on this one.
    pub fn made_up(self) -> bool {
        self.intersects(Self::MADE_UP)
    }

    /// Whether messages must keep the value to themselves.
    pub fn secret(self) -> bool {
        self.sensitive() || self.ephemeral()
    }

    pub fn intersects(self, other: Self) -> bool {
        !self.only(other).is_empty()
    }

    #[must_use]
    pub fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }

    #[must_use]
    pub fn without(self, removed: Self) -> Self {
        Self(self.0 & !removed.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Marks> for Marks {
    fn from_iter<I: IntoIterator<Item = Marks>>(marks: I) -> Self {
        marks.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl Value {
    /// The marks on this value itself.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The marks on this value and on anything in it.
    pub fn deep_marks(&self) -> Marks {
        self.marks | self.inner_marks()
    }

    fn inner_marks(&self) -> Marks {
        self.summary().map_or(Marks::NONE, |summary| summary.marks)
    }

    /// Adds marks.
    #[must_use]
    pub fn marked(mut self, marks: Marks) -> Self {
        self.marks |= marks;
        self
    }

    /// Removes this value's own marks, and leaves those inside it.
    #[must_use]
    pub fn unmarked(&self) -> Self {
        Self::new(self.data.clone())
    }

    #[must_use]
    pub fn deeply_unmarked(&self) -> Self {
        self.without_marks(Marks::ALL)
    }

    /// Removes some marks, at every depth.
    #[must_use]
    pub fn without_marks(&self, removed: Marks) -> Self {
        let mut value = match self.inner_marks().intersects(removed) {
            true => self.map_children(|_, child| child.without_marks(removed)),
            false => self.clone(),
        };
        value.marks = value.marks.without(removed);
        value
    }

    /// Every marked place. With [`Self::deeply_unmarked`], it takes a value apart.
    pub fn marked_paths(&self) -> Vec<(Path, Marks)> {
        let mut found = Vec::new();
        self.walk(&mut |path, value| {
            if !value.marks.is_empty() {
                found.push((path.clone(), value.marks));
            }
            !value.inner_marks().is_empty()
        });
        found
    }

    /// Puts marks back. A path that leads nowhere is skipped.
    #[must_use]
    pub fn with_marked_paths(&self, paths: &[(Path, Marks)]) -> Self {
        if paths.is_empty() { self.clone() } else { self.mark_below(0, paths.iter().collect()) }
    }

    fn mark_below(&self, depth: usize, paths: Vec<&(Path, Marks)>) -> Self {
        let mut own = Marks::NONE;
        let mut by_child = std::collections::BTreeMap::<_, Vec<_>>::new();
        for entry @ (path, marks) in paths {
            match path.0.get(depth).map(|step| self.position(step)) {
                None => own |= *marks,
                Some(Some(child)) => by_child.entry(child).or_default().push(entry),
                Some(None) => {}
            }
        }
        if by_child.is_empty() {
            return self.clone().marked(own);
        }
        let mut children = self.children().to_vec();
        for (child, paths) in by_child {
            children[child] = children[child].mark_below(depth + 1, paths);
        }
        self.with_children(children).marked(own)
    }
}
