//! Makes a [`Plan`] of a plan in JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::HashMap;

use super::document::{self, Change, Document};
use super::values::{self, Assembler};
use super::{Observed, Outline, Stored, infer};
use crate::addr::{Key, Mode, Path, ResourceInstance, Target};
use crate::limits::{self, Exceeded};
use crate::plan::{Action, Importing, OutputChange, Plan, Read, Reason, ResourceChange, Unjudged};
use crate::provider::Basis;
use crate::schema::Block;
use crate::source::Sources;
use crate::value::{Cause, Json, Origin, Value};
use crate::{Message, message, sort, state, syntax};

/// Its [`Plan::observed`] is set. A file of another kind gets the command that makes the right one.
pub fn read(file: &[u8]) -> Result<Plan, Message> {
    if file.starts_with(b"PK\x03\x04") {
        return Err(message!("real-plan-is-binary"));
    }
    if file.len() > limits::STATE_BYTES {
        return Err(message!("real-plan-too-large", limit = limits::STATE_BYTES));
    }
    let text = state::decode(file)?;
    let document = Document::parse(&text)?;
    let basis = match document.caveats {
        Some(_) => Basis::Assumed(message!("real-plan-basis-simulated")),
        None => Basis::OBSERVED,
    };
    let (assembler, blocks, texts) = Default::default();
    Reader { assembler, blocks, texts, schema: Rc::new(Block::open()), basis }.plan(&document)
}

struct Reader {
    assembler: Assembler,
    /// By address, without a last index. The instances of a block share its names.
    blocks: HashMap<String, ResourceInstance>,
    texts: HashMap<String, Rc<str>>,
    schema: Rc<Block>,
    basis: Basis,
}

impl Reader {
    fn plan(mut self, document: &Document) -> Result<Plan, Message> {
        let mut plan =
            Plan { changes: self.changes(&document.resource_changes)?, ..Plan::default() };
        for (name, change) in document.output_changes.iter().flatten() {
            let action = action(change).ok_or_else(|| unknown_action(name, change))?;
            let [before, after] = self.sides(change, &|_| Origin::Unset)?;
            plan.outputs.push(OutputChange { name: name.as_str().into(), action, before, after });
        }
        let json = |raw: Option<_>| raw.map_or(Ok(Json::Null), Json::from_raw);
        let variables = json(document.variables)?;
        let variables = variables.as_object().unwrap_or_default().iter();
        let root = document.configuration.as_ref().and_then(|it| it.root_module);
        let mut observed = Observed {
            dialect: infer::dialect(document),
            version: document.terraform_version.clone().unwrap_or_default(),
            timestamp: document.timestamp.clone(),
            is_errored: document.errored == Some(true),
            drift: self.changes(&document.resource_drift)?,
            outline: Outline::read(&json(root)?),
            variables: variables
                .filter_map(|(name, it)| Some((name.clone(), it.get("value")?.clone())))
                .collect(),
            stored: self.stored(document, &plan)?,
            caveats: Vec::new(),
        };
        observed.caveats = infer::caveats(document, &observed);
        if observed.is_errored {
            let why = message!("real-plan-not-reached");
            let unjudged =
                |it: &ResourceInstance| Unjudged { address: it.clone(), why: why.clone() };
            plan.unjudged = observed.left_out().map(unjudged).collect();
        }
        plan.reads = self.reads(&observed);
        plan.expansions = infer::module_expansions(&plan);
        plan.is_destroy = infer::is_destroy(&plan);
        Ok(Plan { observed: Some(observed.into()), ..plan })
    }

    fn changes(
        &mut self,
        entries: &Option<Vec<document::ResourceChange>>,
    ) -> Result<Vec<ResourceChange>, Message> {
        let entries = entries.as_deref().unwrap_or_default();
        if entries.len() > limits::INSTANCES {
            return Err(Exceeded::Instances.explain());
        }
        // OpenTofu lists ephemeral resources, which have neither values nor objects.
        let lasting = entries.iter().filter(|entry| entry.change.actions != ["open"]);
        let mut changes = lasting.map(|it| self.change(it)).collect::<Result<Vec<_>, _>>()?;
        sort::by(&mut changes, |a, b| (&a.address, &a.deposed).cmp(&(&b.address, &b.deposed)));
        let is_same = |a: &ResourceChange, b: &ResourceChange| {
            (&a.address, &a.deposed) == (&b.address, &b.deposed)
        };
        if let Some([first, ..]) = changes.chunk_by(is_same).find(|same| same.len() > 1) {
            return Err(message!("real-plan-repeated", address = first.address.to_string()));
        }
        Ok(changes)
    }

    fn change(&mut self, entry: &document::ResourceChange) -> Result<ResourceChange, Message> {
        let (address, change) = (self.address(&entry.address)?, &entry.change);
        let origin = |path: &Path| {
            Origin::after_apply(Cause::Attribute { instance: address.clone(), path: path.clone() })
        };
        let [before, after] =
            self.sides(change, &origin)?.map(|it| Some(it).filter(|it| !it.is_null()));
        let importing = change.importing.map(Json::from_raw).transpose()?;
        Ok(ResourceChange {
            previous_address: entry
                .previous_address
                .as_ref()
                .map(|it| self.address(it))
                .transpose()?,
            deposed: entry.deposed.as_deref().map(Rc::from),
            provider: self.shared(&entry.provider_name),
            schema: self.schema.clone(),
            action: action(change).ok_or_else(|| unknown_action(&entry.address, change))?,
            reason: entry.action_reason.as_deref().and_then(Reason::named),
            before,
            after,
            replace_paths: values::paths(change.replace_paths)?,
            importing: importing.map(|it| match it.get("identity") {
                Some(identity) => Importing::Identity(Value::from_json_implied(identity)),
                None => {
                    Importing::Id(it.get("id").and_then(Json::as_str).unwrap_or_default().into())
                }
            }),
            basis: self.basis.clone(),
            address,
        })
    }

    fn sides(
        &mut self,
        change: &Change,
        origin: &dyn Fn(&Path) -> Origin,
    ) -> Result<[Value; 2], Message> {
        let old = [change.before, None, change.before_sensitive];
        let new = [change.after, change.after_unknown, change.after_sensitive];
        let before = self.assembler.value(old, origin)?;
        let [old_texts, new_texts] = [old, new].map(|it| it.map(|part| part.map(|it| it.get())));
        // Most objects of a large plan stay as they are, and are read once.
        let after = match [old_texts[0], Some("{}"), old_texts[2]] == new_texts {
            true => before.clone(),
            false => self.assembler.value(new, origin)?,
        };
        Ok(values::hide_copies([before, after]))
    }

    fn stored(
        &mut self,
        document: &Document,
        plan: &Plan,
    ) -> Result<BTreeMap<ResourceInstance, Stored>, Message> {
        let values = document.prior_state.as_ref().and_then(|state| state.values.as_ref());
        let mut modules: Vec<_> = values.into_iter().flat_map(|it| &it.root_module).collect();
        let moved: BTreeSet<_> = plan.changes.iter().flat_map(|it| &it.previous_address).collect();
        let mut stored = BTreeMap::new();
        while let Some(module) = modules.pop() {
            modules.extend(&module.child_modules);
            for resource in module.resources.iter().filter(|it| it.deposed_key.is_none()) {
                let address = self.address(&resource.address)?;
                let parts = [resource.values, None, resource.sensitive_values];
                let is_planned = plan.change(&address).is_some() || moved.contains(&address);
                let value = (!is_planned).then(|| self.assembler.value(parts, &|_| Origin::Unset));
                let object = Stored {
                    provider: self.shared(&resource.provider_name),
                    schema_version: resource.schema_version,
                    tainted: resource.tainted,
                    dependencies: resource.depends_on.iter().map(|it| self.shared(it)).collect(),
                    value: value.transpose()?,
                };
                stored.insert(address, object);
            }
        }
        Ok(stored)
    }

    /// Without their values, which the real tools do not show either.
    fn reads(&self, observed: &Observed) -> Vec<Read> {
        let read = observed.stored.iter().filter(|(address, stored)| {
            address.resource.mode == Mode::Data && stored.value.is_some()
        });
        let reads = read.map(|(address, stored)| Read {
            address: address.clone(),
            provider: stored.provider.clone(),
            schema: self.schema.clone(),
            value: Value::empty_object(),
            basis: self.basis.clone(),
        });
        reads.collect()
    }

    fn address(&mut self, text: &str) -> Result<ResourceInstance, Message> {
        let indexed = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let indexed = indexed.and_then(|(block, index)| Some((block, index.parse().ok()?)));
        let (block, index) = indexed.map_or((text, None), |(block, index)| (block, Some(index)));
        let mut address = match self.blocks.get(block) {
            Some(known) => known.clone(),
            None => {
                let invalid = || message!("real-plan-address", address = text);
                let address = parse_instance(block).ok_or_else(invalid)?;
                self.blocks.entry(block.to_owned()).or_insert(address).clone()
            }
        };
        address.key = index.map_or(address.key, Key::Index);
        Ok(address)
    }

    fn shared(&mut self, text: &str) -> Rc<str> {
        match self.texts.get(text) {
            Some(known) => known.clone(),
            None => self.texts.entry(text.to_owned()).or_insert(text.into()).clone(),
        }
    }
}

fn parse_instance(text: &str) -> Option<ResourceInstance> {
    let parts = syntax::parse_traversal(&Sources::default().add("", text)).ok()?.parts().ok()?;
    match Target::from_parts(&parts).ok()? {
        Target::Resource(it) if it.module.steps().len() <= limits::MODULE_DEPTH => Some(it),
        _ => None,
    }
}

fn action(change: &Change) -> Option<Action> {
    Some(match change.actions.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["no-op"] => Action::NoOp,
        // With `forget`, the old object stays where it is, and only a new one is planned.
        ["create"] | ["forget", "create"] | ["create", "forget"] => Action::Create,
        ["read"] => Action::Read,
        ["update"] => Action::Update,
        ["delete", "create"] => Action::DeleteThenCreate,
        ["create", "delete"] => Action::CreateThenDelete,
        ["delete"] => Action::Delete,
        ["forget"] => Action::Forget,
        _ => return None,
    })
}

fn unknown_action(address: &str, change: &Change) -> Message {
    message!("real-plan-action", address = address, actions = change.actions.join(", "))
}
