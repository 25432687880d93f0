//! A block's instances: a list, or the picture of before and after.

use std::ops::Range;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::Card;
use planground_model::names::{CellCuts, Cuts};
use planground_model::picture::{self, Drawn};
use planground_model::words;
use planground_protocol::{Action, Cell, Row, Shown};

use crate::state::say;
use crate::widgets::{Windowed, action_badge, shown_value};

/// How many rows fit in a card before it scrolls. It must match the styles.
const SHOWN: usize = 13;

#[component]
pub fn Rows(card: Memo<Card>, open: RwSignal<Option<String>>) -> impl IntoView {
    let folded = RwSignal::new(true);
    let lines = Memo::new(move |_| picture::lines(&card.read().rows, folded.get()));
    let has_picture = Memo::new(move |_| picture::has_picture(&card.read()));
    let drawn = Box::new(move |visible: Memo<Range<usize>>| {
        let all =
            Memo::new(move |_| picture::drawn(&card.read().rows, &lines.read(), visible.get()));
        let keys = move || all.read().iter().map(|it| it.key().to_owned()).collect::<Vec<_>>();
        let line = move |key: String| {
            // A memo, so that a keystroke redraws only the lines that it changed.
            let own = Memo::new(move |_| all.read().iter().find(|it| it.key() == key).cloned());
            let draw = move || match &*own.read() {
                Some(Drawn::Row { row, travel, cuts }) if has_picture.get() => {
                    row_button(row, pictured(row, *travel, cuts), open)
                }
                Some(Drawn::Row { row, cuts, .. }) => row_button(row, listed(row, cuts), open),
                Some(Drawn::Fold { rows, .. }) => fold(*rows, folded),
                None => ().into_any(),
            };
            draw.into_any()
        };
        view! { <For each=keys key=String::clone children=line /> }.into_any()
    });
    view! {
        <div
            class="instances"
            class:empty=move || card.read().rows.is_empty()
            class:picture=has_picture
            class:long=move || picture::has_long_cells(&card.read())
        >
            <div class="columns" aria-hidden="true" hidden=move || !has_picture.get()>
                <span>{say(message!("ui-before"))}</span>
                <span />
                <span>{say(message!("ui-after"))}</span>
            </div>
            <Windowed class="rows" count=Signal::derive(move || lines.read().len()) shown=SHOWN lines=drawn />
        </div>
    }
}

fn fold(rows: usize, folded: RwSignal<bool>) -> AnyView {
    let label = say(message!("ui-fold", count = rows));
    view! { <button class="fold" on:click=move |_| folded.set(false)>{label}</button> }.into_any()
}

fn row_button(row: &Row, cells: AnyView, open: RwSignal<Option<String>>) -> AnyView {
    let address = row.address.clone();
    let is_open = open.read().as_ref() == Some(&address);
    let collateral = if row.collateral { " collateral" } else { "" };
    view! {
        <button
            class=format!("row is-{}{collateral}", words::look(row.action).tone)
            title=row.address.clone()
            aria-description=row.collateral.then(|| say(message!("ui-collateral", address = &address)))
            aria-expanded=is_open.to_string()
            on:click=move |_| open.set((!is_open).then(|| address.clone()))
        >
            {cells}
            {action_badge(row.action, None)}
        </button>
    }
    .into_any()
}

fn listed(row: &Row, cuts: &Cuts) -> AnyView {
    let cell = row.after.as_ref().or(row.before.as_ref());
    let own = if row.after.is_some() { cuts.after } else { cuts.before };
    let [path, name, key] = picture::address_parts(row);
    let name_cut = if path.is_empty() && key.is_empty() { cuts.address } else { 0 };
    let label = cell.and_then(|cell| label(cell, own.label));
    view! {
        <span class="cell">
            <span class="address" class:keyed=!key.is_empty()>
                <span>{path.to_owned()}</span>
                {shortenable("", name, name_cut)}
                {shortenable("", key, own.key)}
            </span>
            {label}
        </span>
    }
    .into_any()
}

fn pictured(row: &Row, travel: Option<isize>, cuts: &Cuts) -> AnyView {
    let before = match (&row.before, travel) {
        (None, _) => "cell before",
        (_, None) if row.action != Action::None => "cell before filled gone",
        _ => "cell before filled",
    };
    let after = if row.after.is_some() { "cell after filled" } else { "cell after" };
    let becomes =
        if row.after.is_some() { message!("ui-becomes") } else { message!("ui-becomes-nothing") };
    // The styles draw a straight line, which most are, in a fraction of the time.
    let (class, curve) = match travel {
        None => ("travel", None),
        Some(0) => ("travel straight", None),
        Some(lines) => ("travel shifted", Some(curve(lines))),
    };
    view! {
        <span class=before>{row.before.as_ref().map(|it| cell(it, cuts.before))}</span>
        <span class=class role="img" aria-label=say(becomes)>{curve}</span>
        <span class=after>{row.after.as_ref().map(|it| cell(it, cuts.after))}</span>
    }
    .into_any()
}

fn curve(lines: isize) -> AnyView {
    let path = format!("M0 0C.6 0 .4 {lines} 1 {lines}");
    view! { <svg viewBox="0 -0.5 1 1" preserveAspectRatio="none"><path d=path /></svg> }.into_any()
}

/// An instance's key, and the element that it stands for.
pub fn cell(cell: &Cell, cuts: CellCuts) -> AnyView {
    (shortenable("key", &cell.key, cuts.key), label(cell, cuts.label)).into_any()
}

fn label(cell: &Cell, cut: usize) -> Option<AnyView> {
    Some(match picture::telling_label(cell)? {
        Shown::Text(text) => shortenable("value", text, cut),
        Shown::Assumed(text) => shortenable("value assumed", text, cut),
        other => shown_value(other),
    })
}

/// Where a name does not fit, the part before `cut` gives way first: `production-e…-a`.
fn shortenable(class: &'static str, name: &str, cut: usize) -> AnyView {
    let Some((shared, telling)) = name.split_at_checked(cut).filter(|_| cut > 0) else {
        return view! { <span class=class>{name.to_owned()}</span> }.into_any();
    };
    view! {
        <span class=format!("{class} split")>
            <span>{shared.to_owned()}</span>
            <span>{telling.to_owned()}</span>
        </span>
    }
    .into_any()
}
