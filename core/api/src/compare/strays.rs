//! Changed files that may well change a deployment, though none that was found reads them.

use std::collections::BTreeMap;

use planground_answers::{Deployment, Doubt, Presence, Review};

use super::revision::{folder_of, name_of};
use super::sides::Side;
use super::variants::{Search, Variant};
use crate::file_kinds::is_values_file;
use crate::message;

/// One review for each folder that has any. `variants` are those of each root of the survey.
pub fn reviews(search: &Search, variants: &[Vec<Variant>]) -> Vec<Review> {
    let Search { sides, survey, scope, .. } = search;
    if !scope.roots.is_empty() || !scope.var_files.is_empty() {
        return Vec::new();
    }
    let outlines = || survey.roots.iter().flat_map(|root| root.outlines());
    let is_read = |path: &String| {
        let leads_there = |variant: &Variant, side| {
            variant.files(side).iter().any(|it| it == path || sides.get(side).real(it) == *path)
        };
        survey.roots.iter().any(|root| root.folder == folder_of(path))
            || outlines().any(|outline| outline.files.contains(path))
            || variants
                .iter()
                .flatten()
                .any(|it| leads_there(it, Side::Base) || leads_there(it, Side::Head))
    };
    let sets_variable = |path: &str| {
        search.names(path).iter().any(|name| outlines().any(|it| it.variables.contains(name)))
    };
    let has_terragrunt = sides.paths().any(|path| name_of(path) == "terragrunt.hcl");
    let mut doubts = BTreeMap::<_, Vec<_>>::new();
    for path in &sides.changed {
        let text = if is_values_file(path) && !is_read(path) && sets_variable(path) {
            message!("review-stray-values", path = path)
        } else if has_terragrunt
            && path.ends_with(".hcl")
            && !name_of(path).trim_end_matches(".hcl").contains('.')
        {
            message!("review-terragrunt", path = path)
        } else {
            continue;
        };
        doubts.entry(folder_of(path)).or_default().push(Doubt { text, addresses: Vec::new() });
    }
    let review = |(folder, doubts): (&str, _)| {
        let (root, presence) = (folder.to_owned(), Presence::Unknown);
        let deployment = Deployment { root, var_files: Vec::new(), workspace: None, presence };
        Review { deployment: Some(deployment), doubts, ..Review::default() }
    };
    doubts.into_iter().map(review).collect()
}
