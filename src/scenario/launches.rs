//! Changing a draft's launches, where its [`Proposal`] says what runs now.

use super::{Launch, Proposal, Scenario, arguments};
use serde_json::Value;

impl Scenario {
    /// The last launch is repeated.
    pub fn add_launch(&mut self, now: &Scenario) {
        if self.launches.is_empty() {
            let (grid, block) = (Some(now.grid()), Some(now.block()));
            let (kernel, shared_bytes) = (now.kernel.clone(), now.shared_bytes);
            self.launches.push(Launch { kernel, grid, block, shared_bytes, ..Launch::default() });
        }
        self.launches.extend(self.launches.last().cloned());
    }

    /// A launch that is left alone becomes the scenario's own again.
    pub fn remove_launch(&mut self, index: usize) {
        if index < self.launches.len() {
            self.launches.remove(index);
        }
        let is_alone = self.launches.len() == 1;
        let is_plain = |launch: &mut Launch| launch.args.values().all(|value| value.get("buffer").is_none());
        if let Some(Launch { kernel, grid, block, shared_bytes, args }) =
            self.launches.pop_if(|it| is_alone && is_plain(it))
        {
            (self.kernel, self.grid, self.block) =
                (kernel.or(self.kernel.take()), grid.or(self.grid), block.or(self.block));
            self.shared_bytes = shared_bytes.or(self.shared_bytes);
            args.into_iter().for_each(|(name, value)| _ = self.args.insert(name, value));
        }
    }

    /// Nothing is guessed for a scenario that has all of its arguments, so with the last one, the other guesses are kept.
    pub fn set_argument(&mut self, name: &str, value: Value, now: Option<&Proposal>) {
        self.args.insert(name.into(), value);
        let is_complete = |now: &&Proposal| {
            let is_given = |it: &crate::ir::Parameter| arguments::find(&self.args, &it.name).is_some();
            self.launches.is_empty() && now.program.kernels[0].parameters.iter().all(is_given)
        };
        if let Some(Proposal { scenario: now, .. }) = now.filter(is_complete) {
            (self.grid, self.block) = (self.grid.or(now.grid), self.block.or(now.block));
            for (name, value) in &now.args {
                self.args.entry(name.clone()).or_insert(value.clone());
            }
        }
    }
}
