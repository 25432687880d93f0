use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::Card;
use planground_model::picture;
use planground_protocol::{Details, Reply, Request};

use super::attributes::Attributes;
use super::causes::RowChain;
use super::dynamics::dynamics;
use super::offers::InstanceMenu;
use crate::on_demand::on_demand;
use crate::state::{Engine, Focus, Planner, say};

/// The attributes of a card's open row. They are asked for again after each plan.
#[component]
pub fn RowDetails(card: Memo<Card>, open: RwSignal<Option<String>>) -> impl IntoView {
    let address = Memo::new(move |_| {
        open.get().filter(|address| card.read().rows.iter().any(|row| row.address == *address))
    });
    move || {
        address.get().map(|address| on_demand(move |parts| (parts.details)(address.clone(), card)))
    }
}

#[component]
pub fn InstanceDetails(address: String, card: Memo<Card>) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let focus = expect_context::<Focus>();
    let details = RwSignal::new(Details::default());
    let request = Request::Details { address: address.clone() };
    Effect::new(move || {
        planner.shown.track();
        engine.ask(request.clone(), move |reply| {
            if let Some(Reply::Details(Some(found))) = reply {
                details.try_set(found);
            }
        });
    });
    let attributes = Memo::new(move |_| details.read().attributes.clone());
    let notes = move || {
        let notes = details.read().notes.clone();
        notes.into_iter().map(|note| view! { <p class="note">{say(note)}</p> }).collect_view()
    };
    let cause = Memo::new(move |_| details.read().cause.clone());
    let (own, explained) = (address.clone(), address.clone());
    // Without `count` or `for_each`, the row above already shows the address.
    let is_lone = picture::is_lone(&card.read_untracked());
    view! {
        <div class="details">
            <h3 class:remark=is_lone>
                <button
                    title=say(message!("ui-show-source"))
                    on:click=move |_| focus.reveal(card.read_untracked().span.clone())
                >
                    {if is_lone { say(message!("ui-show-source")) } else { address.clone() }}
                </button>
            </h3>
            <RowChain address=explained cause />
            {notes}
            <InstanceMenu address=own />
            <Attributes attributes address />
            {move || dynamics(&details.read().dynamics)}
        </div>
    }
}
