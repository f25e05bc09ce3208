//! Statements.

use super::*;
use crate::ir::{Arith, Scalar};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<Vec<Stmt>> {
        let start = self.position;
        self.expect("{")?;
        let mut statements = Vec::new();
        self.scoped(|parser| {
            while !parser.eat("}") {
                if parser.at_end() || parser.at("__global__") {
                    return Err(item::never_closed(parser.likely_unclosed(start)));
                }
                let (first, statement) = (parser.peek(), parser.statement()?);
                if let StmtKind::Declare(declared) = &statement.kind
                    && let Some(Decl::Function(function)) =
                        declared.last().filter(|_| parser.previous().is("}"))
                {
                    if first.starts_line && first.indent == 0 {
                        return Err(item::never_closed(parser.likely_unclosed(start)));
                    }
                    bail!(
                        ErrorKind::Syntax => function.name.span,
                        "the function `{}` is defined inside another", function.name.text;
                        "move it above the kernel, starting with `__device__`"
                    );
                }
                statements.push(statement);
            }
            Ok(statements)
        })
    }

    fn statement(&mut self) -> Result<Stmt> {
        while self.skip_attribute() {}
        let first = self.position;
        self.nested(Self::bare_statement)
            .map_err(|error| self.blame_keyword(first, error))
    }

    /// A statement that began at `start`, and has just ended.
    fn ended(&self, start: Span, kind: StmtKind) -> Stmt {
        kind.at(self.since(start))
    }

    /// The body of an `if` or a loop. Its braces do not count as another level of nesting.
    fn branch(&mut self) -> Result<Stmt> {
        if self.at("{") {
            self.braced()
        } else {
            self.statement()
        }
    }

    fn braced(&mut self) -> Result<Stmt> {
        let (start, statements) = (self.peek().span, self.block()?);
        Ok(self.ended(start, StmtKind::Block(statements)))
    }

    fn bare_statement(&mut self) -> Result<Stmt> {
        let token = self.peek();
        if self.at("{") {
            return self.braced();
        }
        if self.at_name() && self.ahead(1).is(":") {
            return Err(unsupported(
                token.span,
                "labels and `goto` are",
                "use `break`, `continue` or `return`",
            ));
        }
        if token.is_any("asm __asm__ __asm") {
            return Err(unsupported(
                token.span,
                "inline PTX is",
                "write the same in C",
            ));
        }
        if self.at_declaration() {
            let mut declarations = Vec::new();
            self.declaration(&mut declarations, None)?;
            return Ok(self.ended(token.span, StmtKind::Declare(declarations)));
        }
        let before = self.position;
        let (kind, end) = match &*self.advance().text {
            ";" => return Ok(StmtKind::Block(Vec::new()).at(token.span)),
            "if" if self.eat("constexpr") => return self.choice(token.span),
            "if" => return self.if_chain(token.span),
            "for" | "while" | "do" => return self.any_loop(token),
            "switch" => return self.switch(token.span),
            "case" => (StmtKind::Case(Some(self.conditional()?)), ":"),
            "default" => (StmtKind::Case(None), ":"),
            "break" => (StmtKind::Break, ";"),
            "continue" => {
                self.continues = true;
                (StmtKind::Continue, ";")
            }
            "return" => {
                self.returns += 1;
                (StmtKind::Return(self.optional_expression(";")?), ";")
            }
            "static_assert" => {
                self.expect("(")?;
                let Some(holds) = self.values(")")?.into_iter().next() else {
                    bail!(
                        ErrorKind::Syntax => token.span,
                        "this `static_assert` has no condition";
                        "write one between the brackets"
                    );
                };
                (StmtKind::StaticAssert(holds), ";")
            }
            "goto" => {
                return Err(unsupported(
                    token.span,
                    "`goto` is",
                    "use `break`, `continue` or `return`",
                ));
            }
            "try" | "throw" => {
                return Err(unsupported(
                    token.span,
                    "exceptions are",
                    "return a code, or use `assert`",
                ));
            }
            "else" => bail!(
                ErrorKind::Syntax => token.span,
                "this `else` belongs to no `if`";
                "put braces around the statements after the `if`, and no `;` straight after its \
                 condition"
            ),
            _ => {
                self.position = before;
                (StmtKind::Expr(self.expression()?), ";")
            }
        };
        self.expect(end).map(|()| self.ended(token.span, kind))
    }

    fn optional_expression(&mut self, end: &str) -> Result<Option<Expr>> {
        if self.at(end) {
            Ok(None)
        } else {
            self.expression().map(Some)
        }
    }

    /// The brackets after `if`, `switch` or `while`: what they declare, and what is tested.
    fn condition(&mut self) -> Result<(Option<Stmt>, Expr)> {
        self.expect("(")?;
        let (start, mut declared, mut test) = (self.peek().span, None, None);
        if self.at_declaration() && self.at_type() {
            let mut variable = self.head_variable()?;
            self.expect("=")?;
            variable.value = Some(self.assignment()?);
            test = Some(variable.name.to_expr()).filter(|_| !self.eat(";"));
            declared = Some(declare(variable, self.since(start)));
        }
        let test = test.map_or_else(|| self.expression(), Ok)?;
        self.expect(")").map(|()| (declared, test))
    }

    /// A variable that the head of a statement declares, up to its name.
    fn head_variable(&mut self) -> Result<Variable> {
        let (base, storage) = self.specifiers(&mut Vec::new())?;
        let (name, ty) = self.declarator(base.clone())?;
        let name = name.ok_or_else(|| self.nameless(&base, &ty))?;
        self.introduce(&name.text, Meaning::Value);
        Ok(Variable {
            name,
            ty,
            storage,
            value: None,
        })
    }

    /// A statement in a block with what its head declares.
    fn after(&self, start: Span, declared: Option<Stmt>, kind: StmtKind) -> Stmt {
        let Some(declared) = declared else {
            return self.ended(start, kind);
        };
        let inner = self.ended(declared.span, kind);
        self.ended(start, StmtKind::Block(vec![declared, inner]))
    }

    fn switch(&mut self, start: Span) -> Result<Stmt> {
        let (declared, value) = self.condition()?;
        let mut body = Vec::new();
        if self.at("{") {
            body = self.block()?;
        } else {
            while body
                .last()
                .is_none_or(|last: &Stmt| matches!(last.kind, StmtKind::Case(_)))
            {
                body.push(self.statement()?);
            }
        }
        Ok(self.after(start, declared, StmtKind::Switch { value, body }))
    }

    fn choice(&mut self, start: Span) -> Result<Stmt> {
        let (test, yes) = (self.bracketed()?, self.branch()?);
        let no = self.eat("else").then(|| self.branch()).transpose()?;
        Ok(self.ended(start, StmtKind::Choice(test, yes, no)))
    }

    fn if_chain(&mut self, start: Span) -> Result<Stmt> {
        let (declared, test) = self.condition()?;
        let (mut arms, mut otherwise) = (vec![(test, self.branch()?)], None);
        while otherwise.is_none() && self.eat("else") {
            let before = self.position;
            if self.eat("if")
                && !self.at("constexpr")
                && let (None, test) = self.condition()?
            {
                arms.push((test, self.branch()?));
                continue;
            }
            // An `else if` that declares something needs a scope, so it starts a chain of its own.
            self.position = before;
            otherwise = Some(self.branch()?);
        }
        Ok(self.after(start, declared, StmtKind::If { arms, otherwise }))
    }

    fn any_loop(&mut self, keyword: &Token) -> Result<Stmt> {
        let mut head = match &*keyword.text {
            "while" => self.while_head()?,
            "for" => self.for_head()?,
            _ => Head::default(),
        };
        let span = self.since(keyword.span);
        let outer = std::mem::replace(&mut self.continues, false);
        let mut body = self.branch()?;
        let has_continue = std::mem::replace(&mut self.continues, outer);
        if keyword.is("do") {
            self.expect("while")?;
            head.test = Some(self.bracketed()?);
            self.expect(";")?;
        }
        let Head {
            start,
            test,
            advance,
            mut each_trip,
        } = head;
        if !each_trip.is_empty() {
            let span = body.span;
            each_trip.push(body);
            body = StmtKind::Block(each_trip).at(span);
        }
        let tests_first = !keyword.is("do");
        let parts = Loop {
            head: span,
            start,
            test,
            tests_first,
            advance,
            body,
            has_continue,
        };
        Ok(self.ended(keyword.span, StmtKind::Loop(parts)))
    }

    /// `while (T x = value)` declares `x` anew for each trip, and breaks once it is false.
    fn while_head(&mut self) -> Result<Head> {
        let (declared, test) = self.condition()?;
        let Some(declared) = declared else {
            return Ok(Head {
                test: Some(test),
                ..Head::default()
            });
        };
        let span = declared.span;
        let fails = ExprKind::Unary(UnaryOp::Not, test).at(span);
        let leave = StmtKind::If {
            arms: vec![(fails, StmtKind::Break.at(span))],
            otherwise: None,
        };
        Ok(Head {
            each_trip: vec![declared, leave.at(span)],
            ..Head::default()
        })
    }

    fn for_head(&mut self) -> Result<Head> {
        self.expect("(")?;
        let before = self.position;
        if self.at_type()
            && let Ok(element) = self.head_variable()
            && self.eat(":")
        {
            let range = self.expression()?;
            return self.expect(")").map(|()| over_range(element, range));
        }
        self.position = before;
        let miscounted = |mut error: Error| {
            error.hint = Some(
                "a `for` has three parts, with `;` between them: `for (int i = 0; i < n; i++)`"
                    .into(),
            );
            error
        };
        let lacks_semicolon =
            |error: &Error| matches!(&error.kind, ErrorKind::MissingToken(token) if token == ";");
        let start = Some(self.statement().map_err(|error| {
            if lacks_semicolon(&error) {
                miscounted(error)
            } else {
                error
            }
        })?);
        let test = self.optional_expression(";")?;
        self.expect(";").map_err(miscounted)?;
        // In `i < N; i++`, a `;` from the macro `N` makes an empty third part.
        if let Some(extra) = self.tokens[before..self.position]
            .iter()
            .find(|token| token.is(";") && token.from_macro.is_some())
            && self.at(";")
        {
            return Err(mistakes::in_macro(
                extra,
                fault!(
                    ErrorKind::Syntax => extra.span,
                    "this `for` has a `;` too many";
                    "remove it"
                ),
            ));
        }
        let advance = self.optional_expression(")")?;
        self.expect(")").map_err(miscounted).map(|()| Head {
            start,
            test,
            advance,
            each_trip: Vec::new(),
        })
    }
}

/// What stands before a loop's body.
#[derive(Default)]
struct Head {
    start: Option<Stmt>,
    test: Option<Expr>,
    advance: Option<Expr>,
    /// Runs before the body, in its scope.
    each_trip: Vec<Stmt>,
}

fn declare(variable: Variable, span: Span) -> Stmt {
    StmtKind::Declare(vec![Decl::Variable(variable)]).at(span)
}

/// `for (element : range)` counts with an index, under names that no source can spell.
fn over_range(mut element: Variable, range: Expr) -> Head {
    let span = range.span;
    let (array, index) = (Ident::new("(range)", span), Ident::new("(index)", span));
    let hidden = |name: &Ident, ty: TypeKind, value| {
        let (name, storage) = (name.clone(), Storage::default());
        Decl::Variable(Variable {
            name,
            ty: ty.at(span),
            storage,
            value: Some(value),
        })
    };
    let start = StmtKind::Declare(vec![
        hidden(
            &array,
            TypeKind::Reference(Rc::new(TypeKind::Auto.at(span))),
            range,
        ),
        hidden(
            &index,
            TypeKind::Scalar(Scalar::I32),
            ExprKind::Literal(Scalar::I32, 0).at(span),
        ),
    ]);
    let below_length = (
        BinaryOp::Arith(Arith::Lt),
        ExprKind::LengthOf(array.to_expr()).at(span),
    );
    element.value = Some(ExprKind::Index(array.to_expr(), index.to_expr()).at(span));
    Head {
        start: Some(start.at(span)),
        test: Some(ExprKind::Chain(index.to_expr(), vec![below_length]).at(span)),
        advance: Some(
            ExprKind::Count {
                op: Arith::Add,
                postfix: false,
                target: index.to_expr(),
            }
            .at(span),
        ),
        each_trip: vec![declare(element, span)],
    }
}
