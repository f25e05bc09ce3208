//! Long work, written as an `async fn` that pauses now and then. The page makes it in slices, and the
//! command all at once.

use super::Scenario;
use crate::diagnostic::Result;
use crate::machine::{Job, WarpId};
use crate::timing::model::{Counter, Counts, Gpu};
use crate::trace::{Goal, Moment, Outcome, Recording, Trace};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

pub const TICKS_BETWEEN_PAUSES: u32 = 2000;

pub struct Sliced<T = ()>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Sliced<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Works up to the next pause. Once it has given its result, it must not be called.
    pub fn advance(&mut self) -> Option<T> {
        match self
            .0
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

/// False if `goes_on`, which is asked after each pause, has said no.
async fn complete(
    recording: &mut Recording,
    goes_on: &mut dyn FnMut(&mut Recording) -> bool,
) -> bool {
    loop {
        pause().await;
        if !goes_on(recording) {
            return false;
        }
        if recording.advance(TICKS_BETWEEN_PAUSES) {
            return true;
        }
    }
}

pub async fn outcome(job: Rc<Job>) -> Outcome {
    let mut recording = Recording::new(job, None);
    complete(&mut recording, &mut |_| true).await;
    recording.into_outcome()
}

/// Also what each launch that began would do on that GPU. It is one pass, and keeps no trace.
pub async fn counted_outcome(job: Rc<Job>, gpu: Gpu) -> Result<(Outcome, Vec<Counts>)> {
    let mut counter = Counter::of_job(&job, gpu)?;
    let mut recording = Recording::new(job, None);
    while !recording.advance_metered(TICKS_BETWEEN_PAUSES, &mut counter) {
        pause().await;
    }
    Ok((recording.into_outcome(), counter.take_launches()))
}

/// If the run stops before the wanted warp begins, another is followed. Nothing if `goes_on` says no.
pub async fn trace(
    job: Rc<Job>,
    mut wanted: (WarpId, Goal),
    goes_on: &mut dyn FnMut(&mut Recording) -> bool,
) -> Option<Rc<Trace>> {
    loop {
        let mut recording = Recording::new(job.clone(), Some(wanted));
        complete(&mut recording, goes_on).await.then_some(())?;
        match recording.into_trace() {
            Ok(trace) => return Some(Rc::new(trace)),
            Err(last_to_run) => wanted = (last_to_run, Goal::Start),
        }
    }
}

impl Scenario {
    /// Guesses nothing.
    pub async fn outcome(&self) -> Result<Outcome> {
        Ok(outcome(Rc::new(self.prepare()?)).await)
    }

    /// Guesses what the launch leaves out. Of a program, it is the first launch.
    pub async fn trace(&self, warp: WarpId, goal: Goal) -> Result<Rc<Trace>> {
        Ok(whole_trace(self.job_to_step(0).await?, warp, goal).await)
    }
}

pub async fn whole_trace(job: Rc<Job>, warp: WarpId, goal: Goal) -> Rc<Trace> {
    let trace = trace(job, (warp, goal), &mut |_| true).await;
    trace.unwrap_or_else(|| unreachable!("nothing stops it"))
}

/// Cut to the last step.
pub async fn moment(trace: &Rc<Trace>, step: u64, near: Option<&Moment>) -> Moment {
    let mut seek = trace.seek(step, near);
    while !seek.advance(TICKS_BETWEEN_PAUSES) {
        pause().await;
    }
    seek.finish()
}
