//! A file's kernels: their names, their launches, and arguments for those that are templates.

use super::ast::{Decl, Function, TemplateParameter, TypeKind};
use super::host::{self, HostLaunch};
use super::{Unit, lower, parser, preprocess};
use crate::diagnostic::{Diagnostic, Result, bail, closest};
use crate::ir::Scalar;
use crate::words;
use std::collections::BTreeMap;

fn is_kernel(function: &&Function) -> bool {
    function.is_kernel && function.body.is_some() && function.specializes.is_none()
}

impl Unit {
    fn overloads(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.items.spelt(name).filter_map(Decl::as_function).filter(is_kernel)
    }

    /// In the order of the source. The second kernel of one name is `name#2`.
    pub fn kernel_names(&self) -> Vec<String> {
        let label = |kernel: &Function| match self
            .overloads(&kernel.name.text)
            .position(|it| std::ptr::eq(it, kernel))
        {
            Some(earlier @ 1..) => format!("{}#{}", kernel.name.text, earlier + 1),
            _ => kernel.name.text.to_string(),
        };
        self.items.functions().filter(is_kernel).map(label).collect()
    }

    /// The kernel to run when none is named.
    pub fn only_kernel(&self) -> Result<&str> {
        let mut names = self.items.functions().filter(is_kernel).map(|kernel| &*kernel.name.text);
        let first = names.next().ok_or_else(|| self.no_kernel())?;
        if names.any(|name| name != first) {
            bail!(None, "the source has several kernels";
                "say which to run: {}", words::code_list(self.kernel_names().iter().map(String::as_str), "or"));
        }
        Ok(first)
    }

    /// Whether a kernel has a parameter of each of these names.
    pub fn takes(&self, name: &str, given: &[&str]) -> bool {
        let has = |kernel: &Function, name: &str| kernel.parameters.iter().any(|it| &*it.name.text == name);
        self.request(name, given).is_ok_and(|found| given.iter().all(|name| has(found.kernel, name)))
    }

    /// The kernels that the host launches, in the order of the source.
    pub fn launched(&self) -> Vec<String> {
        host::launches(&self.tokens).map(|launch| launch.kernel().into()).collect()
    }

    /// Each launch of one of the source's own kernels, in the order in which they are written.
    pub fn host_launches(&self) -> Vec<HostLaunch<'_>> {
        let mut launches: Vec<HostLaunch> = host::launches(&self.tokens).collect();
        launches.retain_mut(|launch| {
            let Ok(request) = self.request(launch.kernel(), &[]) else { return false };
            launch.parameters =
                request.kernel.parameters.iter().map(|parameter| parameter.name.text.clone()).collect();
            true
        });
        launches
    }

    /// The first launch of a kernel whose block can be read, or else its first of all.
    pub fn launch_of(&self, name: &str, given: &[&str]) -> Option<HostLaunch<'_>> {
        let kernel = self.request(name, given).ok()?.kernel;
        let mut launches: Vec<HostLaunch> = host::launches(&self.tokens)
            .filter(|launch| {
                launch.kernel() == &*kernel.name.text && launch.argument_count() <= kernel.parameters.len()
            })
            .filter(|launch| {
                kernel.parameters[launch.argument_count()..].iter().all(|rest| rest.value.is_some())
            })
            .take(12)
            .collect();
        // `switch (threads) { case 512: k<512><<<…, threads>>> …` has one launch for each size.
        let agrees = |launch: &HostLaunch| {
            let side = launch.block().map(|block| block[0].to_string());
            side.is_some() && (0..4).any(|index| launch.template_argument(index) == side)
        };
        let best =
            launches.iter().position(agrees).or_else(|| launches.iter().position(|it| it.block().is_some()));
        let mut launch = (!launches.is_empty()).then(|| launches.swap_remove(best.unwrap_or(0)))?;
        launch.parameters = kernel.parameters.iter().map(|parameter| parameter.name.text.clone()).collect();
        Some(launch)
    }

    /// The name as it is, if it needs no template arguments. Otherwise the name with those of the file's
    /// own launch, and then with likely ones.
    pub fn instances(&self, name: &str, given: &[&str]) -> Vec<String> {
        let Some(kernel) =
            self.request(name, given).ok().filter(|it| it.arguments.is_empty()).map(|it| it.kernel)
        else {
            return vec![name.into()];
        };
        if kernel.template.is_empty() {
            return vec![name.into()];
        }
        let launch = self.launch_of(name, given);
        let written = |index: usize, parameter: &TemplateParameter| {
            let launch = launch.as_ref()?;
            launch.template_argument(index).or_else(|| {
                let is_it = |ty: &super::ast::TypeExpr| matches!(&ty.kind, TypeKind::Named(it) if *it == parameter.name.text);
                let typed = kernel.parameters.iter().find(|it| is_it(&it.ty) || matches!(&it.ty.kind, TypeKind::Pointer(to) if is_it(to)))?;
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
            let argument = |(index, parameter): (usize, &TemplateParameter)| {
                let is_trusted = if parameter.ty.is_none() { trusts_types } else { trusts_values };
                let likely = || match parameter.ty.as_ref().map(|ty| &ty.kind) {
                    _ if parameter.default.is_some() => None,
                    None => Some(ty.into()),
                    Some(TypeKind::Scalar(Scalar::Bool)) => Some("false".into()),
                    Some(_) => Some(
                        likely_value(
                            &parameter.name.text,
                            launch.as_ref().and_then(HostLaunch::block).map_or(size, |it| it[0]),
                        )
                        .to_string(),
                    ),
                };
                written(index, parameter).filter(|_| is_trusted).or_else(likely)
            };
            let arguments: Vec<String> = kernel.template.iter().enumerate().map_while(argument).collect();
            let instance = format!("{name}<{}>", arguments.join(", "));
            instances.extend(Some(instance).filter(|instance| !instances.contains(instance)));
        }
        instances
    }

    /// Compiles a kernel by itself. A template fails only for what does not depend on its arguments.
    pub fn check(&self, name: &str) -> Result<()> {
        let instances = self.instances(name, &[]);
        let mut errors = Vec::new();
        for instance in &instances {
            match lower::program(self, &[self.request(instance, &[])?]) {
                Ok(_) => return Ok(()),
                Err(error) => errors.push(error),
            }
        }
        let error = errors.swap_remove(errors.len() - 1);
        let is_general = errors.contains(&error) && !error.message.contains("static_assert");
        if instances == [name] || instances.len() == 1 || is_general { Err(error) } else { Ok(()) }
    }

    /// Why some kernels have no name to be checked by, or why there is none at all.
    pub fn unread_kernels(&self) -> Vec<Diagnostic> {
        let mut errors: Vec<_> =
            self.items.unread.iter().filter(|item| item.is_kernel).map(|item| item.error.clone()).collect();
        errors.extend(
            (errors.is_empty() && !self.items.functions().any(|it| is_kernel(&it))).then(|| self.no_kernel()),
        );
        errors
    }

    pub(super) fn request(&self, text: &str, given: &[&str]) -> Result<lower::Request<'_>> {
        let unreadable = |_| {
            Diagnostic::new(format!("`{text}` is not a kernel's name"))
                .hint("write it as `name` or `name<float, 64>`")
        };
        let (label, template) = text.split_at(text.find('<').unwrap_or(text.len()));
        let (path, number) =
            label.split_once('#').map_or((label, None), |(path, number)| (path, Some(number.trim())));
        let (name, arguments) = match template {
            "" => (path.trim().into(), Vec::new()),
            _ => {
                let tokens = preprocess::run(&format!("{path}{template}"), &BTreeMap::new())
                    .map_err(unreadable)?
                    .tokens;
                parser::parse_kernel_name(&tokens, &self.items).map_err(unreadable)?
            }
        };
        let found = match number {
            Some(number) => number
                .parse()
                .ok()
                .and_then(|number: usize| self.overloads(&name).nth(number.checked_sub(1)?)),
            None => {
                let misses = |kernel: &&Function| {
                    let known = kernel.parameters.iter().filter(|it| given.contains(&&*it.name.text)).count();
                    let lacking = if given.is_empty() { 0 } else { kernel.parameters.len() - known };
                    (
                        kernel.template.is_empty() && !arguments.is_empty(),
                        given.len() - known.min(given.len()),
                        lacking,
                    )
                };
                let named = self.items.named(&name, true, Default::default());
                named.into_iter().filter_map(Decl::as_function).filter(is_kernel).min_by_key(misses)
            }
        };
        if let Some(kernel) = found {
            return Ok(lower::Request { kernel, arguments });
        }
        if let Some(error) = self.items.error_about(&name) {
            return Err(error.clone());
        }
        let names = self.kernel_names();
        let hint = match closest(&name, names.iter().map(String::as_str)) {
            _ if names.is_empty() => return Err(self.no_kernel()),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("it has {}", words::code_list(names.iter().map(String::as_str), "and")),
        };
        bail!(None, "the source has no kernel named `{label}`"; "{hint}")
    }

    fn no_kernel(&self) -> Diagnostic {
        let unread = &self.items.unread;
        let likely = unread.iter().find(|item| item.is_kernel).or(unread.iter().find(|item| item.is_device));
        let first = self
            .items
            .functions()
            .map(|function| function.name.span)
            .find(|&span| span != super::ast::LIBRARY);
        likely.map(|item| item.error.clone()).unwrap_or_else(|| Diagnostic {
            span: first,
            message: "the source has no kernel".into(),
            hint: Some(
                "a kernel starts with `__global__`, as in `__global__ void add(int* out) { … }`".into(),
            ),
        })
    }
}

/// What a whole number of this name most likely is, in a small run. `size` is for one that measures the data.
pub fn likely_value(name: &str, size: u32) -> u32 {
    const PARTS: [(&str, u32); 5] = [
        ("offset start begin base first pad", 0),
        ("shift bit level stage phase mode step dilation radius halo", 1),
        ("iter repeat batch coars factor unroll per_thread perthread", 2),
        ("channel mask filter kernel ksize window", 3),
        ("warp_size warpsize", 32),
    ];
    let name = name.to_ascii_lowercase();
    PARTS
        .iter()
        .find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)))
        .map_or(size, |found| found.1)
}
