//! The launch panel, made from the kernel's parameters.

mod argument;

use crate::cuda::Missing;
use crate::ir::{Input, Kernel, Scalar};
use crate::machine::Dim3;
use crate::scenario::{DEFAULT_STEP_LIMIT, Launch, Proposal, Scenario, guess, typed};
use crate::ui::prelude::*;
use argument::Slot;
use serde_json::{Value, json};

pub fn panel() -> View {
    let app = app();
    live(move || {
        let (draft, proposal) = (app.doc.draft.read(), app.run.proposal.read());
        let proposal = Option::as_ref(&proposal);
        let panel = Panel {
            draft: &draft,
            proposal,
            now: proposal.map_or(&*draft, |it| &it.scenario),
        };
        let (mut buffers, account) = (
            Vec::new(),
            proposal.map_or(String::new(), |it| it.account().join(" ")),
        );
        let launches = match draft.launches.len() {
            0 => panel.launch(None, &mut buffers),
            count => list().each((0..count).map(|index| panel.launch(Some(index), &mut buffers))),
        };
        // What the source gives a value is listed only once the scenario has replaced that.
        let symbols = proposal.iter().flat_map(|it| &it.program.symbols);
        let symbols = symbols.filter(|it| {
            !it.is_set
                || panel
                    .now
                    .given(&Launch::default(), &it.input.name)
                    .is_some()
        });
        let add = move || {
            let now = Option::as_ref(&app.run.proposal.peek()).map(|it| it.scenario.clone());
            now.iter()
                .for_each(|now| app.edit(|draft| draft.add_launch(now)));
        };
        let limit = panel.now.step_limit.unwrap_or(DEFAULT_STEP_LIMIT);
        el("div.panel.launch")
            .role("group", "Launch")
            .when(!account.is_empty(), || el("p.hint").child(prose(&account)))
            .child(panel.definitions(Option::as_ref(&app.run.problem.read()).and_then(Missing::of)))
            .child(launches)
            .each(symbols.map(|symbol| panel.argument(&symbol.input, None, &mut buffers)))
            .child(
                el("div.settings.argument")
                    .child(el("span").text("Step limit"))
                    .child(amount("Step limit", limit, move |limit| {
                        app.edit(|draft| draft.step_limit = limit)
                    })),
            )
            .when(proposal.is_some(), || {
                el("div.actions")
                    .child(button("Add a launch").click(add))
                    .child(run_all())
            })
    })
}

/// Offers the host code's launches, if it has several and only one runs.
pub fn run_all() -> View {
    let app = app();
    let count = Option::as_ref(&app.run.proposal.read())
        .filter(|it| it.scenario.launches.is_empty())
        .map_or(0, |it| it.host_launches);
    let run = move || {
        app.push_history();
        app.report(
            app.running()
                .with_host_launches()
                .map(|scenario| app.edit(|draft| *draft = scenario)),
        );
    };
    if count > 1 {
        button(&format!("Run all {count} in order")).click(run)
    } else {
        list()
    }
}

fn amount(label: &str, value: u64, write: impl Fn(Option<u64>) + 'static) -> View {
    field(label, &value.to_string(), move |text| {
        typed::one_number(&text.replace(',', ""), Scalar::U64).map(|value| write(value.as_u64()))
    })
}

/// Changes what a launch has of its own or, without an index, what the scenario has.
fn change(index: Option<usize>, to: Launch) {
    app().edit(|draft| {
        let Scenario {
            kernel,
            grid,
            block,
            shared_bytes,
            launches,
            ..
        } = draft;
        let (kernel, grid, block, shared_bytes) =
            match index.and_then(|index| launches.get_mut(index)) {
                Some(Launch {
                    kernel,
                    grid,
                    block,
                    shared_bytes,
                    ..
                }) => (kernel, grid, block, shared_bytes),
                None => (kernel, grid, block, shared_bytes),
            };
        *kernel = to.kernel.or(kernel.take()).filter(|name| !name.is_empty());
        (*grid, *block, *shared_bytes) = (
            to.grid.or(*grid),
            to.block.or(*block),
            to.shared_bytes.or(*shared_bytes),
        );
    })
}

/// Controls of different launches need different accessible names.
fn named(label: &str, index: Option<usize>) -> String {
    index.map_or(label.into(), |index| {
        format!("{label}, launch {}", index + 1)
    })
}

struct Panel<'a> {
    draft: &'a Scenario,
    proposal: Option<&'a Proposal>,
    /// The scenario as it last ran, guesses included.
    now: &'a Scenario,
}

impl Panel<'_> {
    fn origin(&self, key: &str) -> View {
        list().maybe(
            self.proposal
                .and_then(|it| it.origin(key))
                .map(|origin| el("em").text(origin)),
        )
    }

    fn setting(&self, label: &str, key: &str, control: View) -> View {
        list()
            .child(el("span").text(label).text(" ").child(self.origin(key)))
            .child(control)
    }

    /// The macros that the launch defines, and the one that the source still lacks.
    fn definitions(&self, missing: Option<Missing>) -> View {
        let mut all = self.now.defines.clone();
        all.retain(|name, _| {
            self.proposal
                .is_some_and(|it| it.guessed.contains(&format!("{}{name}", guess::DEFINE)))
        });
        self.draft
            .defines
            .iter()
            .for_each(|(name, value)| _ = all.insert(name.clone(), value.clone()));
        if let Some(Missing { name, .. }) = missing {
            all.entry(name.into()).or_insert("".into());
        }
        let row = |(name, value): (&String, &Value)| {
            let (own, label) = (name.clone(), format!("{}{name}", guess::DEFINE));
            let define = move |text: &str| {
                app().edit(|draft| match text.trim() {
                    "" => _ = draft.defines.remove(&own),
                    text => _ = draft.defines.insert(own.clone(), text.into()),
                });
                Ok(())
            };
            self.setting(
                &label,
                &label,
                field(
                    &label,
                    &typed::show_numbers(std::slice::from_ref(value)),
                    define,
                ),
            )
        };
        list().when(!all.is_empty(), || {
            el("div.definitions")
                .child(el("p.hint").text("Headers are not read. What do these names stand for?"))
                .child(el("div.settings").each(all.iter().map(row)))
        })
    }

    fn launch(&self, index: Option<usize>, buffers: &mut Vec<String>) -> View {
        let (now, plain) = (self.now, Launch::default());
        let own = index.map_or(&plain, |index| &self.draft.launches[index]);
        let is_current = now.launches.len() == self.draft.launches.len();
        let kernel: Option<&Kernel> = self
            .proposal
            .filter(|_| is_current)
            .map(|it| &it.program.kernels[now.kernel_indices()[index.unwrap_or(0)]]);
        let kernels = self.proposal.map_or(&[][..], |it| &it.kernels);
        let stem = |name: &'_ str| {
            name.split('<')
                .next()
                .unwrap_or_default()
                .trim()
                .to_string()
        };
        let (chosen, ran) = (
            own.kernel.as_ref().or(self.draft.kernel.as_ref()),
            now.kernel.as_ref(),
        );
        let chosen = chosen.filter(|it| {
            kernels.contains(&stem(it))
                && (it.contains('<') || ran.is_none_or(|ran| stem(ran) != **it))
        });
        let name = chosen
            .or(ran)
            .map_or(kernel.map_or("", |it| &it.name), |name| name);
        let choose = move |name: &str| {
            change(
                index,
                Launch {
                    kernel: Some(name.trim().into()),
                    ..Launch::default()
                },
            )
        };
        let size = |label: &str, key: &str, size: Dim3, to: fn(Option<Dim3>) -> Launch| {
            let commit =
                move |text: &str| typed::dimensions(text).map(|size| change(index, to(Some(size))));
            self.setting(
                label,
                key,
                field(&named(label, index), &typed::show_dimensions(size), commit),
            )
        };
        let which = || {
            menu(&named("Which to run", index), &stem(name), choose)
                .each(kernels.iter().map(|name| option(name, name)))
        };
        let template = || {
            words_field(
                &named("With template arguments", index),
                name,
                false,
                move |name| choose(&name),
            )
        };
        let shared = || {
            let bytes = own.shared_bytes.or(now.shared_bytes).unwrap_or(0);
            amount(&named("Shared bytes", index), bytes, move |shared_bytes| {
                change(
                    index,
                    Launch {
                        shared_bytes,
                        ..Launch::default()
                    },
                )
            })
        };
        let may_be_template = name.contains('<')
            || app().run.problem.read().is_some()
                && self.proposal.is_none()
                && self.draft.source().contains("template");
        let settings = el("div.settings")
            .when(kernels.len() > 1, || {
                self.setting("Which to run", "", which())
            })
            .when(may_be_template, || {
                self.setting("With template arguments", guess::TEMPLATE, template())
            })
            .child(size(
                "Blocks in the grid",
                guess::GRID,
                own.grid.unwrap_or(now.grid()),
                |grid| Launch {
                    grid,
                    ..Launch::default()
                },
            ))
            .child(size(
                "Threads in a block",
                guess::BLOCK,
                own.block.unwrap_or(now.block()),
                |block| Launch {
                    block,
                    ..Launch::default()
                },
            ))
            .when(kernel.is_some_and(|it| it.uses_dynamic_shared), || {
                self.setting("Shared bytes", guess::SHARED, shared())
            });
        let heading = index.map(|index| {
            let remove = icon_button(
                "quiet square",
                &format!("Remove launch {}", index + 1),
                icons::CLOSE,
            );
            el("h3.turn")
                .text(&format!("Launch {}", index + 1))
                .child(remove.click(move || app().edit(|draft| draft.remove_launch(index))))
        });
        list()
            .maybe(heading)
            .child(settings)
            .when(index.is_none(), || {
                el("p.hint").text("A grid or a block can have two or three sides, as in 8x8.")
            })
            .each(
                kernel
                    .iter()
                    .flat_map(|it| &it.parameters)
                    .map(|parameter| self.argument(parameter, index, buffers)),
            )
    }

    /// `buffers` are those made so far. A later launch may take one of them, and cannot fill it again.
    fn argument(&self, input: &Input, index: Option<usize>, buffers: &mut Vec<String>) -> View {
        let (plain, label) = (Launch::default(), named(&input.name, index));
        let launch = index.map_or(&plain, |index| &self.draft.launches[index]);
        let given = |name: &str| {
            self.draft
                .given(launch, name)
                .or_else(|| self.now.given(&plain, name))
        };
        let name = given(&input.name)
            .and_then(|value| value["buffer"].as_str())
            .unwrap_or(&input.name);
        let is_own = !input.is_buffer || launch.args.contains_key(name);
        let (slot, is_new) = (
            Slot {
                name: name.into(),
                launch: index.filter(|_| is_own),
            },
            !buffers.iter().any(|it| it == name),
        );
        if input.is_buffer && given(&input.name).is_some_and(|value| value["null"] == true) {
            return el("div.argument").child(
                el("h3")
                    .child(el("code").text(&input.name))
                    .child(el("span").text("a null pointer")),
            );
        }
        let which = || {
            let slot = Slot {
                name: input.name.clone(),
                launch: index,
            };
            let take = move |name: &str| {
                slot.set(if name == slot.name {
                    Value::Null
                } else {
                    json!({"buffer": name})
                })
            };
            let fresh = |it: &&str| !buffers.iter().any(|made| made == it);
            let fresh = [name]
                .into_iter()
                .chain((name != input.name).then_some(&*input.name))
                .filter(fresh);
            menu(&format!("Which buffer is {label}"), name, take)
                .each(fresh.map(|name| option(name, &format!("A new buffer, {name}"))))
                .each(
                    buffers
                        .iter()
                        .map(|name| option(name, &format!("The buffer {name}"))),
                )
        };
        let heading = el("h3")
            .child(el("code").text(&input.name))
            .child(el("span").text(&input.written_type))
            .when(!launch.args.contains_key(&input.name) && is_new, || {
                self.origin(name)
            });
        let view = el("div.argument")
            .child(heading)
            .when(
                input.is_buffer && index.is_some_and(|index| index > 0),
                which,
            )
            .when(is_new, || {
                argument::controls(&label, slot, input, given(name).unwrap_or(&Value::Null))
            });
        buffers.extend((input.is_buffer && is_new).then(|| name.into()));
        view
    }
}
