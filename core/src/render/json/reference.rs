//! A reference as the plan format takes it apart: an object, and the steps into its value.

use crate::addr::Key;
use crate::dialect::Dialect;
use crate::graph::{Reference, Subject};
use crate::syntax::{Step, Traversal};

pub struct Referent<'a> {
    pub subject: Subject,
    /// Of a resource or a module call.
    pub key: Key,
    /// The output that is picked from a module call.
    pub output: Option<&'a str>,
    traversal: &'a Traversal,
    /// How many steps spell the subject, and how many the key and the output as well.
    subject_steps: usize,
    steps: usize,
}

impl<'a> Referent<'a> {
    pub fn of(traversal: &'a Traversal, dialect: Dialect) -> Option<Self> {
        let Reference { subject, steps: subject_steps } =
            Reference::parse(traversal, dialect).ok()?;
        let key = match (&subject, traversal.steps.get(subject_steps)) {
            (Subject::Resource(_) | Subject::Call(_), Some(Step::Index { key, .. })) => {
                key.as_key()
            }
            _ => None,
        };
        let after_key = subject_steps + usize::from(key.is_some());
        let next = traversal.steps.get(after_key).and_then(Step::as_attribute);
        let output = next.filter(|_| matches!(subject, Subject::Call(_))).map(|name| &*name.text);
        let steps = after_key + usize::from(output.is_some());
        Some(Self {
            subject,
            key: key.unwrap_or_default(),
            output,
            traversal,
            subject_steps,
            steps,
        })
    }

    pub fn rest(&self) -> &'a [Step] {
        self.traversal.steps.get(self.steps..).unwrap_or_default()
    }

    /// The object alone: `aws_vpc.main[0]`, or `module.network.id`.
    pub fn object(&self) -> String {
        self.spelled(self.steps)
    }

    /// The whole reference, and then each shorter one, down to the block or the module instance.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let shortest = if self.output.is_some() { self.steps - 1 } else { self.subject_steps };
        (shortest..=self.traversal.steps.len()).rev().map(|steps| self.spelled(steps))
    }

    fn spelled(&self, steps: usize) -> String {
        let Traversal { root, steps: all } = self.traversal;
        let steps = all.iter().take(steps).cloned().collect();
        let text = Traversal { root: root.clone(), steps }.to_string();
        text.strip_prefix("resource.").map_or_else(|| text.clone(), str::to_owned)
    }
}
