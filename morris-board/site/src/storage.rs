//! Saved games and the tally, through `page/storage.js`.

use std::io;

use js_sys::Error;
use morris_board::Storage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class of that name in `page/storage.js`.
    pub type BrowserStorage;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_text(this: &BrowserStorage, name: &str) -> Result<Option<String>, Error>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_text(this: &BrowserStorage, name: &str, text: &str) -> Result<(), Error>;

    #[wasm_bindgen(method, catch, js_name = remove)]
    fn remove_text(this: &BrowserStorage, name: &str) -> Result<(), Error>;

    #[wasm_bindgen(method, catch, js_name = writtenAt)]
    fn time_of(this: &BrowserStorage, name: &str) -> Result<f64, Error>;

    #[wasm_bindgen(method, catch, js_name = list)]
    fn list_texts(this: &BrowserStorage, folder: &str) -> Result<Vec<String>, Error>;
}

impl Storage for BrowserStorage {
    fn read(&self, name: &str) -> io::Result<Option<String>> {
        self.read_text(name).map_err(io_error)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.write_text(name, text).map_err(io_error)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.remove_text(name).map_err(io_error)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.list_texts(folder).unwrap_or_default()
    }

    fn written_at(&self, name: &str) -> Option<u64> {
        self.time_of(name).ok().map(|milliseconds| milliseconds as u64)
    }

    fn locate(&self, name: &str) -> String {
        format!("{name} in the browser's storage")
    }
}

fn io_error(error: Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}
