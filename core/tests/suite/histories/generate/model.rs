//! What a made-up configuration holds.

use fastrand::Rng;
use planground_core::dialect::Dialect;

pub const WORDS: [&str; 8] = ["oak", "elm", "ash", "fir", "yew", "ель", "two words", "7"];
pub const LISTS: usize = 2;

/// Names a block whatever its name and place.
pub type Id = u32;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Resource,
    Module,
    /// A module whose main resource has `create_before_destroy`.
    EarlyModule,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repetition {
    Single,
    Count(usize),
    Set(usize),
    /// Keyed by element, with the position as the value.
    Positions(usize),
}

#[derive(Clone, Copy)]
pub enum Argument {
    Unset,
    Element,
    Version,
    Secret,
    Read(Id, Reading),
}

#[derive(Clone, Copy)]
pub enum Reading {
    Ids,
    FirstOutput,
    Size,
    Partner,
    /// Of a module, its deprecated output.
    OldName,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Provider {
    Default,
    Alias,
    /// One of OpenTofu's provider instances, which go by the first list.
    Keyed,
}

#[derive(Default)]
pub struct Lifecycle {
    pub create_before_destroy: bool,
    pub prevent_destroy: bool,
    pub ignores_input: bool,
    pub precondition: bool,
    /// With `true`, only the `input` of a single resource is watched.
    pub triggered_by: Option<(Id, bool)>,
}

pub struct Block {
    pub id: Id,
    pub name: String,
    pub kind: Kind,
    pub repetition: Repetition,
    pub input: Argument,
    pub trigger: Argument,
    pub depends_on: Option<Id>,
    pub lifecycle: Lifecycle,
    pub provider: Provider,
    pub has_output: bool,
}

pub struct GeneratedProject {
    pub dialect: Dialect,
    /// Data sources and ephemeral resources need providers, which are slow to record.
    pub has_plugins: bool,
    pub lists: [Vec<&'static str>; LISTS],
    pub version: u32,
    pub is_version_secret: bool,
    /// A block reads only those before it.
    pub blocks: Vec<Block>,
    /// `moved`, `removed` and `import` blocks, for one step: a move may not outlive a return.
    pub refactoring: String,
}

pub fn one_in(rng: &mut Rng, odds: usize) -> bool {
    rng.usize(..odds) == 0
}

fn any_of(rng: &mut Rng, blocks: &[Block]) -> Option<Id> {
    rng.choice(blocks).map(|block| block.id)
}

impl Repetition {
    pub fn random(rng: &mut Rng) -> Self {
        let list = rng.usize(..LISTS);
        let all = [Self::Single, Self::Count(list), Self::Set(list), Self::Positions(list)];
        rng.choice(all).unwrap()
    }
}

impl Argument {
    pub fn random(rng: &mut Rng, earlier: &[Block]) -> Self {
        use Reading::{FirstOutput, Ids, OldName, Partner, Size};
        let own = [Self::Unset, Self::Element, Self::Element, Self::Version, Self::Secret];
        match any_of(rng, earlier).filter(|_| rng.bool()) {
            Some(other) => {
                Self::Read(other, rng.choice([Ids, FirstOutput, Size, Partner, OldName]).unwrap())
            }
            None => rng.choice(own).unwrap(),
        }
    }
}

impl Lifecycle {
    pub fn random(rng: &mut Rng, earlier: &[Block]) -> Self {
        let watched = rng.choice(earlier).filter(|it| it.kind == Kind::Resource && one_in(rng, 5));
        Self {
            create_before_destroy: one_in(rng, 5),
            prevent_destroy: one_in(rng, 25),
            ignores_input: one_in(rng, 8),
            precondition: one_in(rng, 6),
            triggered_by: watched.map(|block| (block.id, rng.bool())),
        }
    }
}

impl Block {
    pub fn is_module(&self) -> bool {
        matches!(self.kind, Kind::Module | Kind::EarlyModule)
    }

    pub fn address(&self) -> String {
        let prefix = match self.kind {
            Kind::Resource => "terraform_data",
            Kind::Module | Kind::EarlyModule => "module",
            Kind::Data => "data.null_data_source",
        };
        format!("{prefix}.{}", self.name)
    }
}

impl GeneratedProject {
    pub fn random(rng: &mut Rng, dialect: Dialect) -> Self {
        let lists = [(); LISTS].map(|()| {
            let length = rng.usize(1..4);
            rng.choose_multiple(WORDS, length)
        });
        let mut project = Self {
            dialect,
            has_plugins: one_in(rng, 12),
            lists,
            version: 1,
            is_version_secret: false,
            blocks: Vec::new(),
            refactoring: String::new(),
        };
        (0..rng.usize(2..6)).for_each(|_| project.add_block(rng));
        project
    }

    pub fn add_block(&mut self, rng: &mut Rng) {
        let (id, earlier) = (rng.u32(..100_000), &self.blocks[..]);
        let kind = match rng.usize(..12) {
            0 | 1 => Kind::Module,
            2 => Kind::EarlyModule,
            3..=5 if self.has_plugins && !earlier.is_empty() => Kind::Data,
            _ => Kind::Resource,
        };
        let block = Block {
            id,
            name: format!("b{id}"),
            kind,
            repetition: Repetition::random(rng),
            input: Argument::random(rng, earlier),
            trigger: Argument::random(rng, earlier),
            depends_on: any_of(rng, earlier).filter(|_| one_in(rng, 5)),
            lifecycle: Lifecycle::random(rng, earlier),
            provider: self.random_provider(rng),
            has_output: earlier.is_empty() || one_in(rng, 4),
        };
        self.blocks.push(block);
    }

    pub fn random_provider(&self, rng: &mut Rng) -> Provider {
        match rng.usize(..12) {
            0 => Provider::Alias,
            1 if self.dialect == Dialect::OpenTofu => Provider::Keyed,
            _ => Provider::Default,
        }
    }

    /// A block that comes before `reader`. One that was removed or put later is no longer read.
    pub fn earlier(&self, reader: &Block, id: Id) -> Option<&Block> {
        self.blocks.iter().take_while(|it| it.id != reader.id).find(|it| it.id == id)
    }
}
