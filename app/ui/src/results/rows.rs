//! A block's instances: a list, or the picture of before and after.

use std::sync::Arc;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::Card;
use planground_model::names::{self, CellCuts, Cuts};
use planground_model::picture::{self, Line};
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
    let line = Arc::new(move |position: usize| {
        // A memo, so that a keystroke redraws only the lines that it changed.
        let content = Memo::new(move |_| {
            let line = *lines.read().get(position)?;
            let row = match line {
                Line::Row { index, .. } => {
                    let rows = &card.read().rows;
                    rows.get(index).map(|row| (row.clone(), names::cuts(rows, index)))
                }
                Line::Fold { .. } => None,
            };
            Some((line, row))
        });
        let draw = move || match &*content.read() {
            Some((Line::Fold { rows }, _)) => Some(fold(*rows, folded)),
            Some((Line::Row { travel, .. }, Some((row, cuts)))) => {
                let cells = if has_picture.get() {
                    pictured(row, *travel, cuts)
                } else {
                    listed(row, cuts)
                };
                Some(row_button(row, cells, open))
            }
            _ => None,
        };
        draw.into_any()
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
            <Windowed class="rows" count=Signal::derive(move || lines.read().len()) shown=SHOWN line />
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
    view! {
        <button
            class=format!("row is-{}", words::look(row.action).tone)
            class:collateral=row.collateral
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
    let path = match travel {
        Some(lines) => format!("M0 0C.6 0 .4 {lines} 1 {lines}"),
        None => String::new(),
    };
    let is_gone = row.before.is_some() && travel.is_none();
    let is_lost = is_gone && row.action != Action::None;
    view! {
        <span class="cell before" class:filled=row.before.is_some() class:gone=is_lost>{row.before.as_ref().map(|it| cell(it, cuts.before))}</span>
        <svg
            class="travel"
            class:shifted=travel.is_some_and(|lines| lines != 0)
            viewBox="0 -0.5 1 1"
            preserveAspectRatio="none"
            role="img"
            aria-label=say(if row.after.is_some() { message!("ui-becomes") } else { message!("ui-becomes-nothing") })
        >
            <path d=path />
        </svg>
        <span class="cell after" class:filled=row.after.is_some()>{row.after.as_ref().map(|it| cell(it, cuts.after))}</span>
    }
    .into_any()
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
