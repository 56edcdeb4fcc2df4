//! Long work without the GIL, which Ctrl-C ends.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use morris_engine::Control;
use pyo3::prelude::*;

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// What a main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

/// Ends a search from another thread. Make a new one for each search.
#[pyclass(name = "Control", module = "morris_engine", frozen)]
pub struct PyControl(pub Control);

#[pymethods]
impl PyControl {
    #[new]
    fn new() -> Self {
        Self(Control::new())
    }

    /// Makes the search return its best move so far.
    fn stop(&self) {
        self.0.stop();
    }

    /// Whether `stop` was called.
    #[getter]
    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// Runs `work` on another thread, since Python handles signals only on its main one. This thread
/// waits without the GIL, and passes what the work reports to `progress`. An exception from a
/// signal or from `progress` stops `control`, and is raised once the work has returned.
pub fn run_reporting<T: Send, Update: Send + for<'py> IntoPyObject<'py>>(
    py: Python<'_>,
    control: &Control,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&(dyn Fn(Update) + Sync)) -> T + Send,
) -> PyResult<T> {
    let is_listening = progress.is_some();
    let attend = |py: Python<'_>, update: Option<Update>| {
        if let Some((progress, update)) = progress.as_ref().zip(update) {
            progress.call1(py, (update,))?;
        }
        py.check_signals()
    };
    py.detach(|| {
        thread::scope(|scope| {
            // With no room in the channel the work cannot run far ahead of a callback that raises.
            let (sender, updates) = mpsc::sync_channel(0);
            let report = move |update| {
                if is_listening {
                    sender.send(update).ok();
                }
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || work(&report))?;
            loop {
                let update = match updates.recv_timeout(SIGNAL_INTERVAL) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    update => update.ok(),
                };
                Python::attach(|py| attend(py, update)).inspect_err(|_| control.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// As [`run_reporting`], for work that reports nothing and must return once it is stopped.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    let control = Control::new();
    run_reporting::<_, ()>(py, &control, None, |_| work(&control))
}

/// The items up to the moment that `control` is stopped.
pub fn until_stopped<I: IntoIterator>(
    control: &Control,
    items: I,
) -> impl Iterator<Item = I::Item> {
    items.into_iter().take_while(|_| !control.is_stopped())
}
