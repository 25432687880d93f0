//! The rewrites that keep existing objects.

use std::rc::Rc;

use planground_answers::{Caveat, Declined, Edit, Fixes, Move, Rewrite, RewrittenFile, Totals};
use planground_core::analysis::fixes::{Check, Request, repair_checked};
use planground_core::analysis::{EditedFiles, TextEdit, rewrite};

use crate::snapshot::parse_address;
use crate::{Files, Message, Snapshot, message};

impl Snapshot {
    /// Every rewrite that applies, in all the configuration or in one block or module of it.
    /// `key` answers [`Declined::keys`]. It fails if `address` is not an address.
    pub fn fixes(&self, address: Option<&str>, key: Option<&str>) -> Result<Fixes, Message> {
        self.checked_fixes(address, key, &|_| Ok(()))
    }

    /// As [`Self::fixes`], for a host that knows of other deployments of the same files. It is asked
    /// about each rewrite, and can answer with their [`Self::harm`].
    pub fn checked_fixes(
        &self,
        address: Option<&str>,
        key: Option<&str>,
        check: Check,
    ) -> Result<Fixes, Message> {
        let address = address.map(parse_address).transpose()?;
        let request = Request { address: address.as_ref(), key };
        let repair = repair_checked(&self.outcome, &request, &self.prior.elements, check);
        let caveats = self.edited(&[]).filter(|_| !repair.made.is_empty()).map(|mut files| {
            files.texts.extend(repair.files.clone());
            self.caveats_with(Rc::new(files))
        });
        let made = |it| self.rewrite(it, Vec::new(), caveats.clone().unwrap_or_default());
        let file = |(path, after): (String, String)| {
            let before = self.outcome.sources().find(&path)?.text.clone();
            Some(RewrittenFile { path, before, after })
        };
        Ok(Fixes {
            made: repair.made.into_iter().map(made).collect(),
            declined: repair
                .declined
                .iter()
                .map(|(it, why)| declined(it.to_string(), why))
                .collect(),
            files: repair.files.into_iter().filter_map(file).collect(),
        })
    }

    /// What a rewrite that was made for another root module, workspace or variable file would do to
    /// this one, or why that cannot be told. `None` if it is safe.
    ///
    /// `rewritten` plans the rewritten files with the same options and state as this snapshot.
    pub fn harm(&self, rewritten: &Self, has_moves: bool) -> Option<Message> {
        rewrite::harm(&self.outcome, &rewritten.outcome, &self.prior.elements, has_moves)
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
        let files: Rc<dyn Files> = Rc::new(self.edited(&made.edits)?);
        let harm_elsewhere = self.harm_elsewhere(&files);
        Some(Rewrite { harm_elsewhere, ..self.rewrite(made, edits, self.caveats_with(files)) })
    }

    fn edited(&self, edits: &[TextEdit]) -> Option<EditedFiles> {
        EditedFiles::new(&self.outcome.evaluation.project.sources, edits)
    }

    fn caveats_with(&self, files: Rc<dyn Files>) -> Vec<Caveat> {
        let after = self.outcome.replan_whole(files, &self.outcome.prior);
        after.as_ref().unwrap_or(&self.outcome).plan.caveats()
    }

    fn rewrite(&self, made: rewrite::Rewrite, edits: Vec<Edit>, caveats: Vec<Caveat>) -> Rewrite {
        let rewrite::Rewrite { moves, description, summary, .. } = made;
        let (add, change, destroy) = (summary.add, summary.change, summary.destroy);
        let moved = |it: &rewrite::Move| Move {
            from: it.from.to_string(),
            to: it.to.to_string(),
            command: it.command(self.dialect()),
        };
        let existing = self.outcome.plan.changes.iter().filter(|it| it.before.is_some());
        let mut existing = existing.map(|it| &it.address);
        let moves_something =
            existing.any(|address| moves.iter().any(|it| it.from.contains(address)));
        Rewrite {
            description,
            caveats,
            harm_elsewhere: None,
            moves_nothing: !moves.is_empty() && !moves_something,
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
