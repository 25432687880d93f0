//! One planned step, and the translation between its places and the page's.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use planground_core::addr::Target;
use planground_core::analysis::risk::RiskMap;
use planground_core::analysis::{Analyzer, TextEdit};
use planground_core::config::Assignment;
use planground_core::engine::{self, Needs, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::source::{self, FileId, MemoryFiles, Sources};
use planground_protocol::{Edit, Span, Step};

use crate::history::Start;
use crate::offsets::Offsets;

pub struct Session {
    pub step: Step,
    pub start: Rc<Start>,
    pub outcome: Outcome,
    files: Rc<MemoryFiles>,
    /// Made when it is first asked for.
    pub risk_map: OnceCell<Option<RiskMap>>,
    /// The page's path and offsets of each text met so far. Not every text is a file.
    places: RefCell<HashMap<FileId, Option<(String, Offsets)>>>,
}

impl Session {
    pub fn plan(step: &Step, start: Rc<Start>, shards: &Shards) -> Result<Self, Needs> {
        let texts = step.files.iter().map(|file| (&file.path, file.text.as_bytes()));
        let files = Rc::new(MemoryFiles::new(texts).rooted_at(&step.root));
        // A value may outlive its variable, and then must not be an error that nothing can clear.
        let assign = |(name, text): (&String, &String)| Assignment::Environment {
            name: name.clone(),
            text: text.clone(),
        };
        let options = Options {
            dialect: start.dialect,
            variables: step.variables.iter().map(assign).collect(),
            targets: step.targets.clone(),
            excludes: step.excludes.clone(),
            replace: step.replacements.clone(),
            destroy: step.destroy,
            seed: start.seed.into(),
            now: start.now,
        };
        let outcome = engine::plan(files.clone(), &start.state, shards, &options)?;
        let (risk_map, places) = Default::default();
        Ok(Self { step: step.clone(), start, outcome, files, risk_map, places })
    }

    pub fn analyzer(&self) -> Analyzer<'_> {
        Analyzer::new(&self.outcome)
    }

    pub fn address(&self, text: &str) -> Option<Target> {
        engine::parse_address(&Sources::default(), text).ok()
    }

    /// `None` outside the project's files, as in a line typed at the console.
    pub fn span(&self, span: source::Span) -> Option<Span> {
        let mut places = self.places.borrow_mut();
        let place = places.entry(span.file).or_insert_with(|| {
            let sources = self.outcome.sources();
            let source =
                sources.find(&sources.get(span.file).path).filter(|it| it.id == span.file)?;
            Some((self.files.project_path(&source.path)?, Offsets::of(&source.text)))
        });
        let (file, offsets) = place.as_ref()?;
        let (from, to) = (offsets.in_editor(span.start), offsets.in_editor(span.end));
        Some(Span { file: file.clone(), from, to })
    }

    pub fn edit(&self, edit: &TextEdit) -> Option<Edit> {
        Some(Edit { span: self.span(edit.span)?, text: edit.text.clone() })
    }

    /// All of them, or none.
    pub fn edits(&self, edits: &[TextEdit]) -> Option<Vec<Edit>> {
        edits.iter().map(|edit| self.edit(edit)).collect()
    }

    /// The line on which a span starts, from 1.
    pub fn line(&self, span: source::Span) -> u32 {
        self.outcome.sources().get(span.file).line_of(span.start).0 as u32
    }

    /// The engine's name, from the root module, for one of the page's files.
    pub fn engine_path(&self, file: &str) -> String {
        let folders = |path| str::split(path, '/').filter(|part| !matches!(*part, "" | "."));
        let shared =
            folders(&self.step.root).zip(folders(file)).take_while(|(a, b)| a == b).count();
        let up = folders(&self.step.root).skip(shared).map(|_| "..");
        up.chain(folders(file).skip(shared)).collect::<Vec<_>>().join("/")
    }
}
