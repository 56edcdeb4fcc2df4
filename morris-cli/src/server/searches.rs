//! Runs searches off the server's thread, a few at a time, and only while someone waits.

use std::sync::Arc;

use axum::http::StatusCode;
use morris_engine::Control;
use tokio::sync::Semaphore;

const MAX_SEARCHES: usize = 4;

pub struct Searches(Arc<Semaphore>);

impl Default for Searches {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MAX_SEARCHES)))
    }
}

/// When a client hangs up, the future of its request is dropped, and this with it.
struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Searches {
    pub async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Result<T, (StatusCode, String)> {
        let permit = self.0.clone().try_acquire_owned().map_err(|_| {
            let reason = format!("{MAX_SEARCHES} searches are running: try again");
            (StatusCode::SERVICE_UNAVAILABLE, reason)
        })?;
        let control = Control::new();
        let _stop = StopOnDrop(control.clone());
        let task = tokio::task::spawn_blocking(move || {
            let _held_until_the_search_ends = permit;
            search(&control)
        });
        task.await.map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the search failed".into()))
    }
}
