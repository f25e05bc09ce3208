//! A whole program: the function that it starts in, and all that this reaches.

use super::Checker;
use super::conversions::Style;
use super::functions::Progress;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::{Entity, ScopeId};
use super::sides::Side;
use super::synthesis::number;
use crate::cuda::ast::{Ident, LIBRARY, Order};
use crate::cuda::items::SpaceId;
use crate::cuda::typed::{Expr, ExprKind, FunctionId, GlobalId, Id, Module, StmtKind, Type};
use crate::cuda::{Result, Unit};
use crate::diagnostic::{bail, fault};
use rustc_hash::FxHashSet;

/// Whose code is wanted. They differ only where a source tests `__CUDA_ARCH__`.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Host,
    Device,
    Both,
}

pub struct Reached {
    pub module: Module,
    pub entry: FunctionId,
    pub terminate: FunctionId,
    pub kernels: Vec<FunctionId>,
    /// The template arguments of each kernel, as text.
    pub kernel_arguments: Vec<String>,
    /// The device's variables that the host can name.
    pub symbols: Vec<GlobalId>,
    /// Of the functions that a pointer may point to, those that each side can run.
    pub pointed_to_on_host: Vec<(FunctionId, Type)>,
    pub pointed_to_on_device: Vec<(FunctionId, Type)>,
}

pub fn program(unit: &Unit, pass: Pass) -> Result<Reached> {
    let mut checker = Checker::new(unit);
    let mut unread = unit.items.unread.iter();
    if let Some(item) = unread.find(|it| it.runs_unnamed && it.error.span != Some(LIBRARY)) {
        return Err(item.error.clone());
    }
    let main = checker.main()?;
    checker.nesting.place = checker.module.functions[main].name.span;
    checker.check_globals_of_host()?;
    let run = checker.synthesize("(run)", &[], Type::VOID, |checker, _| {
        Ok(vec![StmtKind::Expr(checker.exit_after(main)?).at(LIBRARY)])
    })?;
    let terminate = checker.synthesize("(terminate)", &[], Type::VOID, |checker, _| {
        let call = checker.call_library("__terminate", &[], Vec::new(), LIBRARY)?;
        Ok(vec![StmtKind::Expr(call).at(LIBRARY)])
    })?;
    checker.check_assertions()?;
    checker.check_wanted(pass)?;
    let entry = checker.entry(run)?;
    let kernels = checker.launched_kernels()?;
    if pass != Pass::Host {
        let mut passed = FxHashSet::default();
        for &kernel in &kernels {
            checker.check_side(kernel, Side::Device, &mut passed)?;
        }
    }
    if pass != Pass::Device {
        checker.check_side(entry, Side::Host, &mut FxHashSet::default())?;
    }
    Ok(checker.reached([entry, terminate], kernels))
}

impl Checker<'_> {
    pub(super) fn is_main(&self, function: FunctionId) -> bool {
        let declared = &self.declared[self.functions[function].declared];
        self.unit.is_whole && declared.scope == ScopeId::GLOBAL && declared.is_named("main")
    }

    fn main(&mut self) -> Result<FunctionId> {
        let name = Ident::new("main", LIBRARY);
        let found = self.space_member(SpaceId::GLOBAL, Search::new(&name, Order::MAX))?;
        let Some(Entity::Functions(set)) = found else {
            return Err(self.items.error_about("main").unwrap_or_else(
                || fault!(None, "the program has no `main`"; "add one, or run one of its kernels"),
            ));
        };
        let all = self.candidates_in(set);
        if let Some(&second) = all.get(1) {
            bail!(self.declared[second].name.span, "`main` is defined twice";
                "run one of the two files at a time");
        }
        self.function_instance(all[0], &[], self.declared[all[0]].name.span)
    }

    /// `exit(main(…))`.
    fn exit_after(&mut self, main: FunctionId) -> Result<Expr> {
        let span = self.module.functions[main].name.span;
        let parameters = self.module.functions[main].parameters.clone();
        let mut arguments = Vec::new();
        for (&ty, source) in parameters.iter().zip(["__argument_count", "__arguments"]) {
            let value = self.call_library(source, &[], Vec::new(), LIBRARY)?;
            if self.types().scalar(ty).is_some() && !self.types().is_reference(ty) {
                arguments.push(self.converted(value, ty)?);
            }
        }
        if let (&[_, _, environment], 2) = (&parameters[..], arguments.len()) {
            let none = self.call_library("__no_environment", &[], Vec::new(), LIBRARY)?;
            arguments.push(self.initialize(environment, Given::Expr(none), Style::Copy)?);
        }
        if arguments.len() < parameters.len() {
            bail!(span, "`main` cannot take these parameters";
                "write `int main()` or `int main(int argc, char** argv)`");
        }
        self.require(main, span)?;
        let returns = self.result_of(main)?;
        let call = ExprKind::Call(main, arguments).value(returns, LIBRARY);
        if returns != Type::VOID {
            return self.call_library("exit", &[], vec![Given::Expr(call)], LIBRARY);
        }
        let exit = self.call_library("exit", &[], vec![number(Type::INT, 0, LIBRARY)], LIBRARY)?;
        self.comma(call, exit, LIBRARY)
    }

    fn check_wanted(&mut self, pass: Pass) -> Result<()> {
        while let Some((function, place)) = self.wanted.pop_front() {
            if pass != Pass::Host || self.side_of(function) != Side::Device {
                self.wanted_body(function, place)?;
            }
        }
        Ok(())
    }

    /// Gives the globals their values, and then calls `run`.
    fn entry(&mut self, run: FunctionId) -> Result<FunctionId> {
        let mut initializers = std::mem::take(&mut self.initializers);
        initializers.sort_by_key(|it| it.order);
        self.synthesize("(entry)", &[], Type::VOID, |checker, _| {
            let mut statements = Vec::new();
            for function in initializers.iter().map(|it| it.function).chain([run]) {
                checker.require(function, LIBRARY)?;
                let call = ExprKind::Call(function, Vec::new()).value(Type::VOID, LIBRARY);
                statements.push(StmtKind::Expr(call).at(LIBRARY));
            }
            Ok(statements)
        })
    }

    fn launched_kernels(&mut self) -> Result<Vec<FunctionId>> {
        let mut kernels = Vec::new();
        for function in (0..self.functions.count()).map(FunctionId::new) {
            if self.module.functions[function].is_kernel
                && !matches!(self.functions[function].progress, Progress::Unwanted)
            {
                self.check_kernel_result(function)?;
                self.module.functions[function].most_threads = self.most_threads(function)?;
                kernels.push(function);
            }
        }
        Ok(kernels)
    }

    fn pointed_to_on(&self, side: Side) -> Vec<(FunctionId, Type)> {
        let mut passed = FxHashSet::default();
        let mut all = self.module.pointed_to.clone();
        all.retain(
            |&(function, _)| match self.check_call(function, side, LIBRARY) {
                Ok(runs_body) => !runs_body || self.check_side(function, side, &mut passed).is_ok(),
                Err(_) => false,
            },
        );
        all
    }

    fn reached(self, [entry, terminate]: [FunctionId; 2], kernels: Vec<FunctionId>) -> Reached {
        let mut kernel_arguments = Vec::new();
        for &kernel in &kernels {
            let arguments = self.flattened(&self.functions[kernel].arguments);
            kernel_arguments.push(self.types().spelt_arguments(&arguments));
        }
        let globals = (0..self.globals.count()).map(GlobalId::new);
        Reached {
            entry,
            terminate,
            kernels,
            kernel_arguments,
            symbols: globals
                .filter(|&it| self.module.globals[it].is_input || self.globals[it].is_symbol)
                .collect(),
            pointed_to_on_host: self.pointed_to_on(Side::Host),
            pointed_to_on_device: self.pointed_to_on(Side::Device),
            module: self.module,
        }
    }
}
