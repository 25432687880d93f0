//! The rewrites that keep existing objects.

use planground_answers::{Declined, Edit, Fixes, Move, Rewrite, RewrittenFile, Totals};
use planground_core::analysis::fixes::{Request, repair};
use planground_core::analysis::rewrite;

use crate::snapshot::parse_address;
use crate::{Message, Snapshot, message};

impl Snapshot {
    /// Every rewrite that applies, in all the configuration or in one block or module of it.
    /// `key` answers [`Declined::keys`]. It fails if `address` is not an address.
    pub fn fixes(&self, address: Option<&str>, key: Option<&str>) -> Result<Fixes, Message> {
        let address = address.map(parse_address).transpose()?;
        let repair = repair(&self.outcome, &Request { address: address.as_ref(), key });
        let file = |(path, after): (String, String)| {
            let before = self.outcome.sources().find(&path)?.text.clone();
            Some(RewrittenFile { path, before, after })
        };
        Ok(Fixes {
            made: repair.made.into_iter().map(|it| self.rewrite(it, Vec::new())).collect(),
            declined: repair
                .declined
                .iter()
                .map(|(it, why)| declined(it.to_string(), why))
                .collect(),
            files: repair.files.into_iter().filter_map(file).collect(),
        })
    }

    /// `moved` blocks for what the plan destroys and creates again under another name.
    pub fn renames(&self) -> Option<Rewrite> {
        self.rewrite_with_edits(rewrite::renames(&self.outcome, &|_, _| true)?)
    }

    /// Rewrites one block with `count`. `key` answers [`Declined::keys`].
    pub fn to_for_each(&self, block: &str, key: Option<&str>) -> Result<Rewrite, Declined> {
        let no_count =
            || declined(block.to_owned(), &message!("rewrite-no-count", block = block).into());
        let address = self.address(block).ok_or_else(no_count)?;
        let made = rewrite::to_for_each(&self.outcome, &self.prior.elements, &address, key);
        let made = made.map_err(|why| declined(block.to_owned(), &why))?;
        self.rewrite_with_edits(made).ok_or_else(no_count)
    }

    fn rewrite_with_edits(&self, made: rewrite::Rewrite) -> Option<Rewrite> {
        let edits = self.edits(&made.edits)?;
        Some(self.rewrite(made, edits))
    }

    fn rewrite(&self, made: rewrite::Rewrite, edits: Vec<Edit>) -> Rewrite {
        let rewrite::Rewrite { moves, description, summary, .. } = made;
        let (add, change, destroy) = (summary.add, summary.change, summary.destroy);
        let moved = |it: &rewrite::Move| Move {
            from: it.from.to_string(),
            to: it.to.to_string(),
            command: it.command(self.dialect()),
        };
        Rewrite {
            description,
            edits,
            moves: moves.iter().map(moved).collect(),
            totals: Totals { add, change, destroy, ..Totals::default() },
        }
    }
}

fn declined(block: String, why: &rewrite::Declined) -> Declined {
    let keys = match why {
        rewrite::Declined::ChooseKey(keys) => keys.iter().map(|key| key.to_string()).collect(),
        rewrite::Declined::Because(_) => Vec::new(),
    };
    Declined { block, reason: why.explain(), keys }
}
