//! Takes a module's source apart into the package to download and the folder in it.

use planground_answers::{Package, RemoteModule};

use super::module_source::ModuleSource;
use super::provider_source::DEFAULT_REGISTRIES;
use crate::dialect::Dialect;
use crate::source::path;

const ARCHIVES: [&str; 4] = ["tar.gz", "tgz", "tar", "zip"];

/// `None` for a path from the calling module, and for what is no source at all.
pub fn remote_module(source: &str, dialect: Dialect) -> Option<RemoteModule> {
    let (address, subfolder, query) = split(source);
    let (package, address) = match ModuleSource::parse(source)? {
        ModuleSource::Local(_) => return None,
        ModuleSource::Registry => registry(address, dialect),
        ModuleSource::Remote => {
            let address = in_full(address);
            (direct(&address, query), address)
        }
    };
    let subfolder = Some(path::clean(&subfolder.replace('\\', "/"))).filter(|it| it != ".");
    let subfolder = subfolder.unwrap_or_default();
    let leaves = subfolder.starts_with('/') || subfolder.split('/').any(|part| part == "..");
    let after =
        |sign, text: &str| if text.is_empty() { String::new() } else { format!("{sign}{text}") };
    Some(RemoteModule {
        package: if leaves { Package::Unsupported } else { package },
        full_source: format!("{address}{}{}", after("//", &subfolder), after("?", query)),
        subfolder,
    })
}

/// `https://host/a.git//network?ref=v1` has an address, a subfolder and a query.
fn split(source: &str) -> (&str, &str, &str) {
    let (rest, query) = source.split_once('?').unwrap_or((source, ""));
    let after_scheme = rest.find("://").map_or(0, |at| at + 3);
    let marked = rest.match_indices("//").map(|(at, _)| at).find(|at| *at >= after_scheme);
    // In this shorthand, whatever follows the repository is a subfolder too.
    let implied = rest.match_indices('/').nth(2).filter(|_| rest.starts_with("github.com/"));
    match implied.map(|(at, _)| at).or(marked).and_then(|at| rest.split_at_checked(at)) {
        Some((address, subfolder)) => (address, subfolder.trim_start_matches('/'), query),
        None => (rest, "", query),
    }
}

fn registry(address: &str, dialect: Dialect) -> (Package, String) {
    let named = address.split_once('/').filter(|_| address.matches('/').count() == 3);
    let (host, name) = named.unwrap_or((dialect.registry(), address));
    let (host, name) = (host.to_ascii_lowercase(), name.to_owned());
    let (is_public, in_full) = (DEFAULT_REGISTRIES.contains(&&*host), format!("{host}/{name}"));
    (Package::Registry { host, name, is_public }, in_full)
}

/// Spells out the shorthands for git.
fn in_full(address: &str) -> String {
    let plain = address.strip_prefix("git::").unwrap_or(address);
    if ["github.com/", "bitbucket.org/"].iter().any(|host| plain.starts_with(host)) {
        return format!("git::https://{}.git", plain.trim_end_matches(".git"));
    }
    match plain.split_once(':').filter(|(host, _)| host.contains('@') && !host.contains('/')) {
        Some((host, path)) => format!("git::ssh://{host}/{}", path.trim_start_matches('/')),
        None => address.to_owned(),
    }
}

fn direct(address: &str, query: &str) -> Package {
    let parameter = |name: &str| {
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    };
    let (getter, url) = address.split_once("::").unwrap_or(("", address));
    match (getter, url.split_once("://").map(|(scheme, _)| scheme)) {
        ("git", Some("https" | "http" | "ssh" | "git" | "file")) | ("", Some("git")) => {
            Package::Git {
                url: url.to_owned(),
                reference: parameter("ref"),
                depth: parameter("depth"),
            }
        }
        ("" | "http" | "https", Some("https" | "http")) => {
            let by_ending = ARCHIVES.into_iter().find(|it| url.ends_with(&format!(".{it}")));
            let others =
                query.split('&').filter(|it| !it.is_empty() && !it.starts_with("archive="));
            let others = others.collect::<Vec<_>>().join("&");
            Package::Http {
                url: if others.is_empty() { url.to_owned() } else { format!("{url}?{others}") },
                archive: parameter("archive").or(by_ending.map(str::to_owned)),
            }
        }
        ("", Some("file")) => Package::Folder(url.trim_start_matches("file://").to_owned()),
        ("", None) if url.starts_with('/') => Package::Folder(url.to_owned()),
        _ => Package::Unsupported,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> RemoteModule {
        remote_module(source, Dialect::Terraform).unwrap()
    }

    #[test]
    fn shorthands_are_spelled_out() {
        for (written, in_full, repository) in [
            (
                "acme/iam/aws//modules/role/",
                "registry.terraform.io/acme/iam/aws//modules/role",
                Some("acme/terraform-aws-iam"),
            ),
            ("tf.example.com/acme/vpc/aws", "tf.example.com/acme/vpc/aws", None),
            (
                "github.com/acme/vpc/a/b?ref=v1",
                "git::https://github.com/acme/vpc.git//a/b?ref=v1",
                Some("acme/vpc"),
            ),
            (
                "github.com/acme/vpc.git//a",
                "git::https://github.com/acme/vpc.git//a",
                Some("acme/vpc"),
            ),
            (
                "git@github.com:acme/vpc.git",
                "git::ssh://git@github.com/acme/vpc.git",
                Some("acme/vpc"),
            ),
            ("git::https://example.com/vpc.git//./a", "git::https://example.com/vpc.git//a", None),
        ] {
            let module = read(written);
            assert_eq!(
                (&*module.full_source, module.package.on_github().as_deref()),
                (in_full, repository)
            );
        }
    }

    #[test]
    fn an_archive_is_known_by_its_ending_or_its_query() {
        let http = |url: &str, archive: &str| Package::Http {
            url: url.into(),
            archive: Some(archive.into()),
        };
        assert_eq!(
            read("https://example.com/a.tar.gz//b").package,
            http("https://example.com/a.tar.gz", "tar.gz")
        );
        assert_eq!(
            read("https://example.com/a?archive=zip&t=1").package,
            http("https://example.com/a?t=1", "zip")
        );
    }

    #[test]
    fn what_could_run_a_command_or_leave_its_package_is_unsupported() {
        for source in [
            "git::ext::sh -c x",
            "git::--upload-pack=x",
            "acme/vpc/aws//../../x",
            "s3::https://a/b",
        ] {
            assert_eq!(read(source).package, Package::Unsupported, "{source}");
        }
    }
}
