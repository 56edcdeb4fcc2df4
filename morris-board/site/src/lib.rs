//! The board's dispatcher, which the page runs, and its searches, which a web worker runs. Requests,
//! jobs and replies pass between them as JSON.

mod storage;

use std::time::Duration;

use morris_board::{Computer, Dispatcher, Job, Opponent, Reply, Saves};
use morris_engine::internal::{network, uses_network};
use morris_engine::{Control, Engine};
use wasm_bindgen::prelude::*;

use storage::BrowserStorage;

/// How long Hard and hints think.
const MOVE_TIME: Duration = Duration::from_secs(1);

/// Answers the requests of one tab.
#[wasm_bindgen]
pub struct SiteDispatcher(Dispatcher<BrowserStorage>);

/// What becomes of a request: either a reply or a job.
#[wasm_bindgen(getter_with_clone)]
pub struct Handled {
    /// The reply, if it is ready.
    pub reply: Option<String>,
    /// The job for a [`Searcher`] otherwise.
    pub job: Option<String>,
    /// The files of the networks that the job needs, in the order in which to load them.
    pub networks: Vec<String>,
}

#[wasm_bindgen]
impl SiteDispatcher {
    /// `entropy` is a random number.
    #[wasm_bindgen(constructor)]
    pub fn new(storage: BrowserStorage, entropy: u64) -> Self {
        Self(Dispatcher::new(Saves::new(storage), entropy))
    }

    /// Answers a request, or makes a job of it.
    pub fn handle(&mut self, request: &str) -> Result<Handled, JsError> {
        Ok(match self.0.handle(request) {
            Reply::Ready(reply) => Handled { reply: Some(reply), job: None, networks: Vec::new() },
            Reply::NeedsJob(job) => Handled {
                reply: None,
                job: Some(serde_json::to_string(&job)?),
                networks: networks_for(&job),
            },
        })
    }

    /// The reply to a request whose job gave `output`.
    pub fn finish(&mut self, output: &str) -> Result<String, JsError> {
        Ok(self.0.finish(serde_json::from_str(output)?))
    }
}

fn networks_for(job: &Job) -> Vec<String> {
    let is_needed = match job.opponent() {
        None | Some(Opponent::HARD) => true,
        Some(Opponent::Level(_)) => false,
        Some(Opponent::Step(strength)) => uses_network(strength),
    };
    let files = if is_needed { network::files_for(&job.rules()) } else { Vec::new() };
    files.into_iter().map(String::from).collect()
}

/// Runs a worker's jobs, one after another and all on one engine.
#[wasm_bindgen]
pub struct Searcher(Computer);

#[wasm_bindgen]
impl Searcher {
    /// One with no network.
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript calls it")]
    pub fn new() -> Self {
        Self(Computer::new(MOVE_TIME, Engine::new))
    }

    /// Adds the content of a network's file, for this and all later jobs.
    #[wasm_bindgen(js_name = addNetwork)]
    pub fn add_network(&self, file: &[u8]) -> Result<(), JsError> {
        Ok(self.0.with_engine(|engine| engine.load_network(file))?)
    }

    /// Gives the job's output. Nothing stops it but the end of its worker.
    pub fn run(&self, job: &str) -> Result<String, JsError> {
        let job: Job = serde_json::from_str(job)?;
        Ok(serde_json::to_string(&job.run(&self.0, &Control::new()))?)
    }
}
