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
                    return item::never_closed(parser.likely_unclosed(start));
                }
                let (first, statement) = (parser.peek(), parser.statement()?);
                if let StmtKind::Declare(declared) = &statement.kind
                    && let Some(Decl::Function(function)) = declared.last().filter(|_| parser.previous().is("}"))
                {
                    if first.starts_line && first.indent == 0 {
                        return item::never_closed(parser.likely_unclosed(start));
                    }
                    bail!(function.name.span, "the function `{}` is defined inside another", function.name.text;
                        "move it above the kernel, starting with `__device__`");
                }
                statements.push(statement);
            }
            Ok(statements)
        })
    }

    fn statement(&mut self) -> Result<Stmt> {
        while self.skip_attribute() {}
        let (start, first) = (self.peek().span, self.position);
        let kind = self.nested(Self::statement_kind).map_err(|error| self.blame_keyword(first, error))?;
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
        if ["asm", "__asm__", "__asm"].contains(&&*token.text) {
            return unsupported(token.span, "inline PTX is", "write the same in C");
        }
        if self.at_declaration() {
            let mut declarations = Vec::new();
            self.declaration(&mut declarations, None)?;
            return Ok(StmtKind::Declare(declarations));
        }
        let before = self.position;
        let (kind, end) = match &*self.advance().text {
            ";" => return Ok(StmtKind::Block(Vec::new())),
            "if" if self.eat("constexpr") => return self.choice(),
            "if" => return self.if_chain(),
            "for" | "while" | "do" => return self.any_loop(token),
            "switch" => return self.switch(),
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
            "try" | "throw" => {
                return unsupported(token.span, "exceptions are", "return a code, or use `assert`");
            }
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

    /// The brackets after `if`, `switch` or `while`: what they declare, and what is tested.
    fn condition(&mut self) -> Result<(Option<Stmt>, Expr)> {
        self.expect("(")?;
        let (start, mut declared) = (self.peek().span, Vec::new());
        let mut test = None;
        if self.at_declaration() && self.at_type() {
            let variable = self.head_variable()?;
            self.expect("=")?;
            let (name, value) = (variable.name.to_expr(), Some(self.assignment()?));
            declared.push(Decl::Variable(Variable { value, ..variable }));
            test = Some(name).filter(|_| !self.eat(";"));
        }
        let span = self.since(start);
        let test = test.map_or_else(|| self.expression(), Ok)?;
        self.expect(")")?;
        Ok(((!declared.is_empty()).then_some(Stmt { kind: StmtKind::Declare(declared), span }), test))
    }

    /// A variable that the head of a statement declares, up to its name.
    fn head_variable(&mut self) -> Result<Variable> {
        let (base, storage) = self.specifiers(&mut Vec::new())?;
        let (name, ty) = self.declarator(base.clone())?;
        let name = name.ok_or_else(|| self.nameless(&base, &ty))?;
        self.introduce(&name.text, Meaning::Value);
        Ok(Variable { name, ty, storage, value: None })
    }

    /// A statement in a block with what its head declares.
    fn after(&self, declared: Option<Stmt>, kind: StmtKind) -> StmtKind {
        let Some(declared) = declared else { return kind };
        let span = self.since(declared.span);
        StmtKind::Block(vec![declared, Stmt { kind, span }])
    }

    fn switch(&mut self) -> Result<StmtKind> {
        let (declared, value) = self.condition()?;
        let mut body = Vec::new();
        if self.at("{") {
            body = self.block()?;
        } else {
            while body.last().is_none_or(|last: &Stmt| matches!(last.kind, StmtKind::Case(_))) {
                body.push(self.statement()?);
            }
        }
        Ok(self.after(declared, StmtKind::Switch { value, body }))
    }

    fn choice(&mut self) -> Result<StmtKind> {
        let (test, yes) = (self.bracketed()?, Box::new(self.branch()?));
        let no = self.eat("else").then(|| self.branch().map(Box::new)).transpose()?;
        Ok(StmtKind::Choice(test, yes, no))
    }

    fn if_chain(&mut self) -> Result<StmtKind> {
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
            otherwise = Some(Box::new(self.branch()?));
        }
        Ok(self.after(declared, StmtKind::If { arms, otherwise }))
    }

    fn any_loop(&mut self, keyword: &Token) -> Result<StmtKind> {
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
        let Head { start, test, advance, mut each_trip } = head;
        if !each_trip.is_empty() {
            let span = body.span;
            each_trip.push(body);
            body = Stmt { kind: StmtKind::Block(each_trip), span };
        }
        let tests_first = !keyword.is("do");
        Ok(StmtKind::Loop(Box::new(Loop {
            head: span,
            start,
            test,
            tests_first,
            advance,
            body,
            has_continue,
        })))
    }

    /// `while (T x = value)` declares `x` anew for each trip, and breaks once it is false.
    fn while_head(&mut self) -> Result<Head> {
        let (declared, test) = self.condition()?;
        let Some(declared) = declared else { return Ok(Head { test: Some(test), ..Head::default() }) };
        let span = declared.span;
        let fails = Expr { kind: ExprKind::Unary(UnaryOp::Not, Box::new(test)), span };
        let leave =
            StmtKind::If { arms: vec![(fails, Stmt { kind: StmtKind::Break, span })], otherwise: None };
        Ok(Head { each_trip: vec![declared, Stmt { kind: leave, span }], ..Head::default() })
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
        let miscounted = |error: Diagnostic| {
            error.hint("a `for` has three parts, with `;` between them: `for (int i = 0; i < n; i++)`")
        };
        let lacks_semicolon = |error: &Diagnostic| error.message.starts_with("expected `;`");
        let start = Some(
            self.statement()
                .map_err(|error| if lacks_semicolon(&error) { miscounted(error) } else { error })?,
        );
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
                Diagnostic::at(extra.span, "this `for` has a `;` too many"),
            ));
        }
        let advance = self.optional_expression(")")?;
        self.expect(")").map_err(miscounted).map(|()| Head { start, test, advance, each_trip: Vec::new() })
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

/// `for (element : range)` counts with an index, under names that no source can spell.
fn over_range(element: Variable, range: Expr) -> Head {
    let span = range.span;
    let node = |kind| Expr { kind, span };
    let ty = |kind| TypeExpr { kind, is_const: false, span };
    let [array, index] = ["(range)", "(index)"].map(|text| Ident { text: text.into(), span });
    let hidden = |name: &Ident, kind, value| {
        Decl::Variable(Variable {
            name: name.clone(),
            ty: ty(kind),
            storage: Storage::default(),
            value: Some(value),
        })
    };
    let declare = |declarations| Stmt { kind: StmtKind::Declare(declarations), span };
    let start = declare(vec![
        hidden(&array, TypeKind::Reference(Rc::new(ty(TypeKind::Auto))), range),
        hidden(&index, TypeKind::Scalar(Scalar::I32), node(ExprKind::Literal(Scalar::I32, 0))),
    ]);
    let [array, index] = [array, index].map(|name| Box::new(name.to_expr()));
    let below_length = (BinaryOp::Arith(Arith::Lt), node(ExprKind::LengthOf(array.clone())));
    let value = Some(node(ExprKind::Index(array, index.clone())));
    Head {
        start: Some(start),
        test: Some(node(ExprKind::Chain(index.clone(), vec![below_length]))),
        advance: Some(node(ExprKind::Count { op: Arith::Add, postfix: false, target: index })),
        each_trip: vec![declare(vec![Decl::Variable(Variable { value, ..element })])],
    }
}
