//! The shipped networks. They lie beside the module, and each is read when it is first needed.

use std::cell::OnceCell;

use js_sys::{Function, Uint8Array};
use morris_core::{Rules, Variant};
use morris_engine::NetworkError;
use morris_engine::internal::network;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_argument, named_error};
use crate::rules::{RulesOrText, rules_from};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Function, typescript_type = "(name: string) => Uint8Array")]
    pub type FileReader;
}

thread_local! {
    static READER: OnceCell<FileReader> = const { OnceCell::new() };
}

/// For the package's entries: sets how a shipped file is read at once.
#[wasm_bindgen(js_name = setFileReader)]
pub fn set_file_reader(reader: FileReader) {
    READER.with(|slot| _ = slot.set(reader));
}

/// For the package's entries: the files that these rules need, and that have not been read.
#[wasm_bindgen(js_name = missingFiles)]
pub fn missing_files(rules: Option<RulesOrText>) -> Result<Vec<String>> {
    Ok(network::missing_files(&rules_from(rules)?).map(String::from).collect())
}

/// For the package's entries: makes a shipped file serve every engine.
#[wasm_bindgen(js_name = installFile)]
pub fn install_file(name: &str, content: &[u8]) -> Result<()> {
    network::install(content)
        .map_err(|error| named_error("Error", format_args!("cannot use {name}: {error}")))
}

/// Reads the files that these rules need, unless that has been done.
pub fn require(rules: &Rules) -> Result<()> {
    for name in network::missing_files(rules) {
        let reader = READER.with(|slot| slot.get().map(|reader| Function::clone(reader)));
        let reader = reader.expect("each entry sets the reader");
        let content = Uint8Array::from(reader.call1(&JsValue::UNDEFINED, &name.into())?);
        install_file(name, &content.to_vec())?;
    }
    Ok(())
}

/// Loads a user's file, which may borrow from a shipped one that has not been read yet.
pub fn load_own(engine: &mut morris_engine::Engine, file: &[u8]) -> Result<()> {
    let mut result = engine.load_network(file);
    for lender in [Variant::Nine, Variant::Twelve] {
        if result == Err(NetworkError::MissingPatterns) {
            require(&Rules::from(lender))?;
            result = engine.load_network(file);
        }
    }
    result.map_err(bad_argument)
}
