//! The sets of variable files that a root module is deployed with.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use planground_answers::Presence;
use planground_core::source::{Sources, path};
use planground_core::syntax;

use super::Scope;
use super::revision::{folder_of, is_within, name_of};
use super::sides::{Side, Sides};
use super::survey::{Root, Survey};
use crate::file_kinds::is_automatic_values_file;

/// One way to give a root module its variables. Each side reads those of the files that it has.
#[derive(Clone)]
pub struct Variant {
    pub base: Vec<String>,
    pub head: Vec<String>,
    pub presence: Presence,
}

impl Variant {
    pub fn files(&self, side: Side) -> &[String] {
        if side == Side::Base { &self.base } else { &self.head }
    }
}

pub struct Search<'a> {
    pub sides: &'a Sides,
    pub survey: &'a Survey,
    pub scope: &'a Scope,
    /// The variables that each file sets.
    pub names: RefCell<HashMap<String, Rc<[String]>>>,
}

impl Search<'_> {
    pub fn variants(&self, root: &Root) -> Vec<Variant> {
        let mut variants = match self.scope.var_files.is_empty() {
            true => self.found(root),
            false => self.named(root).map(|files| self.variant(&files)).into_iter().collect(),
        };
        let presence = match (&root.base, &root.head) {
            (None, _) => Presence::Added,
            (_, None) => Presence::Removed,
            _ => return variants,
        };
        variants.retain(|it| [Presence::Kept, presence].contains(&it.presence));
        variants.into_iter().map(|it| Variant { presence, ..it }).collect()
    }

    fn has(&self, side: Side, path: &str) -> bool {
        self.sides.given.contains_key(path) || self.sides.get(side).has_file(path)
    }

    fn exists(&self, path: &str) -> bool {
        self.has(Side::Head, path) || self.has(Side::Base, path)
    }

    fn variant(&self, files: &[String]) -> Variant {
        let of = |side| files.iter().filter(|path| self.has(side, path)).cloned().collect();
        Variant { base: of(Side::Base), head: of(Side::Head), presence: Presence::Kept }
    }

    /// A file that the user names, from the top or else from this root.
    pub fn locate(&self, root: &Root, name: &str) -> Option<String> {
        let beside = path::join(&root.folder, name);
        [name.to_owned(), beside].into_iter().find(|path| self.exists(path))
    }

    /// `None` if they are for other roots.
    fn named(&self, root: &Root) -> Option<Vec<String>> {
        let files = self.scope.var_files.iter().map(|name| self.locate(root, name));
        let files: Vec<_> = files.collect::<Option<_>>()?;
        let is_anothers = |path: &String| {
            let home = self.survey.values_files.iter().find(|(file, _)| file == path);
            match home.map(|(_, home)| home.as_deref()) {
                Some(Some(home)) => home != root.folder && !is_within(&root.folder, home),
                Some(None) => self.has_namesake(path) && !is_named_after(path, root),
                None => false,
            }
        };
        (!self.scope.roots.is_empty() || !files.iter().any(is_anothers)).then_some(files)
    }

    fn has_namesake(&self, path: &str) -> bool {
        self.survey.roots.iter().any(|root| is_named_after(path, root))
    }

    /// The root's own files and those named after it; failing those, any in no module's folder that
    /// set only its variables.
    fn found(&self, root: &Root) -> Vec<Variant> {
        let declares = |name: &String| root.outlines().any(|it| it.variables.contains(name));
        let (mut own, mut loose) = (Vec::new(), Vec::new());
        for (path, home) in &self.survey.values_files {
            let is_automatic =
                folder_of(path) == root.folder && is_automatic_values_file(name_of(path));
            match home {
                Some(home) if *home == root.folder && !is_automatic => own.push(path),
                None if is_named_after(path, root) => own.push(path),
                None if !self.has_namesake(path) => loose.push(path),
                _ => {}
            }
        }
        // The settings of a backend are often kept in a file with the same ending.
        own.retain(|path| self.names(path).is_empty() || self.names(path).iter().any(declares));
        let is_guess = own.is_empty();
        if is_guess {
            own = loose;
            own.retain(|path| {
                !self.names(path).is_empty() && self.names(path).iter().all(declares)
            });
        }
        let is_layer = |path: &&String| {
            is_common(path) && own.iter().any(|it| !is_common(it) && is_within(it, folder_of(path)))
        };
        let files: Vec<_> = own.iter().copied().filter(|path| !is_layer(path)).collect();
        let mut variants = self.paired(&files, &declares);
        if variants.is_empty() || (is_guess && !root.outlines().any(|it| it.has_required_variable))
        {
            variants.insert(0, self.variant(&[]));
        }
        variants
    }

    /// A file that only one side has starts or ends a deployment. But it may have been renamed, or
    /// take over from the defaults.
    fn paired(&self, files: &[&String], declares: &dyn Fn(&String) -> bool) -> Vec<Variant> {
        let layered = |file: &String| {
            let all = self.survey.values_files.iter().map(|(path, _)| path);
            let mut layers: Vec<_> = all
                .filter(|it| *it != file && is_common(it) && is_within(file, folder_of(it)))
                .filter(|it| self.names(it).iter().any(declares))
                .cloned()
                .collect();
            layers.sort_by_key(String::len);
            layers.push(file.clone());
            self.variant(&layers)
        };
        let renamed = |file: &String, side: Side, other: Side| {
            let is_twin = |it: &&&String| {
                !self.has(side, it) && self.sides.read(other, it) == self.sides.read(side, file)
            };
            files.iter().find(is_twin).copied()
        };
        let has_any = |side| files.iter().any(|file| self.has(side, file));
        let mut variants = Vec::new();
        for &file in files {
            let mut variant = layered(file);
            if !self.has(Side::Base, file) {
                match renamed(file, Side::Head, Side::Base) {
                    Some(earlier) => variant.base = layered(earlier).base,
                    None if has_any(Side::Base) => variant.presence = Presence::Added,
                    None => {}
                }
            } else if !self.has(Side::Head, file) && has_any(Side::Head) {
                if renamed(file, Side::Base, Side::Head).is_some() {
                    continue;
                }
                variant.presence = Presence::Removed;
            }
            variants.push(variant);
        }
        variants
    }

    pub fn names(&self, path: &str) -> Rc<[String]> {
        let read = || {
            let bytes =
                self.sides.read(Side::Head, path).or_else(|_| self.sides.read(Side::Base, path));
            let text = String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned();
            let (body, _) = syntax::parse_file(&Sources::default().add(path, &text));
            body.attributes.iter().map(|it| it.name.text.to_string()).collect()
        };
        self.names.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }
}

fn stem(path: &str) -> &str {
    name_of(path).split('.').next().unwrap_or_default()
}

/// `common.tfvars` is read before the files beside and below it.
fn is_common(path: &str) -> bool {
    stem(path) == "common"
}

/// `vars/prod/dns.tfvars` and `vars/dns/prod.tfvars` are both for a root in a folder `dns`.
fn is_named_after(path: &str, root: &Root) -> bool {
    let name = name_of(&root.folder);
    name != "." && !is_common(path) && (stem(path) == name || name_of(folder_of(path)) == name)
}
