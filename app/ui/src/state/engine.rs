use js_sys::{Promise, Uint8Array};
use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::queue::Queue;
use planground_protocol::{FirstReply, Reply, Request, decode, encode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::Words;
use crate::on_demand;

/// A plan that has run this long is cancelled as soon as a newer one is requested.
const PATIENCE_MS: u32 = 3000;

#[wasm_bindgen(raw_module = "planground:engine")]
extern "C" {
    type EngineWorker;

    #[wasm_bindgen(constructor)]
    fn new(on_download: JsValue) -> EngineWorker;
    #[wasm_bindgen(method)]
    fn send(this: &EngineWorker, request: &Uint8Array) -> Promise;
    #[wasm_bindgen(method)]
    fn cancel(this: &EngineWorker, after_ms: u32);
    #[wasm_bindgen(method)]
    fn stop(this: &EngineWorker);
}

/// Why there is no plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Download,
    Crashed,
    Timeout,
    Cancelled,
    /// The same project stopped the engine on an earlier visit, so it was not tried.
    HeldBack,
}

impl Failure {
    fn from_rejection(reason: JsValue) -> Self {
        match reason.as_string().as_deref() {
            Some("download") => Self::Download,
            Some("timeout") => Self::Timeout,
            Some("cancelled") => Self::Cancelled,
            _ => Self::Crashed,
        }
    }

    pub fn explain(self) -> Message {
        match self {
            Self::Download => message!("ui-engine-download"),
            Self::Crashed => message!("ui-engine-crashed"),
            Self::Timeout => message!("ui-engine-timeout"),
            Self::Cancelled => message!("ui-engine-cancelled"),
            Self::HeldBack => message!("ui-engine-held-back"),
        }
    }
}

type Waiter = Box<dyn FnOnce(Option<Reply>)>;
/// The promise of a reply, unless the request could not be encoded.
type Sent = (Option<Promise>, Waiter);

/// Sends requests to the worker, one at a time, without blocking the page.
#[derive(Clone, Copy)]
pub struct Engine {
    worker: StoredValue<EngineWorker, LocalStorage>,
    queue: StoredValue<Queue<Waiter>, LocalStorage>,
    busy: StoredValue<bool>,
    words: Words,
    /// Cleared when the next plan starts.
    pub failure: RwSignal<Option<Failure>>,
    /// How many percent of the engine have arrived, while it is on its way.
    pub download: RwSignal<Option<u32>>,
}

impl Engine {
    pub fn provide() {
        let download = RwSignal::new(None);
        let on_download = Closure::<dyn Fn(Option<u32>)>::new(move |percent| {
            download.try_set(percent);
        });
        let worker = StoredValue::new_local(EngineWorker::new(on_download.into_js_value()));
        on_cleanup(move || worker.read_value().stop());
        provide_context(Self {
            worker,
            queue: StoredValue::new_local(Queue::default()),
            busy: StoredValue::new(false),
            words: expect_context(),
            failure: RwSignal::new(None),
            download,
        });
    }

    /// `then` gets no reply if a newer request took this one's place, or the worker died.
    pub fn ask(self, request: Request, then: impl FnOnce(Option<Reply>) + 'static) {
        self.enqueue(request, Box::new(then));
    }

    /// As [`Self::ask`], to be awaited.
    pub async fn reply(self, request: Request) -> Option<Reply> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        self.ask(request, move |reply| drop(sender.send(reply)));
        receiver.await.ok().flatten()
    }

    /// Ends the running request, if there is one.
    pub fn cancel(self) {
        if self.busy.get_value() {
            self.stop();
        }
    }

    /// Ends the worker. The next request starts another.
    pub fn stop(self) {
        self.worker.read_value().stop();
    }

    fn enqueue(self, request: Request, then: Waiter) {
        let is_plan = matches!(request, Request::Plan(_));
        if is_plan {
            self.worker.read_value().cancel(PATIENCE_MS);
        }
        let replaced = self.queue.write_value().push(request, then);
        if let Some(waiter) = replaced {
            waiter(None);
        }
        if !self.busy.get_value() {
            self.busy.set_value(true);
            // A question waits a moment, in case a plan follows that should go before it.
            let sent = is_plan.then(|| self.send_next()).flatten();
            leptos::task::spawn_local(self.work(sent));
        }
    }

    fn send_next(self) -> Option<Sent> {
        let (request, then) = self.queue.try_update_value(Queue::pop)??;
        if matches!(request, Request::Plan(_)) {
            self.failure.set(None);
        }
        let send = |bytes: Vec<u8>| self.worker.read_value().send(&Uint8Array::from(&bytes[..]));
        Some((encode(&request).ok().map(send), then))
    }

    async fn work(self, mut sent: Option<Sent>) {
        while let Some((promise, then)) = sent.take().or_else(|| self.send_next()) {
            let reply = self.receive(promise).await;
            if self.busy.is_disposed() {
                return;
            }
            if let Err(failure) = reply {
                self.failure.set(Some(failure));
            }
            then(reply.ok());
        }
        self.busy.set_value(false);
    }

    async fn receive(self, promise: Option<Promise>) -> Result<Reply, Failure> {
        let reply = JsFuture::from(promise.ok_or(Failure::Crashed)?).await;
        let reply = reply.map_err(Failure::from_rejection)?;
        let bytes = reply.unchecked_into::<Uint8Array>().to_vec();
        let (reply, can_word) = match decode::<FirstReply>(&bytes) {
            Ok(first) => {
                let can_word = self.can_word(&first);
                (first.into(), can_word)
            }
            Err(_) => {
                let decode_any = on_demand::REPLIES.get().await.or(Err(Failure::Download))?;
                (decode_any(&bytes).ok_or(Failure::Crashed)?, false)
            }
        };
        if can_word {
            self.words.fetch_rest_soon();
        } else if !self.words.fetch_rest().await {
            return Err(Failure::Download);
        }
        Ok(reply)
    }

    /// Whether the entries that are here will do for it.
    fn can_word(self, reply: &FirstReply) -> bool {
        let (FirstReply::Plan(report), false) = (reply, self.busy.is_disposed()) else {
            return true;
        };
        let details = report.diagnostics.iter().map(|it| &it.detail);
        let mut messages =
            details.chain(report.hints.iter().map(|it| &it.text)).chain(&report.story);
        !report.has_cascade && self.words.with(|catalog| messages.all(|it| catalog.has(it)))
    }
}
