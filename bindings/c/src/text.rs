//! Text and bytes on their way to and from C.

use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::str::FromStr;
use std::{ptr, slice};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::status::{Result, bad_argument, given};

/// Text that is lent for the length of one call. It ends in a zero byte.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct MorrisText(*const c_char);

impl MorrisText {
    /// Calls `borrower` with text of ours.
    pub fn lend(text: String, borrower: impl FnOnce(Self)) {
        borrower(Self(c_string(text).as_ptr()));
    }

    /// `name` stands for the argument in an error.
    pub fn optional(&self, name: &str) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: only C and `lend` make this type, and both keep a terminated string alive for
        // the call that receives it.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map(Some).map_err(|_| bad_argument(format_args!("{name} is not UTF-8")))
    }

    pub fn read(&self, name: &str) -> Result<&str> {
        given(self.optional(name)?, name)
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        self.read(name)?.parse().map_err(bad_argument)
    }

    pub fn parse_optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.optional(name)?.map(str::parse).transpose().map_err(bad_argument)
    }

    pub fn parse_json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = serde_json::from_str(self.read(name)?);
        value.map_err(|error| bad_argument(format_args!("{name}: {error}")))
    }
}

/// Text that the library has made for you. Free it with morris_string_free.
#[repr(transparent)]
pub struct MorrisString(*mut c_char);

impl MorrisString {
    pub fn new(text: impl Display) -> Self {
        Self(c_string(text.to_string()).into_raw())
    }

    pub fn or_null(text: Option<impl Display>) -> Self {
        text.map_or(Self(ptr::null_mut()), Self::new)
    }

    pub fn list(items: impl IntoIterator<Item: Display>) -> Self {
        Self::new(Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" "))
    }

    pub fn json(value: impl Serialize) -> Self {
        Self::new(to_json(value))
    }
}

/// Frees a string, whose length you must not have changed.
#[unsafe(no_mangle)]
pub extern "C" fn morris_string_free(string: MorrisString) {
    if !string.0.is_null() {
        // SAFETY: the pointer came from `into_raw` in `MorrisString::new`, and C gives it up here.
        drop(unsafe { CString::from_raw(string.0) });
    }
}

pub fn c_string(text: String) -> CString {
    CString::new(text.replace('\0', " ")).expect("no zero byte is left")
}

pub fn to_json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is text")
}

/// Bytes that are lent for the length of one call. Their number is the next argument. If that is
/// 0, the pointer may be NULL.
#[repr(transparent)]
pub struct MorrisBytes(*const u8);

impl MorrisBytes {
    /// # Safety
    ///
    /// `length` must be the number that C gave with the pointer.
    pub unsafe fn read(&self, length: usize) -> Result<&[u8]> {
        if length == 0 {
            return Ok(&[]);
        }
        let start = given(Some(self.0).filter(|start| !start.is_null()), "bytes")?;
        isize::try_from(length).map_err(|_| bad_argument("the length is out of range"))?;
        // SAFETY: the pointer is not null, and C keeps that many bytes alive for the call.
        Ok(unsafe { slice::from_raw_parts(start, length) })
    }
}
