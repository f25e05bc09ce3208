//! Statements.

use super::*;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<Vec<Stmt>> {
        let open = self.peek();
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.at_end() || self.at("__global__") {
                return item::never_closed(open);
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Stmt> {
        while self.skip_attribute() {}
        let start = self.peek().span;
        let kind = self.nested(Self::statement_kind)?;
        Ok(Stmt { kind, span: self.since(start) })
    }

    /// The body of an `if` or a loop. Its braces do not count as another level of nesting.
    fn branch(&mut self) -> Result<Stmt> {
        let start = self.peek().span;
        if !self.at("{") {
            return self.statement();
        }
        Ok(Stmt { kind: StmtKind::Block(self.block()?), span: self.since(start) })
    }

    fn statement_kind(&mut self) -> Result<StmtKind> {
        let token = self.peek();
        if self.at("{") {
            return Ok(StmtKind::Block(self.block()?));
        }
        if self.at_name() && self.ahead(1).is(":") {
            return unsupported(token.span, "labels and `goto` are", "use `break`, `continue` or `return`");
        }
        if self.at_declaration() {
            let mut declarations = Vec::new();
            self.declaration(&mut declarations, None)?;
            return Ok(StmtKind::Declare(declarations));
        }
        let before = self.position;
        let (kind, end) = match &*self.advance().text {
            ";" => return Ok(StmtKind::Block(Vec::new())),
            "if" => return self.if_chain(),
            "for" | "while" | "do" => return self.any_loop(token),
            "switch" => {
                let value = self.bracketed()?;
                return Ok(StmtKind::Switch { value, body: self.block()? });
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
            "static_assert" => {
                self.expect("(")?;
                let Some(holds) = self.list(")", Self::assignment)?.into_iter().next() else {
                    bail!(token.span, "this `static_assert` has no condition"; "write one between the brackets");
                };
                (StmtKind::StaticAssert(holds), ";")
            }
            "goto" => return unsupported(token.span, "`goto` is", "use `break`, `continue` or `return`"),
            "asm" | "__asm__" => return unsupported(token.span, "inline PTX is", "write the same in C"),
            "else" => bail!(token.span, "this `else` belongs to no `if`";
                "put braces around the statements after the `if`, and no `;` straight after its condition"),
            _ => {
                self.position = before;
                (StmtKind::Expr(self.expression()?), ";")
            }
        };
        self.expect(end).map(|()| kind)
    }

    fn optional_expression(&mut self, end: &str) -> Result<Option<Expr>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    fn if_chain(&mut self) -> Result<StmtKind> {
        let mut arms = Vec::new();
        loop {
            self.eat("constexpr");
            arms.push((self.bracketed()?, self.branch()?));
            if !self.eat("else") {
                return Ok(StmtKind::If { arms, otherwise: None });
            }
            if !self.eat("if") {
                return Ok(StmtKind::If { arms, otherwise: Some(Box::new(self.branch()?)) });
            }
        }
    }

    fn any_loop(&mut self, keyword: &Token) -> Result<StmtKind> {
        let (mut start, mut test, mut advance) = (None, None, None);
        if keyword.is("while") {
            test = Some(self.bracketed()?);
        } else if keyword.is("for") {
            self.expect("(")?;
            let first = self.statement().map_err(|error| match self.at(":") {
                true => Diagnostic::at(self.peek().span, "range-based `for` is not supported")
                    .hint("count with an index"),
                false => error,
            })?;
            (start, test) = (Some(first), self.optional_expression(";")?);
            self.expect(";")?;
            advance = self.optional_expression(")")?;
            self.expect(")")?;
        }
        let head = self.since(keyword.span);
        let outer = std::mem::replace(&mut self.continues, false);
        let body = self.branch()?;
        let has_continue = std::mem::replace(&mut self.continues, outer);
        if keyword.is("do") {
            self.expect("while")?;
            test = Some(self.bracketed()?);
            self.expect(";")?;
        }
        Ok(StmtKind::Loop(Box::new(Loop {
            head,
            start,
            test,
            tests_first: !keyword.is("do"),
            advance,
            body,
            has_continue,
        })))
    }
}
