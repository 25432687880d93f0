//! The built-in provider's functions that write values as HCL, laid out to the byte as it does.

use super::fault::{Result, needs_map};
use super::json::pending_encoding;
use super::signature::Shape::Text;
use super::signature::any;
use super::{Call, Function};
use crate::addr::quote;
use crate::dialect::Difference;
use crate::message;
use crate::syntax::is_identifier;
use crate::value::{Data, Fields, Origin, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "provider::terraform::encode_expr",
        &[any("value").or_unknown().or_untyped()],
        Text,
        encode_expr,
    ),
    Function::new(
        "provider::terraform::encode_tfvars",
        &[any("variables").or_unknown().or_untyped()],
        Text,
        encode_tfvars,
    ),
];

fn refuse_unknown_parts(call: &Call) -> Result<()> {
    let has_any = call[0].is_known() && matches!(call[0].origin(), Some(Origin::AfterApply(_)));
    if has_any && call.context.dialect.has(Difference::EncodeNeedsKnownParts) {
        return Err(message!("tfvars-unknown").into());
    }
    Ok(())
}

fn encode_expr(call: &Call) -> Result<Value> {
    refuse_unknown_parts(call)?;
    if !call[0].is_wholly_known() {
        return pending_encoding(call);
    }
    let mut lines = Lines::default();
    lines.start(String::new());
    lines.value(&call[0]);
    Ok(lines.lay_out(call)?.trim_end().into())
}

fn encode_tfvars(call: &Call) -> Result<Value> {
    refuse_unknown_parts(call)?;
    let takes_maps = call.context.dialect.has(Difference::EncodeTfvarsTakesMaps);
    let variables = match call[0].data() {
        _ if !call[0].is_wholly_known() => return call.pending(),
        Data::Object(fields) => fields,
        Data::Map(fields) if takes_maps => fields,
        _ => return Err(needs_map(call[0].ty()).into()),
    };
    if let Some(name) = variables.names().iter().find(|name| !is_identifier(name)) {
        return Err(message!("tfvars-name", name = call.shown(name)).into());
    }
    let mut lines = Lines::default();
    lines.attributes(variables);
    Ok(lines.lay_out(call)?.into())
}

#[derive(Default)]
struct Line {
    /// What stands before `=`, if anything does.
    name: String,
    text: String,
    /// Brackets opened, less brackets closed.
    opens: isize,
}

impl Line {
    fn is_aligned(&self) -> bool {
        !self.name.is_empty() && self.opens == 0
    }
}

#[derive(Default)]
struct Lines(Vec<Line>);

impl Lines {
    fn start(&mut self, name: String) {
        self.0.push(Line { name, ..Line::default() });
    }

    fn write(&mut self, text: &str, opens: isize) {
        if let Some(line) = self.0.last_mut() {
            line.text += text;
            line.opens += opens;
        }
    }

    fn attributes(&mut self, fields: &Fields) {
        for (name, value) in fields.iter() {
            self.start(if is_identifier(name) { name.to_string() } else { quote(name) });
            self.value(value);
        }
    }

    fn value(&mut self, value: &Value) {
        match value.data() {
            Data::Null(_) | Data::Unknown(_) => self.write("null", 0),
            Data::Bool(truth) => self.write(&truth.to_string(), 0),
            Data::Number(number) => self.write(&number.to_string(), 0),
            Data::String(text) => self.write(&quote(text), 0),
            Data::Tuple(items) | Data::List(items) | Data::Set(items) => {
                self.write("[", 1);
                for (position, item) in items.iter().enumerate() {
                    self.write(if position == 0 { "" } else { ", " }, 0);
                    self.value(item);
                }
                self.write("]", -1);
            }
            Data::Object(fields) | Data::Map(fields) if fields.is_empty() => self.write("{}", 0),
            Data::Object(fields) | Data::Map(fields) => {
                self.write("{", 1);
                self.attributes(fields);
                self.start(String::new());
                self.write("}", -1);
            }
        }
    }

    /// A line that opens brackets indents what follows by one level, however many it opens.
    fn lay_out(&self, call: &Call) -> Result<String> {
        let (mut output, mut depth, mut levels) = (String::new(), 0, Vec::new());
        for run in self.0.chunk_by(|above, below| above.is_aligned() && below.is_aligned()) {
            let width = |line: &Line| line.name.chars().count();
            let widest = run.iter().map(width).max().unwrap_or(0);
            for line in run {
                levels.retain(|opened_at| *opened_at < depth + line.opens);
                output += &"  ".repeat(levels.len());
                if !line.name.is_empty() {
                    output.extend([&line.name, &" ".repeat(widest - width(line)), " = "]);
                }
                output.extend([&line.text, "\n"]);
                call.allow_text(output.len())?;
                levels.extend((line.opens > 0).then_some(depth));
                depth += line.opens;
            }
        }
        Ok(output)
    }
}
