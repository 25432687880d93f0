//! The ways to spell a type.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::Type;

impl Type {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Dynamic => "any",
            Self::Bool => "bool",
            Self::Number => "number",
            Self::String => "string",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Tuple(_) => "tuple",
            Self::Object(_) => "object",
        }
    }

    /// As [`Self::keyword`], but with the word that the real tools print for `any`.
    pub fn tool_keyword(&self) -> &'static str {
        if self.is_dynamic() { "dynamic" } else { self.keyword() }
    }

    /// Over several lines, as the console's `type` function prints it.
    pub fn in_full(&self) -> String {
        let mut text = String::new();
        self.write_in_full(&mut text, "\n");
        text
    }

    fn write_in_full(&self, out: &mut String, new_line: &str) {
        out.push_str(self.tool_keyword());
        let (open, close) = match self {
            Self::Tuple(_) => ("([", "])"),
            Self::Object(_) => ("({", "})"),
            Self::List(element) | Self::Set(element) | Self::Map(element) => {
                out.push('(');
                if !matches!(**element, Self::Tuple(_) | Self::Object(_)) {
                    element.write_in_full(out, new_line);
                    return out.push(')');
                }
                ("", ")")
            }
            _ => return,
        };
        out.push_str(open);
        let indented = format!("{new_line}    ");
        for (index, part) in self.parts().iter().enumerate() {
            out.push_str(&indented);
            if let Self::Object(object) = self {
                out.extend([&object.names()[index], ": "]);
            }
            part.write_in_full(out, &indented);
            out.push(',');
        }
        out.extend([if self.parts().is_empty() { "" } else { new_line }, close]);
    }

    /// A short name for messages, the same in every language: `list(object)`.
    pub fn name(&self) -> String {
        match self.element() {
            Some(element) => format!("{}({})", self.keyword(), element.name()),
            None => self.keyword().to_owned(),
        }
    }
}

/// Prints the whole type on one line, as a `variable` block would spell it.
impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.keyword())?;
        match self {
            Self::Tuple(elements) => {
                let elements: Vec<_> = elements.iter().map(Self::to_string).collect();
                write!(f, "([{}])", elements.join(", "))
            }
            Self::Object(object) => {
                let attribute = |(name, ty): (&Rc<str>, &Type)| match object.is_optional(name) {
                    true => format!("{name} = optional({ty})"),
                    false => format!("{name} = {ty}"),
                };
                write!(f, "({{{}}})", object.iter().map(attribute).collect::<Vec<_>>().join(", "))
            }
            _ => self.element().map_or(Ok(()), |element| write!(f, "({element})")),
        }
    }
}
