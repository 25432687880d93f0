//! Compares objects that have a schema: resources, nested blocks and nested attributes.

use super::datum::Datum;
use super::pair::Pair;
use super::tree::LabelledBlock;
use super::value::{self, if_set};
use super::{BlockGroup, Diff, Differ, Edit, ItemsKind, MembersKind, NamedDiff, Secrecy, Shape};
use crate::dialect::Difference;
use crate::schema::{self, Block, Nested, Nesting};
use crate::sort;
use crate::value::Type;

impl Differ {
    pub(super) fn block(self, pair: Pair, schema: &Block) -> Diff {
        let mut diff = match value::sensitive(&pair, &|pair| self.block(pair, schema)) {
            Some(Diff { edit, shape: Shape::Sensitive(secrecy), .. }) => {
                Diff::new(edit, Shape::SensitiveBlock(secrecy))
            }
            _ => self.object(&pair, &|pair| self.contents(pair, schema)),
        };
        diff.forces_replacement = pair.forces_replacement();
        diff
    }

    /// An object that turns unknown is shown with each of its attributes turning unknown.
    fn object(self, pair: &Pair, compare: value::Compare) -> Diff {
        match (pair.before.datum, pair.after.origin()) {
            (Some(before), Some(origin)) if !before.is_unknown() => {
                let before = compare(pair.clone()).forcing(pair.forces_replacement());
                self.turns_unknown(before, origin)
            }
            _ => self.unknown(pair, compare).unwrap_or_else(|| compare(pair.clone())),
        }
    }

    fn contents(self, mut pair: Pair, schema: &Block) -> Diff {
        pair.modern = pair.modern || is_modern(schema);
        let mut attributes = self.attributes(&pair, schema, true);
        let mut edit =
            attributes.iter().map(|found| found.diff.edit).fold(pair.own_edit(), Edit::with);
        let edit_of_attributes = edit;
        let mut groups = Vec::new();
        for member in schema.members.iter() {
            let Some(nested) = member.as_block() else { continue };
            let blocks = pair.field(&member.name);
            if !blocks.is_null() {
                let (group_edit, blocks) = self.group(&blocks, nested, schema);
                edit = edit.with(group_edit);
                groups.push(BlockGroup { name: member.name.clone(), blocks });
            }
        }
        for group in &mut groups {
            self.finish_group(group, &pair.field(&group.name), edit);
        }
        let late = self.has(Difference::WriteOnlyNeverChanges);
        self.add_write_only(
            &mut attributes,
            &pair,
            schema,
            if late { edit } else { edit_of_attributes },
        );
        Diff::new(edit, Shape::Block { attributes, groups })
    }

    /// Every attribute that is set, the write-only ones aside.
    fn attributes(self, pair: &Pair, schema: &Block, in_block: bool) -> Vec<NamedDiff> {
        let drops_blanks = in_block && self.has(Difference::BlankArgumentsOmitted);
        let members = schema.members.iter();
        let mut found: Vec<NamedDiff> = members
            .filter(|member| member.as_block().is_none() && !member.write_only)
            .filter_map(|member| {
                let field = pair.attribute(&member.name);
                let field = if drops_blanks { field.blanks_as_null() } else { field };
                let diff = if_set(field, &|field| self.attribute(field, member))?;
                Some(NamedDiff { name: member.name.clone(), diff })
            })
            .collect();
        if !schema.is_exact() {
            for name in pair.names().into_iter().filter(|name| schema.member(name).is_none()) {
                let field = pair.field(name);
                let forces = field.forces_replacement();
                let diff = if_set(field, &|field| self.untyped(field).forcing(forces));
                found.extend(diff.map(|diff| NamedDiff { name: name.clone(), diff }));
            }
            sort::by(&mut found, |a, b| a.name.cmp(&b.name));
        }
        found
    }

    /// A write-only attribute has no value to compare, so it takes its sign from its block.
    fn add_write_only(
        self,
        attributes: &mut Vec<NamedDiff>,
        pair: &Pair,
        schema: &Block,
        edit: Edit,
    ) {
        if self.dialect.is_none() {
            return;
        }
        for member in schema.members.iter().filter(|member| member.write_only) {
            let (edit, forces) = match self.has(Difference::WriteOnlyNeverChanges) {
                true => (
                    if edit == Edit::Changed { Edit::Same } else { edit },
                    pair.forces_replacement(),
                ),
                false => (edit, pair.field(&member.name).forces_replacement()),
            };
            let diff = Diff::new(edit, Shape::WriteOnly).forcing(forces);
            let position = attributes.partition_point(|other| other.name < member.name);
            attributes.insert(position, NamedDiff { name: member.name.clone(), diff });
        }
    }

    fn attribute(self, pair: Pair, member: &schema::Member) -> Diff {
        match member.nested() {
            Some(nested) => self.nested(pair, nested.nesting, &nested.block),
            None => self.typed(pair, &member.ty),
        }
    }

    fn nested(self, pair: Pair, nesting: Nesting, schema: &Block) -> Diff {
        let forces = pair.forces_replacement();
        let whole = |pair: Pair| self.nested(pair, nesting, schema);
        let one = |pair: Pair| self.nested(pair, Nesting::Single, schema);
        // The real tools mark the members of such a set or map, and not the whole.
        let marked = |pair: Pair| {
            let diff = one(pair);
            let forces = forces || diff.forces_replacement;
            diff.forcing(forces)
        };
        let veiled = match nesting.is_single() {
            true => value::sensitive(&pair, &whole),
            false => self.veiled(&pair, &whole),
        };
        match (veiled, nesting) {
            (Some(diff), _) => diff.forcing(forces),
            (_, Nesting::Set) => value::set(&pair, &marked),
            (_, Nesting::Map) => value::fields(&pair, MembersKind::NestedMap, &marked),
            (_, Nesting::List) => {
                let objects = pair.items_by_position().map(one);
                value::items(&pair, ItemsKind::NestedList, objects).forcing(forces)
            }
            (_, Nesting::Single | Nesting::Group) => {
                self.object(&pair, &|pair| self.nested_object(&pair, schema)).forcing(forces)
            }
        }
    }

    fn nested_object(self, pair: &Pair, schema: &Block) -> Diff {
        let mut members = self.attributes(pair, schema, false);
        let edit = members.iter().map(|member| member.diff.edit).fold(pair.own_edit(), Edit::with);
        self.add_write_only(&mut members, pair, schema, edit);
        Diff::new(edit, Shape::Members { kind: MembersKind::NestedObject, members })
    }

    /// The blocks of one type, and the edit that they count as in their parent.
    fn group(self, pair: &Pair, nested: &Nested, parent: &Block) -> (Edit, Vec<LabelledBlock>) {
        let [old, new] = [pair.before, pair.after].map(|side| side.datum.and_then(Datum::symbol));
        if let (Some(new), Some(origin), Some(_)) = (new, pair.after.origin(), pair.before.datum) {
            let changed =
                Diff::new(Edit::Changed, Shape::Unknown { before: None, origin: origin.clone() });
            return match old.is_some_and(|old| old.fingerprint == new.fingerprint) {
                true => (Edit::Same, Vec::new()),
                false => (Edit::Changed, vec![(None, changed)]),
            };
        }
        if pair.after.origin().is_some() && self.has(Difference::UnknownBlocksListParent) {
            return (
                Edit::Same,
                vec![(None, self.object(pair, &|pair| self.contents(pair, parent)))],
            );
        }
        let one = |pair: Pair| self.block(pair, &nested.block);
        let diff = match nested.nesting {
            Nesting::Single | Nesting::Group => one(pair.clone()),
            Nesting::List => {
                value::items(pair, ItemsKind::NestedList, pair.items_by_position().map(one))
            }
            Nesting::Set => value::set(pair, &one),
            Nesting::Map => value::fields(pair, MembersKind::NestedMap, &one),
        };
        let edit = diff.edit;
        let mut blocks = match diff.shape {
            Shape::Items { items, .. } => items.into_iter().map(|block| (None, block)).collect(),
            Shape::Members { members, .. } => {
                members.into_iter().map(|member| (Some(member.name), member.diff)).collect()
            }
            _ => return (edit, vec![(None, diff)]),
        };
        if let Some(origin) = pair.after.origin() {
            let unknown = Shape::Unknown { before: None, origin: origin.clone() };
            Vec::insert(&mut blocks, 0, (None, Diff::new(Edit::Same, unknown)));
        }
        (edit, blocks)
    }

    /// Hands what is true of a whole type of block on to each of its blocks.
    fn finish_group(self, group: &mut BlockGroup, pair: &Pair, parent: Edit) {
        let (before, after) = pair.sensitivity();
        for (_, block) in &mut group.blocks {
            if let (Edit::Same, Shape::Unknown { .. }) = (block.edit, &block.shape) {
                block.edit = parent;
            }
            block.forces_replacement |= pair.forces_replacement();
            let is_secret =
                (before && block.edit != Edit::Added) || (after && block.edit != Edit::Removed);
            if is_secret {
                block.shape = Shape::SensitiveBlock(Secrecy { before, after, value: block.edit });
                if block.edit == Edit::Same && before != after {
                    block.edit = Edit::Changed;
                }
            }
        }
    }
}

/// Whether a schema uses something that the old plugin SDK cannot declare.
fn is_modern(schema: &Block) -> bool {
    schema.members.iter().any(|member| match &member.shape {
        schema::Shape::Block(nested) => matches!(nested.nesting, Nesting::Map | Nesting::Group),
        schema::Shape::NestedAttribute(_) => true,
        schema::Shape::Attribute => {
            let innermost = member.ty.element().and_then(Type::element);
            matches!(member.ty, Type::Tuple(_) | Type::Object(_))
                || member.ty.has_dynamic()
                || innermost.is_some_and(|ty| !ty.is_primitive())
        }
    })
}
