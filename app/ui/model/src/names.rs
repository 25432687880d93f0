//! Finds the part of a name that tells it from its neighbours, for when the whole does not fit.

use planground_protocol::{Cell, Row, Shown};

/// Names further apart than this many rows are not seen together.
const REACH: usize = 25;
/// A shared start shorter than this, in characters, would save no room.
const SHORTEST_START: usize = 6;
/// How far back the start of a word is sought: `production-web01` is cut before `-web01`.
const LONGEST_WORD: usize = 6;

/// Where each text of a row is cut: the length in bytes of its shared start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cuts {
    pub address: usize,
    pub before: CellCuts,
    pub after: CellCuts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCuts {
    pub key: usize,
    pub label: usize,
}

pub fn cuts(rows: &[Row], index: usize) -> Cuts {
    let Some(row) = rows.get(index) else { return Cuts::default() };
    let near = &rows[index.saturating_sub(REACH)..rows.len().min(index + REACH + 1)];
    let cells: Vec<_> = near.iter().flat_map(|row| [&row.before, &row.after]).flatten().collect();
    let of_cell = |cell: &Cell| cell_cuts(cell, &cells);
    Cuts {
        address: cut(&row.address, &mut near.iter().map(|other| &*other.address)),
        before: row.before.as_ref().map(of_cell).unwrap_or_default(),
        after: row.after.as_ref().map(of_cell).unwrap_or_default(),
    }
}

pub fn cell_cuts(cell: &Cell, among: &[&Cell]) -> CellCuts {
    CellCuts {
        key: cut(&cell.key, &mut among.iter().map(|other| &*other.key)),
        label: cut(label(cell), &mut among.iter().map(|other| label(other))),
    }
}

fn label(cell: &Cell) -> &str {
    match &cell.label {
        Some(Shown::Text(text) | Shown::Assumed(text)) => text,
        _ => "",
    }
}

/// Where a name parts from the one most like it: before `-a` in `production-eu-frontend-a`.
fn cut(name: &str, others: &mut dyn Iterator<Item = &str>) -> usize {
    let shared = |other: &str| {
        let (own, other, mut same) = (name.as_bytes(), other.as_bytes(), 0);
        while same < own.len() && same < other.len() && own[same] == other[same] {
            same += 1;
        }
        if same == own.len() && same == other.len() { 0 } else { same }
    };
    if name.len() < SHORTEST_START {
        return 0;
    }
    let longest = name.floor_char_boundary(others.map(shared).max().unwrap_or(0));
    let mut backwards = name[..longest].char_indices().rev();
    let word = backwards.clone().take(LONGEST_WORD).find(|(_, it)| !it.is_alphanumeric());
    let at = word.or(backwards.nth(1)).map_or(0, |(at, _)| at);
    if name[..at].chars().count() < SHORTEST_START { 0 } else { at }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn telling<const N: usize>(names: [&str; N]) -> [&str; N] {
        names.map(|name| &name[cut(name, &mut names.into_iter())..])
    }

    #[test]
    fn a_name_is_cut_at_the_word_in_which_it_differs() {
        assert_eq!(telling(["production-web-a", "production-web-b"]), ["-a", "-b"]);
        assert_eq!(telling(["production-eu1-web", "production-eu2-web"]), ["-eu1-web", "-eu2-web"]);
        assert_eq!(telling(["productionfrontend01", "productionfrontend02"]), ["d01", "d02"]);
        assert_eq!(telling(["производство-а", "производство-б"]), ["-а", "-б"]);
    }

    #[test]
    fn each_name_is_told_from_its_own_look_alike() {
        let names = ["production-web-a", "staging-web-a", "staging-web-b", "production-db-a", "x"];
        assert_eq!(telling(names), ["-web-a", "-a", "-b", "-db-a", "x"]);
        assert_eq!(telling(["web-a", "web-b", "web-b"]), ["web-a", "web-b", "web-b"]);
    }
}
