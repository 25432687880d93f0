use leptos::prelude::*;
use planground_messages::{Message, message};

use crate::state::{Notices, say};

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = expect_context::<Notices>();
    let item = move |notice: Message| {
        let text = say(notice.clone());
        view! {
            <div class="notice" role="alert">
                <p>{text}</p>
                <button
                    class="close"
                    aria-label=say(message!("ui-dismiss"))
                    on:click=move |_| notices.dismiss(&notice)
                />
            </div>
        }
    };
    move || notices.list().into_iter().map(item).collect_view()
}
