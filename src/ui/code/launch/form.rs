//! What the launch panel shows, worked out from the draft and from how it last compiled.

use crate::cuda::Missing;
use crate::diagnostic::Diagnostic;
use crate::ir::Input;
use crate::machine::Dim3;
use crate::runner::{KernelSetup, Setup};
use crate::scenario::{DEFAULT_STEP_LIMIT, Launch, Scenario, guess, typed};
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub struct LaunchForm {
    pub account: String,
    /// The macros that the launch defines, and the one that the source still lacks.
    pub definitions: Vec<(String, String)>,
    pub launches: Vec<LaunchFields>,
    pub symbols: Vec<Argument>,
    pub step_limit: u64,
}

#[derive(Clone, PartialEq)]
pub struct LaunchFields {
    /// Nothing for the scenario's own.
    pub index: Option<usize>,
    /// With its template arguments.
    pub kernel: String,
    pub kernel_names: Vec<String>,
    pub may_be_template: bool,
    pub grid: Dim3,
    pub block: Dim3,
    /// Nothing if the kernel has no use for them.
    pub shared_bytes: Option<u64>,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, PartialEq)]
pub struct Argument {
    pub input: Input,
    pub launch: Option<usize>,
    /// The name that its value is kept under, and the launch that keeps it, if not the scenario.
    pub kept_as: String,
    pub kept_in: Option<usize>,
    pub is_null: bool,
    /// Its launch does not set it, so it may have been guessed.
    pub shows_origin: bool,
    /// Nothing for a buffer of an earlier launch, which cannot be filled again.
    pub value: Option<Value>,
    /// The buffers that it could be, each with a label. Empty if there is no choice.
    pub buffers: Vec<(String, String)>,
}

/// Controls of different launches need different accessible names.
pub fn named(label: &str, launch: Option<usize>) -> String {
    launch.map_or(label.into(), |index| {
        format!("{label}, launch {}", index + 1)
    })
}

/// Without its template arguments.
pub fn stem(kernel: &str) -> &str {
    kernel.split('<').next().unwrap_or_default().trim()
}

struct FormReader<'a> {
    draft: &'a Scenario,
    setup: Option<&'a Setup>,
    /// The scenario as it last ran, guesses included.
    now: &'a Scenario,
    problem: Option<&'a Diagnostic>,
    /// Those made so far. A later launch may take one of them.
    buffers: Vec<String>,
}

impl LaunchForm {
    pub fn new(draft: &Scenario, setup: Option<&Setup>, problem: Option<&Diagnostic>) -> Self {
        let now = setup.map_or(draft, |setup| &setup.scenario);
        let mut reader = FormReader {
            draft,
            setup,
            now,
            problem,
            buffers: Vec::new(),
        };
        let launches = match draft.launches.len() {
            0 => vec![reader.launch(None)],
            count => (0..count).map(|index| reader.launch(Some(index))).collect(),
        };
        let mut symbols = Vec::new();
        for (input, is_set) in setup.iter().flat_map(|setup| &setup.symbols) {
            // What the source gives a value is listed only once the scenario has replaced that.
            if !is_set || now.given(&Launch::default(), &input.name).is_some() {
                symbols.push(reader.argument(input, None));
            }
        }
        Self {
            account: setup.map(|setup| setup.account.clone()).unwrap_or_default(),
            definitions: reader.definitions(),
            launches,
            symbols,
            step_limit: draft
                .step_limit
                .or(now.step_limit)
                .unwrap_or(DEFAULT_STEP_LIMIT),
        }
    }
}

impl FormReader<'_> {
    fn definitions(&self) -> Vec<(String, String)> {
        let is_guessed = |name: &String| {
            self.setup.is_some_and(|setup| {
                setup
                    .origins
                    .contains_key(&format!("{}{name}", guess::DEFINE))
            })
        };
        let mut all = self.now.defines.clone();
        all.retain(|name, _| is_guessed(name));
        all.extend(self.draft.defines.clone());
        if let Some(missing) = self.problem.and_then(Missing::of) {
            all.entry(missing.name.into()).or_insert("".into());
        }
        all.into_iter()
            .map(|(name, value)| (name, typed::show_numbers(&[value])))
            .collect()
    }

    fn launch(&mut self, index: Option<usize>) -> LaunchFields {
        let plain = Launch::default();
        let own = index.map_or(&plain, |index| &self.draft.launches[index]);
        let is_current = self.now.launches.len() == self.draft.launches.len();
        let compiled = self
            .setup
            .filter(|_| is_current)
            .and_then(|setup| setup.launches.get(index.unwrap_or(0)));
        let kernel_names = self
            .setup
            .map(|setup| setup.kernel_names.clone())
            .unwrap_or_default();
        let kernel = self.kernel(own, compiled, &kernel_names);
        let has_failed_template = self.problem.is_some()
            && self.setup.is_none()
            && self.draft.source().contains("template");
        let uses_shared = compiled.is_some_and(|kernel| kernel.uses_dynamic_shared);
        LaunchFields {
            index,
            may_be_template: kernel.contains('<') || has_failed_template,
            kernel,
            kernel_names,
            grid: own.grid.or(self.draft.grid).unwrap_or(self.now.grid()),
            block: own.block.or(self.draft.block).unwrap_or(self.now.block()),
            shared_bytes: uses_shared
                .then(|| own.shared_bytes.or(self.now.shared_bytes).unwrap_or(0)),
            arguments: compiled
                .iter()
                .flat_map(|kernel| &kernel.parameters)
                .map(|input| self.argument(input, index))
                .collect(),
        }
    }

    /// The user's choice if the source has that, with the template arguments that were guessed for it.
    fn kernel(&self, own: &Launch, compiled: Option<&KernelSetup>, names: &[String]) -> String {
        let ran = self.now.kernel.as_ref();
        let stands = |chosen: &&String| {
            let was_completed =
                !chosen.contains('<') && ran.is_some_and(|ran| stem(ran) == *chosen);
            names.iter().any(|name| name == stem(chosen)) && !was_completed
        };
        let chosen = own
            .kernel
            .as_ref()
            .or(self.draft.kernel.as_ref())
            .filter(stands);
        chosen
            .or(ran)
            .or(compiled.map(|kernel| &kernel.name))
            .cloned()
            .unwrap_or_default()
    }

    fn argument(&mut self, input: &Input, index: Option<usize>) -> Argument {
        let plain = Launch::default();
        let launch = index.map_or(&plain, |index| &self.draft.launches[index]);
        let given = |name: &str| {
            self.draft
                .given(launch, name)
                .or_else(|| self.now.given(&plain, name))
        };
        let name = given(&input.name)
            .and_then(|value| value["buffer"].as_str())
            .unwrap_or(&input.name);
        let is_null =
            input.is_buffer && given(&input.name).is_some_and(|value| value["null"] == true);
        let is_new = |name: &str| self.buffers.iter().all(|made| made != name);
        let mut buffers = Vec::new();
        if input.is_buffer && !is_null && index.is_some_and(|index| index > 0) {
            let mut fresh = vec![name, &input.name];
            fresh.dedup();
            buffers.extend(
                fresh
                    .into_iter()
                    .filter(|name| is_new(name))
                    .map(|name| (name.into(), format!("A new buffer, {name}"))),
            );
            buffers.extend(
                self.buffers
                    .iter()
                    .map(|name| (name.clone(), format!("The buffer {name}"))),
            );
        }
        let is_filled_here = is_new(name) && !is_null;
        let argument = Argument {
            input: input.clone(),
            launch: index,
            kept_as: name.into(),
            kept_in: if !input.is_buffer || launch.args.contains_key(name) {
                index
            } else {
                None
            },
            is_null,
            shows_origin: is_filled_here && !launch.args.contains_key(&input.name),
            value: is_filled_here.then(|| given(name).cloned().unwrap_or_default()),
            buffers,
        };
        if input.is_buffer && is_filled_here {
            self.buffers.push(argument.kept_as.clone());
        }
        argument
    }
}
