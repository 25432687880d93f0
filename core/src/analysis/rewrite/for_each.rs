//! Turns `count` over a list into `for_each`, and moves the existing objects to their keys.

use std::collections::HashSet;
use std::rc::Rc;

use super::counted::{Counted, Measure, Module};
use super::keying::{Scheme, Spelling};
use super::proof::{Trial, stored_at};
use super::references::Editor;
use super::{Declined, Move, Rewrite};
use crate::addr::{Key, Mode, ModuleInstance, ModuleStep, Target};
use crate::analysis::instance_table::{AppliedElements, InstanceTable};
use crate::analysis::site::Frame;
use crate::analysis::{Analyzer, TextEdit, holder, keyless};
use crate::engine::Outcome;
use crate::graph::Subject;
use crate::plan::Action;
use crate::value::{Data, Value};
use crate::{Message, message, syntax};

/// The keys that the old indexes stand for, in one instance of the module.
struct Keyed {
    within: ModuleInstance,
    keys: Vec<Rc<str>>,
}

/// The resource blocks and module calls whose `count` is the length of a list, without keys.
pub fn convertible_blocks(analyzer: &Analyzer) -> Vec<Target> {
    let config = analyzer.config();
    let mut found = Vec::new();
    for id in config.ids().filter(|id| !is_installed(&config.node(*id).folder)) {
        let step = |name: &Rc<str>| ModuleStep { name: name.clone(), key: Key::None };
        let within = config.node(id).calls.iter().map(step).collect();
        let module = Module { analyzer, id };
        let blocks = module.blocks().filter(|it| is_stateful(it) && module.measure(it).is_ok());
        found.extend(blocks.map(|block| block.address(&within, Key::None)));
    }
    found
}

fn is_installed(folder: &str) -> bool {
    folder.split('/').any(|part| part == ".terraform")
}

fn is_stateful(block: &Counted) -> bool {
    !matches!(&block.subject, Subject::Resource(resource) if resource.mode != Mode::Managed)
}

/// `key` names the attribute that keys a list of objects, when more than one could.
pub fn to_for_each(
    outcome: &Outcome,
    memory: &AppliedElements,
    block: &Target,
    key: Option<&str>,
) -> Result<Rewrite, Declined> {
    let current = Trial::run(outcome, &[], &[], &outcome.prior)?.outcome;
    if current.has_errors() {
        return Err(message!("rewrite-errors-first").into());
    }
    let analyzer = Analyzer::new(&current);
    let no_count = || message!("rewrite-no-count", block = block.to_string());
    let module = Module {
        analyzer: &analyzer,
        id: current.config().find(&holder(block)).ok_or_else(no_count)?,
    };
    if is_installed(&current.config().node(module.id).folder) {
        return Err(message!("rewrite-installed").into());
    }
    let is_wanted =
        |it: &Counted| keyless(&it.address(&holder(block), Key::None)) == keyless(block);
    let first = module.blocks().find(is_wanted).ok_or_else(no_count)?;
    let measure = module.measure(&first)?;
    let family = module.family(first, &measure);

    let (places, lists): (Vec<_>, Vec<_>) =
        lists(&module, &family[0], &measure)?.into_iter().unzip();
    let scheme = Scheme::choose(&lists, key)?;
    let keyed = places
        .into_iter()
        .zip(&lists)
        .map(|(within, list)| Ok(Keyed { within, keys: scheme.keys(list)? }));
    let keyed = keyed.collect::<Result<Vec<_>, Declined>>()?;
    let is_set = lists.iter().any(|list| matches!(list.data(), Data::Set(_)));
    let spelling = Spelling::new(&module, &measure, &scheme, is_set);
    let edits = edits(&module, &family, &spelling, &keyed)?;

    let in_order =
        moves(&family, &keyed, |keyed| (0..keyed.keys.len()).map(|it| (it, it)).collect());
    let mut proven = (prove_equivalent(&current, &edits, &in_order)?, in_order);
    if has_objects(&current, &family, &keyed) {
        // The blocks shift alike, and the objects of one may tell their elements where another's do not.
        let table = analyzer.instance_table(memory);
        let attempts = family.iter().filter(|guide| is_stateful(guide)).map(|guide| {
            let moves = moves(&family, &keyed, |keyed| shifts(&table, guide, keyed));
            prove_harmless(&current, &edits, &moves).map(|trial| (trial, moves))
        });
        let damage = |attempt: &Result<(Trial, _), _>| {
            let plan = attempt.as_ref().ok().map(|(trial, _)| trial.outcome.plan.summary());
            plan.map_or(usize::MAX, |plan| plan.add + plan.change + plan.destroy)
        };
        proven = attempts.min_by_key(damage).unwrap_or(Ok(proven))?;
    }
    let (trial, moves) = proven;
    let blocks = family.iter().map(Counted::name).collect::<Vec<_>>().join(", ");
    let description = message!("rewrite-to-for-each", blocks = blocks, moves = moves.len());
    // The trial's spans belong to its own reading of the files.
    let edits = trial.edits.into_iter().filter_map(|mut edit| {
        edit.span.file = outcome.sources().find(&current.sources().get(edit.span.file).path)?.id;
        Some(edit)
    });
    Ok(Rewrite {
        edits: edits.collect(),
        moves,
        description,
        summary: trial.outcome.plan.summary(),
    })
}

/// The list in every instance of every module that is read from the same folder.
fn lists(
    module: &Module,
    block: &Counted,
    measure: &Measure,
) -> Result<Vec<(ModuleInstance, Value)>, Message> {
    let (analyzer, config) = (module.analyzer, module.analyzer.config());
    let sharing =
        config.ids().filter(|id| config.node(*id).folder == config.node(module.id).folder);
    let instances = sharing.flat_map(|id| analyzer.evaluation.instances_of(id));
    let mut lists = Vec::new();
    for within in instances.map(|instance| &analyzer.evaluation[*instance].address) {
        let expanded = analyzer.expanded(&block.address(within, Key::None));
        let each = expanded.and_then(|expanded| expanded.instances.as_ref().ok());
        if !each.ok_or(message!("rewrite-keys-unknown"))?.is_empty() {
            lists.push((
                within.clone(),
                analyzer.value(&Frame::new(within.clone()).at(&measure.list)),
            ));
        }
    }
    Ok(lists)
}

fn edits(
    module: &Module,
    family: &[Counted],
    spelling: &Spelling,
    keyed: &[Keyed],
) -> Result<Vec<TextEdit>, Message> {
    let literal_keys = keyed.first().map_or(&[][..], |keyed| &keyed.keys);
    let mut editor = Editor { module, family, spelling, literal_keys, edits: Vec::new() };
    let files = &module.analyzer.config().module(module.id).files;
    for source in files.iter().filter_map(|path| module.analyzer.sources().find(path)) {
        if !source.path.ends_with(".json") {
            editor.file(&syntax::parse_file(&source).0);
        } else if family
            .iter()
            .any(|it| it.declaration.span.file == source.id || source.text.contains(&it.name()))
        {
            return Err(message!("rewrite-json"));
        }
    }
    Ok(editor.edits)
}

/// `shifts` pairs the index of each existing instance with the one that its element has now.
fn moves(
    family: &[Counted],
    keyed: &[Keyed],
    shifts: impl Fn(&Keyed) -> Vec<(usize, usize)>,
) -> Vec<Move> {
    let mut moves = Vec::new();
    for block in family.iter().filter(|block| is_stateful(block)) {
        for keyed @ Keyed { within, keys } in keyed {
            moves.extend(shifts(keyed).into_iter().filter_map(|(was, is)| {
                let to = block.address(within, Key::Name(keys.get(is)?.clone()));
                Some(Move { from: block.address(within, Key::Index(was)), to })
            }));
        }
    }
    moves
}

/// Where the elements of a block's objects went, in any edit since the last apply.
fn shifts(table: &InstanceTable, block: &Counted, keyed: &Keyed) -> Vec<(usize, usize)> {
    let first = table.find(&block.address(&keyed.within, Key::Index(0)));
    let members = first.into_iter().flat_map(|row_id| &table.groups[row_id.group].members);
    let shifts = members.filter_map(|member| match (&member.key, &table[member.went_to?].key) {
        (Key::Index(was), Key::Index(is)) => Some((*was, *is)),
        _ => None,
    });
    shifts.collect()
}

/// Without any, the objects are taken to exist elsewhere, as the configuration has them now.
fn has_objects(current: &Outcome, family: &[Counted], keyed: &[Keyed]) -> bool {
    let blocks: HashSet<_> = (keyed.iter())
        .flat_map(|keyed| {
            family.iter().map(|block| keyless(&block.address(&keyed.within, Key::None)))
        })
        .collect();
    current.plan.changes.iter().filter(|change| change.before.is_some()).any(|change| {
        let address = Target::Resource(change.address.clone());
        let modules = std::iter::successors(Some(address), |inner| {
            Some(holder(inner)).filter(|outer| !outer.is_root()).map(Target::Module)
        });
        modules.into_iter().any(|it| blocks.contains(&keyless(&it)))
    })
}

/// Once the configuration as it stands is applied, the rewritten one must plan nothing but moves.
fn prove_equivalent(
    current: &Outcome,
    edits: &[TextEdit],
    moves: &[Move],
) -> Result<Trial, Message> {
    let errors =
        |edits| Trial::run(current, edits, &[], &Rc::default()).map(|it| it.outcome.has_errors());
    if errors(edits)? && !errors(&[])? {
        Trial::run(current, edits, &[], &current.prior)?.without_errors()?;
        return Err(message!("rewrite-keys-unknown"));
    }
    let applied = Rc::new(current.apply().state);
    let baseline = Trial::run(current, &[], &[], &applied)?.without_errors()?.outcome.plan;
    let trial = Trial::run(current, edits, moves, &applied)?.without_errors()?;
    if let Some(change) = trial.beyond(&baseline).next() {
        return Err(message!("rewrite-would-change", address = change.address.to_string()));
    }
    let mut outputs = trial.outcome.plan.outputs.iter().zip(&baseline.outputs);
    match outputs.find(|(new, old)| new.action != Action::NoOp && old.action == Action::NoOp) {
        Some((output, _)) => {
            Err(message!("rewrite-would-change", address = format!("output.{}", output.name)))
        }
        None => Ok(trial),
    }
}

/// Against the real state, no object that moves may be destroyed, nor any other that was safe.
fn prove_harmless(current: &Outcome, edits: &[TextEdit], moves: &[Move]) -> Result<Trial, Message> {
    let trial = Trial::run(current, edits, moves, &current.prior)?.without_errors()?;
    let before = |address| current.plan.change(address).map(|change| change.action);
    let harmed =
        trial.outcome.plan.changes.iter().filter(|it| it.action.destroys()).find(|change| {
            let was_moved = moves.iter().any(|it| it.to.contains(&change.address));
            // The object of an element that is gone may so far have been updated into its neighbour.
            let is_left_over = change.action == Action::Delete
                && before(stored_at(change)).is_some_and(|it| it != Action::NoOp);
            was_moved || !(is_left_over || before(stored_at(change)).is_some_and(Action::destroys))
        });
    match harmed {
        Some(change) => {
            Err(message!("rewrite-would-destroy", address = change.address.to_string()))
        }
        None => Ok(trial),
    }
}
