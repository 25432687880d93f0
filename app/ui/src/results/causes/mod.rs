//! Why objects change: the cascade picture, and the changes by root cause.

mod chain;
mod groups;
mod picture;

use std::sync::Arc;

pub use chain::RowChain;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::cascade::{self, Place};
use planground_protocol::{Causes, Reply, Request};

use crate::on_demand::{CAUSES, FOOTERS};
use crate::state::{Embedding, Engine, Planner, say};

/// The picture waits this long before it opens unasked, so that its downloads do not hold up the plan.
const PAUSE_MS: u32 = 200;

/// Lets a row open the picture at its own node. Absent where an embed leaves the picture out.
#[derive(Clone, Copy)]
pub struct Why {
    /// `None` until the user opens or closes the causes.
    is_open: RwSignal<Option<bool>>,
    /// The instance to go to, until the picture has done so.
    asked: RwSignal<Option<String>>,
}

impl Why {
    pub fn provide() {
        let embedding = use_context::<Embedding>();
        if embedding.is_none_or(|it| it.panels.read_value().contains(&"cascade")) {
            provide_context(Self { is_open: RwSignal::new(None), asked: RwSignal::new(None) });
        }
    }

    pub fn button(self, words: String, address: String) -> AnyView {
        let ask = move |_| {
            self.is_open.set(Some(true));
            self.asked.set(Some(address.clone()));
        };
        view! { <button class="link" on:click=ask>{words}</button> }.into_any()
    }
}

/// The card of causes, while it belongs at this place among the other cards.
pub fn causes_at(place: Place) -> Option<AnyView> {
    let planner = use_context::<Why>().and(use_context::<Planner>())?;
    let is_here = move || cascade::place(&planner.shown.read()) == Some(place);
    Some(FOOTERS.view_if(is_here, |views| views.causes))
}

#[component]
pub fn CausesCard() -> impl IntoView {
    let (why, planner) = (expect_context::<Why>(), expect_context::<Planner>());
    let has_paused = RwSignal::new(false);
    Timeout::new(PAUSE_MS, move || _ = has_paused.try_set(true)).forget();
    let leads =
        move || has_paused.get() && cascade::place(&planner.shown.read()) == Some(Place::Leading);
    let is_open = Memo::new(move |_| why.is_open.get().unwrap_or_else(leads));
    view! {
        <section class="card causes" aria-label=say(message!("ui-causes"))>
            <h2>
                <button
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| why.is_open.set(Some(!is_open.get_untracked()))
                >
                    {say(message!("ui-causes"))}
                </button>
            </h2>
            {move || is_open.get().then(|| CAUSES.view(|view| view()))}
        </section>
    }
}

/// What an embed shows for `cascade` without `changes`.
#[component]
pub fn CausesPanel() -> impl IntoView {
    let planner = expect_context::<Planner>();
    let has_causes = Memo::new(move |_| cascade::place(&planner.shown.read()).is_some());
    Why::provide();
    expect_context::<Why>().is_open.set(Some(true));
    let contents = move || match has_causes.get() {
        true => FOOTERS.view(|views| (views.causes)()),
        false => view! { <p class="remark">{say(message!("ui-causes-none"))}</p> }.into_any(),
    };
    view! { <div class="changes">{contents}</div> }
}

/// The causes of the worker's last plan. They are asked for again after each plan.
#[component]
pub fn PlannedCauses() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let answer = RwSignal::new(Arc::<Causes>::default());
    Effect::new(move || {
        planner.shown.track();
        engine.ask(Request::Causes, move |reply| {
            if let Some(Reply::Causes(causes)) = reply {
                answer.try_set(causes.into());
            }
        });
    });
    causes(Memo::new(move |_| answer.get()))
}

/// The picture, if any change is collateral, and the groups.
pub fn causes(causes: Memo<Arc<Causes>>) -> AnyView {
    let has_cascade =
        Memo::new(move |_| causes.read().graph.nodes.iter().any(|it| it.is_collateral));
    let picture = move || has_cascade.get().then(|| view! { <picture::Picture causes /> });
    (picture, groups::groups(causes, has_cascade)).into_any()
}
