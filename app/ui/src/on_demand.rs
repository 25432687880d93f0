//! The parts of the page that the first plan can do without.
//!
//! A release build moves whatever only one of these tables leads to into `split_NAME.wasm`. So the
//! rest of the page must reach these functions through the tables, and never call them by name.

use std::sync::Arc;

use js_sys::Promise;
use leptos::prelude::*;
use planground_messages::Message;
use planground_model::cards::Card;
use planground_model::intake::Bundle;
use planground_model::language::Language;
use planground_model::lessons::Source;
use planground_protocol::{Diagnostic, Dynamic, Reply, Request, Span, UnknownKeys};

use crate::split_module::{Download, SplitModule, Task};
use crate::state::{self, Importer, Loaded};
use crate::{lesson, results, shell, source};

/// Defines `async fn NAME()`, which downloads `split_NAME.wasm` and gives its table.
macro_rules! split {
    ($name:ident: $ty:ty = $table:expr) => {
        #[cfg(not(debug_assertions))]
        #[leptos::wasm_split::wasm_split($name, fallible, wasm_split_path = leptos::wasm_split)]
        fn $name() -> Download<$ty> {
            static TABLE: $ty = $table;
            Ok(&TABLE)
        }

        #[cfg(debug_assertions)]
        async fn $name() -> Download<$ty> {
            static TABLE: $ty = $table;
            Ok(&TABLE)
        }
    };
}

type Decode = fn(&[u8]) -> Option<Reply>;

/// Reads the worker's replies, other than those of a first plan.
pub static REPLIES: SplitModule<Decode> = SplitModule::new(|| Box::pin(replies()));

split!(replies: Decode = |bytes| planground_protocol::decode(bytes).ok());

/// What stands under most plans that follow an apply.
pub struct Footers {
    pub causes: fn() -> AnyView,
    pub outputs: fn() -> AnyView,
    pub timeline: fn() -> AnyView,
}

pub static FOOTERS: SplitModule<Footers> = SplitModule::early(|| Box::pin(footers()));

split!(footers: Footers = Footers {
    causes: || results::CausesCard().into_any(),
    outputs: || results::Outputs().into_any(),
    timeline: || results::Timeline().into_any(),
});

/// What some blocks show, unasked.
pub struct Explanations {
    pub dynamics: fn(&[Dynamic]) -> AnyView,
    pub problem: fn(&Diagnostic) -> AnyView,
    pub unknown_keys: fn(&UnknownKeys) -> AnyView,
}

pub static EXPLANATIONS: SplitModule<Explanations> =
    SplitModule::early(|| Box::pin(explanations()));

split!(explanations: Explanations = Explanations {
    dynamics: results::dynamics,
    problem: results::problem,
    unknown_keys: results::unknown_keys,
});

/// The cascade picture, and the changes by root cause.
pub static CAUSES: SplitModule<fn() -> AnyView> = SplitModule::new(|| Box::pin(causes()));

split!(causes: fn() -> AnyView = || results::PlannedCauses().into_any());

/// The offer of `moved` blocks.
pub static RENAMES: SplitModule<fn() -> AnyView> = SplitModule::early(|| Box::pin(renames()));

split!(renames: fn() -> AnyView = || results::Renames().into_any());

/// *Compare two versions*.
pub static COMPARISON: SplitModule<fn() -> AnyView> = SplitModule::new(|| Box::pin(comparison()));

split!(comparison: fn() -> AnyView = shell::compare::form);

/// The results of a project's test files.
pub static TESTS: SplitModule<fn() -> AnyView> = SplitModule::new(|| Box::pin(test_card()));

split!(test_card: fn() -> AnyView = || results::TestCard().into_any());

/// A hint's button for a cure that has to be proved.
pub static CURES: SplitModule<fn(u32, Message) -> AnyView> = SplitModule::new(|| Box::pin(cures()));

split!(cures: fn(u32, Message) -> AnyView = results::cure);

/// Controls that only some projects have.
pub struct Controls {
    pub conditions: fn() -> AnyView,
    pub inputs: fn() -> AnyView,
    pub inspector: fn() -> AnyView,
    pub real_plan: fn() -> AnyView,
}

pub static CONTROLS: SplitModule<Controls> = SplitModule::early(|| Box::pin(controls()));

split!(controls: Controls = Controls {
    conditions: || results::Conditions().into_any(),
    inputs: || results::Inputs().into_any(),
    inspector: || source::Inspector().into_any(),
    real_plan: || results::RealPlanFacts().into_any(),
});

/// The offers to fetch modules.
pub struct ModuleViews {
    pub notes: fn() -> AnyView,
    pub offer: fn(Option<Span>) -> AnyView,
}

pub static MODULES: SplitModule<ModuleViews> = SplitModule::new(|| Box::pin(module_views()));

split!(module_views: ModuleViews = ModuleViews {
    notes: results::module_notes,
    offer: results::module_offer,
});

/// What only a lesson needs.
pub struct LessonViews {
    pub lesson: fn(Arc<Loaded>) -> AnyView,
    pub load_lesson: fn(Source, Language) -> Task<Result<Loaded, Message>>,
}

pub static LESSON: SplitModule<LessonViews> = SplitModule::early(|| Box::pin(lesson_views()));

split!(lesson_views: LessonViews = LessonViews {
    lesson: lesson::panel,
    load_lesson: |source, language| Box::pin(state::load_lesson(source, language)),
});

/// What opens at a click: dialogs, menus and tabs.
pub struct Parts {
    pub causes: fn() -> AnyView,
    pub console: fn() -> AnyView,
    pub details: fn(String, Memo<Card>) -> AnyView,
    pub examples: fn() -> AnyView,
    pub file_actions: fn(source::FileDialogs) -> AnyView,
    pub github_form: fn(String) -> AnyView,
    pub import: fn(Arc<Bundle>) -> AnyView,
    pub new_file: fn(RwSignal<bool>) -> AnyView,
    pub printed: fn(Request, Signal<bool>) -> AnyView,
    pub receive_drop: fn(Importer, Promise),
    pub rename_file: fn(RwSignal<bool>) -> AnyView,
    pub risks: fn(String) -> AnyView,
    pub root_form: fn(RwSignal<bool>) -> AnyView,
    pub share: fn() -> AnyView,
}

pub static PANELS: SplitModule<Parts> = SplitModule::new(|| Box::pin(panels()));

split!(panels: Parts = Parts {
    causes: || results::CausesPanel().into_any(),
    console: || results::Console().into_any(),
    details: |address, card| view! { <results::InstanceDetails address card /> }.into_any(),
    examples: shell::examples,
    file_actions: source::file_actions,
    github_form: shell::github_form,
    import: |bundle| view! { <shell::ImportForm bundle /> }.into_any(),
    new_file: source::new_file,
    printed: |request, active| view! { <results::Printed request active /> }.into_any(),
    receive_drop: Importer::receive_drop,
    rename_file: source::rename_file,
    risks: |block| view! { <results::RiskList block /> }.into_any(),
    root_form: source::root_form,
    share: || shell::ShareForm().into_any(),
});

/// Downloads the panels, unless they are here.
pub async fn parts() -> Result<&'static Parts, Message> {
    PANELS.get().await
}

/// A view that is built once the panels are here.
pub fn on_demand(build: impl Fn(&Parts) -> AnyView + Send + 'static) -> AnyView {
    PANELS.view(build)
}

/// Downloads what editing soon needs.
pub fn fetch_ahead() {
    REPLIES.fetch_ahead();
    FOOTERS.fetch_ahead();
    EXPLANATIONS.fetch_ahead();
    CAUSES.fetch_ahead();
    RENAMES.fetch_ahead();
    CURES.fetch_ahead();
    CONTROLS.fetch_ahead();
    PANELS.fetch_ahead();
}
