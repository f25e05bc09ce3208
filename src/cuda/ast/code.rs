//! Statements and expressions.

use super::{BinaryOp, Decl, Ident, Name, Parameter, Path, TemplateArgument, TypeExpr, UnaryOp};
use crate::cuda::basic::Basic;
use crate::diagnostic::Span;
use crate::ir::Arith;

pub type Stmt = Box<StmtNode>;

#[derive(Debug)]
pub struct StmtNode {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Expr(Expr),
    Declare(Vec<Decl>),
    Block(Vec<Stmt>),
    If {
        arms: Vec<(Expr, Stmt)>,
        otherwise: Option<Stmt>,
    },
    /// `if constexpr`: only the chosen side is compiled.
    Choice(Expr, Stmt, Option<Stmt>),
    Loop(Loop),
    /// `for (element : range)`, of whose loop only the head and the body are given.
    Each(Box<Decl>, Expr, Loop),
    Switch {
        value: Expr,
        body: Vec<Stmt>,
    },
    /// Without a value, it is `default`.
    Case(Option<Expr>),
    Label(Ident),
    Goto(Ident),
    Break,
    Continue,
    Return(Option<Expr>),
    Try(Stmt, Vec<Handler>),
}

#[derive(Debug)]
pub struct Handler {
    /// None is `catch (...)`.
    pub caught: Option<Parameter>,
    pub body: Stmt,
}

impl StmtKind {
    pub fn at(self, span: Span) -> Stmt {
        Box::new(StmtNode { kind: self, span })
    }
}

#[derive(Debug)]
pub struct Loop {
    /// `for (…)`, `while (…)` or `do`.
    pub head: Span,
    pub start: Option<Stmt>,
    pub test: Option<Expr>,
    pub tests_first: bool,
    pub advance: Option<Expr>,
    pub body: Stmt,
    pub has_continue: bool,
}

pub type Expr = Box<ExprNode>;

#[derive(Debug)]
pub struct ExprNode {
    pub kind: ExprKind,
    pub span: Span,
    /// `decltype((x))` is not `decltype(x)`.
    pub is_bracketed: bool,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Basic, u64),
    Text(Vec<u8>),
    Name(Path),
    This,
    Unary(UnaryOp, Expr),
    /// `++` or `--`.
    Count {
        op: Arith,
        postfix: bool,
        target: Expr,
    },
    /// Applied from left to right.
    Chain(Expr, Vec<(BinaryOp, Expr)>),
    Assign(Option<Arith>, Expr, Expr),
    Select(Expr, Expr, Expr),
    Call(Expr, Vec<Expr>),
    Index(Expr, Expr),
    Member {
        object: Expr,
        is_arrow: bool,
        member: Box<Path>,
    },
    /// In `T(…)` and `T{…}`, the value is a [`Self::Arguments`] or a [`Self::List`].
    Cast(CastForm, TypeExpr, Expr),
    New(Box<New>),
    Delete {
        pointer: Expr,
        is_array: bool,
    },
    Throw(Option<Expr>),
    /// What stands between `<<<` and `>>>`, and the call.
    Launch(Vec<Expr>, Expr),
    SizeOf(TypeExpr),
    AlignOf(TypeExpr),
    /// `sizeof...(pack)`.
    PackSize(Ident),
    /// `__is_class(T)` and its like.
    Trait(Ident, Vec<TemplateArgument>),
    Lambda(Box<Lambda>),
    /// `.field = value`, in braces.
    Designated(Ident, Expr),
    /// `{…}`.
    List(Vec<Expr>),
    /// The round brackets of `T x(…)` and `T(…)`.
    Arguments(Vec<Expr>),
    /// `pattern...`, with the names in the pattern.
    Expansion(Expr, Vec<Name>),
    Fold(Box<Fold>),
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Box::new(ExprNode {
            kind: self,
            span,
            is_bracketed: false,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastForm {
    /// `(T)x` or `T(x)`.
    Any,
    Static,
    Reinterpret,
    Const,
    Dynamic,
}

/// `new (placement) T(…)`.
#[derive(Debug)]
pub struct New {
    /// After `::`, a class's own `operator new` does not count.
    pub is_global: bool,
    pub placement: Vec<Expr>,
    pub ty: TypeExpr,
    pub value: Option<Expr>,
}

/// `(left op ... op right)`. Each side comes with the names in it, and one of them holds a pack.
#[derive(Debug)]
pub struct Fold {
    pub op: BinaryOp,
    pub left: Option<(Expr, Vec<Name>)>,
    pub right: Option<(Expr, Vec<Name>)>,
}

#[derive(Debug)]
pub struct Lambda {
    /// Whether what it does not list is copied, if it has `=` or `&`.
    pub copies_by_default: Option<bool>,
    pub captures: Vec<Capture>,
    /// The names that it uses and does not declare, `this` among them.
    pub mentions: Vec<Ident>,
    /// Its `operator()`.
    pub call: Decl,
}

#[derive(Debug)]
pub struct Capture {
    pub name: Ident,
    pub is_copied: bool,
    pub value: Option<Expr>,
}
