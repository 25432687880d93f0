//! The address of a repository, a folder or a comparison on GitHub.

use percent_encoding::percent_decode_str;
use planground_messages::{Message, message};

use super::Pin;
use super::install::as_listed;
use crate::kinds;

pub const FRAGMENT: &str = "#github=";

#[derive(Clone, Debug, PartialEq)]
pub struct GitHubAddress {
    pub head: Pin,
    /// What to compare it with.
    pub base: Option<Pin>,
}

impl GitHubAddress {
    /// Takes what GitHub's pages have in the address bar, or `OWNER/REPO@REF/PATH`. `REF` may be
    /// `BASE...HEAD`, and has a slash as `%2F`.
    pub fn read(text: &str) -> Result<Self, Message> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default();
        let starts = ["https://", "http://", "git@", "www."];
        let text = starts.iter().fold(text, |rest, start| rest.strip_prefix(start).unwrap_or(rest));
        let on_site = text.strip_prefix("github.com/").or(text.strip_prefix("github.com:"));
        let parts: Vec<_> =
            on_site.unwrap_or(text).split('/').filter(|it| !it.is_empty()).collect();
        let (owner, name, references, path) = match (on_site, &parts[..]) {
            (Some(_), [owner, name]) => (*owner, *name, String::new(), &[][..]),
            (Some(_), [owner, name, "tree" | "commit", reference, path @ ..]) => {
                (*owner, *name, reference.to_string(), path)
            }
            (Some(_), [owner, name, "blob", reference, path @ .., _]) => {
                (*owner, *name, reference.to_string(), path)
            }
            (Some(_), [owner, name, "releases", "tag", tag]) => {
                (*owner, *name, tag.to_string(), &[][..])
            }
            (Some(_), [owner, name, "compare", range @ ..]) if range.concat().contains("..") => {
                (*owner, *name, range.join("/"), &[][..])
            }
            (None, [owner, release, path @ ..]) => {
                let (name, reference) = release.split_once('@').unwrap_or((release, ""));
                (*owner, name, reference.to_owned(), path)
            }
            _ => return Err(message!("ui-github-address")),
        };
        let is_name = |name: &str, signs: &str| {
            name.chars().any(|c| c != '.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
        };
        if !is_name(owner, "-") || !is_name(name, "-_.") {
            return Err(message!("ui-github-address"));
        }
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let pin = |reference: &str| Pin {
            repository: format!("{owner}/{}", name.trim_end_matches(".git")),
            reference: as_listed(&decoded(reference)),
            folder: path
                .iter()
                .fold(String::new(), |folder, part| kinds::join(&folder, &decoded(part))),
            hash: String::new(),
        };
        Ok(match references.split_once("...").or(references.split_once("..")) {
            Some((base, head)) => Self { head: pin(head), base: Some(pin(base)) },
            None => Self { head: pin(&references), base: None },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_copy_them() {
        for (text, head, folder, base) in [
            (" https://github.com/acme/net.git\n", "acme/net", "", None),
            ("git@github.com:acme/net.git", "acme/net", "", None),
            (
                "github.com/acme/net/tree/v1.2.0/live/%D0%B0?tab=readme",
                "acme/net@1.2.0",
                "live/а",
                None,
            ),
            (
                "https://github.com/acme/net/blob/main/live/main.tf#L3",
                "acme/net@main",
                "live",
                None,
            ),
            (
                "https://github.com/acme/net/compare/main...fix/zones",
                "acme/net@fix/zones",
                "",
                Some("acme/net@main"),
            ),
            ("acme/net@fix%2Fzones/live", "acme/net@fix/zones", "live", None),
            ("acme/net@v1.0.0...v2.0.0/live", "acme/net@2.0.0", "live", Some("acme/net@1.0.0")),
        ] {
            let address = GitHubAddress::read(text).unwrap();
            assert_eq!((&*address.head.name(), &*address.head.folder), (head, folder), "{text}");
            assert_eq!(address.base.map(|it| it.name()).as_deref(), base);
        }
    }

    #[test]
    fn other_sites_and_pages_are_refused() {
        for text in
            ["", "acme", "https://gitlab.com/acme/net", "github.com/acme/net/pull/3", "acme/.."]
        {
            assert_eq!(GitHubAddress::read(text), Err(message!("ui-github-address")), "{text}");
        }
    }
}
