//! The data as a whole.

use std::fmt::Write;
use std::rc::Rc;

use planground_core::addr::Mode;
use planground_core::engine::{self, Needs, Options};
use planground_core::functions::Context;
use planground_core::provider::{Lookup, Providers, RELEASES, Release, Shards};
use planground_core::schema::Block;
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

fn minimal(block: &Block) -> String {
    let mut text = String::new();
    for member in block.members.iter() {
        if let Some(nested) = member.as_block() {
            text += &format!(
                "{} {{\n{}}}\n",
                member.name,
                if nested.min > 0 { minimal(&nested.block) } else { String::new() }
            )
            .repeat(nested.min);
        } else if member.required {
            writeln!(text, "{} = {}", member.name, sample(&member.ty)).unwrap();
        }
    }
    text
}

/// One block of every type, and how many that is.
fn configuration(release: &Release, mode: Mode) -> (String, usize) {
    let providers = Providers::new(&Shards::bundled(), &Context::default(), &mut Vec::new());
    let (name, source) = (release.name(), release.source);
    let mut text = format!(
        "terraform {{\nrequired_providers {{\n{name} = {{ source = \"{source}\" }}\n}}\n}}\n"
    );
    let names = providers.type_names(source, mode).unwrap();
    for name in &names {
        let Lookup::Found(found) = providers.resource_type(source, mode, name, None) else {
            panic!("{name} is listed, and not in its shard");
        };
        let keyword = if mode == Mode::Data { "data" } else { "resource" };
        let choice = CHOICES.iter().find(|(kind, _)| kind == name && mode == Mode::Managed);
        let choice = choice.map_or("", |(_, choice)| choice);
        writeln!(text, "{keyword} \"{name}\" \"a\" {{\n{}{choice}\n}}", minimal(found.schema()))
            .unwrap();
    }
    (text, names.len())
}

#[test]
fn every_resource_type_applies_and_then_plans_no_change() {
    let mut total = 0;
    for release in RELEASES {
        let (text, count) = configuration(release, Mode::Managed);
        let outcome = settled(&text);
        assert_eq!(errors(&outcome), [""; 0]);
        assert_eq!(outcome.plan.changes.len(), count);
        for change in &outcome.plan.changes {
            assert!(change.after.as_ref().unwrap().is_wholly_known(), "{}", change.address);
        }
        total += count;
    }
    assert_eq!(total, 1770);
}

#[test]
fn every_data_source_is_read_and_nothing_in_it_waits_for_the_apply() {
    for release in RELEASES {
        let (text, count) = configuration(release, Mode::Data);
        let outcome = first_plan(&text);
        assert_eq!(errors(&outcome), [""; 0]);
        assert_eq!(outcome.plan.reads.len(), count);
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
fn a_wrong_or_cut_off_shard_is_refused() {
    let random = include_bytes!("../../../providers/random/0.bin");
    let shards = Shards::default();
    assert!(shards.insert("random/0.bin", b"<!doctype html>").is_err());
    assert!(shards.insert("random/0.bin", &random[..random.len() - 9]).is_err());
    assert!(shards.insert("time/0.bin", random).is_err());
    assert!(shards.insert("random/0.bin", random).is_ok());
}
