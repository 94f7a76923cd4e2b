//! The app's door to deckpress: a workspace of files, and calls on it.

mod calls;
mod typescript;

use std::cell::RefCell;

use deckpress::ide;
use js_sys::Function;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

thread_local! {
    /// Who hears how far the present call has come. A JavaScript function cannot leave its thread.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// A copy of a project's files.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace(ide::Workspace);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.set_file(path, bytes);
    }

    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(&mut self, path: &str) {
        self.0.remove_file(path);
    }

    /// Makes one of `Calls`. A long one calls `progress(doing, done, total)` as it goes.
    pub fn call(
        &mut self,
        name: &str,
        args: JsValue,
        progress: Option<Function>,
    ) -> Result<JsValue, JsError> {
        LISTENER.set(progress);
        calls::call(&mut self.0, name, args, &report)
    }
}

fn report(doing: &str, done: usize, total: usize) {
    LISTENER.with_borrow(|listener| {
        if let Some(listener) = listener {
            // The work goes on whether or not its progress can be shown.
            let _ = listener.call3(&JsValue::NULL, &doing.into(), &done.into(), &total.into());
        }
    });
}

/// The text of `types.ts`.
#[wasm_bindgen]
pub fn typescript() -> String {
    calls::typescript()
}
