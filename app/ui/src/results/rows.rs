//! A block's instances: a list, or the picture of before and after.

use std::sync::Arc;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cards::Card;
use planground_model::picture::{self, Line};
use planground_model::words;
use planground_protocol::{Action, Cell, Row};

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
                Line::Row { index, .. } => card.read().rows.get(index).cloned(),
                Line::Fold { .. } => None,
            };
            Some((line, row))
        });
        let draw = move || match &*content.read() {
            Some((Line::Fold { rows }, _)) => Some(fold(*rows, folded)),
            Some((Line::Row { travel, .. }, Some(row))) => {
                let cells = if has_picture.get() { pictured(row, *travel) } else { listed(row) };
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

fn listed(row: &Row) -> AnyView {
    let cell = row.after.as_ref().or(row.before.as_ref());
    let [path, name, key] = picture::address_parts(row).map(str::to_owned);
    let label = cell.and_then(picture::telling_label).map(shown_value);
    view! {
        <span class="cell">
            <span class="address" class:keyed=!key.is_empty()>
                <span>{path}</span>
                <span>{name}</span>
                <span>{key.clone()}</span>
            </span>
            {label}
        </span>
    }
    .into_any()
}

fn pictured(row: &Row, travel: Option<isize>) -> AnyView {
    let path = match travel {
        Some(lines) => format!("M0 0C.6 0 .4 {lines} 1 {lines}"),
        None => String::new(),
    };
    let is_gone = row.before.is_some() && travel.is_none();
    let is_lost = is_gone && row.action != Action::None;
    view! {
        <span class="cell before" class:filled=row.before.is_some() class:gone=is_lost>{row.before.as_ref().map(cell)}</span>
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
        <span class="cell after" class:filled=row.after.is_some()>{row.after.as_ref().map(cell)}</span>
    }
    .into_any()
}

/// An instance's key, and the element that it stands for.
pub fn cell(cell: &Cell) -> AnyView {
    let label = picture::telling_label(cell).map(shown_value);
    view! { <span class="key">{cell.key.clone()}</span> {label} }.into_any()
}
