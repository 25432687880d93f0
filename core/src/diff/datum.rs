//! Values as a plan shows them: JSON with marks and unknowns, and without types.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use serde_json::value::RawValue;

use crate::value::{Data, Marks, Number, Origin, Symbol, Value};

pub struct Datum {
    pub kind: DatumKind,
    pub marks: Marks,
}

pub enum DatumKind {
    Null,
    Unknown(Origin, Symbol),
    Bool(bool),
    /// As written, since in a JSON string `1.0` is not `1`.
    Number(Rc<str>),
    String(Rc<str>),
    Items(Vec<Datum>),
    /// Sorted by name.
    Fields(Vec<(Rc<str>, Datum)>),
}

impl Datum {
    pub fn of(value: &Value) -> Self {
        Self::within(value, Marks::NONE)
    }

    fn within(value: &Value, outer: Marks) -> Self {
        let marks = value.marks() | outer.only(Marks::ASSUMED);
        let kind = match value.data() {
            Data::Null(_) => DatumKind::Null,
            Data::Unknown(unknown) => {
                DatumKind::Unknown(unknown.origin.clone(), unknown.symbol.clone())
            }
            Data::Bool(truth) => DatumKind::Bool(*truth),
            Data::Number(number) => DatumKind::Number(as_planned(number).to_string().into()),
            Data::String(text) => DatumKind::String(text.clone()),
            Data::Tuple(items) | Data::List(items) | Data::Set(items) => {
                DatumKind::Items(items.iter().map(|item| Self::within(item, marks)).collect())
            }
            Data::Object(fields) | Data::Map(fields) => DatumKind::Fields(
                fields
                    .iter()
                    .map(|(name, field)| (name.clone(), Self::within(field, marks)))
                    .collect(),
            ),
        };
        Self { kind, marks }
    }

    /// Reads a JSON document that nests no deeper than `depth`, and marks all of it.
    pub fn parse(json: &RawValue, marks: Marks, depth: usize) -> Option<Self> {
        let text = json.get();
        let inner = |json| Self::parse(json, marks, depth.checked_sub(1)?);
        let kind = match text.as_bytes().first()? {
            b'n' => DatumKind::Null,
            b't' => DatumKind::Bool(true),
            b'f' => DatumKind::Bool(false),
            b'"' => DatumKind::String(serde_json::from_str::<String>(text).ok()?.into()),
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                DatumKind::Items(items.into_iter().map(inner).collect::<Option<_>>()?)
            }
            b'{' => {
                let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
                let fields =
                    fields.into_iter().map(|(name, json)| Some((name.into(), inner(json)?)));
                DatumKind::Fields(fields.collect::<Option<_>>()?)
            }
            _ => DatumKind::Number(text.into()),
        };
        Some(Self { kind, marks })
    }

    pub fn as_str(&self) -> Option<&str> {
        if let DatumKind::String(text) = &self.kind { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let DatumKind::Items(items) = &self.kind { items } else { &[] }
    }

    pub fn fields(&self) -> &[(Rc<str>, Self)] {
        if let DatumKind::Fields(fields) = &self.kind { fields } else { &[] }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let fields = self.fields();
        Some(&fields[fields.binary_search_by(|(other, _)| (**other).cmp(name)).ok()?].1)
    }

    /// A symbol is not: it can be compared by its fingerprint.
    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, DatumKind::Unknown(..)) && self.symbol().is_none()
    }

    pub fn symbol(&self) -> Option<&Symbol> {
        let DatumKind::Unknown(_, symbol) = &self.kind else { return None };
        Some(symbol).filter(|symbol| !symbol.fingerprint.is_blank())
    }

    /// Equal for data that a plan's JSON spells alike: there, an unknown element is null
    /// and an unknown field is left out.
    pub fn fingerprint(&self) -> String {
        let mut print = String::new();
        self.write_fingerprint(&mut print);
        print
    }

    fn write_fingerprint(&self, print: &mut String) {
        match &self.kind {
            DatumKind::Unknown(_, symbol) if !symbol.fingerprint.is_blank() => {
                let _ = write!(print, "?{}", symbol.fingerprint);
            }
            DatumKind::Null | DatumKind::Unknown(..) => print.push('n'),
            DatumKind::Bool(truth) => print.push(if *truth { 't' } else { 'f' }),
            DatumKind::Number(text) => print.extend(["#", text, ";"]),
            DatumKind::String(text) => drop(write!(print, "{}\"{text}", text.len())),
            DatumKind::Items(items) => {
                print.push('[');
                items.iter().for_each(|item| item.write_fingerprint(print));
                print.push(']');
            }
            DatumKind::Fields(fields) => {
                print.push('{');
                for (name, field) in fields.iter().filter(|(_, field)| !field.is_unknown()) {
                    let _ = write!(print, "{}:{name}", name.len());
                    field.write_fingerprint(print);
                }
                print.push('}');
            }
        }
    }
}

/// A plan stores a number in 64 bits where that is exact, which drops the sign of a zero
/// and shortens the digits that are printed for a fraction.
fn as_planned(number: &Number) -> Number {
    let stored = match number.to_i64() {
        Some(integer) => Some(integer.into()),
        None if number.is_integer() => None,
        None => {
            Number::from_f64(number.to_f64()).ok().filter(|short| short.compare(number).is_eq())
        }
    };
    stored.unwrap_or_else(|| number.clone())
}
