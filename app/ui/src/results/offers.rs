//! An instance's menu, and the buttons that write a mock for a value that is not simulated.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::Card;
use planground_model::{files, timeline};
use planground_protocol::{Addition, AddressOption, Offers, Reply, Request};

use crate::state::{Engine, Planner, Workspace, say};

#[component]
pub fn InstanceMenu(address: String) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let workspace = expect_context::<Workspace>();
    let (address, answer) = (StoredValue::new(address), RwSignal::new(Offers::default()));
    Effect::new(move || {
        planner.shown.track();
        engine.ask(Request::Offers { address: address.get_value() }, move |reply| {
            if let Some(Reply::Offers(offers)) = reply {
                answer.try_set(offers.unwrap_or_default());
            }
        });
    });
    let toggle = move |option: AddressOption| {
        let is_on = Memo::new(move |_| {
            let project = workspace.project().read();
            timeline::addresses(&project.current, option).contains(&address.read_value())
        });
        let flip = move |_| {
            let on = !is_on.get_untracked();
            workspace
                .change(|it| timeline::set(&mut it.current, option, &address.read_value(), on));
        };
        view! {
            <button
                aria-pressed=move || is_on.get().to_string()
                title=timeline::flag(option, &address.read_value())
                on:click=flip
            >
                {say(timeline::option_name(option))}
            </button>
        }
    };
    let offers = Memo::new(move |_| answer.get());
    view! {
        <div class="offers" role="group" aria-label=say(message!("ui-instance-menu"))>
            {move || offers.get().additions.into_iter().map(addition).collect_view()}
            {move || offers.get().options.into_iter().map(toggle).collect_view()}
        </div>
    }
}

/// The assumptions behind a block's actions, and a button to supply the value that it lacks.
#[component]
pub fn Assumptions(card: Memo<Card>, open: RwSignal<Option<String>>) -> impl IntoView {
    let note =
        |words| view! { <p class="assumption">{say(message!("ui-assumption", words = words))}</p> };
    // An expanded row shows its own assumption, so the card need not repeat it.
    let notes = move || {
        open.read()
            .is_none()
            .then(|| card.read().assumptions.iter().cloned().map(note).collect_view())
    };
    let mock = move || {
        card.read().mock.clone().map(|it| view! { <div class="offers">{addition(it)}</div> })
    };
    (notes, mock)
}

fn addition(addition: Addition) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let label = say(addition.label.clone());
    let write = move |_| {
        let Addition { file_name, text, is_skeleton, .. } = &addition;
        let done = match is_skeleton {
            true => message!("ui-skeleton-written", file = file_name),
            false => message!("ui-addition-written", file = file_name),
        };
        let mut path = String::new();
        workspace
            .change_undoably(done, |it| path = files::append(&mut it.current, file_name, text));
        if *is_skeleton {
            workspace.file.set(path);
        }
    };
    view! { <button on:click=write>{label}</button> }.into_any()
}
