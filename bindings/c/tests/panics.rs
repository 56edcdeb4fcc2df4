//! No call is known to panic, so this tests the boundary that every call goes through.

// The library is built only for C, so its source is included.
#![allow(dead_code)]
#[path = "../src/status.rs"]
mod status;
#[path = "../src/text.rs"]
mod text;

use std::ffi::CStr;
use std::sync::Mutex;

use status::{MorrisStatus, call, lock, morris_last_error};

#[test]
fn a_panic_is_a_status_and_spoils_only_its_handle() {
    let handle = Mutex::new(1);
    let status = call(|| {
        let held = lock(&handle)?;
        panic!("broken {held}")
    });
    // SAFETY: the message lasts until another call fails on this thread.
    let message = unsafe { CStr::from_ptr(morris_last_error()) };
    assert_eq!((status, message), (MorrisStatus::Panic, c"a bug in Morris: broken 1"));
    assert_eq!(call(|| lock(&handle).map(drop)), MorrisStatus::Panic);
    assert_eq!(call(|| lock(&Mutex::new(2)).map(drop)), MorrisStatus::Ok);
}
