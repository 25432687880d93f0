//! What a value that is not simulated remembers: how it was made, and what is written in it.

use std::rc::Rc;

use super::collection::Extent;
use super::{Data, Fingerprint, Members, Origin, Type, Unknown, Value};

/// A longer string is remembered by its fingerprint alone.
const LONGEST_TEXT: usize = 1 << 20;
const MOST_GAPS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbol {
    pub fingerprint: Fingerprint,
    pub written: Option<Rc<Written>>,
}

#[derive(Debug)]
pub(crate) enum Written {
    Text(Text),
    Members(Members),
}

/// `"a-${x}-b"` has the pieces `a-` and `-b`, and one gap between them.
#[derive(Debug)]
pub(crate) struct Text {
    pub pieces: Vec<String>,
    pub gaps: Vec<Fingerprint>,
}

impl Written {
    pub(super) fn extent(&self) -> Extent {
        match self {
            Self::Text(text) => Extent::leaf(text.length()),
            Self::Members(members) => {
                let others = members.others.iter().flat_map(|(key, value)| [key, value]);
                Extent::around(others.chain([&members.written]).map(Value::extent))
            }
        }
    }
}

impl Text {
    fn length(&self) -> usize {
        self.pieces.iter().map(String::len).sum()
    }

    /// Joins strings and symbols, so that it makes no difference in how many steps they were joined.
    fn join(parts: &[Value]) -> Option<Self> {
        let mut joined = Self { pieces: vec![String::new()], gaps: Vec::new() };
        let mut length = 0;
        for part in parts {
            length += part.size();
            if length > LONGEST_TEXT || joined.gaps.len() > MOST_GAPS {
                return None;
            }
            let last = joined.pieces.last_mut()?;
            match (part.as_str(), part.written_text()) {
                (Some(text), _) => last.push_str(text),
                (_, Some(text)) => {
                    let (first, rest) = text.pieces.split_first()?;
                    last.push_str(first);
                    joined.pieces.extend_from_slice(rest);
                    joined.gaps.extend_from_slice(&text.gaps);
                }
                _ => {
                    joined.gaps.push(part.fingerprint());
                    joined.pieces.push(String::new());
                }
            }
        }
        Some(joined)
    }

    fn fingerprint(&self) -> Fingerprint {
        let gaps = self.gaps.iter().copied().fold(Fingerprint::of("text"), Fingerprint::and);
        self.pieces.iter().fold(gaps, |so_far, piece| so_far.and_text(piece))
    }
}

impl Symbol {
    pub fn opaque(fingerprint: Fingerprint) -> Self {
        Self { fingerprint, written: None }
    }

    /// Of the string that joins `parts`, which are strings and symbols.
    pub fn text(parts: &[Value]) -> Self {
        match Text::join(parts) {
            Some(text) => {
                Self { fingerprint: text.fingerprint(), written: Some(Written::Text(text).into()) }
            }
            None => Self::opaque(Fingerprint::of("text").with(parts)),
        }
    }

    pub fn collection(fingerprint: Fingerprint, members: Members) -> Self {
        Self { fingerprint, written: Some(Written::Members(members).into()) }
    }
}

impl Value {
    /// Whether this very value is not simulated, as opposed to something inside it.
    pub(crate) fn is_symbol(&self) -> bool {
        !self.is_known() && self.rests_on_symbols()
    }

    /// Whether symbols are all that keeps it from being wholly known.
    pub(crate) fn rests_on_symbols(&self) -> bool {
        matches!(self.origin(), Some(Origin::NotSimulated(_)))
    }

    pub(crate) fn symbol(&self) -> Option<&Symbol> {
        self.as_unknown().filter(|_| self.is_symbol()).map(|unknown| &unknown.symbol)
    }

    pub(crate) fn written_text(&self) -> Option<&Text> {
        match self.symbol()?.written.as_deref()? {
            Written::Text(text) => Some(text),
            Written::Members(_) => None,
        }
    }

    pub(crate) fn written_members(&self) -> Option<&Members> {
        match self.symbol()?.written.as_deref()? {
            Written::Members(members) => Some(members),
            Written::Text(_) => None,
        }
    }

    /// An unknown that has this fingerprint if it is not simulated.
    pub(crate) fn symbolic(ty: Type, origin: &Origin, fingerprint: Fingerprint) -> Self {
        Self::unknown(ty, origin.clone()).traced(|| fingerprint)
    }

    /// Says how the result of an operation was made. Symbols that it only passes on stay as they are.
    #[must_use]
    pub(crate) fn traced(self, how: impl FnOnce() -> Fingerprint) -> Self {
        self.described(|| Symbol::opaque(how()))
    }

    /// As [`Self::traced`], with what is written in it.
    #[must_use]
    pub(crate) fn described(self, how: impl FnOnce() -> Symbol) -> Self {
        if !self.rests_on_symbols() || !self.fingerprint().is_blank() {
            return self;
        }
        let whole = how();
        if self.is_symbol() {
            return self.with_symbol(whole);
        }
        self.transform(&mut |path, part| match part.fingerprint().is_blank() {
            true if part.is_known() => None,
            true => {
                let own = whole.fingerprint.and_text(&path.to_string());
                Some(part.with_symbol(Symbol::opaque(own)))
            }
            false => Some(part.clone()),
        })
    }

    /// Replaces what a symbol remembers. Leaves any other value alone.
    #[must_use]
    pub(crate) fn with_symbol(&self, symbol: Symbol) -> Self {
        let Some(unknown) = self.as_unknown().filter(|_| self.is_symbol()) else {
            return self.clone();
        };
        let unknown = Unknown { symbol, ..unknown.clone() };
        Self::new(Data::Unknown(Rc::new(unknown))).marked(self.marks)
    }

    /// Makes an unknown that was rebuilt from `original` the same symbol again.
    #[must_use]
    pub(crate) fn standing_for(self, original: &Unknown) -> Self {
        self.described(|| original.symbol.clone())
    }
}
