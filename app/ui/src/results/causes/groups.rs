//! The changes by root cause, the worst first. A group opens into blocks, and a block into its chain.

use std::sync::Arc;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::cascade;
use planground_protocol::{CauseGroup, Causes, Effect};
use web_sys::{Element, Event};

use super::chain::effect_chain;
use crate::state::say;
use crate::widgets::action_badge;

/// How many more lines each press of the button shows.
const PAGE: usize = 8;

type Contents = Arc<dyn Fn() -> AnyView + Send + Sync>;

/// Lines stand by position, so that those that are open stay open while someone types.
pub fn groups(causes: Memo<Arc<Causes>>, has_picture: Memo<bool>) -> AnyView {
    let line = move |position| {
        let found = Memo::new(move |_| causes.read().groups.get(position).cloned());
        group(found, position == 0 && !has_picture.get_untracked())
    };
    paged(Signal::derive(move || causes.read().groups.len()), Arc::new(line))
}

fn group(group: Memo<Option<CauseGroup>>, starts_open: bool) -> AnyView {
    let headline = move || Some(say(group.read().as_ref()?.headline.clone()));
    let count = Signal::derive(move || group.read().as_ref().map_or(0, |it| it.effects.len()));
    let line = move |position: usize| {
        effect(Memo::new(move |_| group.read().as_ref()?.effects.get(position).cloned()))
    };
    let effects = Arc::new(move || paged(count, Arc::new(line)));
    disclosure("cause-group", headline.into_any(), effects, starts_open)
}

fn effect(effect: Memo<Option<Effect>>) -> AnyView {
    let summary = move || effect.read().as_ref().map(effect_line);
    let chain = move || effect.read().as_ref().map(effect_chain);
    disclosure("", summary.into_any(), Arc::new(move || chain.into_any()), false)
}

fn effect_line(effect: &Effect) -> AnyView {
    let action = cascade::action(effect.action, effect.may_replace);
    let (name, count) = match effect.addresses.as_slice() {
        [only] => (only.clone(), None),
        all => (effect.block.clone(), Some(all.len())),
    };
    let mark =
        || view! { <span class="remark marked">{say(message!("ui-causes-mark"))} " "</span> };
    view! { {action_badge(action, count)} <code>{name}</code> {effect.is_collateral.then(mark)} }
        .into_any()
}

/// Its contents are built only while it is open.
fn disclosure(
    class: &'static str,
    summary: AnyView,
    contents: Contents,
    starts_open: bool,
) -> AnyView {
    let is_open = RwSignal::new(starts_open);
    let toggle = move |event: Event| {
        is_open.try_set(event_target::<Element>(&event).has_attribute("open"));
    };
    view! {
        <details class=class open=starts_open on:toggle=toggle>
            <summary>{summary}</summary>
            {move || is_open.get().then(|| untrack(&*contents))}
        </details>
    }
    .into_any()
}

fn paged(count: Signal<usize>, line: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
    let wanted = RwSignal::new(PAGE);
    let rest = move || count.get().saturating_sub(wanted.get());
    view! {
        <For each=move || 0..count.get().min(wanted.get()) key=|position| *position children=move |at| line(at) />
        <button class="unfold" hidden=move || rest() == 0 on:click=move |_| *wanted.write() *= 4>
            {move || say(message!("ui-keys-more", count = rest()))}
        </button>
    }
    .into_any()
}
