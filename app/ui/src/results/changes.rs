//! The Changes panel: a card for each block.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::CardList;
use planground_model::cascade::Place;
use planground_model::{advice, test_results};
use planground_protocol::Outcome;
use web_sys::{Element, Event};

use super::attributes::Attributes;
use super::card::BlockCard;
use super::causes::{Why, causes_at};
use super::hints::{Hints, provide_dismissed};
use super::problem::problems;
use crate::on_demand::{CONTROLS, FOOTERS, RENAMES, TESTS};
use crate::state::{Focus, Planner, Workspace, say};

/// Cards are drawn this many at a time, as scrolling nears them.
const BATCH: usize = 60;

#[component]
pub fn Changes() -> impl IntoView {
    let (planner, focus) = (expect_context::<Planner>(), expect_context::<Focus>());
    let project = expect_context::<Workspace>().project();
    // Only after the first plan, whose download it must not add to.
    let has_tests =
        move || planner.has_painted.get() && test_results::are_any(&project.read().current);
    provide_dismissed();
    Why::provide();
    let show_quiet = RwSignal::new(false);
    let arrange = move |_: Option<&CardList>| {
        let (all, focused) = (show_quiet.get(), focus.block.get());
        CardList::new(&planner.shown.get(), |block| all || Some(&block.address) == focused.as_ref())
    };
    let card_list = Memo::new_with_compare(arrange, |_, _| true);
    let drawn = RwSignal::new(BATCH);
    let addresses = move || {
        let card_list = card_list.read();
        let focused = focus.block.get().and_then(|address| card_list.position(&address));
        let cards = card_list.cards.iter().take(drawn.get().max(focused.map_or(0, |at| at + 2)));
        cards.map(|card| card.address.clone()).collect::<Vec<_>>()
    };
    let draw_more = move |event: Event| {
        let list = event_target::<Element>(&event);
        let near_end = list.scroll_top() + 3 * list.client_height() > list.scroll_height();
        if near_end && drawn.get_untracked() < card_list.read_untracked().cards.len() {
            *drawn.write() += BATCH;
        }
    };
    view! {
        <div class="changes" on:scroll=draw_more>
            {TESTS.view_if(has_tests, |view| *view)}
            {CONTROLS.view_if(move || !planner.shown.read().inputs.is_empty(), |views| views.inputs)}
            <LooseProblems />
            {causes_at(Place::Leading)}
            {CONTROLS.view_if(move || planner.shown.read().is_observed, |views| views.real_plan)}
            <Hints block=None />
            {RENAMES.view_if(move || advice::may_have_renames(&planner.shown.read()), |view| *view)}
            <For each=addresses key=String::clone let:address><BlockCard address card_list /></For>
            <QuietSwitch count=Signal::derive(move || card_list.read().quiet) show_quiet />
            {causes_at(Place::Trailing)}
            {FOOTERS.view_if(move || !planner.shown.read().outputs.is_empty(), |views| views.outputs)}
        </div>
    }
}

/// Errors and warnings that belong to no resource's card, such as a missing variable.
#[component]
fn LooseProblems() -> impl IntoView {
    let planner = expect_context::<Planner>();
    move || {
        // Keep the last result's problems while the text does not parse: syntax errors come and go
        // with each keystroke, and would make the cards jump.
        let shown = planner.shown.get();
        let only_result = planner
            .latest
            .get()
            .filter(|latest| latest.outcome == Outcome::Unparsed && shown.blocks.is_empty());
        let report = only_result.unwrap_or(shown);
        let loose = report.diagnostics.iter().filter(|found| found.block.is_none());
        problems(loose.take(BATCH).cloned().collect())
    }
}

#[component]
fn QuietSwitch(count: Signal<usize>, show_quiet: RwSignal<bool>) -> impl IntoView {
    let label = move || match show_quiet.get() {
        true => say(message!("ui-quiet-hide", count = count.get())),
        false => say(message!("ui-quiet-show", count = count.get())),
    };
    view! {
        <button
            class="unfold"
            hidden=move || count.get() == 0
            on:click=move |_| show_quiet.update(|shown| *shown = !*shown)
        >
            {label}
        </button>
    }
}

#[component]
pub fn Outputs() -> impl IntoView {
    let planner = expect_context::<Planner>();
    let outputs = Memo::new(move |_| planner.shown.read().outputs.clone());
    view! {
        <section class="card outputs">
            <header><h2>{say(message!("ui-outputs"))}</h2></header>
            <Attributes attributes=outputs address=String::new() />
        </section>
    }
}
