//! Proves each rewrite for the other deployments that read the rewritten files.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::{Failure, Message, Proposal, message};

use super::deployment::{Deployment, Evidence};
use super::git::Commit;
use super::others::{Other, Search};
use super::survey::{Survey, common_folder, module_files};
use super::views::{Texts, data_dir, real_path, shown_path};
use crate::progress;

/// What came of one other deployment, over all the rewrites.
#[derive(Clone)]
pub struct Verdict {
    /// Why the first rewrite that was declined for its sake is not safe there.
    pub risk: Option<Message>,
    /// It was checked against a state, and not against a commit or its files as they stand.
    pub has_state: bool,
}

pub struct Guard<'a> {
    own: &'a Deployment,
    commit: Option<Rc<Commit>>,
    /// Folders to search, beside those of the modules.
    searched: Vec<PathBuf>,
    skipped: Vec<PathBuf>,
    /// Made for the first rewrite, as are the deployments of each root.
    survey: OnceCell<Survey>,
    others: RefCell<BTreeMap<PathBuf, Vec<Other>>>,
    /// By the path that names the deployment.
    pub verdicts: RefCell<BTreeMap<String, Verdict>>,
    pub has_refused: Cell<bool>,
}

impl<'a> Guard<'a> {
    pub fn new(
        own: &'a Deployment,
        commit: Option<Rc<Commit>>,
        searched: Vec<PathBuf>,
        skipped: Vec<PathBuf>,
    ) -> Self {
        let (survey, others, verdicts, has_refused) = Default::default();
        Self { own, commit, searched, skipped, survey, others, verdicts, has_refused }
    }

    pub fn check(&self, proposal: &Proposal) -> Result<(), Message> {
        let refusal = self.refusal(proposal).unwrap_or_else(|failure| Some(failure.detail));
        self.has_refused.set(self.has_refused.get() || refusal.is_some());
        refusal.map_or(Ok(()), Err)
    }

    fn refusal(&self, proposal: &Proposal) -> Result<Option<Message>, Failure> {
        if let (Evidence::Unusable(reason), true) = (&self.own.evidence, proposal.has_moves) {
            return Ok(Some(reason.clone()));
        }
        let (before, after) = (by_real_path(proposal.before), by_real_path(proposal.after));
        let is_edited = |path: &&PathBuf| before.get(*path) != after.get(*path);
        let (survey, own_folder) = (self.survey(), real_path(Path::new(".")));
        let search = Search {
            own: self.own,
            commit: self.commit.as_ref(),
            loose_values_files: &survey.loose_values_files,
        };
        let (mut others, mut risks, mut risk_here) = (self.others.borrow_mut(), Vec::new(), None);
        for root in &survey.roots {
            let edited: Vec<_> = root.sources.iter().filter(is_edited).collect();
            let is_linked = |path: &&&PathBuf| edited.iter().filter(|it| it == path).count() > 1;
            if let Some(path) = edited.iter().find(is_linked).filter(|_| root.folder == own_folder)
            {
                return Ok(Some(message!("cli-fix-linked-twice", path = shown_path(path))));
            }
            if edited.is_empty() {
                continue;
            }
            if !others.contains_key(&root.folder) {
                others.insert(root.folder.clone(), search.deployments(root)?);
            }
            for other in &others[&root.folder] {
                if self.is_skipped(&other.path, &own_folder) {
                    continue;
                }
                let name = shown_path(&other.path);
                progress::report(message!("cli-progress-guarding", name = &name));
                let Some(verdict) = judge(other, &before, &after, proposal.has_moves)? else {
                    continue;
                };
                match verdict.risk.clone() {
                    Some(reason) if other.path == own_folder && other.is_guess => {
                        risk_here = Some(message!("cli-fix-defaults-at-risk", reason = reason));
                    }
                    Some(reason) if other.path == own_folder => {
                        risk_here = Some(message!("cli-fix-commit-at-risk", reason = reason));
                    }
                    risk => risks.extend(risk.map(|risk| (name.clone(), risk))),
                }
                let mut verdicts = self.verdicts.borrow_mut();
                let known = verdicts.entry(name).or_insert(verdict.clone());
                known.risk = known.risk.take().or(verdict.risk);
            }
        }
        let names: Vec<_> = risks.iter().map(|(name, _)| name.as_str()).collect();
        let risk_elsewhere = risks.first().map(|(first, reason)| {
            let (names, reason) = (names.join(", "), reason.clone());
            message!("cli-fix-at-risk", names = names, first = first, reason = reason)
        });
        Ok(risk_elsewhere.or(risk_here))
    }

    /// A folder stands for all that is in it. But `.` does not, since that would be nearly everything.
    fn is_skipped(&self, path: &Path, own_folder: &Path) -> bool {
        let path = real_path(path);
        self.skipped.iter().any(|it| path == *it || (it != own_folder && path.starts_with(it)))
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| {
            progress::report(message!("cli-progress-surveying"));
            let modules = module_files(&self.own.workspace);
            let downloads = data_dir(&self.own.workspace);
            let files = modules
                .iter()
                .flat_map(|(_, files)| files)
                .filter(|it| !it.starts_with(&downloads));
            let top = common_folder(&real_path(Path::new(".")), files.chain(&self.searched));
            Survey::of(&top, &self.own.workspace)
        })
    }
}

fn by_real_path(texts: &BTreeMap<String, String>) -> Rc<Texts> {
    let real =
        |(path, text): (&String, &String)| (real_path(Path::new(path)), text.as_bytes().into());
    Rc::new(texts.iter().map(real).collect())
}

/// `None` if it turns out to be no deployment.
fn judge(
    other: &Other,
    before: &Rc<Texts>,
    after: &Rc<Texts>,
    has_moves: bool,
) -> Result<Option<Verdict>, Failure> {
    let Other { deployment, is_guess, .. } = other;
    let current = deployment.plan(before, before)?;
    if *is_guess && current.has_errors() {
        return Ok(None);
    }
    let risk = match &deployment.evidence {
        Evidence::Unusable(reason) if has_moves && !current.has_errors() => Some(reason.clone()),
        _ => current.harm(&deployment.plan(before, after)?, has_moves),
    };
    Ok(Some(Verdict { risk, has_state: matches!(deployment.evidence, Evidence::State(_)) }))
}
