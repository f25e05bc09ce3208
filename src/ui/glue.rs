//! What `js/start.ts` provides.

use wasm_bindgen::prelude::{Closure, wasm_bindgen};
use web_sys::js_sys::{Array, Promise};
use web_sys::{DataTransfer, HtmlElement, HtmlInputElement, Worker};

#[wasm_bindgen(js_namespace = warpscopeGlue)]
extern "C" {
    /// A worker that runs this same program.
    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker() -> Worker;

    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);

    #[wasm_bindgen(js_name = chosenFiles)]
    pub fn chosen_files(picker: &HtmlInputElement) -> Array;

    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(dropped: &DataTransfer) -> Promise;

    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, names: &str, listener: &Closure<dyn Fn(String)>) -> Editor;

    #[wasm_bindgen(method)]
    pub fn change(editor: &Editor, change: &str);

    #[wasm_bindgen(method)]
    pub fn destroy(editor: &Editor);
}
