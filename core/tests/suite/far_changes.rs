//! Two changes are ordered alike whether one block lies between them, or more than a state lists.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::engine::{self, Options, Outcome};
use planground_core::limits::{DESTROYED_BLOCKS, RECORDED_DEPENDENCIES, STATE_DEPENDENCIES};
use planground_core::provider::Shards;
use planground_core::source::MemoryFiles;
use planground_core::state::State;

const UPDATED: &str = "input = 2";
const REPLACED: &str = "triggers_replace = 2";
const EARLY: &str = "triggers_replace = 2\nlifecycle { create_before_destroy = true }";
const CYCLE: &str = "Cycle: terraform_data.used (destroy), terraform_data.user (destroy)";
const FAR: usize = RECORDED_DEPENDENCIES + 10;

/// The arguments of `user` and `used`, if they are declared, and whether `used` needs `user` instead.
#[derive(Clone, Copy, Debug)]
struct Ends(Option<&'static str>, Option<&'static str>, bool);

const BEFORE: Ends = Ends(Some("input = 1"), Some("input = 1"), false);

fn block(name: &str, arguments: &str, needs: Option<&str>) -> String {
    let needs = needs.map(|it| format!("terraform_data.{it}")).unwrap_or_default();
    format!("resource \"terraform_data\" \"{name}\" {{\n{arguments}\ndepends_on = [{needs}]\n}}\n")
}

fn text(Ends(user, used, is_flipped): Ends, links: usize) -> String {
    let mut ends = [("used", used), ("user", user)];
    ends.rotate_left(usize::from(is_flipped));
    let [(first, head), (last, tail)] = ends;
    let mut names = vec![head.map(|_| first.to_owned())];
    names.extend((0..links).map(|at| Some(format!("link{at}"))));
    let link = |pair: &[Option<String>]| block(pair[1].as_ref().unwrap(), "", pair[0].as_deref());
    let mut text: String = names.windows(2).map(link).collect();
    text.extend(head.map(|it| block(first, it, None)));
    text.extend(tail.map(|it| block(last, it, names[links].as_deref())));
    // With this many objects the lists have the least room.
    let others = if links > 1 { STATE_DEPENDENCIES / RECORDED_DEPENDENCIES } else { 0 };
    text + &block("other", &format!("count = {others}"), None)
}

fn plan(text: &str, state: &Rc<State>, target: Option<&str>) -> Outcome {
    let targets = target.map(|it| format!("terraform_data.{it}")).into_iter().collect();
    let files = Rc::new(MemoryFiles::new([("main.tf", text)]));
    engine::plan(files, state, &Shards::default(), &Options { targets, ..Options::default() })
        .unwrap()
}

/// The errors, or else what is still to be done after the apply.
fn result(text: &str, state: &Rc<State>, target: Option<&str>) -> Vec<String> {
    let outcome = plan(text, state, target);
    if outcome.has_errors() || target.is_none() {
        return outcome.errors().map(|it| it.title.to_string()).collect();
    }
    let next = plan(text, &Rc::new(outcome.apply().state), None).plan.changes;
    let ends = next.iter().filter(|it| it.address.resource.name.starts_with("use"));
    ends.map(|it| format!("{} {:?}", it.address, it.action)).collect()
}

fn applied(text: &str) -> Rc<State> {
    Rc::new(plan(text, &Rc::default(), None).apply().state)
}

/// Every result that some edit has.
fn compare(target: Option<&str>) -> BTreeSet<String> {
    let lengths = [1, FAR];
    let states = lengths.map(|links| applied(&text(BEFORE, links)));
    let edits = [Some(UPDATED), Some(REPLACED), Some(EARLY), None];
    let mut results = BTreeSet::new();
    for (user, used) in edits.into_iter().flat_map(|user| edits.map(|used| (user, used))) {
        for after in [false, true].map(|is_flipped| Ends(user, used, is_flipped)) {
            let [near, far] =
                [0, 1].map(|at| result(&text(after, lengths[at]), &states[at], target));
            assert_eq!(far, near, "{after:?}");
            results.extend(near);
        }
    }
    results
}

#[test]
fn a_cycle_is_found_between_far_blocks() {
    assert!(compare(None).contains(CYCLE));
}

#[test]
fn a_cycle_is_found_beside_as_many_destroyed_blocks_as_the_limit_allows() {
    let removed = (2..DESTROYED_BLOCKS).map(|at| block(&format!("removed{at}"), "", None));
    let state = applied(&(text(BEFORE, FAR) + &removed.collect::<String>()));
    let after = text(Ends(Some(REPLACED), Some(REPLACED), true), FAR);
    assert_eq!(result(&after, &state, None), [CYCLE]);
}

#[test]
fn a_targeted_apply_takes_the_same_steps_for_far_blocks() {
    for target in ["user", "used"] {
        let results = compare(Some(target));
        assert!(results.len() > 4, "{results:#?}");
    }
}
