//! A file's kernels: their names, their launches, and arguments for those that are templates.

use super::ast::{Decl, Parameter, Takes, TemplateParameter, TypeExpr, TypeSyntax};
use super::basic::Basic;
use super::check::Request;
use super::host::{self, HostLaunch};
use super::{Error, Unit, parser, preprocess};
use crate::diagnostic::{Diagnostic, ErrorKind, Result, bail, closest, fault};
use crate::words;
use std::collections::BTreeMap;

fn parameters_of(kernel: &Decl) -> &[Parameter] {
    kernel
        .as_function()
        .map_or(&[], |it| &it.signature.parameters)
}

impl Unit {
    fn kernel(&self, item: usize) -> &Decl {
        &self.items.items[item].declaration
    }

    /// In the order of the source. The second kernel of one name is `name#2`.
    pub fn kernel_names(&self) -> Vec<String> {
        let mut named = Vec::new();
        for name in self.items.kernels.names() {
            for (earlier, &item) in self.items.kernels.get(name).iter().enumerate() {
                named.push((
                    item,
                    if earlier == 0 {
                        name.to_string()
                    } else {
                        format!("{name}#{}", earlier + 1)
                    },
                ));
            }
        }
        named.sort_unstable();
        named.into_iter().map(|(_, name)| name).collect()
    }

    /// The kernel to run when none is named.
    pub fn only_kernel(&self) -> Result<&str> {
        let mut names = self.items.kernels.names();
        let first = names.next().ok_or_else(|| self.no_kernel())?;
        if names.next().is_some() {
            bail!(None, "the source has several kernels"; "say which to run: {}", words::code_list(self.kernel_names().iter().map(String::as_str), "or"));
        }
        Ok(first)
    }

    /// Whether a kernel has a parameter of each of these names.
    pub fn takes(&self, name: &str, given: &[&str]) -> bool {
        let has = |item: usize, name: &str| {
            parameters_of(self.kernel(item))
                .iter()
                .any(|it| &*it.name.text == name)
        };
        self.request(name, given)
            .is_ok_and(|found| given.iter().all(|name| has(found.item, name)))
    }

    /// The kernels that the host launches, in the order of the source.
    pub fn launched(&self) -> Vec<String> {
        host::launches(&self.tokens)
            .iter()
            .map(|launch| launch.kernel().into())
            .collect()
    }

    /// Each launch of one of the source's own kernels, in the order in which they are written.
    pub fn host_launches(&self) -> Vec<HostLaunch<'_>> {
        let mut launches = Vec::new();
        for launch in host::launches(&self.tokens) {
            if let Ok(request) = self.request(launch.kernel(), &[]) {
                launches.push(launch.of(parameters_of(self.kernel(request.item))));
            }
        }
        launches
    }

    /// The first launch of a kernel whose block can be read, or else its first of all.
    pub fn launch_of(&self, name: &str, given: &[&str]) -> Option<HostLaunch<'_>> {
        let kernel = self.kernel(self.request(name, given).ok()?.item);
        let parameters = parameters_of(kernel);
        let mut launches = host::launches(&self.tokens);
        launches.retain(|launch| {
            let left_out = parameters.get(launch.argument_count()..);
            launch.kernel() == &*kernel.name().text
                && left_out.is_some_and(|rest| rest.iter().all(|it| it.default.is_some()))
        });
        launches.truncate(12);
        // `switch (threads) { case 512: k<512><<<…, threads>>> …` has one launch for each size.
        let agrees = |launch: &HostLaunch| {
            let side = launch.block().map(|block| block[0].to_string());
            side.is_some() && (0..4).any(|index| launch.template_argument(index) == side)
        };
        let best = launches
            .iter()
            .position(agrees)
            .or_else(|| launches.iter().position(|it| it.block().is_some()));
        (!launches.is_empty()).then(|| launches.swap_remove(best.unwrap_or(0)).of(parameters))
    }

    /// The name as it is, if it needs no template arguments. Otherwise the name with those of the file's
    /// own launch, and then with likely ones.
    pub fn instances(&self, name: &str, given: &[&str]) -> Vec<String> {
        let kernel = match self.request(name, given) {
            Ok(found)
                if found.arguments.is_empty() && !self.kernel(found.item).template().is_empty() =>
            {
                self.kernel(found.item)
            }
            _ => return vec![name.into()],
        };
        let launch = self.launch_of(name, given);
        let written = |index: usize, parameter: &TemplateParameter| {
            let launch = launch.as_ref()?;
            launch.template_argument(index).or_else(|| {
                let is_it = |ty: &TypeExpr| ty.word() == Some(&parameter.name.text);
                let is_typed = |it: &&Parameter| {
                    is_it(&it.ty) || matches!(&it.ty.kind, TypeSyntax::Pointer(to) if is_it(to))
                };
                let typed = parameters_of(kernel).iter().find(is_typed)?;
                launch.type_of(&typed.name.text)
            })
        };
        let mut instances = Vec::new();
        for (ty, size, trusts_types, trusts_values) in [
            ("float", 32, true, true),
            ("float", 32, false, true),
            ("float", 32, false, false),
            ("int", 16, false, false),
        ] {
            let mut arguments: Vec<String> = Vec::new();
            for (index, parameter) in kernel.template().iter().enumerate() {
                let is_trusted = if matches!(parameter.takes, Takes::Type) {
                    trusts_types
                } else {
                    trusts_values
                };
                let given = written(index, parameter).filter(|_| is_trusted);
                arguments.push(match (given, &parameter.takes) {
                    (Some(given), _) => given,
                    _ if parameter.default.is_some() => break,
                    (_, Takes::Type | Takes::Template) => ty.into(),
                    (_, Takes::Value(ty)) if matches!(ty.kind, TypeSyntax::Basic(Basic::Bool)) => {
                        "false".into()
                    }
                    (_, Takes::Value(_)) => {
                        let size = launch
                            .as_ref()
                            .and_then(HostLaunch::block)
                            .map_or(size, |it| it[0]);
                        likely_value(&parameter.name.text, size).to_string()
                    }
                });
            }
            let instance = format!("{name}<{}>", arguments.join(", "));
            if !instances.contains(&instance) {
                instances.push(instance);
            }
        }
        instances
    }

    /// Compiles a kernel by itself. A template fails only for what does not depend on its arguments.
    pub fn check(&self, name: &str) -> Result<()> {
        let instances = self.instances(name, &[]);
        let mut errors = Vec::new();
        for instance in &instances {
            match self.program(&[self.request(instance, &[])?]) {
                Ok(_) => return Ok(()),
                Err(error) => errors.push(error),
            }
        }
        let error = errors.swap_remove(errors.len() - 1);
        let is_general = errors.contains(&error) && error.kind != ErrorKind::StaticAssert;
        if instances == [name] || instances.len() == 1 || is_general {
            Err(*error)
        } else {
            Ok(())
        }
    }

    /// Why some kernels have no name to be checked by, or why there is none at all.
    pub fn unread_kernels(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for item in self.items.unread.iter().filter(|item| item.is_kernel) {
            errors.push(*item.error.clone());
        }
        if errors.is_empty() && self.items.kernels.names().next().is_none() {
            errors.push(*self.no_kernel());
        }
        errors
    }

    /// `text` is `name`, `space::name` or `name#2`, perhaps with template arguments.
    pub(super) fn request(&self, text: &str, given: &[&str]) -> super::Result<Request> {
        let (label, template) = text.split_at(text.find('<').unwrap_or(text.len()));
        let (path, number) = label
            .split_once('#')
            .map_or((label, None), |(path, number)| (path, Some(number.trim())));
        let (space, name) = path.rsplit_once("::").unwrap_or(("", path));
        let (space, name) = (space.trim(), name.trim());
        let overloads = self.items.kernels.get(name);
        let found = match number {
            Some(number) => number
                .parse()
                .ok()
                .and_then(|number: usize| overloads.get(number.checked_sub(1)?)),
            None => overloads.iter().min_by_key(|&&item| {
                let (kernel, is_elsewhere) = (self.kernel(item), !self.is_in(item, space));
                let parameters = parameters_of(kernel);
                let known = parameters
                    .iter()
                    .filter(|it| given.contains(&&*it.name.text))
                    .count();
                let lacking = if given.is_empty() {
                    0
                } else {
                    parameters.len() - known
                };
                let is_plain = kernel.template().is_empty() && !template.is_empty();
                (
                    is_elsewhere && !space.is_empty(),
                    is_plain,
                    given.len().saturating_sub(known),
                    lacking,
                    is_elsewhere,
                )
            }),
        };
        let Some(&item) = found else {
            return Err(self
                .items
                .error_about(name)
                .unwrap_or_else(|| self.no_such_kernel(name, label)));
        };
        if template.is_empty() {
            return Ok(Request {
                item,
                arguments: Vec::new(),
            });
        }
        let unreadable = |_| -> Error {
            fault!(None, "`{text}` is not a kernel's name"; "write it as `name` or `name<float, 64>`")
        };
        let tokens = preprocess::run(&format!("{name}{template}"), &BTreeMap::new())
            .map_err(unreadable)?
            .tokens;
        let path = parser::parse_kernel_name(
            &tokens,
            &mut self.tables.borrow_mut(),
            self.items.items[item].space,
        )
        .map_err(unreadable)?;
        Ok(Request {
            item,
            arguments: path.last().arguments.clone().unwrap_or_default(),
        })
    }

    /// Whether the namespaces around an item end in these.
    fn is_in(&self, item: usize, space: &str) -> bool {
        let around = self.items.enclosing(self.items.items[item].space);
        let mut names = around
            .map(|space| &*self.items.space(space).name)
            .filter(|name| !name.is_empty());
        space
            .rsplit("::")
            .all(|wanted| names.next().unwrap_or("") == wanted.trim())
    }

    fn no_such_kernel(&self, name: &str, label: &str) -> Error {
        let names = self.kernel_names();
        let hint = match closest(name, names.iter().map(String::as_str)) {
            _ if names.is_empty() => return self.no_kernel(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "it has {}",
                words::code_list(names.iter().map(String::as_str), "and")
            ),
        };
        fault!(None, "the source has no kernel named `{label}`"; "{hint}")
    }

    fn no_kernel(&self) -> Error {
        let unread = &self.items.unread;
        let likely = unread
            .iter()
            .find(|item| item.is_kernel)
            .or(unread.iter().find(|item| item.is_device));
        let functions = self
            .items
            .items
            .iter()
            .map(|it| &it.declaration)
            .filter(|it| it.as_function().is_some());
        let first = functions
            .map(|function| function.name().span)
            .find(|&span| span != super::ast::LIBRARY);
        likely.map(|item| item.error.clone()).unwrap_or_else(|| {
            fault!(first, "the source has no kernel";
                "a kernel starts with `__global__`, as in `__global__ void add(int* out) {{ … }}`")
        })
    }
}

/// What a whole number of this name most likely is, in a small run. `size` is for one that measures the data.
pub fn likely_value(name: &str, size: u32) -> u32 {
    const PARTS: [(&str, u32); 5] = [
        ("offset start begin base first pad", 0),
        (
            "shift bit level stage phase mode step dilation radius halo",
            1,
        ),
        (
            "iter repeat batch coars factor unroll per_thread perthread",
            2,
        ),
        ("channel mask filter kernel ksize window", 3),
        ("warp_size warpsize", 32),
    ];
    let name = name.to_ascii_lowercase();
    PARTS
        .iter()
        .find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)))
        .map_or(size, |found| found.1)
}
