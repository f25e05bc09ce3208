//! Calls of built-in functions, other than [`maths`](super::maths).

use super::*;
use crate::cuda::builtins::{Builtin, Collective};
use crate::cuda::types;
use crate::ir::{Arith, Atomic, Special, Vote};
use crate::words;

impl<'a> Lowerer<'a> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        name: &str,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let arity = builtin.arity(name);
        if !arity.contains(&arguments.len()) {
            let nearest = arguments.len().clamp(*arity.start(), *arity.end());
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
            bail!(span, "`{name}` takes {}, not {}", words::count(nearest as u64, "argument"), arguments.len(); "{hint}");
        }
        let mut first_as =
            |this: &mut Self, ty: Scalar| this.operand_as(arguments.remove(0), ty, span);
        let op = match builtin {
            Builtin::Maths(maths) => return self.maths(maths, arguments, span),
            Builtin::Collective(which) => {
                let members = first_as(self, Scalar::U32)?;
                return self.collective(which, members, arguments, span);
            }
            Builtin::Unmasked(which) => {
                let active = self.produce(Scalar::U32, span, |dst| Op::ActiveMask { dst });
                let members = self.operand(&active);
                return self.collective(which, members, arguments, span);
            }
            Builtin::Atomic(op) => return self.atomic(op, name, arguments, span),
            Builtin::Barrier(Some(kind)) => {
                let predicate = self.predicate(arguments.remove(0), span)?;
                return Ok(self.produce(Scalar::I32, span, |dst| Op::Barrier {
                    vote: Some((kind, dst, predicate)),
                }));
            }
            Builtin::ActiveMask => {
                return Ok(self.produce(Scalar::U32, span, |dst| Op::ActiveMask { dst }));
            }
            Builtin::LaneId => return Ok(self.special(Special::LaneId, span)),
            Builtin::Clock => {
                let ticks = self.special(Special::Clock, span);
                return self.cast(ticks, &Type::Scalar(Scalar::I64), span);
            }
            Builtin::CachedLoad => {
                return self
                    .dereference(arguments.remove(0), span)
                    .map(Value::into_read_only);
            }
            Builtin::Print => return self.print(arguments, span),
            Builtin::MakeVector => return self.make_vector(name, arguments, span),
            Builtin::Barrier(None) => Op::Barrier { vote: None },
            Builtin::Fence => Op::Fence,
            Builtin::Work => Op::Work {
                cycles: first_as(self, Scalar::I32)?,
            },
            Builtin::Assert => Op::Assert {
                holds: first_as(self, Scalar::Bool)?,
            },
            Builtin::Trap => Op::Assert {
                holds: self.constant_operand(0),
            },
            Builtin::SyncWarp => {
                let members = arguments
                    .pop()
                    .unwrap_or(Value::constant(Scalar::U32, u32::MAX.into()));
                Op::SyncWarp {
                    members: self.operand_as(members, Scalar::U32, span)?,
                }
            }
        };
        self.emit(op, span);
        Ok(Value::void())
    }

    /// A vote takes an `int`, so `0.5f` and `1LL << 32` count as false.
    fn predicate(&mut self, given: Value, span: Span) -> Result<Operand> {
        let loses_bits = given
            .ty
            .scalar()
            .is_some_and(|ty| ty.is_float() || ty.size() > 4);
        let given = if loses_bits {
            self.convert(given, &Type::INT, span)?
        } else {
            given
        };
        self.operand_as(given, Scalar::Bool, span)
    }

    fn collective(
        &mut self,
        which: Collective,
        members: Operand,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let given = arguments.remove(0);
        let ty = match (which, &given.ty) {
            (Collective::Vote(_), _) => Scalar::Bool,
            (Collective::Reduce(_), Type::Scalar(ty)) if ty.size() > 4 || ty.is_float() => {
                bail!(span, "a warp reduction takes an `int` or an `unsigned`, not {:#}", given.ty; "for other types, add up with `__shfl_down_sync`")
            }
            (_, Type::Scalar(ty)) => types::promoted(*ty),
            (_, other) => {
                bail!(span, "lanes can exchange numbers, but not {other:#}"; "pass its parts one by one")
            }
        };
        let value = if ty == Scalar::Bool {
            self.predicate(given, span)?
        } else {
            self.operand_as(given, ty, span)?
        };
        Ok(match which {
            Collective::Vote(kind) => {
                let result = if kind == Vote::Ballot {
                    Scalar::U32
                } else {
                    Scalar::I32
                };
                self.produce(result, span, |dst| Op::Vote {
                    kind,
                    dst,
                    members,
                    predicate: value,
                })
            }
            Collective::Shuffle(mode) => {
                let lane = self.operand_as(arguments.remove(0), Scalar::I32, span)?;
                let width = self.operand_as(
                    arguments.pop().unwrap_or(Value::constant(Scalar::I32, 32)),
                    Scalar::I32,
                    span,
                )?;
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
                let peers = self.produce(Scalar::U32, span, |dst| Op::Match {
                    all,
                    ty,
                    dst,
                    members,
                    value,
                });
                if let Some(flag) = arguments.pop() {
                    let (flag, agree) = (
                        self.dereference(flag, span)?,
                        self.cast(peers.clone(), &Type::Scalar(Scalar::Bool), span)?,
                    );
                    self.write(&flag, agree, span)?;
                }
                peers
            }
        })
    }

    fn atomic(
        &mut self,
        op: Atomic,
        name: &str,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let target = arguments.remove(0);
        if target.decayed_type().pointee().is_none() {
            bail!(span, "`{name}` needs the address of what it changes"; "put `&` in front of its first argument");
        }
        let cell = self.dereference(target, span)?;
        let takes = |ty: Scalar| match op {
            Atomic::Apply(Arith::Add) | Atomic::Exchange => ty.size() >= 4,
            Atomic::CompareAndSwap => ty.size() >= 2 && !ty.is_float(),
            Atomic::Increment | Atomic::Decrement => ty == Scalar::U32,
            Atomic::AddHalf | Atomic::AddHalf2 => false,
            Atomic::Apply(_) => ty.size() >= 4 && !ty.is_float(),
        };
        let (ty, address) = match (&cell.ty, cell.place) {
            _ if cell.read_only => {
                bail!(span, "`{name}` cannot change what is read-only"; "remove the `const` from its declaration")
            }
            _ if self.space_of(&cell) == Some(Space::Local) => {
                bail!(span, "`{name}` cannot change a thread's own variable"; "no other thread sees it: make it `__shared__`, or use a buffer")
            }
            (&Type::Scalar(ty), Location::Memory(address)) if takes(ty) => (ty, address),
            (other, _) => {
                bail!(span, "`{name}` does not work on {other:#}"; "every atomic takes an `unsigned`; for other types, build it from `atomicCAS`")
            }
        };
        let operands = self.operands_as(arguments, ty, span)?;
        let (compare, value) = (operands[0], operands[operands.len() - 1]);
        Ok(self.produce(ty, span, |dst| Op::Atomic {
            op,
            ty,
            dst,
            address,
            value,
            compare,
        }))
    }

    fn print(&mut self, mut arguments: Vec<Value>, span: Span) -> Result<Value> {
        let format = self
            .convert(
                arguments.remove(0),
                &Type::pointer(Type::Scalar(Scalar::I8), true),
                span,
            )
            .map_err(|mut error| {
                error.hint = Some("the format comes first, as in `printf(\"%d\\n\", x)`".into());
                error
            })?;
        let (format, mut args) = (self.operand(&format), Vec::new());
        for argument in arguments {
            let value = self.read(argument, span)?;
            args.push((
                value.ty.scalar().unwrap_or(Scalar::U64),
                self.operand(&value),
            ));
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

    pub(super) fn make_vector(
        &mut self,
        name: &str,
        parts: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let ty = name
            .rsplit('_')
            .next()
            .and_then(|name| self.vector_type(name))
            .unwrap_or(Type::Void);
        let vector = self.temporary(ty, span)?;
        for (part, name) in parts.into_iter().zip(["x", "y", "z", "w"]) {
            if let Some(field) = self.field(&vector, name) {
                self.write(&field, part, span)?;
            }
        }
        Ok(vector)
    }
}
