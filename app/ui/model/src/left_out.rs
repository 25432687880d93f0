//! Files and values that a link or a draft was stored without.
//!
//! Each step names what it lacks. Whatever the user then puts in the current step stands in for it
//! in the applied ones, which would otherwise fail and leave nothing to compare with.

use planground_messages::{Message, message};
use planground_protocol::{File, Input, LeftOut, Project, Step};

use crate::steps::{all, all_mut};
use crate::{files, kinds};

fn add(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|other| other == name) {
        names.push(name.to_owned());
    }
}

fn is_inside(path: &str, entry: &str) -> bool {
    path == entry || entry.ends_with('/') && path.starts_with(entry)
}

pub(crate) fn names_file(left_out: &LeftOut, path: &str) -> bool {
    left_out.files.iter().any(|entry| is_inside(path, entry))
}

fn has_file(step: &Step, entry: &str) -> bool {
    step.files.iter().any(|file| is_inside(&file.path, entry))
}

/// Takes a typed value out of every step.
pub(crate) fn withhold_variable(project: &mut Project, name: &str) {
    let current = project.current.variables.get(name).cloned();
    for step in all_mut(project) {
        if let Some(value) = step.variables.remove(name) {
            add(&mut step.left_out.variables, name);
            step.left_out.differed |= current.as_ref().is_some_and(|now| *now != value);
        }
    }
}

/// Takes a file, or a folder given with its slash, out of every step.
pub(crate) fn withhold_file(project: &mut Project, entry: &str) {
    let take = |step: &mut Step| -> Vec<File> {
        let (taken, kept) = step.files.drain(..).partition(|file| is_inside(&file.path, entry));
        step.files = kept;
        taken
    };
    let current = take(&mut project.current.clone());
    for step in all_mut(project) {
        let taken = take(step);
        if !taken.is_empty() {
            add(&mut step.left_out.files, entry);
            step.left_out.differed |= !current.is_empty() && taken != current;
        }
    }
}

/// Gives an applied step the current step's versions of what it lacks.
pub(crate) fn fill(step: &mut Step, current: &Step) {
    for file in &current.files {
        if names_file(&step.left_out, &file.path) && files::find(step, &file.path).is_none() {
            step.files.push(file.clone());
        }
    }
    for name in &step.left_out.variables {
        if let Some(value) = current.variables.get(name) {
            step.variables.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

/// The project as it is planned.
pub fn completed(project: &Project) -> Project {
    let mut whole = project.clone();
    whole.applied.iter_mut().for_each(|step| fill(step, &project.current));
    for Step { var_files, left_out, files, .. } in all_mut(&mut whole) {
        // Naming a file that is not there is an error, which no typed value could clear.
        var_files.retain(|path| {
            !left_out.files.contains(path) || files.iter().any(|file| file.path == *path)
        });
    }
    whole
}

/// Writes what has been supplied into the applied steps, so that later edits are changes to it.
pub fn settle(project: &mut Project) {
    project.applied.iter_mut().for_each(|step| fill(step, &project.current));
    for step in all_mut(project) {
        let mut rest = std::mem::take(&mut step.left_out);
        rest.files.retain(|entry| !has_file(step, entry));
        rest.variables.retain(|name| !step.variables.contains_key(name));
        if !rest.is_empty() {
            step.left_out = rest;
        }
    }
}

/// Stops waiting for what is still missing.
pub fn go_without(project: &mut Project) {
    *project = completed(project);
    all_mut(project).for_each(|step| step.left_out = LeftOut::default());
}

/// Takes a value from the variables form. An empty one is no value.
pub fn type_value(project: &mut Project, input: &Input, value: String) {
    let name = &input.name;
    if value.is_empty() {
        project.current.variables.remove(name);
        return;
    }
    // The form asks for it because a tfvars file is missing, so the steps that had the file need it.
    if all(project).all(|step| !step.variables.contains_key(name)) {
        for LeftOut { files, variables, .. } in
            project.applied.iter_mut().map(|it| &mut it.left_out)
        {
            if files.iter().any(|path| kinds::is_tfvars(path)) {
                add(variables, name);
            }
        }
    }
    project.current.variables.insert(name.clone(), value);
    note_secrets(project, std::slice::from_ref(input));
}

/// Keeps the typed values of these inputs out of storage, if they are sensitive. Whether that is news.
pub fn note_secrets(project: &mut Project, inputs: &[Input]) -> bool {
    let known = project.secret_variables.len();
    for Input { name, .. } in inputs.iter().filter(|input| input.sensitive) {
        if all(project).any(|step| step.variables.contains_key(name)) {
            add(&mut project.secret_variables, name);
        }
    }
    project.secret_variables.len() > known
}

/// Where a file with this name, picked from a disk, is missed.
pub fn place_of<'a>(project: &'a Project, name: &str) -> Option<&'a String> {
    all(project).flat_map(|step| &step.left_out.files).find(|path| kinds::name(path) == name)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Paths, and variables as `var.NAME`.
    pub missing: Vec<String>,
    pub misses_files: bool,
    /// What the applied steps take from the current one.
    pub supplied: Vec<String>,
    /// Some step had another version, so the plan may miss the change between the two.
    pub differed: bool,
}

pub fn status(project: &Project) -> Status {
    let (mut status, current) = (Status::default(), &project.current);
    for (position, Step { left_out, .. }) in all(project).enumerate() {
        let files = left_out.files.iter().map(|it| (it.clone(), has_file(current, it), true));
        let variables = (left_out.variables.iter())
            .map(|it| (format!("var.{it}"), current.variables.contains_key(it), false));
        for (name, is_supplied, is_file) in files.chain(variables) {
            if !is_supplied {
                add(&mut status.missing, &name);
                status.misses_files |= is_file;
            } else if position > 0 {
                add(&mut status.supplied, &name);
            }
        }
        status.differed |= left_out.differed;
    }
    status
}

/// For the headline: the engine cannot know that it was given less than the project had.
pub fn caveat(project: &Project) -> Option<Message> {
    let Status { missing, differed, .. } = status(project);
    if !missing.is_empty()
        || crate::modules::are_absent(project)
        || project.lacks_state && !project.fresh
    {
        Some(message!("ui-caveat-left-out"))
    } else {
        differed.then(|| message!("ui-caveat-differed"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;
    use crate::steps::apply;
    use crate::stored::StoredProject;

    fn pin() -> Input {
        Input { name: "pin".into(), ty: "any".into(), description: None, sensitive: true }
    }

    /// A pin was typed and applied, and then this one was typed.
    fn reloaded(second: &str) -> Project {
        let mut project = Project { current: step(&[("main.tf", "")]), ..Project::default() };
        type_value(&mut project, &pin(), "first-pin".into());
        apply(&mut project);
        type_value(&mut project, &pin(), second.into());
        let stored = StoredProject::new(&project);
        assert!(!crate::to_json(&stored).contains("-pin"));
        stored.open().unwrap()
    }

    #[test]
    fn a_secret_is_not_stored_and_counts_for_every_step_once_typed_again() {
        let mut project = reloaded("first-pin");
        assert_eq!(
            status(&project),
            Status { missing: vec!["var.pin".into()], ..Status::default() }
        );
        for typed in ["1", "12"] {
            type_value(&mut project, &pin(), typed.into());
            assert_eq!(completed(&project).applied[0].variables["pin"], typed);
        }
        assert_eq!(status(&project).supplied, ["var.pin"]);

        settle(&mut project);
        type_value(&mut project, &pin(), "3".into());
        assert_eq!(completed(&project).applied[0].variables["pin"], "12");
        assert_eq!(status(&project), Status::default());
    }

    #[test]
    fn a_value_that_changed_between_steps_is_owned_up_to() {
        for (second, code) in [("first-pin", None), ("second-pin", Some("ui-caveat-differed"))] {
            let mut project = reloaded(second);
            assert_eq!(caveat(&project), Some(message!("ui-caveat-left-out")));
            type_value(&mut project, &pin(), second.into());
            assert_eq!(caveat(&project).as_ref().map(|it| &*it.code), code);
        }
    }

    #[test]
    fn a_missing_variable_file_is_supplied_as_a_file_or_as_typed_values() {
        let files = [("main.tf", ""), ("env/prod.tfvars", "pin = 1")];
        let whole = Step { var_files: vec!["env/prod.tfvars".into()], ..step(&files) };
        let mut project =
            Project { applied: vec![whole.clone()], current: whole.clone(), ..Project::default() };
        withhold_file(&mut project, "env/prod.tfvars");
        assert_eq!(place_of(&project, "prod.tfvars").unwrap(), "env/prod.tfvars");

        let mut typed = project.clone();
        type_value(&mut typed, &pin(), "1".into());
        let first = &completed(&typed).applied[0];
        assert_eq!((first.var_files.len(), &*first.variables["pin"]), (0, "1"));

        project.current.files.push(whole.files[1].clone());
        settle(&mut project);
        assert_eq!(project.applied, [whole]);
    }
}
