//! What a configuration does with each symbol, which tells what shape a mock must give it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::{Fingerprint, Members, Type, Value};

/// A mock goes no deeper, and gives a list no more elements.
const DEEPEST: usize = 8;
const LONGEST: usize = 16;

#[derive(Default)]
pub(crate) struct Demands(RefCell<HashMap<Fingerprint, Demand>>);

#[derive(Clone, Default)]
struct Demand {
    /// What it is converted to.
    ty: Option<Type>,
    /// What it most likely is, where several types would do.
    likely: Option<Type>,
    /// The attributes or keys that are read, and the positions.
    names: BTreeSet<Rc<str>>,
    positions: BTreeSet<usize>,
    /// Symbols that turn out as this one, such as the result of `try`.
    aliases: BTreeSet<Fingerprint>,
}

impl Demands {
    fn note(&self, value: &Value, note: impl FnOnce(&mut Demand)) {
        if let Some(symbol) = value.symbol().filter(|it| !it.fingerprint.is_blank()) {
            note(self.0.borrow_mut().entry(symbol.fingerprint).or_default());
        }
    }

    pub fn read(&self, value: &Value) {
        self.note(value, |_| {});
    }

    pub fn converted(&self, value: &Value, ty: &Type) {
        if !ty.is_dynamic() {
            self.note(value, |demand| _ = demand.ty.get_or_insert_with(|| ty.clone()));
        }
    }

    pub fn likely(&self, value: &Value, ty: impl FnOnce() -> Type) {
        self.note(value, |demand| _ = demand.likely.get_or_insert_with(ty));
    }

    /// `holder` is a symbol or an open object.
    pub fn member(&self, holder: &Value, name: &Rc<str>) {
        let rest = holder.other_attributes();
        self.note(rest.as_ref().unwrap_or(holder), |demand| _ = demand.names.insert(name.clone()));
    }

    pub fn position(&self, sequence: &Value, position: usize) {
        self.note(sequence, |demand| _ = demand.positions.insert(position));
    }

    pub fn alias(&self, value: &Value, alias: &Value) {
        if alias.is_symbol() {
            self.note(value, |demand| _ = demand.aliases.insert(alias.fingerprint()));
        }
    }

    /// The attributes of a look-up's result that are read and not simulated, each with the
    /// emptiest value that suits its uses.
    pub fn blanks(&self, object: &Value) -> Vec<(Rc<str>, Value)> {
        let fields = object.as_fields().into_iter().flat_map(|fields| fields.iter());
        let mut blanks: Vec<_> = fields
            .filter(|(_, it)| it.is_symbol() && self.0.borrow().contains_key(&it.fingerprint()))
            .map(|(name, it)| (name.clone(), self.blank(&[it.fingerprint()], it.ty(), 0)))
            .collect();
        if let Some(rest) = object.other_attributes() {
            let read = self.blank(&[rest.fingerprint()], &Type::Dynamic, 0);
            let fields = read.as_fields().into_iter().flat_map(|fields| fields.iter());
            blanks.extend(fields.map(|(name, value)| (name.clone(), value.clone())));
        }
        blanks
    }

    /// All that is asked of these symbols and of their aliases, and the fingerprints of them all.
    fn gather(&self, symbols: &[Fingerprint]) -> (Demand, Vec<Fingerprint>) {
        let (mut all, mut seen, mut waiting) = (Demand::default(), Vec::new(), symbols.to_vec());
        while let Some(next) = waiting.pop() {
            let Some(demand) = self.0.borrow().get(&next).cloned() else { continue };
            if !seen.contains(&next) {
                seen.push(next);
                (all.ty, all.likely) = (all.ty.or(demand.ty), all.likely.or(demand.likely));
                all.names.extend(demand.names);
                all.positions.extend(demand.positions);
                waiting.extend(demand.aliases);
            }
        }
        (all, seen)
    }

    fn blank(&self, symbols: &[Fingerprint], declared: &Type, depth: usize) -> Value {
        let (demand, symbols) = self.gather(if depth < DEEPEST { symbols } else { &[] });
        let used = demand.ty.or(demand.likely).unwrap_or(Type::Dynamic);
        let ty = if declared.is_dynamic() { &used } else { declared };
        let part = |step: &dyn Fn(Fingerprint) -> Fingerprint, ty: Option<&Type>| {
            let parts: Vec<_> = symbols.iter().copied().map(step).collect();
            self.blank(&parts, ty.unwrap_or(&Type::Dynamic), depth + 1)
        };
        let mut names = demand.names;
        if let (Type::Object(object), true) = (ty, declared.is_dynamic()) {
            names.extend(object.names().iter().filter(|it| !object.is_optional(it)).cloned());
        }
        if !names.is_empty() {
            return Value::object(names.into_iter().map(|name| {
                let ty =
                    if let Type::Object(object) = ty { object.get(&name) } else { ty.element() };
                let value = part(&|whole| whole.member(&name), ty);
                (name, value)
            }));
        }
        if let Some(last) = demand.positions.last() {
            let at = |position| part(&|whole| whole.and_count(position), ty.element());
            return Value::tuple((0..LONGEST.min(last + 1)).map(at));
        }
        // Only an element that has attributes is worth showing.
        let example = || Some(part(&Members::any_element, None)).filter(|it| it.depth() > 0);
        match ty {
            Type::Bool => false.into(),
            Type::Number => 0.into(),
            Type::String | Type::Dynamic => "".into(),
            Type::Object(_) | Type::Map(_) => Value::object(example().map(|it| ("key", it))),
            Type::List(_) | Type::Set(_) | Type::Tuple(_) => Value::tuple(example()),
        }
    }
}
