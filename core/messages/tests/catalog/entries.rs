//! What the Fluent files define.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use fluent_syntax::ast::{self, Expression, InlineExpression, Pattern, PatternElement};

#[derive(Default)]
pub struct Entries {
    pub by_code: BTreeMap<String, Entry>,
    /// Entries that do not parse, or that repeat a code.
    pub faults: Vec<String>,
}

#[derive(Default)]
pub struct Entry {
    pub file: String,
    /// The other entries that it includes.
    pub references: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Entries {
    pub fn read<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Self {
        let mut entries = Self::default();
        for path in files {
            let text = std::fs::read_to_string(path).expect("a readable Fluent file");
            let (Ok(resource) | Err((resource, _))) = fluent_syntax::parser::parse(text.as_str());
            for item in &resource.body {
                entries.add(item, &path.display().to_string());
            }
        }
        entries
    }

    fn add(&mut self, item: &ast::Entry<&str>, file: &str) {
        match item {
            ast::Entry::Junk { content } => {
                self.faults.push(format!("{file}: cannot parse {}", content.trim()));
            }
            ast::Entry::Message(ast::Message { id, value, .. }) => {
                let mut entry = Entry { file: file.to_owned(), ..Entry::default() };
                value.iter().for_each(|pattern| entry.note_pattern(pattern));
                if let Some(first) = self.by_code.insert(id.name.to_owned(), entry) {
                    self.faults.push(format!("{file}: {} is in {} too", id.name, first.file));
                }
            }
            _ => {}
        }
    }

    pub fn has(&self, code: &str) -> bool {
        self.by_code.contains_key(code)
    }

    /// The arguments that an entry reads, itself or through those that it includes.
    pub fn variables(&self, code: &str) -> BTreeSet<String> {
        let Some(entry) = self.by_code.get(code) else { return BTreeSet::new() };
        let included = entry.references.iter().flat_map(|other| self.variables(other));
        included.chain(entry.variables.iter().cloned()).collect()
    }
}

impl Entry {
    fn note_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.note_expression(expression);
            }
        }
    }

    fn note_expression(&mut self, expression: &Expression<&str>) {
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        match inline {
            InlineExpression::VariableReference { id } => self.variables.extend([id.name.into()]),
            InlineExpression::MessageReference { id, .. } => {
                self.references.extend([id.name.into()])
            }
            InlineExpression::Placeable { expression } => self.note_expression(expression),
            _ => {}
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| self.note_pattern(&variant.value));
        }
    }
}
