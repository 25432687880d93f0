//! Holds the provider data that the host has handed over, from one plan to the next.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::ops::Range;
use std::rc::Rc;

use flate2::read::GzDecoder;
use include_dir::{Dir, include_dir};

use super::user_data::SchemaFile;
use super::{RELEASES, catalog};
use crate::addr::Mode;
use crate::schema::{Block, Reader};
use crate::value::Json;
use crate::{Message, message};

/// Far above the largest shard, so that a wrong file cannot inflate without end.
const INFLATED_BYTES: u64 = 16 << 20;

/// Inserts a file under `core/providers`. A pointer, so that other hosts link no inflater.
type Bundle = fn(&Shards, &str) -> Option<()>;

/// The default is empty. A clone shares its contents with the original.
#[derive(Clone, Default)]
pub struct Shards {
    bundle: Option<Bundle>,
    loaded: Rc<RefCell<HashMap<String, Rc<Shard>>>>,
    /// Users' schema files by path. They are too large to read again at every keystroke.
    pub(super) schema_files: Rc<RefCell<HashMap<String, Rc<SchemaFile>>>>,
}

impl Shards {
    /// All the data, compiled into the program. A shard is inflated when it is first used.
    pub fn bundled() -> Self {
        static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/providers");
        let load: Bundle =
            |shards, path| shards.insert(path, FILES.get_file(path)?.contents()).ok();
        Self { bundle: Some(load), ..Self::default() }
    }

    /// Takes the bytes of a file that a lookup asked for. `path` is relative to `core/providers`.
    pub fn insert(&self, path: &str, bytes: &[u8]) -> Result<(), Message> {
        let mut text = String::new();
        let read = GzDecoder::new(bytes).take(INFLATED_BYTES).read_to_string(&mut text);
        read.map_err(|_| damaged(path))?;
        self.insert_inflated(path, text)
    }

    /// As [`Self::insert`], for a host that undoes the file's gzip itself.
    pub fn insert_inflated(&self, path: &str, text: String) -> Result<(), Message> {
        let shard = Shard::read(path, text).ok_or_else(|| damaged(path))?;
        self.loaded.borrow_mut().insert(path.to_owned(), Rc::new(shard));
        Ok(())
    }

    pub(super) fn get(&self, path: &str) -> Option<Rc<Shard>> {
        if !self.loaded.borrow().contains_key(path) {
            self.bundle?(self, path)?;
        }
        self.loaded.borrow().get(path).cloned()
    }
}

fn damaged(path: &str) -> Message {
    message!("provider-data-damaged", path = path)
}

/// Lines of a key, a tab and JSON. Only the lines that are asked for are parsed.
pub(super) struct Shard {
    text: String,
    entries: BTreeMap<String, Range<usize>>,
    parsed: RefCell<HashMap<String, Measured>>,
}

#[derive(Clone)]
pub(super) struct Measured {
    pub schema: Rc<Block>,
    /// The older plugin SDK does not tell null from an empty value.
    pub is_legacy: bool,
    /// The provider planned it at least once. Otherwise there is only its schema.
    pub has_facts: bool,
}

impl Measured {
    pub fn read(json: &Json, mut reader: Reader) -> Option<Self> {
        let schema = Rc::new(reader.block(json)?);
        let sdk = json.get("sdk").and_then(Json::as_str);
        let is_legacy = sdk.map_or_else(|| looks_legacy(&schema), |sdk| sdk == "legacy");
        Some(Self { schema, is_legacy, has_facts: sdk.is_some() })
    }
}

impl Shard {
    /// `None` unless the text is of the release that this build expects at `path`.
    fn read(path: &str, text: String) -> Option<Self> {
        let (folder, _) = path.split_once('/')?;
        let release = RELEASES.iter().find(|release| release.folder == folder)?;
        let header = format!("{}\t{}\n", release.source, release.version);
        let mut entries = BTreeMap::new();
        let mut start = header.len();
        for line in text.strip_prefix(&header)?.split_terminator('\n') {
            let (key, json) = line.split_once('\t').unwrap_or((line, ""));
            let end = start + line.len();
            entries.insert(key.to_owned(), end - json.len()..end);
            start = end + 1;
        }
        Some(Self { text, entries, parsed: RefCell::default() })
    }

    pub fn type_names(&self, mode: Mode) -> impl Iterator<Item = &str> {
        let prefix = catalog::key(mode, "");
        let names = self.entries.keys().filter_map(move |key| key.strip_prefix(&prefix));
        names.filter(|name| !name.contains(['.', '#']))
    }

    pub fn measured(&self, key: &str) -> Option<Measured> {
        if let Some(known) = self.parsed.borrow().get(key) {
            return Some(known.clone());
        }
        let text_of = |key: &str| self.text.get(self.entries.get(key)?.clone());
        let json = Json::parse(text_of(key)?).ok()?;
        let measured = Measured::read(&json, Reader::new(&text_of))?;
        self.parsed.borrow_mut().insert(key.to_owned(), measured.clone());
        Some(measured)
    }
}

/// The older plugin SDK gives every type an `id` that is both optional and computed.
fn looks_legacy(schema: &Block) -> bool {
    schema.member("id").is_some_and(|id| id.optional && id.computed)
}
