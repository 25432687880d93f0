//! What happens between two applies: edits, and the flags of the next run.

use std::fmt::Write;

use fastrand::Rng;
use planground_core::dialect::Dialect;

use super::model::{
    Argument, Block, GeneratedProject, Kind, LISTS, Lifecycle, Reading, Repetition, WORDS, one_in,
};

impl GeneratedProject {
    pub fn edit(&mut self, rng: &mut Rng) {
        let (count, word) = (self.blocks.len(), rng.choice(WORDS).unwrap());
        let (position, provider) = (rng.usize(..count), self.random_provider(rng));
        let list = &mut self.lists[rng.usize(..LISTS)];
        let (earlier, [block, ..]) = self.blocks.split_at_mut(position) else { return };
        match rng.usize(..20) {
            0..=2 if list.len() > 1 => _ = list.remove(rng.usize(..list.len())),
            3 if !list.contains(&word) => list.insert(rng.usize(..=list.len()), word),
            4 => rng.shuffle(list),
            5 => block.repetition = Repetition::random(rng),
            6 => block.input = Argument::random(rng, earlier),
            7 => block.lifecycle = Lifecycle::random(rng, earlier),
            8 | 9 if block.kind != Kind::Data => {
                let from = block.address();
                block.name.push('x');
                let to = block.address();
                writeln!(self.refactoring, "moved {{\n  from = {from}\n  to   = {to}\n}}").unwrap();
            }
            10 | 11 if count > 1 => self.remove_block(rng, position),
            12 => self.add_and_import(rng),
            13 if position > 0 => {
                // What it read may now read it, while the state remembers the old order.
                let id = block.id;
                self.blocks[..=position].rotate_right(1);
                self.blocks[rng.usize(1..=position)].trigger = Argument::Read(id, Reading::Ids);
            }
            14 => block.provider = provider,
            15 => self.is_version_secret ^= true,
            16 => block.has_output ^= true,
            _ => self.version += 1,
        }
    }

    fn remove_block(&mut self, rng: &mut Rng, position: usize) {
        let block = self.blocks.remove(position);
        if block.kind != Kind::Data && one_in(rng, 3) {
            let (from, destroy) = (block.address(), one_in(rng, 3));
            let body = format!("  from = {from}\n  lifecycle {{ destroy = {destroy} }}");
            writeln!(self.refactoring, "removed {{\n{body}\n}}").unwrap();
        }
    }

    fn add_and_import(&mut self, rng: &mut Rng) {
        self.add_block(rng);
        let block = self.blocks.last().unwrap();
        if block.kind == Kind::Resource && one_in(rng, 3) {
            let to = self.first_instance(block);
            writeln!(self.refactoring, "import {{\n  to = {to}\n  id = \"found\"\n}}").unwrap();
        }
    }

    fn first_instance(&self, block: &Block) -> String {
        let key = match block.repetition {
            Repetition::Single => String::new(),
            Repetition::Count(_) => "[0]".into(),
            Repetition::Set(list) | Repetition::Positions(list) => {
                format!("[{:?}]", self.lists[list][0])
            }
        };
        block.address() + &key
    }

    pub fn flags(&self, rng: &mut Rng) -> String {
        let block = &self.blocks[rng.usize(..self.blocks.len())];
        let (whole, first) = (block.address(), self.first_instance(block));
        let inside = if block.is_module() { ".terraform_data.main" } else { "" };
        let excludes = self.dialect == Dialect::OpenTofu && rng.bool();
        let pick = if excludes { "exclude" } else { "target" };
        // A move outside the targets is refused, which would end most of these steps early.
        let may_pick = self.refactoring.is_empty() || one_in(rng, 3);
        let flags = match rng.usize(..14) {
            0 | 1 if block.kind != Kind::Data => format!(" '--replace={first}{inside}'"),
            2 | 3 if may_pick => format!(" '--{pick}={first}'"),
            4 if may_pick => format!(" --{pick}={whole}"),
            5 if may_pick => format!(" --destroy --{pick}={whole}"),
            6 if may_pick => format!(" --destroy '--{pick}={first}'"),
            7 => " --destroy".into(),
            _ => String::new(),
        };
        let breaks_conditions = !flags.is_empty() && one_in(rng, 5);
        flags + if breaks_conditions { " --var=ok=false" } else { "" }
    }
}
