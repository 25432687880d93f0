use leptos::html;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::{Card, CardList};
use planground_model::{advice, cascade, picture};
use planground_protocol::Repetition;
use web_sys::HtmlElement;

use super::causes::Why;
use super::details::RowDetails;
use super::hints::Hints;
use super::offers::Assumptions;
use super::problem::problems;
use super::risks::RiskMap;
use super::rows::Rows;
use crate::on_demand::EXPLANATIONS;
use crate::state::{Focus, Planner, say};
use crate::widgets::action_badge;

/// A card with more rows than this gets a count of each action.
const FEW_ROWS: usize = 8;

/// One resource block: its instances, problems and hints.
#[component]
pub fn BlockCard(address: String, card_list: Memo<CardList>) -> impl IntoView {
    let (planner, focus) = (expect_context::<Planner>(), expect_context::<Focus>());
    let own = StoredValue::new(address.clone());
    let card =
        Memo::new(move |_| card_list.read().card(&own.read_value()).cloned().unwrap_or_default());
    let own_problems = Memo::new(move |_| {
        let index = Some(card.read().index as u32);
        let report = planner.shown.get();
        report.diagnostics.iter().filter(|found| found.block == index).cloned().collect()
    });
    let unknown_keys = move || {
        let keys = card.read().unknown_keys.clone()?;
        Some(EXPLANATIONS.view(move |parts| (parts.unknown_keys)(&keys)))
    };
    let open = RwSignal::<Option<String>>::new(None);
    let focused = Memo::new(move |_| focus.block.read().as_ref() == Some(&*own.read_value()));
    let element = NodeRef::<html::Section>::new();
    Effect::new(move || {
        if let (true, Some(element)) = (focused.get(), element.get())
            && !focus.is_following_link()
        {
            scroll_to(&element);
        }
    });
    let dynamics = move || {
        let blocks = card.read().dynamics.clone();
        (open.read().is_none() && !blocks.is_empty())
            .then(|| EXPLANATIONS.view(move |parts| (parts.dynamics)(&blocks)))
    };
    let is_at_risk =
        Memo::new(move |_| advice::is_at_risk(&planner.shown.read(), card.read().index));
    let point = move || focus.point_at(card.read_untracked().span.clone());
    view! {
        <section
            class="card"
            class:paired=move || card.read().paired
            class:focused=focused
            node_ref=element
            aria-label=address
            on:pointerenter=move |_| point()
            on:pointerleave=move |_| focus.point_at(None)
            on:focusin=move |_| point()
            on:focusout=move |_| focus.point_at(None)
        >
            {move || (!picture::is_lone(&card.read())).then(|| heading(&card.read(), focus))}
            {move || problems(own_problems.get())}
            {unknown_keys}
            <Rows card open />
            {move || collateral_legend(&card.read())}
            <Assumptions card open />
            <RowDetails card open />
            {dynamics}
            {move || is_at_risk.get().then(|| view! { <RiskMap block=own.get_value() /> })}
            <Hints block=Some(own.get_value()) />
        </section>
    }
}

fn collateral_legend(card: &Card) -> Option<AnyView> {
    let address = cascade::first_collateral(card)?.address.clone();
    let count = advice::collateral_rows(card);
    let words = match cascade::has_shift(card) {
        true => message!("ui-collateral-legend", count = count),
        false => message!("ui-causes-legend", count = count),
    };
    let why = use_context::<Why>().map(|why| why.button(say(message!("ui-causes-ask")), address));
    Some(view! { <p class="remark collateral-legend">{say(words)} " " {why}</p> }.into_any())
}

fn heading(card: &Card, focus: Focus) -> AnyView {
    let repetition = match card.repetition {
        Repetition::Single => None,
        Repetition::Count => Some("count"),
        Repetition::ForEach => Some("for_each"),
    };
    let tally = if card.rows.len() > FEW_ROWS { picture::tally(card) } else { Vec::new() };
    let remark = match (card.rows.is_empty(), card.failed) {
        (_, true) => Some(message!("ui-block-failed")),
        (true, false) => Some(message!("ui-instances", count = 0_usize)),
        (false, false) => None,
    };
    let span = card.span.clone();
    view! {
        <header>
            <h2>
                <button
                    title=say(message!("ui-show-source"))
                    disabled=span.is_none()
                    on:click=move |_| focus.reveal(span.clone())
                >
                    {card.address.clone()}
                </button>
            </h2>
            {repetition.map(|keyword| view! { <code class="chip">{keyword}</code> })}
            {remark.map(|remark| view! { <span class="remark">{say(remark)}</span> })}
            <span class="tally">
                {tally.into_iter().map(|(action, count)| action_badge(action, Some(count))).collect_view()}
            </span>
        </header>
    }
    .into_any()
}

/// Scrolls the list of cards alone, where `scrollIntoView` would also move a host's page.
fn scroll_to(card: &HtmlElement) {
    const MARGIN: i32 = 12;
    let Some(list) = card.parent_element() else { return };
    let top = card.offset_top() - MARGIN;
    let lowest = top + card.offset_height() + 2 * MARGIN - list.client_height();
    list.set_scroll_top(list.scroll_top().max(lowest).min(top));
}
