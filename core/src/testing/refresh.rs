//! `mode = refresh-only`: evaluates the module over its state, and changes nothing.

use std::rc::Rc;

use crate::addr::{Key, Mode};
use crate::diag::Diagnostic;
use crate::functions::Phase;
use crate::graph::Selection;
use crate::plan::{Plan, Priors};
use crate::state::{Attributes, State};
use crate::value::Value;
use crate::walk::{self, BlockVisit, Evaluation, LoadedProject, Pass};

pub fn plan(
    project: &Rc<LoadedProject>,
    state: &State,
    selection: &Selection,
    found: &mut Vec<Diagnostic>,
) -> (Plan, Evaluation) {
    let context = project.context(Phase::Plan);
    (Plan::default(), walk::walk(project, context, selection, &mut Refresher(state), found))
}

struct Refresher<'a>(&'a State);

impl Pass for Refresher<'_> {
    fn block(&mut self, block: &BlockVisit, found: &mut Vec<Diagnostic>) -> Vec<(Key, Value)> {
        block.instances(found, |visit, found| {
            if visit.address.resource.mode == Mode::Managed {
                let object = self.0.instances.get(&visit.address)?.current.as_ref()?;
                let Attributes::Typed { value, .. } = &object.attributes else { return None };
                return Some(value.clone());
            }
            let config = visit.decode(found).value;
            let read = Priors::default().read(visit, &config).map_err(|it| found.push(it));
            Some(read.map_or_else(|()| Value::failed(), |read| read.value))
        })
    }
}
