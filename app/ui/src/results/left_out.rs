//! Names what a link or a draft was stored without, and what stands in for it.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::left_out::{self, Status};

use crate::state::{Importer, Workspace, say};

#[component]
pub fn LeftOutNotes() -> impl IntoView {
    let (workspace, importer) = (expect_context::<Workspace>(), use_context::<Importer>());
    let status = Memo::new(move |_| left_out::status(&workspace.project().read()));
    move || {
        let Status { missing, misses_files, supplied, differed } = status.get();
        let add = importer.filter(|_| misses_files).map(|importer| {
            let pick = move |_| importer.pick_files();
            view! { <button class="link" on:click=pick>{say(message!("ui-left-out-add"))}</button> }
        });
        let missing = (!missing.is_empty()).then(|| {
            view! {
                <p class="caution">
                    {say(message!("ui-left-out", names = missing.join(", ")))}
                    {add}
                    <button class="link" on:click=move |_| workspace.change(left_out::go_without)>
                        {say(message!("ui-left-out-go-without"))}
                    </button>
                </p>
            }
        });
        let supplied = (!supplied.is_empty()).then(|| {
            view! {
                <p class:caution=differed>
                    {say(message!("ui-supplied", names = supplied.join(", ")))}
                    " "
                    {differed.then(|| say(message!("ui-supplied-differed")))}
                    <button class="link" on:click=move |_| workspace.change(left_out::settle)>
                        {say(message!("ui-supplied-settle"))}
                    </button>
                </p>
            }
        });
        (missing, supplied)
    }
}
