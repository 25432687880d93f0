//! Turns `count` over a list into `for_each`, and moves the existing objects to their keys.

use std::collections::HashSet;
use std::rc::Rc;

use super::counted::{CountedBlock, CountedList, ModuleBlocks};
use super::harm::unexpanded;
use super::keying::{KeyScheme, Snippets};
use super::proof::{Trial, stored_at};
use super::references::Editor;
use super::{Declined, Move, Rewrite};
use crate::addr::{Key, Mode, ModuleInstance, ModuleStep, Target};
use crate::analysis::instance_table::{AppliedElements, InstanceRow, InstanceTable};
use crate::analysis::site::Frame;
use crate::analysis::{Analyzer, TextEdit, holder, keyless};
use crate::engine::Outcome;
use crate::graph::Subject;
use crate::plan::Action;
use crate::value::{Data, Value};
use crate::{Message, message, syntax};

/// The new key for each index of the list, in one instance of the module.
struct ListKeys {
    within: ModuleInstance,
    keys: Vec<Rc<str>>,
}

/// The resource blocks and module calls whose `count` is the length of a list. Their addresses
/// have no keys.
pub fn convertible_blocks(analyzer: &Analyzer) -> Vec<Target> {
    let config = analyzer.config();
    let mut found = Vec::new();
    for id in config.ids().filter(|id| !is_installed(&config.node(*id).folder)) {
        let step = |name: &Rc<str>| ModuleStep { name: name.clone(), key: Key::None };
        let within = config.node(id).calls.iter().map(step).collect();
        let module = ModuleBlocks { analyzer, id };
        let blocks =
            module.blocks().filter(|it| is_stateful(it) && module.counted_list(it).is_ok());
        found.extend(blocks.map(|block| block.address(&within, Key::None)));
    }
    found
}

fn is_installed(folder: &str) -> bool {
    folder.split('/').any(|part| part == ".terraform")
}

fn is_stateful(block: &CountedBlock) -> bool {
    !matches!(&block.subject, Subject::Resource(resource) if resource.mode != Mode::Managed)
}

/// `key` names the attribute that keys a list of objects, when more than one could.
pub fn to_for_each(
    outcome: &Outcome,
    applied_elements: &AppliedElements,
    block: &Target,
    key: Option<&str>,
) -> Result<Rewrite, Declined> {
    let current = Trial::run(outcome, &[], &[], &outcome.prior)?.outcome;
    if current.has_errors() {
        return Err(message!("rewrite-errors-first").into());
    }
    let analyzer = Analyzer::new(&current);
    let no_count = || message!("rewrite-no-count", block = block.to_string());
    let module = ModuleBlocks {
        analyzer: &analyzer,
        id: current.config().find(&holder(block)).ok_or_else(no_count)?,
    };
    if is_installed(&current.config().node(module.id).folder) {
        return Err(message!("rewrite-installed").into());
    }
    let is_wanted =
        |it: &CountedBlock| keyless(&it.address(&holder(block), Key::None)) == keyless(block);
    let first = module.blocks().find(is_wanted).ok_or_else(no_count)?;
    let counted_list = module.counted_list(&first)?;
    let tied_blocks = module.tied_blocks(first, &counted_list);

    let (places, lists): (Vec<_>, Vec<_>) =
        lists(&module, &tied_blocks[0], &counted_list)?.into_iter().unzip();
    let scheme = KeyScheme::choose(&lists, key)?;
    let list_keys = places
        .into_iter()
        .zip(&lists)
        .map(|(within, list)| Ok(ListKeys { within, keys: scheme.keys(list)? }));
    let list_keys = list_keys.collect::<Result<Vec<_>, Declined>>()?;
    // The keys of a map are no values of it, and so have no marks.
    if list_keys.iter().flat_map(|list| &list.keys).any(|key| analyzer.is_secret(key)) {
        return Err(message!("rewrite-keys-secret").into());
    }
    let is_set = lists.iter().any(|list| matches!(list.data(), Data::Set(_)));
    let snippets = Snippets::new(&module, &counted_list, &scheme, is_set);
    let edits = edits(&module, &tied_blocks, &snippets, &list_keys)?;

    let in_order = moves(&tied_blocks, &list_keys, |list_keys| {
        (0..list_keys.keys.len()).map(|it| (it, it)).collect()
    });
    let mut proven = (prove_equivalent(&current, &edits, &in_order)?, in_order);
    if has_objects(&current, &tied_blocks, &list_keys) {
        // All the blocks shift in the same way, but perhaps only one has stored values that show
        // its elements. So each block's view is tried, and the one that changes least wins.
        let table = analyzer.instance_table(applied_elements);
        let attempts = tied_blocks.iter().filter(|block| is_stateful(block)).map(|block| {
            let moves =
                moves(&tied_blocks, &list_keys, |list_keys| shifts(&table, block, list_keys));
            let trial = prove_harmless(&current, &edits, &moves)?;
            match list_keys.iter().any(|list| is_guess(&table, block, &tied_blocks, list)) {
                true => Err(message!("rewrite-elements-untold", block = block.name())),
                false => Ok((trial, moves)),
            }
        });
        let damage = |attempt: &Result<(Trial, _), _>| {
            let plan = attempt.as_ref().ok().map(|(trial, _)| trial.outcome.plan.summary());
            plan.map_or(usize::MAX, |plan| plan.add + plan.change + plan.destroy)
        };
        proven = attempts.min_by_key(damage).unwrap_or(Ok(proven))?;
    }
    let (trial, moves) = proven;
    if let Some(reason) = unexpanded(&current, &trial.outcome) {
        return Err(reason.into());
    }
    let blocks = tied_blocks.iter().map(CountedBlock::name).collect::<Vec<_>>().join(", ");
    let description = message!("rewrite-to-for-each", blocks = blocks, moves = moves.len());
    // The trial numbered the files anew, so its spans are mapped back to `outcome`'s files.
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
    module: &ModuleBlocks,
    block: &CountedBlock,
    counted_list: &CountedList,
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
                analyzer.mark_secrets(
                    &analyzer.value(&Frame::new(within.clone()).at(&counted_list.list)),
                ),
            ));
        }
    }
    Ok(lists)
}

fn edits(
    module: &ModuleBlocks,
    tied_blocks: &[CountedBlock],
    snippets: &Snippets,
    list_keys: &[ListKeys],
) -> Result<Vec<TextEdit>, Message> {
    let literal_keys = list_keys.first().map_or(&[][..], |list_keys| &list_keys.keys);
    let mut editor = Editor { module, tied_blocks, snippets, literal_keys, edits: Vec::new() };
    let files = &module.analyzer.config().module(module.id).files;
    for source in files.iter().filter_map(|path| module.analyzer.sources().find(path)) {
        if !source.path.ends_with(".json") {
            editor.file(&syntax::parse_file(&source).0);
        } else if tied_blocks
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
    tied_blocks: &[CountedBlock],
    list_keys: &[ListKeys],
    shifts: impl Fn(&ListKeys) -> Vec<(usize, usize)>,
) -> Vec<Move> {
    let mut moves = Vec::new();
    for block in tied_blocks.iter().filter(|block| is_stateful(block)) {
        for list @ ListKeys { within, keys } in list_keys {
            moves.extend(shifts(list).into_iter().filter_map(|(was, is)| {
                let to = block.address(within, Key::Name(keys.get(is)?.clone()));
                Some(Move { from: block.address(within, Key::Index(was)), to })
            }));
        }
    }
    moves
}

/// The old and the new index of each element that is still in the list since the last apply.
fn shifts(
    table: &InstanceTable,
    block: &CountedBlock,
    list_keys: &ListKeys,
) -> Vec<(usize, usize)> {
    let first = table.find(&block.address(&list_keys.within, Key::Index(0)));
    let rows = first.into_iter().flat_map(|id| &table.groups[id.group].members);
    let shifts = rows.filter_map(|row| match (&row.key, &table[row.went_to?].key) {
        (Key::Index(was), Key::Index(is)) => Some((*was, *is)),
        _ => None,
    });
    shifts.collect()
}

/// Whether the list has changed in length, objects that stay are changing, and `block`'s stored
/// values do not show which elements they were made from. Any of them might be the one to go.
fn is_guess(
    table: &InstanceTable,
    block: &CountedBlock,
    tied_blocks: &[CountedBlock],
    list_keys: &ListKeys,
) -> bool {
    let group_of = |block: &CountedBlock| {
        Some(&table.groups[table.find(&block.address(&list_keys.within, Key::Index(0)))?.group])
    };
    let Some(group) = group_of(block) else { return false };
    let stays = |row: &&InstanceRow| row.before.is_some() && row.after.is_some();
    let staying = tied_blocks.iter().filter_map(group_of).flat_map(|it| &it.members).filter(stays);
    !group.knows_applied_elements()
        && !group.members.iter().all(|row| stays(&row))
        && staying.flat_map(|row| row.changes()).any(|it| it.action == Action::Update)
}

/// Whether the state holds objects of these blocks. If not, they are taken to exist in another
/// state, applied with the list as it stands.
fn has_objects(current: &Outcome, tied_blocks: &[CountedBlock], list_keys: &[ListKeys]) -> bool {
    let blocks: HashSet<_> = (list_keys.iter())
        .flat_map(|list_keys| {
            tied_blocks.iter().map(|block| keyless(&block.address(&list_keys.within, Key::None)))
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
    if let Some(change) = trial.changes_not_in(&baseline).next() {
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
