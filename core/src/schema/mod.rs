//! What a resource block may contain, and what its provider was measured to do with each part.

mod facts;
mod read;

use std::rc::Rc;

pub use facts::{Choices, Condition, Edit, Effect, Facts, Rules, Trial};
pub use read::Reader;

use crate::addr::{Path, PathStep};
use crate::sort;
use crate::value::{Marks, Names, Type, Value};

/// The members of a resource or of a nested block. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Block {
    /// Sorted by name, like the attributes of the block's value.
    pub members: Rc<[Member]>,
    pub coverage: Coverage,
    names: Names,
    ty: Type,
    has_sensitive: bool,
    version: usize,
    is_deprecated: bool,
}

/// How sure it is that a name which a [`Block`] lacks does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Exact,
    /// The schema is of another version than the configuration asks for.
    OtherVersion,
    /// There is no schema: whatever is written is taken as it is.
    Open,
}

/// An attribute or a type of nested block.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: Rc<str>,
    /// Of the whole member: `list(object)` for a list of blocks.
    pub ty: Type,
    pub shape: Shape,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub deprecated: bool,
    pub write_only: bool,
    pub facts: Facts,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Attribute,
    /// An attribute whose objects have a schema of their own.
    NestedAttribute(Nested),
    Block(Nested),
}

#[derive(Clone, Debug)]
pub struct Nested {
    pub nesting: Nesting,
    pub min: usize,
    pub max: Option<usize>,
    pub block: Rc<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// An object, or null.
    Single,
    /// An object, even when the block is left out.
    Group,
    List,
    Set,
    /// Blocks with one label, which is their key.
    Map,
}

impl Block {
    pub fn new(mut members: Vec<Member>) -> Self {
        sort::by(&mut members, |a, b| a.name.cmp(&b.name));
        members.dedup_by(|a, b| a.name == b.name);
        Self {
            coverage: Coverage::Exact,
            names: members.iter().map(|member| member.name.clone()).collect(),
            ty: Type::object(members.iter().map(|member| (member.name.clone(), member.ty.clone()))),
            has_sensitive: members.iter().any(Member::has_sensitive),
            version: 0,
            is_deprecated: false,
            members: members.into(),
        }
    }

    /// Stands for a schema that Planground does not have.
    pub fn open() -> Self {
        Self { coverage: Coverage::Open, ..Self::new(Vec::new()) }
    }

    #[must_use]
    pub fn of_other_version(&self) -> Self {
        Self { coverage: Coverage::OtherVersion, ..self.clone() }
    }

    /// Gives each member the facts of its namesake in another release's schema.
    #[must_use]
    pub fn with_facts_of(&self, measured: &Self) -> Self {
        let inform = |member: &Member| {
            let mut member = member.clone();
            let Some(namesake) = measured.member(&member.name) else { return member };
            if namesake.ty == member.ty || member.nested().is_some() {
                member.facts = namesake.facts.clone();
            }
            if let (Shape::Block(nested), Some(other)) = (&mut member.shape, namesake.nested()) {
                nested.block = Rc::new(nested.block.with_facts_of(&other.block));
            }
            member
        };
        let Self { version, is_deprecated, .. } = *self;
        Self { version, is_deprecated, ..Self::new(self.members.iter().map(inform).collect()) }
    }

    /// The `schema_version` that the state records with an object of this type.
    pub fn version(&self) -> usize {
        self.version
    }

    pub fn is_deprecated(&self) -> bool {
        self.is_deprecated
    }

    /// Whether a name that is not among the members is certainly a mistake.
    pub fn is_exact(&self) -> bool {
        self.coverage == Coverage::Exact
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.get(self.names.binary_search_by(|other| (**other).cmp(name)).ok()?)
    }

    /// The innermost member that a path passes through or ends at.
    pub fn member_at(&self, path: &Path) -> Option<&Member> {
        let mut found: Option<&Member> = None;
        for step in &path.0 {
            let PathStep::Attribute(name) = step else { continue };
            let block = found.map_or(Some(self), |outer| Some(&outer.nested()?.block));
            let Some(block) = block else { break };
            found = Some(block.member(name)?);
        }
        found
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    /// The type of the block's values. Unless it is exact, they may have more attributes.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// A value of this block, made member by member.
    pub fn object<'a>(&'a self, value_of: impl FnMut(&'a Member) -> Value) -> Value {
        Value::object_with_names(self.names.clone(), self.members.iter().map(value_of).collect())
    }

    /// The value of a block with nothing written in it.
    pub fn empty_value(&self) -> Value {
        self.object(Member::absent)
    }

    /// Marks what the provider declares sensitive.
    pub fn mark_sensitive(&self, value: &Value) -> Value {
        let Some(fields) = value.as_fields().filter(|_| self.has_sensitive) else {
            return value.clone();
        };
        let mark = |(name, child): (&Rc<str>, &Value)| match self.member(name) {
            Some(member) if member.sensitive => child.clone().marked(Marks::SENSITIVE),
            Some(member) => match member.nested().filter(|nested| nested.block.has_sensitive) {
                Some(nested) => nested.map(child, |object| nested.block.mark_sensitive(object)),
                None => child.clone(),
            },
            None => child.clone(),
        };
        value.with_children(fields.iter().map(mark).collect())
    }
}

impl Member {
    /// Neither settable nor computed, until its flags say otherwise.
    pub fn new(name: impl Into<Rc<str>>, ty: Type) -> Self {
        Self {
            name: name.into(),
            ty,
            shape: Shape::Attribute,
            required: false,
            optional: false,
            computed: false,
            sensitive: false,
            deprecated: false,
            write_only: false,
            facts: Facts::default(),
        }
    }

    pub fn nested(&self) -> Option<&Nested> {
        match &self.shape {
            Shape::Attribute => None,
            Shape::NestedAttribute(nested) | Shape::Block(nested) => Some(nested),
        }
    }

    pub fn as_block(&self) -> Option<&Nested> {
        if let Shape::Block(nested) = &self.shape { Some(nested) } else { None }
    }

    /// Whether a configuration may set it. The older plugin SDK calls every `id` optional.
    pub fn is_argument(&self) -> bool {
        let is_generated_id =
            self.computed && &*self.name == "id" && self.facts.on_change.is_none();
        self.as_block().is_some() || self.required || (self.optional && !is_generated_id)
    }

    /// Whether this attribute, a list or set of objects, may also be written as blocks.
    pub fn accepts_blocks(&self) -> bool {
        matches!(self.shape, Shape::Attribute)
            && matches!(&self.ty, Type::List(of) | Type::Set(of) if matches!(**of, Type::Object(_)))
    }

    /// Its value in a configuration that leaves it out.
    pub fn absent(&self) -> Value {
        match self.as_block() {
            Some(nested) => nested.collect(Vec::new()),
            None => Value::null(self.ty.clone()),
        }
    }

    /// The type to which a written value is converted: nested attributes may be left out.
    pub fn constraint(&self) -> Type {
        let Shape::NestedAttribute(nested) = &self.shape else { return self.ty.clone() };
        let members = nested.block.members.iter();
        nested.nesting.around(Type::object_with_optional(
            members.clone().map(|member| (member.name.clone(), member.constraint())),
            members.filter(|member| !member.required).map(|member| member.name.clone()),
        ))
    }

    fn has_sensitive(&self) -> bool {
        self.sensitive || self.nested().is_some_and(|nested| nested.block.has_sensitive)
    }
}

impl Nesting {
    pub fn around(self, object: Type) -> Type {
        match self {
            Self::Single | Self::Group => object,
            Self::List => Type::list(object),
            Self::Set => Type::set(object),
            Self::Map => Type::map(object),
        }
    }

    pub fn is_single(self) -> bool {
        matches!(self, Self::Single | Self::Group)
    }
}

impl Nested {
    /// The value that these objects make together. Only a map looks at their keys.
    pub fn collect(&self, objects: Vec<(Rc<str>, Value)>) -> Value {
        let ty = self.block.ty().clone();
        // Members of type `any` can give each object a type of its own.
        let is_uniform = objects.iter().all(|(_, object)| *object.ty() == ty);
        match self.nesting {
            Nesting::Map if is_uniform => return Value::map(ty, objects),
            Nesting::Map => return Value::object(objects),
            _ => {}
        }
        let mut objects = objects.into_iter().map(|(_, object)| object);
        match self.nesting {
            Nesting::Single => objects.next().unwrap_or_else(|| Value::null(ty)),
            Nesting::Group => objects.next().unwrap_or_else(|| self.block.empty_value()),
            Nesting::Set => Value::set(ty, objects),
            _ if is_uniform => Value::list(ty, objects),
            _ => Value::tuple(objects),
        }
    }

    /// The objects in a value of this member: none if it is null or unknown.
    pub fn objects<'a>(&self, value: &'a Value) -> &'a [Value] {
        match self.nesting.is_single() && value.as_fields().is_some() {
            true => std::slice::from_ref(value),
            false => value.children(),
        }
    }

    /// Changes each known object in a value of this member.
    pub fn map(&self, value: &Value, mut change: impl FnMut(&Value) -> Value) -> Value {
        let mut known = |object: &Value| match object.as_fields() {
            Some(_) => change(object),
            None => object.clone(),
        };
        match self.nesting.is_single() {
            true => known(value),
            false => value.with_children(value.children().iter().map(known).collect()),
        }
    }
}
