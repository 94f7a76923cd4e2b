//! Runs wasm-bindgen: `deckpress-bindgen CORE.wasm FOLDER`.
//!
//! Its program must have the very version of its library. As a member of the workspace it always
//! does, and nothing has to be installed.
#![allow(clippy::disallowed_methods)]

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: deckpress-bindgen CORE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(input)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
