//! `csvdecode`.

use std::collections::HashSet;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::fault::Result;
use super::signature::Shape::Any;
use super::text::TEXT;
use super::{Call, Function};
use crate::message;
use crate::value::{Type, Value};

pub const FUNCTIONS: &[Function] = &[Function::new("csvdecode", TEXT, Any, csvdecode)];

fn csvdecode(call: &Call) -> Result<Value> {
    call.allow_values(call.text(0).matches([',', '\n']).count())?;
    let records = records(call.text(0))?;
    let ((_, header), rows) = records.split_first().ok_or(message!("csv-no-header"))?;
    let mut seen = HashSet::new();
    if let Some(name) = header.iter().find(|name| !seen.insert(*name)) {
        return Err(message!("csv-column-repeats", name = call.shown(name)).into());
    }
    let columns = Value::object(header.iter().enumerate().map(|(at, name)| (&**name, at.into())));
    let mut objects = Vec::new();
    for (line, row) in rows {
        if row.len() != header.len() {
            let (found, wanted) = (row.len(), header.len());
            return Err(
                message!("csv-row-length", line = *line, found = found, wanted = wanted).into()
            );
        }
        let cell =
            |column: &Value| column.as_number()?.to_usize().map(|at| row[at].as_str().into());
        objects.push(columns.with_children(columns.children().iter().filter_map(cell).collect()));
    }
    Ok(Value::list(Type::object(header.iter().map(|name| (&**name, Type::String))), objects))
}

/// Each record's fields, after the line on which it ends.
fn records(text: &str) -> Result<Vec<(usize, Vec<String>)>> {
    // The leading blank line keeps the reader from dropping a byte order mark, as the real tools do not.
    let text = format!("\n{text}\n").replace("\r\n", "\n");
    let mut reader = ReaderBuilder::new().terminator(Terminator::Any(b'\n')).build();
    let (mut rest, mut buffer) = (text.as_bytes(), vec![0; text.len()]);
    let (mut records, mut fields) = (Vec::new(), Vec::new());
    loop {
        let (outcome, read, written) = reader.read_field(rest, &mut buffer);
        let raw = String::from_utf8_lossy(&rest[..read]);
        let raw = raw.trim_start_matches('\n');
        let field = String::from_utf8_lossy(&buffer[..written]).into_owned();
        let line = reader.line() as usize - 1 - usize::from(!raw.ends_with(','));
        rest = &rest[read..];
        let record_end = match outcome {
            ReadFieldResult::Field { record_end } if is_well_quoted(raw, &field) => record_end,
            ReadFieldResult::InputEmpty | ReadFieldResult::End if raw.is_empty() => {
                return Ok(records);
            }
            _ => return Err(message!("csv-quote", line = line).into()),
        };
        fields.push(field);
        if record_end {
            records.push((line, std::mem::take(&mut fields)));
        }
    }
}

/// The reader forgives stray quotes, and the real tools do not. `raw` ends with its delimiter.
fn is_well_quoted(raw: &str, field: &str) -> bool {
    !raw.contains('"') || raw[..raw.len() - 1] == format!("\"{}\"", field.replace('"', "\"\""))
}
