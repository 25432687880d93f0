//! The values of a test file's variables, and the outputs of its runs.

mod outputs;
mod scope;

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::config::decode::Decoder;
use crate::config::inputs::{self, Collected};
use crate::config::test_file::{Run, TestFile};
use crate::config::{Config, Input, Module, Variable};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::functions::Context;
use crate::message;
use crate::syntax::{Attribute, Expression, Traversal, references};
use crate::value::Value;

pub struct Variables<'a> {
    context: &'a Context,
    file: &'a TestFile,
    /// From options, the environment and tfvars files.
    given: &'a Collected<'a>,
    /// OpenTofu evaluates the file's variables anew for each run, and with other names in scope.
    is_per_run: bool,
    /// The file's own, once their turn has come. `None` after an error.
    settled: BTreeMap<Rc<str>, Option<Input>>,
    /// Of the runs that are over. `None` if one was skipped or had an error.
    outputs: BTreeMap<Rc<str>, Option<Value>>,
}

/// `b` in `a.b`, if the reference starts with `root`.
pub fn name_after<'a>(root: &str, reference: &'a Traversal) -> Option<&'a Rc<str>> {
    let name = reference.steps.first()?.as_attribute()?;
    (&*reference.root.text == root).then_some(&name.text)
}

fn find<'a>(variables: &'a [Attribute], name: &str) -> Option<&'a Expression> {
    variables.iter().find(|it| &*it.name.text == name).map(|it| &it.value)
}

impl<'a> Variables<'a> {
    pub fn new(context: &'a Context, file: &'a TestFile, given: &'a Collected<'a>) -> Self {
        let is_per_run = context.dialect.has(Difference::TestNamesFromState);
        Self {
            context,
            file,
            given,
            is_per_run,
            settled: BTreeMap::new(),
            outputs: BTreeMap::new(),
        }
    }

    /// Evaluates those of the file's variables that wait for no run or variable any more.
    pub fn settle(&mut self, found: &mut Vec<Diagnostic>) {
        let file = self.file;
        for variable in &file.declared {
            if !self.settled.contains_key(&variable.name) {
                let input = self.declared(variable, found);
                self.settled.insert(variable.name.clone(), input);
            }
        }
        let mut is_progressing = !self.is_per_run;
        while std::mem::take(&mut is_progressing) {
            for Attribute { name, value } in &file.variables {
                if self.settled.contains_key(&name.text) || self.waits(&name.text, value) {
                    continue;
                }
                let input = (!self.needs_lost(value)).then(|| self.input(value, None, found));
                self.settled.insert(name.text.clone(), input.filter(|it| !it.value.has_failed()));
                is_progressing = true;
            }
        }
    }

    /// After the last run, a variable that still waits does so for itself.
    pub fn finish(&mut self, found: &mut Vec<Diagnostic>) {
        self.settle(found);
        let names = self.file.variables.iter().map(|it| &it.name).filter(|_| !self.is_per_run);
        for name in names.filter(|name| !self.settled.contains_key(&name.text)) {
            let detail = message!("test-variable-cycle", name = &name.text);
            found.push(Diagnostic::error("Cycle", detail).at(name.span));
        }
    }

    fn declared(&self, variable: &Variable, found: &mut Vec<Diagnostic>) -> Option<Input> {
        let mut decoder = Decoder::new(self.context);
        let given =
            self.given.get(&variable.name).map(|it| inputs::evaluate(&mut decoder, variable, it));
        if given.is_none() && variable.default.is_none() {
            let detail = message!("config-input-missing", name = &variable.name);
            decoder.error("Required variable not set", detail, variable.declaration.header);
        }
        found.append(&mut decoder.diagnostics);
        let value = variable.fit(given.as_ref(), self.context.dialect).map_err(|it| found.push(it));
        value.ok().filter(|it| !it.has_failed()).map(|value| Input { value, written: None })
    }

    fn waits(&self, own: &str, written: &Expression) -> bool {
        references(written).into_iter().any(|reference| {
            let is_coming = |name: &Rc<str>| {
                !self.outputs.contains_key(name) && self.file.runs.iter().any(|it| it.name == *name)
            };
            name_after("run", reference).is_some_and(is_coming)
                || name_after("var", reference)
                    .is_some_and(|it| &**it != own && self.is_pending(it))
        })
    }

    fn is_pending(&self, name: &str) -> bool {
        !self.settled.contains_key(name) && find(&self.file.variables, name).is_some()
    }

    fn needs_lost(&self, written: &Expression) -> bool {
        references(written).into_iter().any(|reference| {
            name_after("run", reference)
                .is_some_and(|it| matches!(self.outputs.get(it), Some(None)))
                || name_after("var", reference).is_some_and(|it| self.is_lost(it))
        })
    }

    fn is_lost(&self, name: &str) -> bool {
        matches!(self.settled.get(name), Some(None))
    }

    /// Whether Terraform skips a run, because a variable or run that it needs has had an error.
    pub fn is_blocked(&self, run: &Run, root: &Module) -> bool {
        let mut written = run.variables.iter().map(|it| &it.value).chain(run.assert_expressions());
        let mut inherited = root.variables.keys().filter(|it| find(&run.variables, it).is_none());
        !self.is_per_run
            && (written.any(|it| self.needs_lost(it)) || inherited.any(|it| self.is_lost(it)))
    }

    /// The values of a module's variables: the run's, or else the file's, or else those given.
    pub fn inputs(
        &self,
        decoder: &mut Decoder,
        run: &Run,
        root: &Module,
    ) -> BTreeMap<Rc<str>, Input> {
        let mut inputs = BTreeMap::new();
        let forgets_defaults =
            run.applies && decoder.dialect.has(Difference::EphemeralDefaultsLostInTests);
        let needs_at_apply =
            |it: &Variable| forgets_defaults && it.ephemeral && it.default.is_some();
        for (name, variable) in &root.variables {
            let own = decoder.collect(|found| self.own(name, run, root, found));
            match own.or_else(|| Some(inputs::evaluate(decoder, variable, self.given.get(name)?))) {
                Some(input) => drop(inputs.insert(name.clone(), input)),
                None if needs_at_apply(variable) => {
                    let detail = message!("test-input-ephemeral", name = name);
                    decoder.error(
                        "No value for required variable",
                        detail,
                        variable.declaration.header,
                    );
                }
                None if variable.default.is_some() || variable.declaration.broken => {}
                None => {
                    let detail = message!("test-input-missing", name = name, run = &run.name);
                    decoder.error(
                        "No value for required variable",
                        detail,
                        variable.declaration.header,
                    );
                }
            }
        }
        let undeclared =
            run.variables.iter().filter(|it| !root.variables.contains_key(&it.name.text));
        for Attribute { name, value } in undeclared.filter(|_| !self.is_per_run) {
            decoder.collect(|found| self.input(value, Some(root), found));
            let mut named = run.assert_expressions().flat_map(references);
            if !named.any(|it| name_after("var", it) == Some(&name.text)) {
                let detail = message!("config-input-undeclared", name = &name.text);
                let warning =
                    Diagnostic::warning("Value for undeclared variable", detail).at(value.span);
                decoder.report(warning.suggest(
                    &name.text,
                    name.span,
                    root.variables.keys().map(|it| &**it),
                ));
            }
        }
        inputs
    }

    /// The value that the run or the file gives.
    fn own(
        &self,
        name: &str,
        run: &Run,
        root: &Module,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Input> {
        let written = match (find(&run.variables, name), self.settled.get(name)) {
            (Some(written), _) => written,
            (None, Some(settled)) => return settled.clone(),
            (None, None) => find(&self.file.variables, name)?,
        };
        Some(self.input(written, Some(root), found))
    }

    /// `var.NAME` in an assertion, which may also name a variable that only the test has.
    pub fn in_assertion(&self, name: &str, run: &Run, config: &Config) -> Option<Value> {
        let (root, input) = (config.root(), config.inputs.get(name));
        let Some(variable) = root.variables.get(name) else {
            let own = self.own(name, run, root, &mut Vec::new()).map(|input| input.value);
            return own.or_else(|| self.undeclared(name));
        };
        let fitted = variable.fit(input, self.context.dialect).ok()?;
        // OpenTofu leaves out the conversion to the variable's type, though not its defaults.
        let has_defaults = variable.ty.as_ref().is_some_and(|it| it.ty != it.ty.without_optional());
        Some(match input.filter(|it| self.is_per_run && !has_defaults && it.written.is_some()) {
            Some(input) => input.value.clone().marked(variable.marks()),
            None => fitted,
        })
    }

    /// A value from outside, for a name that has no declaration to say how it is read.
    fn undeclared(&self, name: &str) -> Option<Value> {
        let given = self.given.get(name)?;
        let read = |is_literal| {
            inputs::evaluate_as(&mut Decoder::new(self.context), name, is_literal, given).value
        };
        Some(
            Some(read(self.is_per_run)).filter(|it| !it.has_failed()).unwrap_or_else(|| read(true)),
        )
    }
}
