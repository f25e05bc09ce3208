//! Statements.

use super::{Parser, item, mistakes, unsupported};
use crate::cuda::ast::{Decl, DeclKind, Expr, ExprKind, Loop, Path, Stmt, StmtKind, UnaryOp};
use crate::cuda::lexer::Token;
use crate::cuda::{Error, Result};
use crate::diagnostic::{ErrorKind, Span, bail, fault};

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
                    && let Some(last) = declared.last()
                    && last.as_function().is_some_and(|it| it.has_body())
                {
                    if first.starts_line && first.indent == 0 {
                        return Err(item::never_closed(parser.likely_unclosed(start)));
                    }
                    bail!(
                        ErrorKind::Syntax => last.name().span,
                        "the function `{}` is defined inside another", last.name().text;
                        "move it above the kernel, starting with `__device__`"
                    );
                }
                statements.push(statement);
            }
            Ok(statements)
        })
    }

    fn statement(&mut self) -> Result<Stmt> {
        if self.at("[") {
            self.skip_attributes()?;
        }
        let first = self.position;
        self.nested(Self::bare_statement)
            .map_err(|error| self.blame_keyword(first, error))
    }

    /// A statement that began at `start`, and has just ended.
    pub(super) fn ended(&self, start: Span, kind: StmtKind) -> Stmt {
        kind.at(self.since(start))
    }

    /// The body of an `if` or a loop. Its braces do not count as another level of nesting.
    fn branch(&mut self) -> Result<Stmt> {
        if self.at("{") {
            self.braced()
        } else if self.at_name() && self.ahead(1).is(":") {
            let (label, labelled) = (self.statement()?, self.stacked(Self::branch)?);
            Ok(self.ended(label.span, StmtKind::Block(vec![label, labelled])))
        } else {
            self.scoped(Self::statement)
        }
    }

    pub(super) fn braced(&mut self) -> Result<Stmt> {
        let (start, statements) = (self.peek().span, self.block()?);
        Ok(self.ended(start, StmtKind::Block(statements)))
    }

    fn bare_statement(&mut self) -> Result<Stmt> {
        let token = self.peek();
        if self.at("{") {
            return self.braced();
        }
        if self.at_name() && self.ahead(1).is(":") {
            let label = self.name()?;
            self.advance();
            return Ok(StmtKind::Label(label).at(token.span));
        }
        if token.is_any("asm __asm__ __asm") {
            if self.tables.is_whole && self.skip_empty_assembly() {
                return self
                    .expect(";")
                    .map(|()| StmtKind::Block(Vec::new()).at(token.span));
            }
            return Err(unsupported(
                token.span,
                if self.tables.is_whole {
                    "inline PTX and assembly are"
                } else {
                    "inline PTX is"
                },
                "write the same in C",
            ));
        }
        if self.at_declaration() || self.at_bracketed_variable() {
            let mut declarations = Vec::with_capacity(1);
            self.declaration(&mut declarations, None)?;
            return Ok(self.ended(token.span, StmtKind::Declare(declarations)));
        }
        let before = self.position;
        let (kind, end) = match &*self.advance().text {
            ";" => return Ok(StmtKind::Block(Vec::new()).at(token.span)),
            "if" if self.eat("constexpr") => {
                return self.scoped(|parser| parser.choice(token.span));
            }
            "if" => return self.scoped(|parser| parser.if_chain(token.span)),
            "for" | "while" | "do" => return self.scoped(|parser| parser.any_loop(token)),
            "switch" => return self.scoped(|parser| parser.switch(token.span)),
            "case" if self.ahead(1).is("...") => {
                return Err(unsupported(
                    token.span,
                    "a range after `case` is",
                    "list each value, or use `if`",
                ));
            }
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
            "goto" => (StmtKind::Goto(self.name()?), ";"),
            "try" if self.tables.is_whole => return self.try_statement(token.span),
            "try" | "throw" if !self.tables.is_whole => {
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

    /// The brackets after `if`, `switch` or `while`: what runs first, and what is tested.
    fn condition(&mut self) -> Result<(Vec<Stmt>, Expr)> {
        self.expect("(")?;
        let mut before = Vec::new();
        loop {
            let start = self.peek().span;
            let test = if self.at_declaration() && self.at_type() {
                let declared = self.head_variables()?;
                let name = declared[declared.len() - 1].name().clone();
                before.push(self.ended(start, StmtKind::Declare(declared)));
                if before.len() == 1 && self.eat(";") {
                    continue;
                }
                let span = name.span;
                ExprKind::Name(Path::of(name, self.order())).at(span)
            } else {
                self.expression()?
            };
            if before.is_empty()
                && self.at(";")
                && !self.ahead(1).starts_line
                && !self.ahead(1).is(")")
            {
                before.push(self.ended(start, StmtKind::Expr(test)));
                self.advance();
                continue;
            }
            return self.expect(")").map(|()| (before, test));
        }
    }

    /// What the head of a statement declares, without a `;`.
    fn head_variables(&mut self) -> Result<Vec<Decl>> {
        let mut declared = Vec::new();
        let (base, specifiers) = self.specifiers(&mut declared)?;
        loop {
            let mut next = self.one_declarator(&base, &specifiers, false, &[])?;
            if let DeclKind::Variable(variable) | DeclKind::Bindings(_, variable) = &mut next.kind {
                self.value_of(variable, false)?;
            }
            declared.push(next);
            if !self.eat(",") {
                return Ok(declared);
            }
        }
    }

    /// A statement in a block with what its head runs first.
    fn after(&self, start: Span, mut before: Vec<Stmt>, kind: StmtKind) -> Stmt {
        let Some(first) = before.first() else {
            return self.ended(start, kind);
        };
        before.push(self.ended(first.span, kind));
        self.ended(start, StmtKind::Block(before))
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
        let ((declared, test), yes) = (self.condition()?, self.branch()?);
        let no = self.eat("else").then(|| self.branch()).transpose()?;
        Ok(self.after(start, declared, StmtKind::Choice(test, yes, no)))
    }

    fn if_chain(&mut self, start: Span) -> Result<Stmt> {
        let (declared, test) = self.condition()?;
        let (mut arms, mut otherwise) = (vec![(test, self.branch()?)], None);
        while otherwise.is_none() && self.eat("else") {
            let before = self.position;
            if self.eat("if")
                && !self.at("constexpr")
                && let (declared, test) = self.scoped(Self::condition)?
                && declared.is_empty()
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
            _ => LoopHead::default(),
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
        let LoopHead {
            start,
            test,
            advance,
            mut each_trip,
            range,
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
        let kind = match range {
            Some((element, range)) => StmtKind::Each(element, range, parts),
            None => StmtKind::Loop(parts),
        };
        Ok(self.ended(keyword.span, kind))
    }

    fn while_head(&mut self) -> Result<LoopHead> {
        let (mut declared, test) = self.condition()?;
        let Some(declared) = declared.pop() else {
            return Ok(LoopHead {
                test: Some(test),
                ..LoopHead::default()
            });
        };
        Ok(LoopHead {
            each_trip: leaving_unless(declared, test),
            ..LoopHead::default()
        })
    }

    fn for_head(&mut self) -> Result<LoopHead> {
        self.expect("(")?;
        let before = self.position;
        let colon = self.tokens[before..]
            .iter()
            .take(256)
            .find(|token| token.is_any(": ; ? ="));
        if colon.is_some_and(|token| token.is(":"))
            && self.at_declaration()
            && let Some(element) = self.head_variables()?.pop()
            && self.eat(":")
        {
            let range = Some((Box::new(element), self.expression()?));
            return self.expect(")").map(|()| LoopHead {
                range,
                ..LoopHead::default()
            });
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
        let mut each_trip = Vec::new();
        let test = if self.at_declaration() && self.at_type() {
            let (start, declared) = (self.peek().span, self.head_variables()?);
            let name = declared[declared.len() - 1].name().clone();
            let test = ExprKind::Name(Path::of(name, self.order())).at(start);
            each_trip = leaving_unless(self.ended(start, StmtKind::Declare(declared)), test);
            None
        } else {
            self.optional_expression(";")?
        };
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
        self.expect(")").map_err(miscounted).map(|()| LoopHead {
            start,
            test,
            advance,
            each_trip,
            range: None,
        })
    }
}

/// A loop's condition that declares a variable does so anew for each trip, and breaks once that is false.
fn leaving_unless(declared: Stmt, test: Expr) -> Vec<Stmt> {
    let span = declared.span;
    let fails = ExprKind::Unary(UnaryOp::Not, test).at(span);
    vec![
        declared,
        StmtKind::If {
            arms: vec![(fails, StmtKind::Break.at(span))],
            otherwise: None,
        }
        .at(span),
    ]
}

/// What stands before a loop's body.
#[derive(Default)]
struct LoopHead {
    start: Option<Stmt>,
    test: Option<Expr>,
    advance: Option<Expr>,
    /// Runs before the body, in its scope.
    each_trip: Vec<Stmt>,
    range: Option<(Box<Decl>, Expr)>,
}
