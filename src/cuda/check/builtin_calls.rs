//! What the built-in functions take and give. Each stands in overload resolution for the one of
//! CUDA's overloads that suits the arguments best.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::overloads::{Call, Candidate};

use crate::cuda::ast;
use crate::cuda::basic::Basic;
use crate::cuda::builtins::maths::{Form, Maths, Takes};
use crate::cuda::builtins::{Builtin, Collective};
use crate::cuda::typed::{Argument, Expr, ExprKind, Qualifiers, Type};
use crate::cuda::{Error, Result};
use crate::diagnostic::{ErrorKind, Span, bail, fault};
use crate::ir::{Arith, Atomic, Scalar, Shuffle, Vote};
use crate::words;

pub struct BuiltinForm {
    /// What it computes on.
    parameters: Vec<Type>,
    /// Where CUDA has an overload for mixed types: those.
    mixed: Option<Vec<Type>>,
    returns: Type,
}

fn form(parameters: Vec<Type>, returns: Type) -> BuiltinForm {
    BuiltinForm {
        parameters,
        mixed: None,
        returns,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn builtin_form(
        &mut self,
        builtin: Builtin,
        name: &str,
        call: Call,
    ) -> Result<BuiltinForm> {
        let (span, count) = (call.span, call.arguments.len());
        let arity = builtin.arity(name);

        let takes_any = matches!(builtin, Builtin::Print) && self.is_on_host() && count > 0;
        if !arity.contains(&count) && !takes_any {
            let hint = match builtin {
                Builtin::Collective(_) => {
                    "the first is the mask of the lanes that take part, such as `0xffffffff`"
                }
                Builtin::Atomic(_) => {
                    "an address comes first, then the value, as in `atomicAdd(&total, 1)`"
                }
                Builtin::Print => "the format comes first, then at most 32 values",
                _ => "check the call against CUDA's documentation",
            };
            let nearest = count.clamp(*arity.start(), *arity.end());
            bail!(span, "`{name}` takes {}, not {count}", words::count(nearest as u64, "argument"); "{hint}");
        }
        let mut given = Vec::new();
        for argument in call.arguments {
            given.push(match call.explicit {
                Some(&[Argument::Type(ty)]) => ty.bare(),
                _ => self.natural_type(argument)?,
            });
        }
        Ok(match builtin {
            Builtin::Maths(maths) => self.maths_form(maths, &given),
            Builtin::Collective(which) => {
                let mut found = self.collective_form(which, &given[1..], span)?;
                found.parameters.insert(0, Type::UINT);
                found
            }
            Builtin::Unmasked(which) => self.collective_form(which, &given, span)?,
            Builtin::Atomic(op) => self.atomic_form(op, name, &given, span)?,
            Builtin::Barrier(Some(_)) => form(vec![self.predicate_type(given[0])], Type::INT),
            Builtin::ActiveMask | Builtin::LaneId => form(Vec::new(), Type::UINT),
            Builtin::Clock => form(
                Vec::new(),
                Type::of(if name == "clock" {
                    Basic::Long
                } else {
                    Basic::LongLong
                }),
            ),
            Builtin::CachedLoad => {
                match self.types().pointee(given[0]).filter(|to| !to.is_void()) {
                    Some(to) => self.size_of(to, span).map(|_| {
                        form(
                            vec![self.module.types.pointer(to.with(Qualifiers::CONST))],
                            to.bare(),
                        )
                    })?,
                    None => {
                        bail!(span, "`{name}` needs the address of what it loads"; "put `&` in front of its argument")
                    }
                }
            }
            Builtin::Print => self.print_form(given, call)?,
            Builtin::MakeVector => {
                let ty = self
                    .vector_type(&name.rsplit('_').next().unwrap_or(name).into())?
                    .unwrap_or(Type::VOID);
                form(
                    self.fields_of(ty)
                        .fields
                        .iter()
                        .map(|field| field.ty)
                        .collect(),
                    ty,
                )
            }
            Builtin::Work => form(vec![Type::INT], Type::VOID),
            Builtin::Assert => form(vec![Type::BOOL], Type::VOID),
            Builtin::SyncWarp => form(vec![Type::UINT; count], Type::VOID),
            Builtin::Barrier(None) | Builtin::Fence { .. } | Builtin::Trap | Builtin::Refuse => {
                form(Vec::new(), Type::VOID)
            }
        })
    }

    /// The number or the pointer that an argument is, or that it converts to.
    fn natural_type(&mut self, argument: &Given) -> Result<Type> {
        let Some(expr) = argument.as_expr() else {
            return Ok(Type::INT);
        };
        match (self.promoted(expr), &self.scalar_conversions(expr)?[..]) {
            (Some(promoted), _)
                if expr.ty.basic().is_none()
                    || expr.bits().is_some_and(|bits| !bits.is_packed()) =>
            {
                Ok(Type::of(promoted))
            }
            (_, &[only]) => Ok(only),
            _ => Ok(self.module.types.decayed(expr.ty)),
        }
    }

    fn maths_form(&mut self, Maths(shape, takes): Maths, given: &[Type]) -> BuiltinForm {
        let inputs = if matches!(shape, Form::Parts(..) | Form::Scale(_)) {
            1
        } else {
            given.len()
        };
        let numbers: Vec<Basic> = given[..inputs]
            .iter()
            .map(|ty| ty.basic().filter(|it| it.is_number()).unwrap_or(Basic::Int))
            .collect();
        let basic = match takes {
            Takes::Exactly(scalar) => Basic::of(scalar),
            Takes::RoughFloat => Basic::Float,
            Takes::Long => Basic::Long,
            Takes::Floats if numbers.iter().all(|&it| it == Basic::Float) => Basic::Float,
            Takes::Floats => Basic::Double,
            Takes::Numbers => numbers
                .iter()
                .fold(Basic::Int, |so_far, &next| so_far.common(next)),
        };
        let (ty, scalar) = (Type::of(basic), basic.scalar().unwrap_or(Scalar::I32));
        let mut parameters = vec![ty; inputs];
        let returns = match shape {
            Form::Op(op) if op.result(scalar) == scalar => ty,
            Form::Op(op) => Type::held_as(op.result(scalar)),
            Form::Round(_, to) => Type::of(to),
            Form::Reinterpret(to) => Type::held_as(to),
            Form::IsNan | Form::Size(_) | Form::SignBit => Type::BOOL,
            Form::Half(_) => Type::INT,
            Form::FromHalves => Type::of(Basic::Double),
            Form::Scale(_) => {
                parameters.push(Type::INT);
                ty
            }
            Form::Parts(written, gives) => {
                for &part in written {
                    parameters.push(self.module.types.pointer(if part == "frexp.exponent" {
                        Type::INT
                    } else {
                        ty
                    }));
                }
                if gives.is_some() { ty } else { Type::VOID }
            }
            Form::Reciprocal | Form::Norm(_) => ty,
        };
        // `min(int, unsigned)` and `min(float, double)` are overloads of their own.
        let alike = |it: &Basic| {
            it.is_float() == basic.is_float()
                && (it.is_float() || it.scalar().map(Scalar::size) == Some(scalar.size()))
        };
        let mixed = (matches!(takes, Takes::Numbers)
            && numbers.iter().all(alike)
            && !given.iter().any(|&ty| self.types().is_class(ty)))
        .then(|| given.to_vec());
        BuiltinForm {
            parameters,
            mixed,
            returns,
        }
    }

    /// A vote takes an `int`, so `0.5f` and `1LL << 32` count as false.
    fn predicate_type(&self, given: Type) -> Type {
        if self.types().is_pointer(given) {
            Type::BOOL
        } else {
            Type::INT
        }
    }

    fn collective_form(
        &mut self,
        which: Collective,
        given: &[Type],
        span: Span,
    ) -> Result<BuiltinForm> {
        if let Collective::Vote(kind) = which {
            return Ok(form(
                vec![self.predicate_type(given[0])],
                if kind == Vote::Ballot {
                    Type::UINT
                } else {
                    Type::INT
                },
            ));
        }
        let Some(basic) = given[0]
            .basic()
            .filter(|it| it.is_number())
            .map(Basic::promoted)
        else {
            bail!(span, "lanes can exchange numbers, but not {}", self.described(given[0]); "pass its parts one by one");
        };
        let ty = Type::of(basic);
        Ok(match which {
            Collective::Reduce(_) if basic > Basic::UInt => {
                bail!(span, "a warp reduction takes an `int` or an `unsigned`, not {}", self.described(ty); "for other types, add up with `__shfl_down_sync`")
            }
            Collective::Reduce(Arith::And | Arith::Or | Arith::Xor) => {
                form(vec![Type::UINT], Type::UINT)
            }
            Collective::Match { all: true } => {
                form(vec![ty, self.module.types.pointer(Type::INT)], Type::UINT)
            }
            Collective::Match { .. } => form(vec![ty], Type::UINT),
            Collective::Shuffle(Shuffle::Up | Shuffle::Down) => {
                form([ty, Type::UINT, Type::INT][..given.len()].into(), ty)
            }
            _ => form([ty, Type::INT, Type::INT][..given.len()].into(), ty),
        })
    }

    fn atomic_form(
        &mut self,
        op: Atomic,
        name: &str,
        given: &[Type],
        span: Span,
    ) -> Result<BuiltinForm> {
        let Some(cell) = self.types().pointee(given[0]) else {
            bail!(span, "`{name}` needs the address of what it changes"; "put `&` in front of its first argument");
        };
        let takes = |ty: Scalar| match op {
            Atomic::Apply(Arith::Add) | Atomic::Exchange => ty.size() >= 4,
            Atomic::CompareAndSwap => ty.size() >= 2 && !ty.is_float(),
            Atomic::Increment | Atomic::Decrement | Atomic::AddHalf2 => ty == Scalar::U32,
            Atomic::AddHalf => ty == Scalar::U16,
            Atomic::Apply(_) => ty.size() >= 4 && !ty.is_float(),
        };
        if cell.is_const() {
            bail!(span, "`{name}` cannot change what is read-only"; "remove the `const` from its declaration");
        } else if !cell.basic().and_then(Basic::scalar).is_some_and(takes) {
            bail!(span, "`{name}` does not work on {}", self.described(cell); "every atomic takes an `unsigned`; for other types, build it from `atomicCAS`");
        }
        let mut parameters = vec![cell.bare(); given.len()];
        parameters[0] = given[0];
        Ok(form(parameters, cell.bare()))
    }

    fn print_form(&mut self, mut given: Vec<Type>, call: Call) -> Result<BuiltinForm> {
        given[0] = self
            .module
            .types
            .pointer(Type::of(Basic::Char).with(Qualifiers::CONST));
        if let Some(format) = call.arguments[0].as_expr()
            && self.fit(&call.arguments[0], given[0], false)?.is_none()
        {
            let mut error = self.cannot_convert(format, given[0]);
            error.hint = Some("the format comes first, as in `printf(\"%d\\n\", x)`".into());
            return Err(error);
        }
        for (ty, expr) in given
            .iter_mut()
            .zip(call.arguments)
            .skip(1)
            .filter_map(|(ty, it)| Some((ty, it.as_expr()?)))
        {
            *ty = self.module.types.decayed(expr.ty);
            if self.types().scalar(*ty).is_none() {
                return Err(self.not_a_number(expr));
            }
        }
        Ok(form(given, Type::INT))
    }

    pub(super) fn builtin_candidate(
        &mut self,
        form: &BuiltinForm,
        arguments: &[Given],
    ) -> Result<Option<Candidate>> {
        let mut fits = Vec::new();
        for (argument, &ty) in arguments
            .iter()
            .zip(form.mixed.as_ref().unwrap_or(&form.parameters))
        {
            match self.fit(argument, ty, false)? {
                Some(fit) => fits.push(fit),
                None => return Ok(None),
            }
        }
        Ok(Some(Candidate::builtin(fits)))
    }

    pub(super) fn builtin_call(
        &mut self,
        builtin: Builtin,
        form: BuiltinForm,
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        if !builtin.is_on_host_too() {
            self.note_device_use(span);
        }
        let style = if matches!(builtin, Builtin::Assert) {
            Style::Direct
        } else {
            Style::Copy
        };
        let mut passed = Vec::new();
        for (argument, ty) in arguments.into_iter().zip(form.parameters) {
            passed.push(self.initialize(ty, argument, style)?);
        }
        Ok(ExprKind::Builtin(builtin.into(), passed).value(form.returns, span))
    }

    /// `__builtin_refuse("why", "hint")`, with which a built-in header names what it lacks.
    pub(super) fn refusal(&self, arguments: &'a [ast::Expr], span: Span) -> Error {
        let text = |index: usize| match arguments.get(index).map(|it| &it.kind) {
            Some(ast::ExprKind::Text(bytes)) => String::from_utf8_lossy(bytes),
            _ => "".into(),
        };
        fault!(ErrorKind::Unsupported => span, "`{}` is not supported: {}", self.quote(span), text(0); "{}", text(1))
    }
}
