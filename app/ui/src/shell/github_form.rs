//! Opens a public repository, or compares two of its revisions.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::{Message, message};
use planground_model::comparison::Version;
use planground_model::intake::{self, Arrival, Bundle, RawFile};
use planground_model::modules::{GitHubAddress, Order, Pin};
use web_sys::SubmitEvent;

use crate::state::{Comparer, GitHub, Importer, say};

/// `given` is what followed `#github=`. A link fills the form in, and its reader sends it.
pub fn github_form(given: String) -> AnyView {
    let (importer, github) = (expect_context::<Importer>(), GitHub::from_context());
    let Some(hosts) = github.hosts() else {
        return view! { <p>{say(message!("ui-github-off"))}</p> }.into_any();
    };
    let (typed, is_busy) = (RwSignal::new(given), RwSignal::new(false));
    let refusal = RwSignal::<Option<Message>>::new(None);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let (github, address) = (github.clone(), typed.get_untracked());
        is_busy.set(true);
        refusal.set(None);
        spawn_local(async move {
            let fetched = fetch(&github, &address).await;
            // The dialog may have been closed meanwhile.
            if is_busy.try_set(false).is_none() {
                match fetched {
                    Ok((base, head)) => open(importer, base, head),
                    Err(reason) => refusal.set(Some(reason)),
                }
            }
        });
    };
    view! {
        <p>{say(message!("ui-github-explanation", hosts = hosts))}</p>
        <form class="field-row address" on:submit=submit>
            <input
                aria-label=say(message!("ui-github-label"))
                placeholder="github.com/OWNER/REPO/tree/main/FOLDER"
                autocapitalize="off"
                spellcheck="false"
                value=typed.get_untracked()
                on:input=move |event| typed.set(event_target_value(&event))
            />
            <button class="primary" disabled=is_busy>
                {move || say(if is_busy.get() { message!("ui-modules-fetching") } else { message!("ui-github-confirm") })}
            </button>
        </form>
        <p class="refusal error" role="alert">{move || refusal.get().map(say)}</p>
    }
    .into_any()
}

/// A repository's files, and the folder that was asked for.
type Revision = (Bundle, String);

async fn fetch(github: &GitHub, address: &str) -> Result<(Option<Revision>, Revision), Message> {
    let GitHubAddress { head, base } = GitHubAddress::read(address)?;
    let base = match base {
        Some(base) => Some(revision(github, &base).await?),
        None => None,
    };
    Ok((base, revision(github, &head).await?))
}

async fn revision(github: &GitHub, pin: &Pin) -> Result<Revision, Message> {
    let fetched = github.download(Order { pin, whole: true }, true).await?;
    // As a dropped folder has them: under one top, which is then taken off.
    let under_top = |RawFile { path, bytes }| RawFile { path: format!("top/{path}"), bytes };
    match intake::sort(fetched.files.into_iter().map(under_top).collect(), fetched.unread)? {
        Arrival::Project(bundle) => Ok((bundle, pin.folder.clone())),
        _ => Err(message!("ui-import-no-configuration")),
    }
}

fn open(importer: Importer, base: Option<Revision>, (head, folder): Revision) {
    importer.github.set(None);
    match base {
        Some((base, _)) => {
            let version =
                |it: Bundle| Some(Arc::new(Version { files: it.files, left_out: it.left_out }));
            let Comparer { open, refusal, .. } = importer.comparer;
            importer.comparer.base.set(version(base));
            importer.comparer.head.set(version(head));
            refusal.set(None);
            open.set(true);
        }
        None if !folder.is_empty() && intake::roots(&head.files).contains(&folder) => {
            importer.open(&head, folder, None)
        }
        None => importer.open_bundle(head),
    }
}
