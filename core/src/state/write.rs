//! Writes format 4.

use std::collections::HashMap;
use std::fmt::Write;

use super::{Attributes, Instance, Object, Output, State, annotations};
use crate::addr::{Key, Mode, Path, PathStep, ResourceInstance};
use crate::config::ProviderSource;
use crate::dialect::Dialect;
use crate::value::{Json, Type, Value};

/// The version of what Planground adds to the format.
const OWN_FORMAT: usize = 1;

type Entry<'a> = (&'a ResourceInstance, &'a Instance);

impl State {
    /// A `terraform.tfstate`. Like the real one, it holds sensitive values in the clear.
    pub fn to_text(&self, dialect: Dialect) -> String {
        self.to_text_within(dialect, usize::MAX).unwrap_or_default()
    }

    /// As [`Self::to_text`], but gives up as soon as the text passes so many bytes.
    pub fn to_text_within(&self, dialect: Dialect, limit: usize) -> Option<String> {
        let entries: Vec<Entry> = self.instances.iter().collect();
        let resources = entries.chunk_by(|(a, _), (b, _)| a.is_sibling(b));
        let outputs = self.outputs.iter().map(|(name, output)| (&**name, write_output(output)));
        let guarded: Vec<_> = self.guarded.iter().map(|block| Json::from(&**block)).collect();
        let head = Json::object([
            ("version", number(4)),
            (
                annotations::MEMBER,
                without_absent([
                    ("format", Some(number(OWN_FORMAT))),
                    ("from_real_state", self.is_real.then_some(Json::Bool(true))),
                    (
                        "placeholders_by_alias",
                        (!self.placeholders_ignore_alias).then_some(Json::Bool(true)),
                    ),
                    ("provider_configurations", Some(Json::Bool(true))),
                    ("prevent_destroy", (!guarded.is_empty()).then_some(Json::Array(guarded))),
                ]),
            ),
            ("terraform_version", dialect.version().into()),
            ("serial", number(self.serial as usize)),
            ("lineage", self.lineage.as_deref().unwrap_or("simulated").into()),
            ("outputs", Json::object(outputs)),
        ]);
        // One object at a time, since a tree of them all takes several times the text's memory.
        let mut text = String::new();
        open_list(&mut text, &head, "resources", 0);
        for (resource, objects) in resources.filter_map(|it| write_resource(it, dialect)) {
            start_element(&mut text, 2);
            open_list(&mut text, &resource, "instances", 2);
            for object in objects {
                start_element(&mut text, 4);
                let _ = write!(text, "{:#}", object.nested(4));
                if text.len() > limit {
                    return None;
                }
            }
            close_list(&mut text, 3);
            new_line(&mut text, 2);
            text.push('}');
        }
        close_list(&mut text, 1);
        Some(text + ",\n  \"check_results\": null\n}\n").filter(|text| text.len() <= limit)
    }
}

/// Writes an object that lies so many levels down, and leaves it open at a last member's `[`.
fn open_list(text: &mut String, object: &Json, name: &str, depth: usize) {
    let _ = write!(text, "{:#}", object.nested(depth));
    text.truncate(text.trim_end_matches('}').trim_end().len());
    start_element(text, depth + 1);
    text.extend(["\"", name, "\": ["]);
}

fn start_element(text: &mut String, depth: usize) {
    if !text.ends_with('[') {
        text.push(',');
    }
    new_line(text, depth);
}

fn close_list(text: &mut String, depth: usize) {
    if !text.ends_with('[') {
        new_line(text, depth);
    }
    text.push(']');
}

fn new_line(text: &mut String, depth: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n("  ", depth));
}

fn number(number: usize) -> Json {
    Json::Number(number.into())
}

fn without_absent<const N: usize>(members: [(&str, Option<Json>); N]) -> Json {
    Json::object(members.into_iter().filter_map(|(name, json)| Some((name, json?))))
}

fn write_output(Output { value, sensitive }: &Output) -> Json {
    without_absent([
        ("value", Some(value.to_json())),
        ("type", Some(value.ty().to_json())),
        ("sensitive", sensitive.then_some(Json::Bool(true))),
        (annotations::MEMBER, annotations::describe(value)),
    ])
}

/// A resource without its `instances`, and those.
fn write_resource(
    entries: &[Entry],
    dialect: Dialect,
) -> Option<(Json, impl Iterator<Item = Json>)> {
    let (ResourceInstance { module, resource, .. }, first) = entries.first()?;
    let mode = match resource.mode {
        Mode::Managed => "managed",
        Mode::Data => "data",
        Mode::Ephemeral => return None,
    };
    let source = ProviderSource::parse(&first.provider);
    let source = source.map_or_else(|_| first.provider.to_string(), |it| it.in_full(dialect));
    let provider_of = move |instance: &Instance| {
        Json::String(instance.configuration.clone().unwrap_or_default().address(&source))
    };
    // OpenTofu names the provider in each instance once their keys matter.
    let is_keyed = (entries.iter())
        .any(|(_, instance)| instance.configuration.as_ref().is_some_and(|it| it.key.is_some()));
    let provider = (!is_keyed).then(|| provider_of(first));
    let objects = entries.iter().flat_map(move |(address, instance)| {
        let current = instance.current.iter().map(|object| (None, object));
        let deposed = instance.deposed.iter().map(|(key, object)| (Some(&**key), object));
        let provider = is_keyed.then(|| provider_of(instance));
        (current.chain(deposed)).map(move |(deposed, object)| {
            write_object(&address.key, deposed, provider.clone(), object)
        })
    });
    let head = without_absent([
        ("module", (!module.is_root()).then(|| Json::String(module.to_string()))),
        ("mode", Some(mode.into())),
        ("type", Some((*resource.type_name).into())),
        ("name", Some((*resource.name).into())),
        ("provider", provider),
    ]);
    Some((head, objects))
}

fn write_object(key: &Key, deposed: Option<&str>, provider: Option<Json>, object: &Object) -> Json {
    let key = match key {
        Key::None => None,
        Key::Index(index) => Some(number(*index)),
        Key::Name(name) => Some(Json::from(&**name)),
    };
    let (value, attributes, sensitive) = match &object.attributes {
        Attributes::Typed { value, schema } => {
            // Without a schema the type is `any`, but attributes never come wrapped as a whole.
            let json =
                value.to_json_as(if schema.ty().is_dynamic() { value.ty() } else { schema.ty() });
            let marked = value.marked_paths().into_iter().filter(|(_, marks)| marks.sensitive());
            (value, json, marked.map(|(path, _)| write_path(&path)).collect())
        }
        Attributes::Stored { json, sensitive, typed } => {
            let typed: Vec<_> = typed.iter().flatten().map(|path| &path.0[..]).collect();
            (json, with_types(json, &typed), sensitive.iter().map(write_path).collect())
        }
    };
    let dependencies: Vec<Json> = object.dependencies.iter().map(|it| Json::from(&**it)).collect();
    without_absent([
        ("index_key", key),
        ("status", object.tainted.then(|| "tainted".into())),
        ("deposed", deposed.map(Json::from)),
        ("provider", provider),
        ("schema_version", Some(number(object.schema_version))),
        ("attributes", Some(attributes)),
        ("sensitive_attributes", Some(Json::Array(sensitive))),
        ("dependencies", (!dependencies.is_empty()).then_some(Json::Array(dependencies))),
        ("create_before_destroy", object.create_before_destroy.then_some(Json::Bool(true))),
        (annotations::MEMBER, annotations::describe(value)),
    ])
}

/// Writes the values at the `typed` paths with their types again.
fn with_types(value: &Value, typed: &[&[PathStep]]) -> Json {
    match typed {
        [] => return value.to_json(),
        [[]] => return value.to_json_as(&Type::Dynamic),
        _ => {}
    }
    let mut below: HashMap<&PathStep, Vec<&[PathStep]>> = HashMap::new();
    for (step, rest) in typed.iter().filter_map(|path| path.split_first()) {
        below.entry(step).or_default().push(rest);
    }
    let parts = value
        .steps()
        .map(|(step, part)| with_types(part, below.get(&step).map_or(&[], Vec::as_slice)));
    match value.as_fields() {
        Some(fields) => Json::object(fields.names().iter().map(|name| &**name).zip(parts)),
        None => Json::Array(parts.collect()),
    }
}

fn write_path(path: &Path) -> Json {
    let step = |step: &PathStep| {
        let index = |key: Value| ("index", key.to_json_as(&Type::Dynamic));
        let (kind, value) = match step {
            PathStep::Attribute(name) => ("get_attr", Json::from(&**name)),
            PathStep::Key(key) => index(Value::string(key.clone())),
            PathStep::Index(position) => index(Value::number(*position)),
        };
        Json::object([("type", kind.into()), ("value", value)])
    };
    Json::Array(path.0.iter().map(step).collect())
}
