//! Gets hold of a lesson. The browser's side is `js/lessons.ts`.

use js_sys::Uint8Array;
use leptos::prelude::{GetUntracked, RwSignal, Set};
use leptos::task::spawn_local;
use planground_lesson::{Lesson, Mistake};
use planground_messages::{Message, message};
use planground_model::language::Language;
use planground_model::lessons::{self, Handover, Shelf, Source};
use planground_protocol::decode;
use wasm_bindgen::prelude::*;

use super::browser::{self, BrowserStorage};

#[wasm_bindgen(raw_module = "planground:lessons")]
extern "C" {
    #[wasm_bindgen(js_name = course)]
    fn course_json(language: &str) -> String;
    #[wasm_bindgen(js_name = builtInUrl)]
    fn built_in_url(name: &str, language: &str) -> String;
    #[wasm_bindgen(js_name = sameSiteUrl)]
    fn same_site_url(given: &str) -> Option<String>;
    #[wasm_bindgen(js_name = readLesson, catch)]
    async fn read_lesson(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = readBuiltIn, catch)]
    async fn read_built_in(name: &str, language: &str) -> Result<JsValue, JsValue>;
}

pub struct Loaded {
    pub lesson: Lesson,
    pub source: Source,
    pub text: String,
    /// The progress that its link came with.
    pub handover: Option<Handover>,
    /// The key of its progress in storage.
    pub identity: String,
    /// The language that it was asked for in.
    pub language: Language,
    pub(super) study: super::study::Study,
}

/// The built-in lessons' names and titles, in order.
pub fn course(language: Language) -> Vec<(String, String)> {
    serde_json::from_str(&course_json(language.code())).unwrap_or_default()
}

/// How many steps of a built-in lesson are done, and how many it has, if it was ever opened.
/// Progress that Planground 0.1 stored is counted once the lesson has been fetched.
pub fn tally(name: &str, language: Language) -> RwSignal<Option<(usize, usize)>> {
    let (storage, name) = (BrowserStorage::find(), name.to_owned());
    let tally = RwSignal::new(Shelf::tally(&storage, &name));
    if tally.get_untracked().is_none() && Shelf::is_begun(&storage, &name) {
        spawn_local(async move {
            let Ok(Loaded { lesson, .. }) = load(Source::BuiltIn(name.clone()), language).await
            else {
                return;
            };
            let (mut shelf, progress) = Shelf::open(&storage, &name, &lesson);
            if shelf.save(&storage, &lesson, &progress, progress.position).is_ok() {
                tally.try_set(Shelf::tally(&storage, &name));
            }
        });
    }
    tally
}

pub async fn load(source: Source, language: Language) -> Result<Loaded, Message> {
    let (text, identity) = match &source {
        Source::Text(text) => (text.clone(), None),
        Source::BuiltIn(name) if course(language).iter().any(|(known, _)| known == name) => {
            (fetch(&built_in_url(name, language.code())).await?, None)
        }
        Source::BuiltIn(name) => return Err(message!("ui-lesson-unknown", name = name)),
        Source::Lent { url, text } => {
            (text.clone().ok_or(message!("ui-lesson-download", url = url))?, Some(url.clone()))
        }
        Source::Continued(source, progress) => {
            let handover = Some(Handover::unpack(progress)?);
            return Ok(Loaded { handover, ..Box::pin(load((**source).clone(), language)).await? });
        }
        Source::Url(given) => {
            let url = same_site_url(given).ok_or(message!("ui-lesson-elsewhere", url = given))?;
            (fetch(&url).await?, Some(url))
        }
    };
    let read = match &source {
        Source::BuiltIn(name) => read_built_in(name, language.code()).await,
        _ => read_lesson(&text).await,
    };
    let bytes = read.map(|it| it.unchecked_into::<Uint8Array>().to_vec());
    let read: Option<Result<Lesson, Mistake>> = bytes.ok().and_then(|it| decode(&it).ok());
    let lesson = read.ok_or(message!("ui-lesson-no-reader"))?.map_err(lessons::explain)?;
    let identity = identity.unwrap_or_else(|| source.identity(&lesson));
    Ok(Loaded {
        lesson,
        source,
        text,
        handover: None,
        identity,
        language,
        study: super::study::STUDY,
    })
}

async fn fetch(url: &str) -> Result<String, Message> {
    browser::fetch_text(url).await.ok_or_else(|| message!("ui-lesson-download", url = url))
}
