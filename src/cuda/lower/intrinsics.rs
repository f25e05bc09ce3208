//! Calls of built-in functions, other than [`maths`](super::maths).

use super::*;
use crate::cuda::builtins::{Builtin, Collective};
use crate::ir::{Atomic, Hints, Special};

/// An argument, and the type of its parameter.
pub type Passed = (Value, Type);

impl Lowerer<'_> {
    pub(super) fn passed(&mut self, (value, ty): Passed, span: Span) -> Result<Operand> {
        self.convert(value, ty, span).map(|it| self.operand(it))
    }

    /// What a pointer that is passed points to.
    pub(super) fn passed_cell(&mut self, (pointer, ty): Passed, span: Span) -> Result<Value> {
        self.dereference(pointer, self.types.pointee(ty).unwrap_or(ty), span)
    }

    #[inline(never)]
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        written: &[Expr],
        expr: &ExprNode,
    ) -> Result<Value> {
        let arguments: Vec<Passed> = self
            .arguments(written)?
            .into_iter()
            .zip(written.iter().map(|it| it.ty))
            .collect();
        self.builtin_on(builtin, &arguments, expr)
    }

    #[inline(never)]
    fn builtin_on(
        &mut self,
        builtin: Builtin,
        arguments: &[Passed],
        expr: &ExprNode,
    ) -> Result<Value> {
        let span = expr.span;
        let op = match builtin {
            Builtin::Maths(maths) => return self.hinted_maths(maths, arguments, expr),
            Builtin::Collective(which) => {
                let members = self.passed(arguments[0], span)?;
                return self.collective(which, members, &arguments[1..], expr);
            }
            Builtin::Unmasked(which) => {
                let active = self.produce(Scalar::U32, span, |dst| Op::ActiveMask { dst });
                let members = self.operand(active);
                return self.collective(which, members, arguments, expr);
            }
            Builtin::Atomic(op) => return self.atomic(op, arguments, span),
            Builtin::Barrier(Some(kind)) => {
                let predicate = self.predicate(arguments[0], span)?;
                return Ok(self.produce(Scalar::I32, span, |dst| Op::Barrier {
                    vote: Some((kind, dst, predicate)),
                }));
            }
            Builtin::ActiveMask => {
                return Ok(self.produce(Scalar::U32, span, |dst| Op::ActiveMask { dst }));
            }
            Builtin::LaneId => {
                return Ok(self.produce(Scalar::U32, span, |dst| Op::Special {
                    dst,
                    which: Special::LaneId,
                }));
            }
            Builtin::Clock => {
                let ticks = self.produce(Scalar::U32, span, |dst| Op::Special {
                    dst,
                    which: Special::Clock,
                });
                return self.convert(ticks, expr.ty, span);
            }
            Builtin::CachedLoad => {
                let mut cell = self.passed_cell(arguments[0], span)?;
                cell.is_read_only = true;
                return Ok(cell);
            }
            Builtin::Print => return self.print(arguments, span),
            Builtin::MakeVector => return self.make_vector(arguments, expr),
            Builtin::Barrier(None) => Op::Barrier { vote: None },
            Builtin::Fence { is_for_block } => {
                let hints = Hints {
                    is_for_block,
                    ..Hints::default()
                };
                self.hint(self.here(), hints);
                Op::Fence
            }
            Builtin::Work => Op::Work {
                cycles: self.passed(arguments[0], span)?,
            },
            Builtin::Assert => Op::Assert {
                holds: self.passed(arguments[0], span)?,
                is_stray_call: false,
            },
            Builtin::Trap | Builtin::Refuse => Op::Assert {
                holds: self.constant_operand(0),
                is_stray_call: false,
            },
            Builtin::SyncWarp => {
                let all = (Value::constant(Scalar::U32, u32::MAX.into()), Type::UINT);
                Op::SyncWarp {
                    members: self.passed(arguments.first().copied().unwrap_or(all), span)?,
                }
            }
        };
        self.emit(op, span);
        Ok(Value::VOID)
    }

    /// A vote takes an `int`, which only matters for what loses bits on the way there.
    fn predicate(&mut self, (mut given, ty): Passed, span: Span) -> Result<Operand> {
        let scalar = self.scalar(given.ty);
        if scalar.is_float() || scalar.size() > 4 {
            given = self.convert(given, ty, span)?;
        }
        self.operand_as(given, Scalar::Bool, span)
    }

    fn collective(
        &mut self,
        which: Collective,
        members: Operand,
        arguments: &[Passed],
        expr: &ExprNode,
    ) -> Result<Value> {
        let (ty, result, span) = (self.scalar(arguments[0].1), self.scalar(expr.ty), expr.span);
        let value = match which {
            Collective::Vote(_) => self.predicate(arguments[0], span)?,
            _ => self.passed(arguments[0], span)?,
        };
        Ok(match which {
            Collective::Vote(kind) => self.produce(result, span, |dst| Op::Vote {
                kind,
                dst,
                members,
                predicate: value,
            }),
            Collective::Shuffle(mode) => {
                let lane = self.passed(arguments[1], span)?;
                let whole = (Value::constant(Scalar::I32, ir::LANES as u64), Type::INT);
                let width = self.passed(arguments.get(2).copied().unwrap_or(whole), span)?;
                self.produce(ty, span, |dst| Op::Shuffle {
                    mode,
                    ty,
                    dst,
                    members,
                    value,
                    lane,
                    width,
                })
            }
            Collective::Reduce(op) => self.produce(ty, span, |dst| Op::Reduce {
                op,
                ty,
                dst,
                members,
                value,
            }),
            Collective::Match { all } => {
                let peers = self.produce(result, span, |dst| Op::Match {
                    all,
                    ty,
                    dst,
                    members,
                    value,
                });
                if let Some(&flag) = arguments.get(1) {
                    let (flag, agree) = (
                        self.passed_cell(flag, span)?,
                        self.convert(peers, Type::BOOL, span)?,
                    );
                    self.write(flag, agree, span)?;
                }
                peers
            }
        })
    }

    fn atomic(&mut self, op: Atomic, arguments: &[Passed], span: Span) -> Result<Value> {
        let cell = self.passed_cell(arguments[0], span)?;
        let (Some(Place { address, .. }), false) =
            (cell.place(), self.space_of(cell) == Some(Space::Local))
        else {
            let code = self.sources.text(self.nesting.shown(span));
            let name = code.split('(').next().unwrap_or(code).trim();
            bail!(span, "`{name}` cannot change a thread's own variable"; "no other thread sees it: make it `__shared__`, or use a buffer");
        };
        let (ty, compare) = (self.scalar(cell.ty), self.passed(arguments[1], span)?);
        let value = arguments
            .get(2)
            .map_or(Ok(compare), |&value| self.passed(value, span))?;
        Ok(self.produce(ty, span, |dst| Op::Atomic {
            op,
            ty,
            dst,
            address,
            value,
            compare,
        }))
    }

    fn print(&mut self, arguments: &[Passed], span: Span) -> Result<Value> {
        let (format, mut args) = (self.passed(arguments[0], span)?, Vec::new());
        for &argument in &arguments[1..] {
            args.push((self.scalar(argument.1), self.passed(argument, span)?));
        }
        // On a GPU, `printf` gives the number of its arguments.
        let count = Value::constant(Scalar::I32, args.len() as u64);
        self.emit(
            Op::Print {
                format,
                args: args.into(),
            },
            span,
        );
        Ok(count)
    }

    fn make_vector(&mut self, parts: &[Passed], expr: &ExprNode) -> Result<Value> {
        let vector = self.temporary(expr.ty, expr.span)?;
        for (index, &(value, ty)) in (0..).zip(parts) {
            self.write(
                vector.part(ty, index * i64::from(self.types.size(ty)), None),
                value,
                expr.span,
            )?;
        }
        Ok(vector)
    }
}
