//! A state leaves out far dependencies, and yet every object goes before all that it needs.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::source::MemoryFiles;
use planground_core::state::State;

/// Three objects in a module that is on, and none in one that is off.
const LINK: &str = r#"
    variable "on" { type = number }
    resource "terraform_data" "a" { count = var.on }
    resource "terraform_data" "b" { count = var.on }
    resource "terraform_data" "c" {
      count = var.on
      input = terraform_data.a[0].id
    }
"#;

/// Modules chained by `depends_on`.
fn chain(length: usize, is_on: impl Fn(usize) -> bool) -> String {
    let call = |at: usize| {
        let before = at.checked_sub(1).map(|it| format!("module.m{it}")).unwrap_or_default();
        let on = usize::from(is_on(at));
        format!("module \"m{at}\" {{\nsource = \"./m\"\non = {on}\ndepends_on = [{before}]\n}}\n")
    };
    (0..length).map(call).collect()
}

fn plan(root: &str, state: State, options: &Options) -> Outcome {
    let files = Rc::new(MemoryFiles::new([("main.tf", root), ("m/main.tf", LINK)]));
    let outcome = engine::plan(files, &Rc::new(state), &Shards::default(), options).unwrap();
    assert!(!outcome.has_errors(), "{:?}", outcome.diagnostics);
    outcome
}

fn applied(root: &str) -> State {
    State::parse(crate::state::applied(&[("main.tf", root), ("m/main.tf", LINK)])).unwrap()
}

fn lists(state: &State) -> impl Iterator<Item = (String, Rc<[Rc<str>]>)> {
    let objects = state.instances.iter();
    objects.map(|(at, it)| (at.keyless(), it.current.as_ref().unwrap().dependencies.clone()))
}

#[test]
fn a_small_state_lists_every_dependency() {
    let state = applied(&chain(60, |_| true));
    let (_, last) = lists(&state).find(|(name, _)| name == "module.m59.terraform_data.c").unwrap();
    assert_eq!(last.iter().collect::<BTreeSet<_>>().len(), 59 * 3 + 1);
}

#[test]
fn order_holds_across_many_blocks_without_objects() {
    let root = chain(300, |at| !(100..200).contains(&at));
    let state = applied(&root);
    assert!(lists(&state).all(|(_, list)| list.len() < 110));
    for (target, taken_along) in [("m0.terraform_data.b", 199), ("m99.terraform_data.c", 100)] {
        let targets = vec![format!("module.{target}")];
        let options = Options { destroy: true, targets, ..Options::default() };
        assert_eq!(
            plan(&root, state.clone(), &options).plan.summary().destroy,
            1 + 3 * taken_along
        );
    }
}
