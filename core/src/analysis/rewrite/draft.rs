//! Writes some conversions out as edits, going through each file once.

use std::collections::BTreeMap;

use super::moved_blocks;
use super::references::{Editor, Job};
use crate::analysis::TextEdit;
use crate::engine::Outcome;
use crate::{Message, message, syntax};

/// The edits for some conversions, each with one reading of the state.
pub struct Draft<'a> {
    pub jobs: Vec<Job<'a>>,
    pub edits: Vec<TextEdit>,
    pub moved_blocks: Vec<TextEdit>,
}

impl<'a> Draft<'a> {
    pub fn new(current: &Outcome, jobs: Vec<Job<'a>>) -> Result<Self, Message> {
        let (config, sources) = (current.config(), current.sources());
        let (mut by_folder, mut moved) = (BTreeMap::<_, (Vec<_>, Vec<_>)>::new(), Vec::new());
        for (position, job) in jobs.into_iter().enumerate() {
            let moves = job.moves();
            if !moves.is_empty() {
                moved.push(moved_blocks(config, sources, &moves).ok_or(message!("rewrite-json"))?);
            }
            let folder =
                by_folder.entry(&config.node(job.conversion.module.id).folder).or_default();
            folder.0.push(position);
            folder.1.push(job);
        }
        let (mut done, mut edits) = (BTreeMap::new(), Vec::new());
        for (positions, jobs) in by_folder.into_values() {
            let Some(module) = jobs.first().map(|job| job.conversion.module) else { continue };
            let mut editor = Editor::new(module, jobs);
            for source in config.module(module.id).files.iter().filter_map(|it| sources.find(it)) {
                let mut blocks = editor.jobs.iter().flat_map(|job| &job.conversion.blocks);
                if !source.path.ends_with(".json") {
                    editor.file(&syntax::parse_file(&source).0);
                } else if blocks.any(|it| {
                    it.declaration.span.file == source.id || source.text.contains(&it.name())
                }) {
                    return Err(message!("rewrite-json"));
                }
            }
            editor.merge_parallel_lists();
            edits.append(&mut editor.edits);
            done.extend(positions.into_iter().zip(editor.jobs));
        }
        Ok(Self { jobs: done.into_values().collect(), edits, moved_blocks: moved })
    }
}
