//! Which of the things that a user can choose bear on this plan.

use planground_answers::Step;
use planground_core::source::Source;
use planground_core::syntax::{self, Body};

use crate::Snapshot;

impl Snapshot {
    /// Whether any module reads `terraform.workspace`.
    pub fn reads_workspace(&self) -> bool {
        let names = ["terraform.workspace", "tofu.workspace"];
        let reads = |source: &Source| {
            // The tree tells a reference from a comment, and only a few files get that far.
            (source.text.match_indices(".workspace")).any(|(at, word)| {
                names.iter().any(|it| source.text[..at + word.len()].ends_with(it))
            }) && (source.path.ends_with(".json") || refers(&syntax::parse_file(source).0, &names))
        };
        let paths = self.outcome.config().nodes.iter().flat_map(|node| &node.module.files);
        paths.filter_map(|path| self.outcome.sources().find(path)).any(|source| reads(&source))
    }

    pub(crate) fn unread_var_files(&self, step: &Step) -> Vec<String> {
        let paths = step.files.iter().map(|file| &file.path);
        let is_unread = |path: &&String| {
            path.trim_end_matches(".json").ends_with(".tfvars")
                && !path.contains(".terraform/")
                && self.outcome.sources().find(&self.engine_path(path)).is_none()
        };
        paths.filter(is_unread).cloned().collect()
    }
}

fn refers(body: &Body, names: &[&str]) -> bool {
    let mut references = body.attributes.iter().flat_map(|it| syntax::references(&it.value));
    references.any(|reference| names.contains(&&*reference.to_string()))
        || body.blocks.iter().any(|block| refers(&block.body, names))
}
