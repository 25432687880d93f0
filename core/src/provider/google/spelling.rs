//! Spellings that the provider takes for one. A state holds a full link where a name was written.

/// Arguments that take a name, a relative path or a self link alike.
const LINKS: [&str; 32] = [
    "address",
    "authorized_network",
    "backend_service",
    "default_service",
    "disk",
    "group",
    "health_checks",
    "image",
    "instance",
    "instance_template",
    "instances",
    "nat_ips",
    "network",
    "network_url",
    "next_hop_gateway",
    "next_hop_ilb",
    "next_hop_instance",
    "peer_network",
    "private_network",
    "region",
    "resource_policies",
    "router",
    "security_policy",
    "service",
    "source",
    "source_image",
    "ssl_certificates",
    "subnetwork",
    "target",
    "topic",
    "url_map",
    "zone",
];

pub fn is_link(name: &str) -> bool {
    LINKS.contains(&name)
}

pub fn same(name: &str, stored: &str, written: &str) -> bool {
    match name {
        // One port is stored as a range.
        "port_range" => stored.split_once('-') == Some((written, written)),
        "image" | "source_image" if is_of_family(stored, written) => true,
        _ => is_link(name) && same_link(stored, written),
    }
}

/// Whether one is the other, cut short at a slash.
fn same_link(stored: &str, written: &str) -> bool {
    let relative = |link: &'_ str| -> String {
        link.find("projects/").and_then(|at| link.get(at..)).unwrap_or(link).to_owned()
    };
    let (stored, written) = (relative(stored), relative(written));
    let ends = |long: &str, short: &str| {
        long.starts_with("projects/")
            && long.strip_suffix(short).is_some_and(|it| it.ends_with('/'))
    };
    stored == written || ends(&stored, &written) || ends(&written, &stored)
}

/// `debian-cloud/debian-12` is stored as a link to `debian-12-bookworm-v20250101`.
fn is_of_family(stored: &str, written: &str) -> bool {
    let Some((_, image)) = stored.split_once("/global/images/") else { return false };
    let is_exact = written.contains("/images/") && !written.contains("/family/");
    let family = written.rsplit('/').next().unwrap_or_default();
    let stem = family.split_once("-lts").map_or(family, |(stem, _)| stem);
    !is_exact
        && image.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
