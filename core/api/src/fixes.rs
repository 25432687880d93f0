//! The rewrites that keep existing objects.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use planground_answers::{Caveat, Declined, Fixes, Move, Rewrite, RewrittenFile, Totals};
use planground_core::addr::Target;
use planground_core::analysis::fixes::{Check, Repair, Request, repair_by_edits, repair_checked};
use planground_core::analysis::rewrite::Remarks;
use planground_core::analysis::{EditedFiles, TextEdit, rewrite};
use planground_core::plan::Summary;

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
        Ok(self.as_fixes(repair_checked(&self.outcome, &request, &self.prior.elements, check)))
    }

    /// Those of one block or module that a patch can hold.
    pub(crate) fn fixes_by_edits(&self, address: &Target) -> Fixes {
        let request = Request { address: Some(address), key: None };
        self.as_fixes(repair_by_edits(&self.outcome, &request, &self.prior.elements))
    }

    fn as_fixes(&self, repair: Repair) -> Fixes {
        let doubts = self.edited(&[]).filter(|_| !repair.made.is_empty()).map(|mut files| {
            files.texts.extend(repair.files.clone());
            self.doubts_with(Rc::new(files))
        });
        let (caveats, has_errors) = doubts.unwrap_or_default();
        let existing = self.existing();
        let made = |(it, remarks)| Rewrite {
            caveats: caveats.clone(),
            has_errors,
            ..self.rewrite(it, remarks, &existing)
        };
        Fixes {
            made: repair.made.into_iter().zip(repair.remarks).map(made).collect(),
            declined: repair
                .declined
                .iter()
                .map(|(it, why)| declined(it.to_string(), why))
                .collect(),
            files: self.rewritten(repair.files),
        }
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
        self.rewrite_with_edits(rewrite::renames(&self.outcome, &|_, _| true)?, Remarks::default())
    }

    /// Rewrites one block with `count`. `key` answers [`Declined::keys`].
    pub fn to_for_each(&self, block: &str, key: Option<&str>) -> Result<Rewrite, Declined> {
        let no_count =
            || declined(block.to_owned(), &message!("rewrite-no-count", block = block).into());
        let address = self.address(block).ok_or_else(no_count)?;
        let made = rewrite::convert(&self.outcome, &self.prior.elements, &address, key);
        let (made, remarks) = made.map_err(|why| declined(block.to_owned(), &why))?;
        self.rewrite_with_edits(made, remarks).ok_or_else(no_count)
    }

    pub(crate) fn rewrite_with_edits(
        &self,
        made: rewrite::Rewrite,
        remarks: Remarks,
    ) -> Option<Rewrite> {
        let edits = self.edits(&made.edits)?;
        let files: Rc<dyn Files> = Rc::new(self.edited(&made.edits)?);
        let has_moves = !made.moves.is_empty();
        let harm_elsewhere =
            (!edits.is_empty()).then(|| self.harm_elsewhere(&files, has_moves)).flatten();
        let (caveats, has_errors) = self.doubts_with(files);
        Some(Rewrite {
            edits,
            caveats,
            has_errors,
            harm_elsewhere,
            ..self.rewrite(made, remarks, &self.existing())
        })
    }

    /// Every address that holds an existing object.
    fn existing(&self) -> HashSet<Target> {
        let existing = self.outcome.plan.changes.iter().filter(|it| it.before.is_some());
        existing.flat_map(|it| rewrite::containers(&it.address)).collect()
    }

    /// Takes the new texts by their paths.
    pub(crate) fn rewritten(&self, texts: BTreeMap<String, String>) -> Vec<RewrittenFile> {
        let file = |(path, after): (String, String)| {
            let before = self.outcome.sources().find(&path)?.text.clone();
            Some(RewrittenFile { path, before, after })
        };
        texts.into_iter().filter_map(file).collect()
    }

    pub(crate) fn edited(&self, edits: &[TextEdit]) -> Option<EditedFiles> {
        EditedFiles::new(&self.outcome.evaluation.project.sources, edits)
    }

    /// The caveats of the plan of these files, and whether it has errors.
    fn doubts_with(&self, files: Rc<dyn Files>) -> (Vec<Caveat>, bool) {
        let after = self.outcome.replan_whole(files, &self.outcome.prior);
        let after = after.as_ref().unwrap_or(&self.outcome);
        (after.plan.caveats(), after.has_errors())
    }

    fn rewrite(
        &self,
        made: rewrite::Rewrite,
        remarks: Remarks,
        existing: &HashSet<Target>,
    ) -> Rewrite {
        let Remarks { notes, remaining_shift, needs_commands, .. } = remarks;
        let rewrite::Rewrite { moves, description, summary, .. } = made;
        let Summary { add, change, destroy, import, forget } = summary;
        let moved = |it: &rewrite::Move| Move {
            from: it.from.to_string(),
            to: it.to.to_string(),
            command: it.command(self.dialect()),
        };
        Rewrite {
            description,
            caveats: Vec::new(),
            has_errors: false,
            harm_elsewhere: None,
            moves_nothing: !moves.is_empty() && !moves.iter().any(|it| existing.contains(&it.from)),
            notes,
            remaining_shift,
            needs_commands,
            edits: Vec::new(),
            moves: moves.iter().map(moved).collect(),
            totals: Totals { add, change, destroy, import, forget, ..Totals::default() },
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
