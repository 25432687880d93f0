//! A value as `terraform console` prints it.

use crate::value::{Data, Marks, Origin, Type, Value, go_quote};

/// Unlike the real tools, this tells apart what is only not simulated, and an element that an error
/// left without a value.
pub fn console(value: &Value) -> String {
    let mut text = String::new();
    write_value(&mut text, value, 0);
    text
}

fn write_value(out: &mut String, value: &Value, indent: usize) {
    match value.data() {
        Data::Unknown(unknown) if matches!(unknown.origin, Origin::NotSimulated(_)) => {
            out.push_str("(not simulated)");
        }
        Data::Unknown(unknown) if unknown.origin == Origin::Failed && indent > 0 => {
            out.push_str("(error)");
        }
        Data::Unknown(_) => out.push_str("(known after apply)"),
        _ if value.marks().sensitive() => out.push_str("(sensitive value)"),
        _ if value.marks().ephemeral() => out.push_str("(ephemeral value)"),
        Data::Null(ty) => out.push_str(&null(ty)),
        Data::Bool(truth) => out.push_str(&truth.to_string()),
        Data::Number(number) => out.push_str(&number.to_string()),
        Data::String(text) if value.marks().intersects(Marks::VERBATIM) => out.push_str(text),
        Data::String(text) => write_string(out, text, indent),
        Data::Tuple(_) | Data::Object(_) => write_parts(out, value, indent),
        Data::List(_) | Data::Set(_) | Data::Map(_) => {
            out.extend(["to", value.ty().keyword(), "("]);
            write_parts(out, value, indent);
            out.push(')');
        }
    }
}

fn null(ty: &Type) -> String {
    match (ty, ty.element()) {
        (Type::Dynamic, _) => "null".to_owned(),
        (Type::Tuple(_) | Type::Object(_), _) => format!("null /* {} */", ty.keyword()),
        (_, Some(element)) => format!("to{}(null) /* of {} */", ty.keyword(), spoken(element)),
        (_, None) => format!("to{}(null)", ty.keyword()),
    }
}

fn spoken(ty: &Type) -> String {
    match ty.element() {
        Some(element) => format!("{} of {}", ty.keyword(), spoken(element)),
        None => ty.tool_keyword().to_owned(),
    }
}

fn new_line(out: &mut String, indent: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(' ', indent));
}

fn write_string(out: &mut String, text: &str, indent: usize) {
    if !text.contains('\n') {
        return out.push_str(&go_quote(text));
    }
    let mut delimiter = "EOT".to_owned();
    while text.split('\n').any(|line| line.trim() == delimiter) {
        delimiter.push('_');
    }
    out.extend([if indent > 0 { "<<-" } else { "<<" }, &delimiter]);
    for line in text.split('\n').chain([&*delimiter]) {
        new_line(out, indent);
        out.push_str(line);
    }
}

fn write_parts(out: &mut String, value: &Value, indent: usize) {
    let names = value.as_fields().map(|fields| fields.names());
    out.push(if names.is_some() { '{' } else { '[' });
    for (index, part) in value.children().iter().enumerate() {
        new_line(out, indent + 2);
        if let Some(names) = names {
            write_string(out, &names[index], indent + 2);
            out.push_str(" = ");
        }
        write_value(out, part, indent + 2);
        out.extend(names.is_none().then_some(','));
    }
    if !value.children().is_empty() {
        new_line(out, indent);
    }
    out.push(if names.is_some() { '}' } else { ']' });
}

/// A type as the console's `type` function prints it.
pub fn console_type(ty: &Type) -> String {
    ty.in_full()
}
