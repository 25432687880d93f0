//! The data as a whole.

use std::fmt::Write;
use std::rc::Rc;

use planground_core::addr::Mode;
use planground_core::engine::{self, Needs, Options};
use planground_core::functions::Context;
use planground_core::provider::{Lookup, Providers, RELEASES, Release, Shards};
use planground_core::schema::{Block, Member, Nesting};
use planground_core::source::MemoryFiles;
use planground_core::value::Type;

use super::{errors, first_plan, settled};

/// Types that need one of several optional arguments.
const CHOICES: &[(&str, &str)] = &[
    ("local_file", "content = \"a\""),
    ("local_sensitive_file", "content = \"a\""),
    ("time_offset", "offset_days = 1"),
    ("time_rotating", "rotation_days = 1"),
    ("time_sleep", "create_duration = \"1s\""),
];

fn sample(ty: &Type) -> String {
    match ty {
        Type::Dynamic | Type::String => "\"a\"".into(),
        Type::Bool => "true".into(),
        Type::Number => "1".into(),
        Type::Map(element) => format!("{{ a = {} }}", sample(element)),
        Type::Object(object) => {
            let attributes: Vec<_> =
                object.iter().map(|(name, ty)| format!("{name} = {}", sample(ty))).collect();
            format!("{{ {} }}", attributes.join(", "))
        }
        _ => format!("[{}]", ty.parts().iter().map(sample).collect::<Vec<_>>().join(", ")),
    }
}

/// Whether a member is required, or is the first of several that one must be chosen from.
fn is_needed(member: &Member) -> bool {
    let is_first = |keys: &[Rc<str>]| {
        keys.first().is_some_and(|key| key.rsplit('.').next() == Some(&*member.name))
    };
    let rules = member.facts.rules.as_deref();
    member.required
        || rules.is_some_and(|it| is_first(&it.exactly_one_of) || is_first(&it.at_least_one_of))
}

fn minimal(block: &Block) -> String {
    let mut text = String::new();
    for member in block.members.iter() {
        if let Some(nested) = member.as_block() {
            let label = if nested.nesting == Nesting::Map { "a" } else { "" };
            for _ in 0..nested.min.max(is_needed(member).into()) {
                writeln!(
                    text,
                    "{} {label} {{
{}}}",
                    member.name,
                    minimal(&nested.block)
                )
                .unwrap();
            }
        } else if is_needed(member) {
            writeln!(text, "{} = {}", member.name, written(member)).unwrap();
        }
    }
    text
}

fn written(member: &Member) -> String {
    if let Some(nested) = member.nested() {
        let object = format!(
            "{{
{}}}",
            minimal(&nested.block)
        );
        return match nested.nesting {
            Nesting::Single | Nesting::Group => object,
            Nesting::Map => format!("{{ a = {object} }}"),
            _ => format!("[{object}]"),
        };
    }
    match member.facts.rules.as_ref().and_then(|rules| rules.choices.as_ref()) {
        Some(choices) if member.ty.is_collection() => format!("[{:?}]", choices.values[0]),
        Some(choices) => format!("{:?}", choices.values[0]),
        None => sample(&member.ty),
    }
}

/// The release's `terraform` block, and one block of every type.
fn configuration(release: &Release, mode: Mode) -> (String, Vec<String>) {
    let providers = Providers::new(&Shards::bundled(), &Context::default(), &mut Vec::new());
    let (name, source, version) = (release.name(), release.source, release.version);
    let requirement = format!("{name} = {{ source = \"{source}\", version = \"{version}\" }}");
    let head = format!(
        "terraform {{
required_providers {{
{requirement}
}}
}}
"
    );
    let anywhere = first_plan("resource {").diagnostics[0].span.unwrap();
    assert_eq!(providers.pin(source, version, anywhere), None);
    let block = |kind: &String| {
        let Lookup::Found(found) = providers.resource_type(source, mode, kind, None) else {
            panic!("{kind} is listed, and not in its shard");
        };
        let keyword = if mode == Mode::Data { "data" } else { "resource" };
        let choice = CHOICES.iter().find(|(it, _)| it == kind && mode == Mode::Managed);
        let body = choice.map_or_else(String::new, |(_, it)| {
            format!(
                "{it}
"
            )
        });
        format!(
            "{keyword} \"{kind}\" \"a\" {{
{}{body}}}
",
            minimal(found.schema())
        )
    };
    (head, providers.type_names(source, mode).unwrap().iter().map(block).collect())
}

/// `minimal` follows only the simplest rules of which arguments go together.
fn breaks_a_rule(head: &str, blocks: &[String]) -> Vec<bool> {
    let outcome = first_plan(&format!("{head}{}", blocks.concat()));
    let codes = ["rule-needs", "rule-conflicts", "argument-one-of", "argument-exactly-one"];
    let refusals = outcome.diagnostics.iter().filter(|it| codes.contains(&&*it.detail.code));
    let places: Vec<_> = refusals.filter_map(|it| it.span).map(|it| it.start as usize).collect();
    let mut end = head.len();
    let is_refused = |block: &String| {
        end += block.len();
        places.iter().any(|place| (end - block.len()..end).contains(place))
    };
    blocks.iter().map(is_refused).collect()
}

#[test]
fn every_resource_type_applies_and_then_plans_no_change() {
    let (mut total, mut refused) = (0, 0);
    for release in RELEASES {
        let (head, mut blocks) = configuration(release, Mode::Managed);
        total += blocks.len();
        let mut is_refused = breaks_a_rule(&head, &blocks).into_iter();
        refused += blocks.extract_if(.., |_| is_refused.next().unwrap()).count();
        let outcome = settled(&format!("{head}{}", blocks.concat()));
        assert_eq!(errors(&outcome), [""; 0]);
        assert_eq!(outcome.plan.changes.len(), blocks.len());
        for change in &outcome.plan.changes {
            assert!(change.after.as_ref().unwrap().is_wholly_known(), "{}", change.address);
        }
    }
    println!("{refused} of {total} types were left out");
    assert!(total > 4000 && refused * 25 < total);
}

#[test]
fn every_data_source_is_read_and_nothing_in_it_waits_for_the_apply() {
    for release in RELEASES {
        let (head, blocks) = configuration(release, Mode::Data);
        let outcome = first_plan(&format!("{head}{}", blocks.concat()));
        assert_eq!(errors(&outcome), [""; 0]);
        assert_eq!(outcome.plan.reads.len(), blocks.len());
        for read in &outcome.plan.reads {
            let waits =
                matches!(read.value.origin(), Some(planground_core::value::Origin::AfterApply(_)));
            assert!(!waits, "{}", read.address);
        }
    }
}

/// Plans as the page does, and answers with the bytes of each file that it had to fetch.
fn fetched(text: &str) -> Vec<usize> {
    let (shards, mut sizes) = (Shards::default(), Vec::new());
    let files = Rc::new(MemoryFiles::new([("main.tf", text)]));
    while let Err(Needs(paths)) =
        engine::plan(files.clone(), &Rc::default(), &shards, &Options::default())
    {
        for path in paths {
            let bytes =
                std::fs::read(format!("{}/providers/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            shards.insert(&path, &bytes).unwrap();
            sizes.push(bytes.len());
        }
    }
    sizes
}

#[test]
fn only_the_shards_in_use_are_fetched() {
    assert_eq!(fetched("resource \"terraform_data\" \"a\" {}"), [0; 0]);
    let bucket = fetched("resource \"aws_s3_bucket\" \"a\" {}");
    assert!(matches!(bucket[..], [size] if size < 10_000), "{bucket:?}");
    let misspelled = fetched("resource \"aws_s3_buckt\" \"a\" {}");
    assert!(misspelled.len() == 2 && misspelled.iter().sum::<usize>() < 30_000, "{misspelled:?}");
}

#[test]
fn no_shard_is_over_30_kb_and_each_is_of_a_release_in_the_manifest() {
    let top = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("providers");
    let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries(top.clone()).filter(|path| path.is_dir()).collect();
    assert_eq!(folders.len(), RELEASES.len());
    for file in folders.into_iter().flat_map(entries) {
        let (bytes, path) = (std::fs::read(&file).unwrap(), file.strip_prefix(&top).unwrap());
        let path = path.to_str().unwrap().replace('\\', "/");
        assert!(bytes.len() <= 30_000, "{path} has {} bytes", bytes.len());
        assert_eq!(Shards::default().insert(&path, &bytes), Ok(()), "{path}");
    }
}

#[test]
fn a_wrong_or_cut_off_shard_is_refused() {
    let random = include_bytes!("../../../providers/random/0.bin");
    let shards = Shards::default();
    assert!(shards.insert("random/0.bin", b"<!doctype html>").is_err());
    assert!(shards.insert("random/0.bin", &random[..random.len() - 9]).is_err());
    assert!(shards.insert("time/0.bin", random).is_err());
    assert!(shards.insert("random/0.bin", random).is_ok());
}
