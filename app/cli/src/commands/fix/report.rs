//! What `fix` says: the rewrites, what they were checked against, and what had to be assumed.

use std::collections::BTreeMap;

use planground_api::answers::json::{self, Said};
use planground_api::answers::{Declined, Fixes, Totals};
use planground_api::{Failure, Message, message};

use super::deployment::Evidence;
use super::guard::Verdict;
use crate::terminal::Terminal;

pub struct Report<'a> {
    pub fixes: &'a Fixes,
    pub evidence: &'a Evidence,
    pub others: BTreeMap<String, Verdict>,
    pub skipped: Vec<&'a str>,
    pub reads_workspace: bool,
    pub is_written: bool,
}

pub fn why_declined(declined: &Declined) -> Message {
    let (block, reason) = (&declined.block, declined.reason.clone());
    match declined.keys.is_empty() {
        _ if block.is_empty() => reason,
        false => message!("cli-fix-choose-key", block = block, reason = reason),
        true => message!("cli-fix-declined", block = block, reason = reason),
    }
}

impl Report<'_> {
    /// Standard output holds only the patch or the commands, so that it can be piped.
    pub fn print(&self, as_commands: bool, terminal: &Terminal) -> Result<(), Failure> {
        if terminal.wants_json {
            return terminal.print_json(&self.json(terminal));
        }
        let moves = self.fixes.made.iter().flat_map(|rewrite| &rewrite.moves);
        terminal.write(&match as_commands {
            true => moves.map(|it| format!("{}\n", it.command)).collect(),
            false => self.patch(),
        })?;
        self.remarks(as_commands).into_iter().for_each(|remark| terminal.remark(remark));
        Ok(())
    }

    fn patch(&self) -> String {
        planground_api::unified_diff(&self.fixes.files, 3)
    }

    fn remarks(&self, as_commands: bool) -> Vec<Message> {
        let Fixes { made, declined, .. } = self.fixes;
        let mut remarks = Vec::new();
        for rewrite in made {
            remarks.push(rewrite.description.clone());
            // Whoever sees a `state mv` twice may run it twice.
            if rewrite.needs_commands && !as_commands {
                remarks.push(message!("cli-fix-commands", commands = rewrite.commands()));
            }
            remarks.extend(rewrite.notes.iter().chain(&rewrite.remaining_shift).cloned());
        }
        remarks.extend(declined.iter().map(why_declined));
        let Some(last) = made.last() else {
            remarks.push(message!("cli-fix-nothing"));
            return remarks;
        };
        remarks.extend(match self.evidence {
            Evidence::State(path) | Evidence::Simulated(path) => {
                Some(message!("cli-fix-against-state", path = path.display().to_string()))
            }
            Evidence::Plan { name, .. } => Some(message!("cli-fix-against-state", path = name)),
            _ => None,
        });
        let safe = self.names_of_others(|it| it.risk.is_none());
        remarks.extend(safe.map(|names| message!("cli-fix-others-safe", names = names)));
        let assumptions = self.assumptions();
        remarks.extend(assumptions.iter().cloned());
        remarks.extend(last.caveats.iter().map(|caveat| caveat.text()));
        remarks.extend(last.has_errors.then(|| message!("pitfall-errors-left")));
        let Totals { add, change, destroy, .. } = last.totals;
        let next = match self.is_written {
            _ if self.fixes.files.is_empty() && as_commands => message!("cli-fix-no-file"),
            _ if self.fixes.files.is_empty() => message!("cli-fix-only-commands"),
            true => message!("cli-fix-written"),
            false => message!("cli-fix-not-written"),
        };
        remarks.push(match () {
            () if last.has_errors || !last.caveats.is_empty() || !self.knows_applied() => {
                message!("cli-fix-unproved", next = next)
            }
            () if last.needs_commands => {
                message!(
                    "cli-fix-after-commands",
                    add = add,
                    change = change,
                    destroy = destroy,
                    next = next
                )
            }
            () if assumptions.is_empty() => {
                message!(
                    "cli-fix-proved",
                    add = add,
                    change = change,
                    destroy = destroy,
                    next = next
                )
            }
            () => {
                message!(
                    "cli-fix-if-so",
                    add = add,
                    change = change,
                    destroy = destroy,
                    next = next
                )
            }
        });
        remarks
    }

    fn knows_applied(&self) -> bool {
        !matches!(self.evidence, Evidence::Nothing | Evidence::Unusable(_))
    }

    fn names_of_others(&self, is_meant: impl Fn(&Verdict) -> bool) -> Option<String> {
        let meant = self.others.iter().filter(|(name, it)| *name != "." && is_meant(it));
        let names: Vec<_> = meant.map(|(name, _)| name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// What must be true for the rewrites to be safe, and was not checked.
    fn assumptions(&self) -> Vec<Message> {
        let (made, mut all) = (&self.fixes.made, Vec::new());
        if made.is_empty() {
            return all;
        }
        let mut unapplied = made.iter().filter(|it| it.moves_nothing).flat_map(|it| &it.moves);
        if let Evidence::Commit { id, uncommitted } = self.evidence {
            all.push(message!("cli-fix-assumes-commit", commit = id));
            if !uncommitted.is_empty() {
                all.push(message!("cli-fix-assumes-uncommitted", names = uncommitted.join(", ")));
            }
        }
        if let Evidence::Plan { misjudged, .. } = self.evidence
            && let Some(first) = misjudged.first()
        {
            all.push(message!("cli-real-plan-misjudged", first = first, count = misjudged.len()));
        }
        match unapplied.next() {
            Some(first) if self.knows_applied() => {
                all.push(message!("cli-fix-assumes-block", address = &first.from));
            }
            Some(_) => all.push(message!("cli-fix-assumes-list")),
            None if !self.knows_applied() => all.push(message!("cli-fix-assumes-empty")),
            None => {}
        }
        let stateless = self.names_of_others(|it| it.risk.is_none() && !it.has_state);
        all.extend(stateless.map(|names| message!("cli-fix-assumes-others", names = names)));
        all.extend(self.reads_workspace.then(|| message!("cli-fix-assumes-workspaces")));
        if !self.skipped.is_empty() {
            all.push(message!("cli-fix-assumes-skipped", names = self.skipped.join(", ")));
        }
        all
    }

    fn json(&self, terminal: &Terminal) -> json::CheckedFixes {
        let said = |message: &Message| Said::new(message, &terminal.catalog);
        let (source, name) = match self.evidence {
            Evidence::State(path) => ("state", Some(path.display().to_string())),
            Evidence::Simulated(path) => ("simulated_state", Some(path.display().to_string())),
            Evidence::Plan { name, .. } => ("plan", Some(name.clone())),
            Evidence::Commit { id, .. } => ("commit", Some(id.clone())),
            Evidence::Unusable(_) | Evidence::Nothing => ("assumed", None),
        };
        let other = |(path, verdict): (&String, &Verdict)| json::OtherDeployment {
            path: path.clone(),
            risk: verdict.risk.as_ref().map(said),
        };
        let assumptions: Vec<_> = self.assumptions().iter().map(said).collect();
        let is_certain =
            self.fixes.made.last().is_some_and(|last| last.caveats.is_empty() && !last.has_errors)
                && self.fixes.made.iter().all(|it| it.remaining_shift.is_none());
        json::CheckedFixes {
            fixes: self.fixes.json(self.patch(), self.is_written, &terminal.catalog),
            proved: is_certain && assumptions.is_empty(),
            applied: json::Applied { source, name },
            assumptions,
            others: self.others.iter().map(other).collect(),
        }
    }
}
