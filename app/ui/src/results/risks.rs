//! What removing each element would destroy. It is worked out only while it is open.

use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::{Action, Addresses, Reply, Request, Risk, Risks};

use crate::on_demand::on_demand;
use crate::state::{Engine, Focus, Planner, Workspace, say};
use crate::widgets::action_badge;

/// How many more elements each press of the button asks for.
const PAGE: usize = 25;

#[component]
pub fn RiskMap(block: String) -> impl IntoView {
    let (open, block) = (RwSignal::new(false), StoredValue::new(block));
    view! {
        <div class="risks">
            <button
                class="unfold"
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                {say(message!("ui-risks"))}
            </button>
            {move || open.get().then(|| on_demand(move |parts| (parts.risks)(block.get_value())))}
        </div>
    }
}

#[component]
pub fn RiskList(block: String) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let workspace = expect_context::<Workspace>();
    let wanted = RwSignal::new(PAGE);
    // The risks, and the revision of the text that they were found in. They stay on screen until
    // the next answer arrives.
    let found = RwSignal::<Option<(Risks, u32)>>::new(None);
    Effect::new(move || {
        planner.shown.track();
        let revision = workspace.revision();
        let (from, total) = match &*found.read() {
            Some((known, about)) if *about == revision => (known.risks.len(), known.total as usize),
            _ => (0, usize::MAX),
        };
        if from >= total.min(wanted.get()) || !planner.is_fresh() {
            return;
        }
        engine.ask(Request::Risks { block: block.clone(), from: from as u32 }, move |reply| {
            if let (Some(Reply::Risks(next)), true) = (reply, revision == workspace.revision()) {
                found.try_update(|found| {
                    let earlier = found.take().map(|(known, _)| known.risks).unwrap_or_default();
                    let risks = earlier.into_iter().take(from).chain(next.risks).collect();
                    *found = Some((Risks { risks, total: next.total }, revision));
                });
            }
        });
    });
    let rest = move || {
        let total = found.read().as_ref().map_or(0, |(known, _)| known.total as usize);
        total.saturating_sub(wanted.get())
    };
    let rows = move || Some(found.read().as_ref()?.0.risks.iter().map(risk).collect_view());
    view! {
        <ul>{rows}</ul>
        <button class="unfold" hidden=move || rest() == 0 on:click=move |_| *wanted.write() += PAGE>
            {move || say(message!("ui-keys-more", count = rest()))}
        </button>
    }
}

fn risk(risk: &Risk) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), risk.span.clone());
    let effects = [
        (Action::Destroy, &risk.destroyed),
        (Action::Replace, &risk.replaced),
        (Action::Update, &risk.updated),
    ];
    let effects = || effects.into_iter().filter(|(_, all)| all.count > 0);
    let listed = |(action, all): (Action, &Addresses)| {
        let more = if all.count > all.first.len() { "\n…" } else { "" };
        view! { <p>{action_badge(action, None)} <code>{all.first.join("\n")} {more}</code></p> }
    };
    let verdict = match (&risk.error, effects().next()) {
        (Some(title), _) => {
            view! { <span class="error" lang="en">{title.clone()}</span> }.into_any()
        }
        (None, None) => action_badge(Action::None, None),
        _ => effects()
            .map(|(action, all)| action_badge(action, Some(all.count)))
            .collect_view()
            .into_any(),
    };
    view! {
        <li>
            <details>
                <summary><code>{risk.name.clone()}</code> <span class="tally">{verdict}</span></summary>
                {effects().map(listed).collect_view()}
                <button class="link" on:click=move |_| focus.reveal(Some(span.clone()))>
                    {say(message!("ui-show-source"))}
                </button>
            </details>
        </li>
    }
    .into_any()
}
