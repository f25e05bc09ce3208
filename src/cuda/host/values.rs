//! The values of host expressions, found by following their variables back to where they were set.

use super::{HostLaunch, items};
use crate::cuda::ast::{BinaryOp, Expr, ExprKind, TypeExpr, TypeSyntax, UnaryOp};
use crate::cuda::lexer::{Kind, Token, is_among};
use crate::cuda::{basic, parser};
use crate::ir::{Arith, Scalar, arith};

/// How many variables and operators deep a value may lie.
const DEEPEST: u32 = 48;
/// What programs call a division that rounds up.
const ROUNDING_UP: &str = "cdiv idivup divup div_up ceil_div ceildiv div_ceil divceil";

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: f64,
    is_float: bool,
}

fn whole(value: f64) -> Number {
    Number {
        value,
        is_float: false,
    }
}

/// `a` or `a.b`.
pub(super) fn path(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name.spelling()),
        ExprKind::Member {
            object,
            is_arrow: false,
            member,
        } => Some(format!("{}.{}", path(object)?, member.spelling())),
        _ => None,
    }
}

fn combine(op: Arith, a: Number, b: Number) -> Option<Number> {
    let ty = if a.is_float || b.is_float {
        Scalar::F64
    } else {
        Scalar::I64
    };
    let needs_whole = matches!(
        op,
        Arith::Shl | Arith::Shr | Arith::Rem | Arith::And | Arith::Or | Arith::Xor
    );
    if needs_whole && ty.is_float() || matches!(op, Arith::Div | Arith::Rem) && b.value == 0.0 {
        return None;
    }
    let (result, bits) = (
        op.result(ty),
        arith::evaluate(op, ty, [ty.bits_of(a.value), ty.bits_of(b.value), 0]),
    );
    Some(Number {
        value: result.number(bits),
        is_float: result.is_float(),
    })
}

impl HostLaunch<'_> {
    /// `at` is where the expression stands.
    pub(super) fn number(&self, expr: &Expr, at: usize, depth: u32) -> Option<Number> {
        self.spend(8).filter(|()| depth < DEEPEST)?;
        let of = |inner: &Expr| self.number(inner, at, depth + 1);
        match &expr.kind {
            ExprKind::Literal(basic, bits) => {
                let ty = basic.scalar()?;
                // As it is written: `0.1f` counts as 0.1.
                let value = ty.show(*bits).parse().unwrap_or(ty.number(*bits));
                Some(Number {
                    value,
                    is_float: ty.is_float(),
                })
            }
            ExprKind::Unary(UnaryOp::Negate, inner) => combine(Arith::Sub, whole(0.0), of(inner)?),
            ExprKind::List(items) | ExprKind::Arguments(items) if items.len() == 1 => of(&items[0]),
            ExprKind::Select(test, yes, no) => match of(test) {
                Some(test) => of(if test.value != 0.0 { yes } else { no }),
                // `argc > 1 ? atoi(argv[1]) : 256`
                None => {
                    self.is_sure.set(false);
                    of(yes).xor(of(no))
                }
            },
            ExprKind::Chain(first, rest) => {
                rest.iter()
                    .try_fold(of(first)?, |left, (op, right)| match op {
                        BinaryOp::Arith(op) => combine(*op, left, of(right)?),
                        _ => None,
                    })
            }
            ExprKind::Cast(_, ty, inner) => {
                let (value, is_float) = (of(inner)?.value, self.scalar(ty, at)?.0.is_float());
                Some(Number {
                    value: if is_float { value } else { value.trunc() },
                    is_float,
                })
            }
            ExprKind::SizeOf(ty) => self
                .scalar(ty, at)
                .map(|(ty, count)| whole((ty.size() * count).into())),
            ExprKind::Call(callee, arguments) => {
                let name = path(callee)?.to_ascii_lowercase();
                let a = of(arguments.first()?)?;
                let float = |value| {
                    Some(Number {
                        value,
                        is_float: true,
                    })
                };
                match (
                    name.rsplit("::").next()?.trim_end_matches('f'),
                    arguments.get(1).map(of),
                ) {
                    ("ceil", None) => float(libm::ceil(a.value)),
                    ("floor", None) => float(libm::floor(a.value)),
                    ("sqrt", None) => float(libm::sqrt(a.value)),
                    ("pow", Some(b)) => float(libm::pow(a.value, b?.value)),
                    ("min" | "fmin", Some(b)) => combine(Arith::Min, a, b?),
                    ("max" | "fmax", Some(b)) => combine(Arith::Max, a, b?),
                    (name, Some(b)) if is_among(name, ROUNDING_UP) => {
                        Some(whole(libm::ceil(a.value / b?.value)))
                    }
                    _ => None,
                }
            }
            ExprKind::Member { object, member, .. } => {
                self.variable(&path(expr)?, at, depth).or_else(|| {
                    let axis = ["x", "y", "z"]
                        .iter()
                        .position(|axis| **axis == *member.last().name.text)?;
                    Some(whole(self.size(object, at, depth + 1)?[axis]))
                })
            }
            _ => self.variable(&path(expr)?, at, depth),
        }
    }

    /// A number type or a vector of them, perhaps behind a `typedef`.
    fn scalar(&self, ty: &TypeExpr, at: usize) -> Option<(Scalar, u32)> {
        let name = match &ty.kind {
            TypeSyntax::Basic(basic) => return Some((basic.scalar()?, 1)),
            TypeSyntax::Named(name) => &*name.last().name.text,
            TypeSyntax::Of(expr) => &path(expr)?,
            _ => return None,
        };
        basic::alias(name)
            .map(|it| (it, 1))
            .or(basic::vector(name))
            .and_then(|(it, count)| Some((it.scalar()?, count)))
            .or_else(|| {
                self.spend(at / 16)?;
                let defines = |words: &&[Token]| words[0].is("typedef") && words[2].is(name);
                let word = &self.tokens[..at].windows(3).find(defines)?[1];
                [Scalar::F32, Scalar::F64, Scalar::I32]
                    .into_iter()
                    .find(|ty| word.is(ty.c_name()))
                    .map(|ty| (ty, 1))
            })
    }

    fn variable(&self, path: &str, used: usize, depth: u32) -> Option<Number> {
        self.settings(path, used)
            .into_iter()
            .find_map(|(value, at)| {
                let number = self.number(&value, at, depth + 1)?;
                self.doubt_between(path, &[at], used);
                // `int blocks = ceil(n / 256.0)`
                let declared = |word: &str| self.tokens[at - 1].is(word);
                let is_float =
                    declared("float") || declared("double") || number.is_float && !declared("int");
                Some(Number {
                    value: if is_float {
                        number.value
                    } else {
                        number.value.trunc()
                    },
                    is_float,
                })
            })
    }

    /// The sides of a `dim3`, or of a number that stands for one.
    pub(super) fn size(&self, expr: &Expr, at: usize, depth: u32) -> Option<[f64; 3]> {
        self.spend(8).filter(|()| depth < DEEPEST)?;
        match &expr.kind {
            ExprKind::Cast(_, _, inner) => self.size(inner, at, depth + 1),
            ExprKind::List(items) | ExprKind::Arguments(items) if items.len() == 1 => {
                self.size(&items[0], at, depth + 1)
            }
            ExprKind::List(items) | ExprKind::Arguments(items) => {
                let side = |axis: usize| {
                    items.get(axis).map_or(Some(1.0), |side| {
                        Some(self.number(side, at, depth + 1)?.value.trunc())
                    })
                };
                Some([side(0)?, side(1)?, side(2)?])
            }
            ExprKind::Name(name) => {
                let name = &name.spelling();
                let (mut sides, set) =
                    self.settings(name, at)
                        .into_iter()
                        .find_map(|(value, at)| match &value.kind {
                            ExprKind::List(items)
                                if items.is_empty() && !self.tokens[at - 1].is_any("dim3 ,") =>
                            {
                                None
                            }
                            _ => Some((self.size(&value, at, depth + 1)?, at)),
                        })?;
                let mut settings = vec![set];
                for (side, axis) in sides.iter_mut().zip(["x", "y", "z"]) {
                    if let Some((value, at)) = self.settings(&format!("{name}.{axis}"), at).first()
                    {
                        *side = self.number(value, *at, depth + 1)?.value.trunc();
                        settings.push(*at);
                    }
                }
                self.doubt_between(name, &settings, at);
                Some(sides)
            }
            _ => Some([self.number(expr, at, depth + 1)?.value.trunc(), 1.0, 1.0]),
        }
    }

    /// What a variable is set to before `at`, latest first and back to its declaration, each with where it stands.
    /// Blocks that have closed may not have run, and are passed over.
    fn settings(&self, path: &str, at: usize) -> Vec<(Expr, usize)> {
        let (tokens, words) = (self.tokens, path.split('.').collect::<Vec<_>>());
        let (mut found, mut depth, mut head) = (Vec::new(), 0, None);
        for at in (2..at).rev().take_while(|_| self.spend(1).is_some()) {
            match &*tokens[at].text {
                "{" if depth == 0 => head = Some(at - 1),
                "}" | ")" if head != Some(at) || tokens[at].is("}") => depth += 1,
                "{" | "(" if depth > 0 => depth -= 1,
                "(" => head = None,
                _ => {}
            }
            let is_word = |(index, word): (usize, &&str)| {
                tokens
                    .get(at + 2 * index)
                    .is_some_and(|token| token.is(word))
                    && (index == 0 || tokens[at + 2 * index - 1].is("."))
            };
            if depth > 0 || !words.iter().enumerate().all(is_word) {
                continue;
            }
            let (before, after) = (&tokens[at - 1], at + 2 * words.len() - 1);
            let is_typed = before.kind == Kind::Word && !before.is_any("else return");
            let is_declared = words.len() == 1
                && (is_typed || before.is(",") && head.is_none() && self.in_declaration(at));
            let value = match &*tokens[after].text {
                _ if before.is_any(". -> ) else") => None,
                "=" => self.expression_at(after + 1),
                "(" | "{" if is_declared => self
                    .list_at(after + 1)
                    .map(|sides| ExprKind::List(sides).at(before.span)),
                "," | ")" if head.is_some() && (is_typed || before.is("&")) => {
                    found.extend(self.passed_for(at));
                    break;
                }
                "," | ";" if is_declared => Some(ExprKind::List(Vec::new()).at(before.span)),
                _ => None,
            };
            found.extend(value.map(|value| (value, at)));
            if is_declared || found.len() == 4 {
                break;
            }
        }
        found
    }

    /// The expressions between commas, from `start` to the bracket that closes.
    fn list_at(&self, start: usize) -> Option<Vec<Expr>> {
        let mut list = Vec::new();
        for item in items(self.tokens, start, self.tokens.len()) {
            list.push(self.expression_in(item)?);
        }
        Some(list)
    }

    /// Whether the statement around a token starts with a type.
    fn in_declaration(&self, at: usize) -> bool {
        let length = self.tokens[..at]
            .iter()
            .rev()
            .take(64)
            .position(|token| token.is_any("; { }"));
        length.is_some_and(|length| {
            let first = &self.tokens[at - length].text;
            parser::is_type_word(first) || &**first == "const"
        })
    }

    /// What the first call of a function passes for the parameter whose name stands at `at`.
    fn passed_for(&self, at: usize) -> Option<(Expr, usize)> {
        let tokens = self.tokens;
        let open = (1..at).rev().take(200).find(|&open| tokens[open].is("("))?;
        let position = items(tokens, open + 1, at + 1).len().checked_sub(1)?;
        self.spend(tokens.len() / 4)?;
        let is_call = |&call: &usize| {
            tokens[call].text == tokens[open - 1].text
                && tokens[call + 1].is("(")
                && (tokens[call - 1].kind != Kind::Word && !tokens[call - 1].is("*")
                    || tokens[call - 1].is("return"))
        };
        let call = (1..tokens.len() - 1).find(is_call)?;
        Some((
            self.expression_in(items(tokens, call + 2, tokens.len()).get(position)?.clone())?,
            call,
        ))
    }
}
