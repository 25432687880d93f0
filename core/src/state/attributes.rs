//! Reads an object's attributes from a `terraform.tfstate`, straight from the text into values.

use std::borrow::Cow;

use foldhash::HashMap;
use serde_json::value::RawValue;

use crate::Message;
use crate::addr::{Path, PathStep};
use crate::value::{Json, JsonReader, Names, Type, Value};

/// Serves a whole file, so that all its objects with the same attributes share their names.
#[derive(Default)]
pub struct AttributeReader<'a> {
    shared: HashMap<Vec<Cow<'a, str>>, Names>,
    /// The names read so far of all the objects that are open, the outermost first.
    names: Vec<Cow<'a, str>>,
    path: Vec<Step>,
    typed: Vec<Path>,
    /// Every object among the attributes is known to be of type `any`.
    is_builtin: bool,
}

enum Step {
    Index(usize),
    /// A position in [`AttributeReader::names`].
    Attribute(usize),
}

impl<'a> AttributeReader<'a> {
    /// Also tells which values were written with their types.
    pub fn read(
        &mut self,
        raw: &'a RawValue,
        is_builtin: bool,
    ) -> Result<(Value, Vec<Path>), Message> {
        self.is_builtin = is_builtin;
        let value = self.value(&mut JsonReader::new(raw))?;
        Ok((value, std::mem::take(&mut self.typed)))
    }

    fn value(&mut self, text: &mut JsonReader<'a>) -> Result<Value, Message> {
        match text.start(self.path.len())? {
            b'"' => Ok(Value::string(&*text.string()?)),
            b'{' => self.object(text),
            b'[' => {
                let mut index = 0;
                let elements = text.parts(|text| {
                    index += 1;
                    self.within(Step::Index(index - 1), text)
                });
                Ok(Value::tuple(elements?))
            }
            _ => Ok(Value::from_json_implied(&text.value(0)?)),
        }
    }

    fn within(&mut self, step: Step, text: &mut JsonReader<'a>) -> Result<Value, Message> {
        self.path.push(step);
        let value = self.value(text);
        self.path.pop();
        value
    }

    fn object(&mut self, text: &mut JsonReader<'a>) -> Result<Value, Message> {
        let (start, first, typed) = (text.clone(), self.names.len(), self.typed.len());
        let values = text.parts(|text| {
            self.names.push(text.string()?);
            self.within(Step::Attribute(self.names.len() - 1), text)
        })?;
        let value = match self.unwrapped(first, &values, start) {
            Some(value) => {
                self.typed.truncate(typed);
                self.typed.push(self.path());
                value
            }
            None => self.named(first, values),
        };
        self.names.truncate(first);
        Ok(value)
    }

    /// An ordinary object's members are written in sorted order, so only a wrapper has `value` first.
    /// Tools such as `jq -S` sort those too, which can be undone where a wrapper is expected.
    fn unwrapped(&self, first: usize, values: &[Value], mut start: JsonReader) -> Option<Value> {
        let ([one, other], [before, after]) = (self.names.get(first..)?, values) else {
            return None;
        };
        let (value, ty) = match (&**one, &**other) {
            _ if self.path.is_empty() => return None,
            ("value", "type") => (before, after),
            ("type", "value") if self.is_builtin => (after, before),
            _ => return None,
        };
        if ty
            .as_str()
            .is_some_and(|ty| value.ty().is_primitive() && ty == value.ty().tool_keyword())
        {
            return Some(value.clone());
        }
        let json: Json = start.value(0).ok()?;
        Value::from_json(json.get("value")?, &Type::from_json(json.get("type")?)?).ok()
    }

    fn named(&mut self, first: usize, values: Vec<Value>) -> Value {
        let written = self.names.get(first..).unwrap_or_default();
        if let Some(names) = self.shared.get(written) {
            return Value::object_with_names(names.clone(), values);
        }
        let object = Value::object(written.iter().map(|name| &**name).zip(values));
        if let Some(names) = object.as_fields().map(|fields| fields.names())
            && names.iter().map(|name| &**name).eq(written.iter().map(|name| &**name))
        {
            self.shared.insert(written.to_vec(), names.clone());
        }
        object
    }

    fn path(&self) -> Path {
        let steps = self.path.iter().map(|step| match *step {
            Step::Index(index) => PathStep::Index(index),
            Step::Attribute(position) => PathStep::Attribute((*self.names[position]).into()),
        });
        Path(steps.collect())
    }
}
