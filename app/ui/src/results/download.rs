use leptos::prelude::*;
use planground_messages::message;

use crate::state::{Engine, say};

/// How much of the engine has arrived. It is outside the summary's live region, or a screen reader
/// would read out every percent.
#[component]
pub fn DownloadProgress() -> impl IntoView {
    let download = expect_context::<Engine>().download;
    view! {
        <progress
            class="download"
            max="100"
            aria-label=say(message!("ui-engine-downloading"))
            hidden=move || download.get().is_none()
            value=move || download.get().unwrap_or_default().to_string()
        />
    }
}
