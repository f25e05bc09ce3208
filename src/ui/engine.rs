//! The page's end of the worker: sending it requests, and hearing of the tasks that views start.

use super::glue;
use crate::diagnostic::{Diagnostic, Result};
use crate::runner::{News, Product, Reply, Request, Task};
use leptos::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::js_sys::Uint8Array;
use web_sys::{ErrorEvent, MessageEvent, Worker};

/// What concerns the run.
pub enum Heard {
    News(u64, News),
    Crash(String),
}

/// Takes what a task has made, and whether that was the last.
type TaskListener = Rc<dyn Fn(Result<Product>, bool)>;

#[derive(Clone, Copy)]
pub struct Engine {
    thread: StoredValue<Option<Thread>, LocalStorage>,
    listener: StoredValue<Option<Callback<Heard>>>,
    tasks: StoredValue<HashMap<u64, TaskListener>, LocalStorage>,
    last_task: StoredValue<u64>,
}

struct Thread {
    worker: Worker,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_error: Closure<dyn Fn(ErrorEvent)>,
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

impl Engine {
    pub fn new() -> Self {
        Self {
            thread: StoredValue::new_local(None),
            listener: StoredValue::new(None),
            tasks: StoredValue::new_local(HashMap::new()),
            last_task: StoredValue::new(0),
        }
    }

    pub fn start(self, listener: Callback<Heard>) {
        self.listener.set_value(Some(listener));
        self.restart();
    }

    /// The tasks that were under way fail.
    pub fn restart(self) {
        let worker = glue::start_worker();
        let on_message =
            Closure::<dyn Fn(MessageEvent)>::new(move |message| self.receive(&message));
        // A lack of memory or of stack is no panic, and has only the browser's words.
        let on_error = Closure::<dyn Fn(ErrorEvent)>::new(move |error: ErrorEvent| {
            error.prevent_default();
            self.tell(Heard::Crash(error.message()));
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        self.thread.set_value(Some(Thread {
            worker,
            _on_message: on_message,
            _on_error: on_error,
        }));
        let lost = std::mem::take(&mut *self.tasks.write_value());
        for listener in lost.into_values() {
            listener(
                Err(Diagnostic::new("the engine stopped before this was done").hint("try again")),
                true,
            );
        }
    }

    pub fn send(self, request: &Request) {
        let text = serde_json::to_string(request).expect("requests are plain data");
        if let Some(thread) = &*self.thread.read_value() {
            let _ = thread.worker.post_message(&text.into());
        }
    }

    fn tell(self, heard: Heard) {
        if let Some(listener) = self.listener.get_value() {
            listener.run(heard);
        }
    }

    fn receive(self, message: &MessageEvent) {
        if let Some(panic) = message.data().as_string() {
            return self.tell(Heard::Crash(panic));
        }
        let bytes = message.data().unchecked_into::<Uint8Array>().to_vec();
        match postcard::from_bytes(&bytes) {
            Ok(Reply::News { number, news }) => self.tell(Heard::News(number, news)),
            Ok(Reply::Made {
                id,
                product,
                is_last,
            }) => {
                let listener = self.tasks.read_value().get(&id).cloned();
                if is_last {
                    self.tasks.write_value().remove(&id);
                }
                if let Some(listener) = listener {
                    listener(product, is_last);
                }
            }
            Err(error) => self.tell(Heard::Crash(format!("its reply cannot be read: {error}"))),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TaskState {
    Idle,
    Working,
    Cancelled,
    Failed(Diagnostic),
}

/// Work of which only the latest counts. It stops when its component goes.
#[derive(Clone, Copy)]
pub struct TaskSlot {
    engine: Engine,
    id: StoredValue<Option<u64>>,
    pub state: RwSignal<TaskState>,
}

pub fn use_task() -> TaskSlot {
    let slot = TaskSlot {
        engine: expect_context(),
        id: StoredValue::new(None),
        state: RwSignal::new(TaskState::Idle),
    };
    on_cleanup(move || slot.stop());
    slot
}

impl TaskSlot {
    pub fn start(self, task: Task, take: impl Fn(Product) + 'static) {
        self.stop();
        let id = self.engine.last_task.get_value() + 1;
        self.engine.last_task.set_value(id);
        self.id.set_value(Some(id));
        self.state.set(TaskState::Working);
        let listener = move |made: Result<Product>, is_last: bool| match made {
            Ok(product) => {
                if is_last {
                    self.state.set(TaskState::Idle);
                }
                take(product);
            }
            Err(error) => self.state.set(TaskState::Failed(error)),
        };
        self.engine
            .tasks
            .write_value()
            .insert(id, Rc::new(listener));
        self.engine.send(&Request::StartTask {
            id,
            task: Box::new(task),
        });
    }

    /// For a task that makes one file.
    pub fn make_text(self, task: Task, take: impl Fn(String) + 'static) {
        self.start(task, move |product| {
            if let Product::Text(text) = product {
                take(text);
            }
        });
    }

    pub fn is_working(self) -> bool {
        self.state.get() == TaskState::Working
    }

    pub fn cancel(self) {
        self.stop();
        self.state.set(TaskState::Cancelled);
    }

    fn stop(self) {
        let Some(id) = self.id.try_get_value().flatten() else {
            return;
        };
        if self.engine.tasks.write_value().remove(&id).is_some() {
            self.engine.send(&Request::StopTask { id });
        }
    }
}
