//! Failures, and the boundary that no panic crosses.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};

use morris_core::IllegalMove;
use morris_core::record::{EditError, ReadError};
use morris_engine::tables::TableError;

use crate::text::c_string;

/// How a call went.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MorrisStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer that is needed was NULL.
    NullPointer = 1,
    /// Text could not be read, or a number is out of range.
    BadArgument = 2,
    /// A move or a tap breaks a rule. Nothing has changed.
    IllegalMove = 3,
    /// A record cannot be read or changed.
    BadRecord = 4,
    /// Tables cannot be read or built.
    TableError = 5,
    /// Another call is using the engine.
    Busy = 6,
    /// The control was stopped before there was a result.
    Stopped = 7,
    /// A bug in the library. Free the handles that the call was given.
    Panic = 8,
}

pub struct Failure(MorrisStatus, String);

pub type Result<T> = std::result::Result<T, Failure>;

impl MorrisStatus {
    pub fn because(self, reason: impl Display) -> Failure {
        Failure(self, reason.to_string())
    }
}

pub fn bad_argument(reason: impl Display) -> Failure {
    MorrisStatus::BadArgument.because(reason)
}

impl From<IllegalMove> for Failure {
    fn from(rule: IllegalMove) -> Self {
        MorrisStatus::IllegalMove.because(rule)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        MorrisStatus::BadRecord.because(error)
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        MorrisStatus::BadRecord.because(error)
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Stopped => MorrisStatus::Stopped.because(error),
            _ => MorrisStatus::TableError.because(error),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The message of the last call that failed on this thread, or "". Do not free it. It lasts until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn morris_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn morris_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a call.
pub fn call(body: impl FnOnce() -> Result<()>) -> MorrisStatus {
    // A panic poisons the locks that are held, so no later call sees a half-made change.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(MorrisStatus::Panic.because(format_args!("a bug in Morris: {text}")))
    });
    let Err(Failure(status, message)) = outcome else { return MorrisStatus::Ok };
    // In a destructor that runs as the thread ends, the slot may be gone.
    LAST_ERROR.try_with(|slot| slot.replace(c_string(message))).ok();
    status
}

/// Runs the body of a call that has one result, unless there is no place for that.
pub fn give<T>(
    place: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> MorrisStatus {
    call(|| {
        given(place, "the pointer for the result")?.write(body()?);
        Ok(())
    })
}

/// Writes a result that the caller need not ask for.
pub fn offer<T>(place: Option<&mut MaybeUninit<T>>, value: impl FnOnce() -> T) {
    if let Some(place) = place {
        place.write(value());
    }
}

pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| MorrisStatus::NullPointer.because(format_args!("{name} is NULL")))
}

pub fn lock<T>(handle: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    handle.lock().map_err(|_| poisoned())
}

pub fn poisoned() -> Failure {
    MorrisStatus::Panic.because("an earlier call on this handle met a bug: free it")
}
