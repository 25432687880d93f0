//! The cascade picture. `js/cascade` lays it out and draws it.

use std::sync::Arc;

use js_sys::Promise;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::message;
use planground_model::cascade::{self, Folded};
use planground_protocol::Causes;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::Why;
use super::chain::effect_chain;
use crate::state::{Focus, Words, say};

#[wasm_bindgen(raw_module = "planground:cascade")]
extern "C" {
    #[wasm_bindgen(js_name = drawCascade)]
    fn draw(frame: &HtmlElement, json: &str, selected: Option<usize>, goes_there: bool) -> Promise;
}

#[component]
pub fn Picture(causes: Memo<Arc<Causes>>) -> impl IntoView {
    let (focus, words) = (expect_context::<Focus>(), expect_context::<Words>());
    let why = use_context::<Why>();
    let folded = Memo::new(move |_| Folded::new(&causes.read().graph));
    // An instance's address, which outlasts a new plan as a node's position would not.
    let selected = RwSignal::<Option<String>>::new(None);
    let effect =
        Memo::new(move |_| cascade::effect_of(&causes.read(), selected.read().as_ref()?).cloned());
    let (frame, has_failed) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    Effect::new(move || {
        let Some(frame) = frame.get() else { return };
        let asked = why.and_then(|why| {
            why.asked.track();
            why.asked.write_untracked().take()
        });
        let goes_there = asked.is_some();
        if goes_there {
            selected.set(asked);
        }
        let node = effect.read().as_ref().and_then(|effect| effect.node);
        let (causes, folded) = (causes.get(), folded.get());
        let json = words.with(|catalog| cascade::json(&causes, &folded, catalog));
        let drawn = draw(&frame, &json, node.and_then(|node| folded.pile_of(node)), goes_there);
        spawn_local(async move {
            has_failed.try_set(JsFuture::from(drawn).await.is_err());
        });
    });
    let press = move |event: MouseEvent| {
        let node = pressed(&event)
            .and_then(|pile| folded.read_untracked().piles.get(pile)?.first().copied());
        let causes = causes.get_untracked();
        let effect = node.and_then(|node| {
            focus.follow(causes.graph.nodes.get(node)?.span.clone());
            cascade::effects(&causes).find(|effect| effect.node == Some(node as u32))
        });
        selected.set(effect.and_then(|effect| effect.addresses.first().cloned()));
    };
    view! {
        <div class="cascade" role="group" aria-label=say(message!("ui-causes-picture")) node_ref=frame on:click=press />
        <p class="remark collateral-legend" hidden=has_failed>{say(message!("ui-causes-key"))}</p>
        <p class="remark" role="alert" hidden=move || !has_failed.get()>{say(message!("ui-causes-download"))}</p>
        {move || effect.read().as_ref().map(effect_chain)}
    }
}

/// The position of the node that was pressed.
fn pressed(event: &MouseEvent) -> Option<usize> {
    let button = event_target::<Element>(event).closest("[data-node]").ok()??;
    button.get_attribute("data-node")?.parse().ok()
}
