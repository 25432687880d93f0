//! Taking back values that Planground made up, to see whether an error depends on them.

use std::rc::Rc;

use super::{Cause, Fingerprint, Marks, Origin, Type, Value};

impl Value {
    /// A symbol in the place of this value, if it is made up. `name` says how it was referred to.
    #[must_use]
    pub(crate) fn set_aside(&self, name: &Rc<str>) -> Self {
        if !self.marks.made_up() || !self.is_known() {
            return self.clone();
        }
        // A tuple's type tells its length, which is made up too.
        let ty = if let Type::Tuple(_) = self.ty() { &Type::Dynamic } else { self.ty() };
        let origin = Origin::not_simulated(Cause::Function(name.clone()));
        let symbol =
            Self::symbolic(ty.clone(), &origin, Fingerprint::of("placeholder").with([self]));
        let may_be_null = self.marks.assumed() || self.is_null();
        let symbol = if may_be_null { symbol } else { symbol.not_null() };
        symbol.marked(self.deep_marks().without(Marks::MADE_UP))
    }

    /// As [`Self::set_aside`], at every depth.
    #[must_use]
    pub(crate) fn deeply_set_aside(&self, name: &Rc<str>) -> Self {
        self.transform(&mut |_, part| {
            (part.marks.made_up() || !part.deep_marks().made_up()).then(|| part.set_aside(name))
        })
    }
}
