//! Leptos's signals, memos and effects, with the types of their values and closures erased. Its generic
//! code is then compiled once, and not again for each of them, which keeps the download small.

use leptos::prelude::{Effect, Get, IsDisposed, Owner, RenderEffect, RwSignal, Set};
use send_wrapper::SendWrapper;
use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;

pub use leptos::prelude::{document, window};

type Value = Rc<dyn Any>;
/// The page has one thread, which Leptos's bounds cannot know.
type Shared = SendWrapper<Value>;

#[derive(Clone, Copy)]
enum Source {
    Written(RwSignal<Shared>),
    Derived(leptos::prelude::Memo<Shared>),
}

impl Source {
    fn written(value: Value) -> Self {
        Self::Written(RwSignal::new(SendWrapper::new(value)))
    }

    /// `derive` takes the last value, and gives the same one back if nothing has changed.
    fn derived(derive: Box<dyn Fn(Option<Value>) -> Value>) -> Self {
        let derive = SendWrapper::new(derive);
        Self::Derived(leptos::prelude::Memo::new_owning(
            move |last: Option<Shared>| {
                let last = last.map(SendWrapper::take);
                let value = (*derive)(last.clone());
                let has_changed = last.is_none_or(|last| !Rc::ptr_eq(&last, &value));
                (SendWrapper::new(value), has_changed)
            },
        ))
    }

    fn read(self) -> Value {
        match self {
            Self::Written(signal) => signal.get().take(),
            Self::Derived(memo) => memo.get().take(),
        }
    }

    fn peek(self) -> Value {
        untrack(|| self.read())
    }

    fn write(self, value: Value) {
        if let Self::Written(signal) = self {
            signal.try_set(SendWrapper::new(value));
        }
    }
}

/// A value that effects and views follow. It lasts as long as the view in which it was made.
pub struct Signal<T>(Source, PhantomData<T>);

impl<T> Clone for Signal<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Signal<T> {}

impl<T: Default + 'static> Default for Signal<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

fn typed<T: 'static>(value: Value) -> Rc<T> {
    value
        .downcast()
        .unwrap_or_else(|_| unreachable!("a signal holds one type"))
}

impl<T: 'static> Signal<T> {
    pub fn new(value: T) -> Self {
        Self(Source::written(Rc::new(value)), PhantomData)
    }

    pub fn read(self) -> Rc<T> {
        typed(self.0.read())
    }

    /// Reads it without following it.
    pub fn peek(self) -> Rc<T> {
        typed(self.0.peek())
    }

    pub fn get(self) -> T
    where
        T: Clone,
    {
        T::clone(&self.read())
    }

    pub fn track(self) {
        self.0.read();
    }

    pub fn set(self, value: T) {
        self.0.write(Rc::new(value));
    }

    /// Sets it only if that changes it, so that nothing is redrawn in vain.
    pub fn change(self, value: T)
    where
        T: PartialEq,
    {
        if self.is_alive() && *self.peek() != value {
            self.set(value);
        }
    }

    pub fn update(self, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        let mut value = T::clone(&self.peek());
        change(&mut value);
        self.set(value);
    }

    /// Whether its view is still there.
    pub fn is_alive(self) -> bool {
        !matches!(self.0, Source::Written(signal) if signal.is_disposed())
    }
}

/// A signal that is computed from others, and that tells its readers only of real changes.
pub fn memo<T: PartialEq + 'static>(derive: impl Fn() -> T + 'static) -> Signal<T> {
    memo_after(move |_| derive())
}

/// Likewise, computed from its own last value too.
pub fn memo_after<T: PartialEq + 'static>(derive: impl Fn(Option<&T>) -> T + 'static) -> Signal<T> {
    let erased = move |last: Option<Value>| {
        let known = last.as_ref().and_then(|last| last.downcast_ref());
        let value = derive(known);
        let is_same = known == Some(&value);
        last.filter(|_| is_same).unwrap_or_else(|| Rc::new(value))
    };
    Signal(Source::derived(Box::new(erased)), PhantomData)
}

/// Runs once the view is in the document, and again when what it read has changed.
pub fn effect(run: impl Fn() + 'static) {
    fn erased(run: Box<dyn Fn()>) {
        Effect::new(run);
    }
    erased(Box::new(run));
}

/// Runs at once, and again when what it read has changed, until it is dropped.
pub fn render_effect(run: Box<dyn Fn()>) -> RenderEffect<()> {
    RenderEffect::new(move |_| run())
}

/// Has the effect that is running run once more.
pub fn run_again() {
    let again = Signal::new(());
    again.track();
    spawn(async move { again.set(()) });
}

/// What `make` creates lasts until the owner is dropped, whatever runs again around it.
pub fn with_own_lifetime(make: &mut dyn FnMut()) -> Owner {
    let owner = Owner::default();
    owner.with(|| untrack(make));
    owner
}

pub fn untrack<T>(read: impl FnOnce() -> T) -> T {
    fn erased(read: &mut dyn FnMut()) {
        leptos::prelude::untrack(read);
    }
    let (mut read, mut value) = (Some(read), None);
    erased(&mut || value = read.take().map(|read| read()));
    value.unwrap_or_else(|| unreachable!("it has just run"))
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(Box::pin(task) as std::pin::Pin<Box<dyn Future<Output = ()>>>);
}
