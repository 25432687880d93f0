//! References to what does not exist. They fail even in a branch that is never taken.

use std::rc::Rc;

use super::attributes::check_steps;
use crate::config::{Module, Repetition, Resource};
use crate::diag::Diagnostic;
use crate::graph::{Counter, Item, NodeId, Reference, Site, Subject, Use, is_type_keyword};
use crate::syntax::{Step, Traversal};
use crate::walk::LoadedProject;
use crate::{Message, addr, limits, message};

const MISSING_KEY: &str = "Missing resource instance key";

/// `user` is the node that makes the reference. A line typed at the console has none.
pub fn check_reference(
    project: &LoadedProject,
    user: Option<NodeId>,
    used: &Use,
) -> Result<(), Diagnostic> {
    if is_type_keyword(&used.traversal, project.dialect) {
        return Ok(());
    }
    let reference = Reference::parse(&used.traversal, project.dialect)?;
    let module = project.config.module(used.module);
    let check = Check { project, user, used, module, reference: &reference };
    check.whole_object()?;
    match &reference.subject {
        Subject::Variable(name) => check.declared(
            module.variables.keys(),
            module.variables.contains_key(name),
            "Reference to undeclared input variable",
            message!("undeclared-variable", name = name),
        ),
        Subject::Local(name) if check.refers_to_itself() => Err(check
            .error("Self-referencing local value", message!("local-needs-itself", name = name))),
        Subject::Local(name) => check.declared(
            module.locals.keys(),
            module.locals.contains_key(name),
            "Reference to undeclared local value",
            message!("undeclared-local", name = name),
        ),
        Subject::Call(name) => check.declared(
            module.calls.keys(),
            module.calls.contains_key(name),
            "Reference to undeclared module",
            message!("undeclared-module", name = name),
        ),
        Subject::Resource(address) => match module.resources.get(address) {
            Some(resource) => check.resource(resource),
            None => check.undeclared_resource(address),
        },
        Subject::CountIndex if used.counter != Counter::Count => Err(check.error(
            "Reference to \"count\" in non-counted context",
            message!("count-index-without-count"),
        )),
        Subject::EachKey if used.counter != Counter::Each => Err(check.error(
            "Reference to \"each\" in context without for_each",
            message!("each-without-for-each"),
        )),
        Subject::EachValue if used.counter != Counter::Each => Err(check
            .error("each.value cannot be used in this context", message!("each-without-for-each"))),
        Subject::This => check.this(),
        _ => Ok(()),
    }
}

/// The real tools go on after a missing key, and take the next name for an attribute.
pub fn after_missing_key(
    project: &LoadedProject,
    used: &Use,
    fault: &Diagnostic,
) -> Option<Diagnostic> {
    let node = project.graph.used(&project.config, used).filter(|_| fault.title == MISSING_KEY)?;
    let rest = Reference::parse(&used.traversal, project.dialect).ok()?.rest(&used.traversal);
    check_steps(project.resolved_type(node)?.resource_type.schema(), rest).err()
}

/// The second error that the real tools give for a bad reference in a condition: they go on to
/// evaluate it with nothing in scope.
pub fn follow_up(project: &LoadedProject, used: &Use) -> Option<Diagnostic> {
    let subject = Reference::parse(&used.traversal, project.dialect).map(|it| it.subject);
    let is_checked_first =
        matches!(subject, Err(_) | Ok(Subject::Resource(_) | Subject::Call(_) | Subject::This));
    let root = &used.traversal.root;
    (is_checked_first && matches!(used.site, Site::Precondition | Site::Postcondition)).then(|| {
        let detail = message!("condition-reference-unusable", name = &root.text);
        Diagnostic::error("Unknown variable", detail).at(root.span)
    })
}

/// The real console goes on to look up the name that is missing after `var` or `local`.
pub fn nameless_lookup(traversal: &Traversal) -> Option<Diagnostic> {
    let title = match (&*traversal.root.text, traversal.steps.first()) {
        (_, Some(Step::Attribute(_))) => return None,
        ("var", _) => "Reference to undeclared input variable",
        ("local", _) => "Reference to undeclared local value",
        _ => return None,
    };
    let detail = message!("reference-lacks-name", root = &traversal.root.text);
    Some(Diagnostic::error(title, detail).at(traversal.span()))
}

struct Check<'a> {
    project: &'a LoadedProject,
    user: Option<NodeId>,
    used: &'a Use,
    module: &'a Module,
    reference: &'a Reference,
}

impl Check<'_> {
    fn traversal(&self) -> &Traversal {
        &self.used.traversal
    }

    fn error(&self, title: &'static str, detail: Message) -> Diagnostic {
        Diagnostic::error(title, detail).at(self.traversal().span_of(self.reference.steps))
    }

    /// `depends_on` waits for objects, not for parts of them.
    fn whole_object(&self) -> Result<(), Diagnostic> {
        let (subject, rest) = (&self.reference.subject, self.reference.rest(self.traversal()));
        let rest = match (subject, rest) {
            (Subject::Resource(_) | Subject::Call(_), [Step::Index { .. }, rest @ ..]) => rest,
            _ => rest,
        };
        let rest = match (subject, rest) {
            (Subject::Call(_), [Step::Attribute(_), rest @ ..]) => rest,
            _ => rest,
        };
        match rest.first().zip(rest.last()).filter(|_| self.used.site == Site::DependsOn) {
            Some((first, last)) => {
                let error =
                    Diagnostic::error("Invalid depends_on reference", message!("depends-on-part"));
                Err(error.at(first.span().to(last.span())))
            }
            None => Ok(()),
        }
    }

    fn refers_to_itself(&self) -> bool {
        self.user.is_some() && self.user == self.project.graph.used(&self.project.config, self.used)
    }

    /// A search goes through every declaration, so thousands of mistakes cannot each have one.
    fn may_suggest(&self) -> bool {
        self.user.is_none() || self.project.undeclared_names.get() <= limits::SUGGESTIONS
    }

    fn declared<'n>(
        &self,
        names: impl Iterator<Item = &'n Rc<str>>,
        exists: bool,
        title: &'static str,
        detail: Message,
    ) -> Result<(), Diagnostic> {
        if exists || self.module.incomplete {
            return Ok(());
        }
        self.project.undeclared_names.update(|count| count + 1);
        let error = self.error(title, detail);
        let last =
            self.traversal().steps.get(self.reference.steps - 1).and_then(Step::as_attribute);
        Err(match last.filter(|_| self.may_suggest()) {
            Some(name) => error.suggest(&name.text, name.span, names.map(|name| &**name)),
            None => error,
        })
    }

    fn undeclared_resource(&self, address: &addr::Resource) -> Result<(), Diagnostic> {
        let declared = || self.module.resources.keys();
        let same_type =
            declared().filter(|it| it.mode == address.mode && it.type_name == address.type_name);
        let detail = message!("undeclared-resource", address = address.to_string());
        let title = "Reference to undeclared resource";
        self.declared(same_type.map(|it| &it.name), false, title, detail).map_err(|error| {
            if error.suggestion.is_some() || !self.may_suggest() {
                return error;
            }
            // The mistake may lie in the type, in a missing `data.`, or in `locals.` for `local.`.
            let named = |prefix, name: &Rc<str>| format!("{prefix}.{name}");
            let variables = self.module.variables.keys().map(|name| named("var", name));
            let locals = self.module.locals.keys().map(|name| named("local", name));
            let all: Vec<_> =
                declared().map(ToString::to_string).chain(variables).chain(locals).collect();
            let span = self.traversal().span_of(self.reference.steps);
            error.suggest(&address.to_string(), span, all.iter().map(String::as_str))
        })
    }

    fn resource(&self, resource: &Resource) -> Result<(), Diagnostic> {
        if self.used.site == Site::Trigger {
            return Ok(());
        }
        let address = resource.address.to_string();
        if self.refers_to_itself() {
            let refuse =
                |title| Err(self.error(title, message!("block-needs-itself", address = &address)));
            match self.used.site {
                Site::Repetition => return refuse("Self-referential block"),
                Site::Precondition => return refuse("Invalid reference in precondition"),
                Site::Postcondition => return refuse("Invalid reference in postcondition"),
                Site::Import => return refuse("Invalid import id argument"),
                _ => {}
            }
        }
        if let Some(check) = &resource.check
            && self
                .user
                .is_some_and(|user| self.project.graph[user].item != Item::Check(check.clone()))
        {
            let detail = message!("resource-belongs-to-check", address = &address, check = check);
            return Err(self.error("Reference to scoped resource", detail));
        }
        let is_repeated =
            matches!(resource.repetition, Repetition::Count(_) | Repetition::ForEach(_));
        let steps = match (self.reference.rest(self.traversal()), &resource.repetition) {
            ([Step::Index { .. }, rest @ ..], _) if is_repeated => rest,
            ([Step::Index { brackets, .. }, ..], _) => {
                let detail = message!("instance-key-unexpected", address = &address);
                return Err(
                    Diagnostic::error("Unexpected resource instance key", detail).at(*brackets)
                );
            }
            ([Step::Attribute(_), ..], Repetition::Count(_)) => {
                let detail = message!("instance-key-missing", address = &address);
                return Err(self.error(MISSING_KEY, detail));
            }
            ([Step::Attribute(name), ..], Repetition::ForEach(_)) => {
                let detail =
                    message!("instance-key-after-dot", address = &address, name = &name.text);
                return Err(self.error(MISSING_KEY, detail));
            }
            (rest, _) => rest,
        };
        self.steps_of(self.project.graph.used(&self.project.config, self.used), steps)
    }

    fn this(&self) -> Result<(), Diagnostic> {
        if matches!(self.used.site, Site::Postcondition | Site::Provisioner) {
            return self.steps_of(self.user, &self.traversal().steps);
        }
        Err(self.error("Invalid \"self\" reference", message!("self-out-of-place")))
    }

    fn steps_of(&self, node: Option<NodeId>, steps: &[Step]) -> Result<(), Diagnostic> {
        match node.and_then(|node| self.project.resolved_type(node)) {
            Some(kind) => check_steps(kind.resource_type.schema(), steps),
            None => Ok(()),
        }
    }
}
