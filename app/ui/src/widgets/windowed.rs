use std::ops::Range;

use leptos::prelude::*;
use planground_model::window;
use web_sys::{Element, Event};

/// A scrolling list of lines of one height (`--line` in the styles), drawn only where it is seen.
#[component]
pub fn Windowed(
    class: &'static str,
    count: Signal<usize>,
    /// How many lines fit before the list scrolls. It must match the styles.
    shown: usize,
    /// For a list without buttons: names it and makes it focusable, so the keyboard can scroll it.
    #[prop(optional)]
    label: Option<String>,
    /// Builds the lines at these positions.
    lines: Box<dyn FnOnce(Memo<Range<usize>>) -> AnyView + Send>,
) -> impl IntoView {
    let first = RwSignal::new(None);
    let visible = Memo::new(move |_| window::visible(count.get(), first.get(), shown));
    let follow = move |event: Event| {
        let list = event_target::<Element>(&event);
        let share = f64::from(list.scroll_top()) / f64::from(list.scroll_height().max(1));
        first.set(Some((share * count.get_untracked() as f64) as usize));
    };
    view! {
        <div
            class=format!("windowed {class}")
            role=label.as_ref().map(|_| "group")
            tabindex=label.as_ref().map(|_| "0")
            aria-label=label.clone()
            on:scroll=follow
        >
            <div
                style=("--lines", move || count.get().to_string())
                style=("--first", move || visible.get().start.to_string())
            >
                {lines(visible)}
            </div>
        </div>
    }
}
