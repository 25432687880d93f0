//! Asks which root module and which state to use when a folder is opened.

use std::sync::Arc;

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::intake::{self, Bundle};
use planground_model::real_plan;

use crate::on_demand::{COMPARISON, on_demand};
use crate::state::{Importer, say};
use crate::widgets::{Choice, Dialog, folded_list, root_choice};

#[component]
pub fn ImportDialog() -> impl IntoView {
    let importer = expect_context::<Importer>();
    // A state that was not chosen should not linger in memory.
    let open = open_while(
        Box::new(move || importer.pending.read().is_some()),
        Box::new(move || importer.pending.set(None)),
    );
    let is_on_github = open_while(
        Box::new(move || importer.github.read().is_some()),
        Box::new(move || importer.github.set(None)),
    );
    let github_form =
        move |address: String| on_demand(move |parts| (parts.github_form)(address.clone()));
    view! {
        <div class="drop-hint" hidden=move || !importer.hovering.get() || importer.comparer.open.get()>
            <p>{say(message!("ui-drop-hint"))}</p>
        </div>
        <Dialog open title=say(message!("ui-import-title"))>
            {move || importer.pending.get().map(|bundle| on_demand(move |parts| (parts.import)(bundle.clone())))}
        </Dialog>
        <Dialog open=importer.comparer.open title=say(message!("ui-open-comparison-title"))>
            {COMPARISON.view(|form| form())}
        </Dialog>
        <Dialog open=is_on_github title=say(message!("ui-github-title"))>
            {move || importer.github.get().map(github_form)}
        </Dialog>
    }
}

/// A dialog's `open`, which follows `is_wanted`. Closing the dialog calls `forget`.
fn open_while(is_wanted: Box<dyn Fn() -> bool>, forget: Box<dyn Fn()>) -> RwSignal<bool> {
    let open = RwSignal::new(false);
    Effect::new(move || open.set(is_wanted()));
    Effect::new(move |was_open| {
        if !open.get() && was_open == Some(true) {
            forget();
        }
        open.get()
    });
    open
}

#[component]
pub fn ImportForm(bundle: Arc<Bundle>) -> impl IntoView {
    let importer = expect_context::<Importer>();
    let roots = intake::roots(&bundle.files);
    let root = RwSignal::new(roots.first().cloned().unwrap_or_default());
    let states = bundle.states.iter().map(|state| state.path.clone());
    let states: Vec<_> = [say(message!("ui-import-no-state"))].into_iter().chain(states).collect();
    let left_out = folded_list(
        message!("ui-import-left-out", count = bundle.left_out.len()),
        &bundle.left_out,
    );
    let explanation = say(message!("ui-import-explanation", count = bundle.files.len()));
    let (has_states, bundle) = (states.len() > 1, StoredValue::new(bundle));
    let (state, refusal) = (RwSignal::new(None), RwSignal::<Option<Message>>::new(None));
    Effect::new(move || state.set(bundle.read_value().own_state(&root.read())));
    let confirm = move |_| {
        let (bundle, root) = (bundle.get_value(), root.get_untracked());
        let Some(file) = state.get_untracked().and_then(|at| bundle.states.get(at).cloned()) else {
            return importer.open(&bundle, root, None);
        };
        if let Some(text) = real_plan::text_of(&file) {
            importer.open(&bundle, root, None);
            let attach = text.clone();
            return importer
                .check_plan(file.path, text, move |it| importer.attach_plan(attach, it));
        }
        importer.check_state(file.clone(), move |checked| match checked {
            Ok(text) => importer.open(&bundle, root, Some((&file.path, text))),
            Err(reason) => drop(refusal.try_set(Some(reason))),
        });
    };
    view! {
        <p>{explanation}</p>
        {root_choice(roots, root)}
        <div hidden=!has_states>
            <Choice
                label=message!("ui-import-state")
                options=states
                chosen=Signal::derive(move || state.get().map_or(0, |at| at + 1))
                choose=Callback::new(move |at: usize| state.set(at.checked_sub(1)))
            />
            <p class="remark">{say(message!("ui-state-in-memory"))}</p>
        </div>
        {left_out}
        <p class="refusal error" role="alert">{move || refusal.get().map(say)}</p>
        <div class="dialog-actions">
            <button class="primary" on:click=confirm>{say(message!("ui-import-confirm"))}</button>
        </div>
    }
}
