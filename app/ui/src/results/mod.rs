//! The right pane: the plan, and the panels that look into it.

mod attributes;
mod card;
mod causes;
mod changes;
mod conditions;
mod console;
mod details;
mod download;
mod dynamics;
mod hints;
mod inputs;
mod left_out;
mod modules;
mod offers;
mod printed;
mod problem;
mod real_plan;
mod rewrite;
mod risks;
mod rows;
mod run_context;
mod summary;
mod test_card;
mod timeline;
mod trace;
mod unknown_keys;

pub use causes::{CausesCard, CausesPanel, PlannedCauses};
use changes::Changes;
pub use changes::Outputs;
pub use conditions::Conditions;
pub use console::Console;
pub use details::InstanceDetails;
pub use dynamics::dynamics;
pub use inputs::Inputs;
use leptos::prelude::*;
pub use modules::{module_notes, module_offer};
use planground_messages::{Message, message};
use planground_protocol::Request;
pub use printed::Printed;
pub use problem::problem;
pub use real_plan::RealPlanFacts;
pub use rewrite::{Renames, cure};
pub use risks::RiskList;
use summary::Summary;
pub use test_card::TestCard;
pub use timeline::Timeline;
pub use unknown_keys::unknown_keys;

use crate::on_demand::{CONTROLS, FOOTERS, MODULES, on_demand};
use crate::state::{Embedding, Planner, Workspace, say};
use crate::widgets::Tabs;

struct Panel {
    /// The panel's name in an embed's `panels` attribute.
    name: &'static str,
    title: Message,
    /// Builds the panel when its tab is first chosen. After that it is hidden, not removed, so the
    /// console keeps its log. The signal says whether it is visible.
    build: fn(Signal<bool>) -> AnyView,
}

fn panels() -> Vec<Panel> {
    vec![
        Panel {
            name: "changes",
            title: message!("ui-changes"),
            build: |_| view! { <Changes /> }.into_any(),
        },
        Panel {
            name: "cascade",
            title: message!("ui-causes-tab"),
            build: |_| on_demand(|parts| (parts.causes)()),
        },
        Panel {
            name: "plan",
            title: message!("ui-plan-text"),
            build: |active| on_demand(move |parts| (parts.printed)(Request::PlanText, active)),
        },
        Panel {
            name: "console",
            title: message!("ui-console"),
            build: |_| on_demand(|parts| (parts.console)()),
        },
        Panel {
            name: "state",
            title: message!("ui-state"),
            build: |active| on_demand(move |parts| (parts.printed)(Request::State, active)),
        },
    ]
}

/// All panels, or in an embed those that its `panels` attribute lists. The cascade stands among the
/// changes, and is a panel only without them.
fn offered_panels() -> Vec<Panel> {
    let mut names = match use_context::<Embedding>() {
        Some(embedding) => embedding.panels.get_value(),
        None => panels().iter().map(|panel| panel.name).collect(),
    };
    if names.contains(&"changes") {
        names.retain(|name| *name != "cascade");
    }
    let named = |name| panels().into_iter().find(|panel| panel.name == name);
    names.into_iter().filter_map(named).collect()
}

#[component]
pub fn ResultsPane() -> impl IntoView {
    let planner = expect_context::<Planner>();
    let project = expect_context::<Workspace>().project();
    let has_history = move || {
        let is_imported =
            project.read().imported_state.is_some() && !planner.shown.read().is_observed;
        is_imported || !project.read().applied.is_empty()
    };
    let has_conditions = move || conditions::are_any(&project.read(), &planner.shown.read());
    let has_mirror =
        use_context::<Embedding>().is_some_and(|it| !it.modules.read_value().is_empty());
    let lacks_modules = move || {
        has_mirror
            || planground_model::modules::are_absent(&project.read())
            || planner
                .shown
                .read()
                .diagnostics
                .iter()
                .any(planground_model::modules::is_not_installed)
    };
    let chosen = RwSignal::new(0);
    let (mut tabs, mut bodies) = (Vec::new(), Vec::new());
    for (index, Panel { title, build, .. }) in offered_panels().into_iter().enumerate() {
        let active = Signal::derive(move || chosen.get() == index);
        let was_chosen = Memo::new(move |before| before == Some(&true) || active.get());
        let title = say(title);
        tabs.push(view! {
            <button
                role="tab"
                aria-selected=move || active.get().to_string()
                tabindex=move || if active.get() { "0" } else { "-1" }
                on:click=move |_| chosen.set(index)
            >
                {title.clone()}
            </button>
        });
        bodies.push(view! {
            <div class="panel" role="tabpanel" aria-label=title hidden=move || !active.get()>
                {move || was_chosen.get().then(|| untrack(|| build(active)))}
            </div>
        });
    }
    view! {
        <section
            class="pane results"
            class:planned=move || planner.latest.read().is_some()
            class:stale=move || planner.is_stale()
            aria-label=say(message!("ui-results"))
            aria-busy=move || planner.busy.get().to_string()
        >
            <div class="bar"><Tabs label=say(message!("ui-results"))>{tabs}</Tabs></div>
            <Summary />
            {MODULES.view_if(lacks_modules, |views| views.notes)}
            {CONTROLS.view_if(has_conditions, |views| views.conditions)}
            {bodies}
            {FOOTERS.view_if(has_history, |views| views.timeline)}
        </section>
    }
}
