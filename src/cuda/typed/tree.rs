//! Expressions and statements.

use super::{Bits, FunctionId, GlobalId, LocalId, Type};
use crate::cuda::ast::Name;
use crate::cuda::builtins::Builtin;
use crate::diagnostic::Span;
use crate::ir::{Arith, Scalar, Special};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// It computes a number, or builds an object where it is told to.
    Prvalue,
    Lvalue,
    /// An object that is about to go, and may be moved from.
    Xvalue,
}

pub type Expr = Box<ExprNode>;

pub struct ExprNode {
    pub kind: ExprKind,
    /// Never a reference.
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

impl ExprNode {
    /// Whether it names an object.
    pub fn is_place(&self) -> bool {
        self.category != Category::Prvalue
    }

    /// Its bits, if it names a bit-field.
    pub fn bits(&self) -> Option<Bits> {
        match &self.kind {
            ExprKind::Part { bits, .. } => *bits,
            ExprKind::Assign { target, .. } | ExprKind::Count { target, .. } => target.bits(),
            _ => None,
        }
    }
}

pub enum ExprKind {
    /// As an lvalue, a named constant or a function. A pointer's region is the index of a global.
    Constant(u64),
    /// For a reference, what it refers to.
    Local(LocalId),
    Global(GlobalId),
    Special(Special),
    /// A base or a field. A downcast has a negative offset.
    Part {
        object: Expr,
        offset: i64,
        bits: Option<Bits>,
    },
    /// What the reference at this offset in an object refers to.
    Referred {
        object: Expr,
        offset: u32,
    },
    /// Of a pointer or an array.
    Dereference(Expr),
    /// Either of the two may be the pointer or the array.
    Index(Expr, Expr),
    AddressOf(Expr),
    /// The same object, as another type or category.
    Reinterpret(Expr),
    /// Reads a number or a pointer, or an array's address, and converts it.
    Convert(Expr),
    /// What a cast in the source gives.
    Cast(Expr),
    /// Moves a pointer between a class and its base, unless it is null.
    Rebase {
        pointer: Expr,
        offset: i64,
    },
    Unary(Arith, Expr),
    /// Applied from left to right.
    Chain(Expr, Vec<Step>),
    /// The value runs first. That of a class is an object, whose bytes are copied.
    Assign {
        target: Expr,
        operation: Option<Operation>,
        value: Expr,
    },
    /// `++` or `--`.
    Count {
        target: Expr,
        operation: Operation,
        postfix: bool,
    },
    Select(Expr, Expr, Expr),
    /// An argument for a reference, or for a class that has identity, is an object.
    Call(FunctionId, Vec<Expr>),
    CallPointer(Expr, Vec<Expr>),
    Builtin(Box<Builtin>, Vec<Expr>),
    /// The promoted arguments for `...`, which every call of such a function ends in. It is a
    /// pointer to entries of 16 bytes, which the callee takes as one more parameter.
    Variadic(Vec<Expr>),
    /// Of a prvalue of the thrown type. Without one, it throws again what is being handled.
    Throw(Option<Expr>),
    /// Gives a prvalue an address. One with a local is built there, and destroyed.
    Temporary(Expr, Option<LocalId>),

    /// Builds the value where the pointer points, and gives the pointer.
    Place(Expr, Expr),
    /// Runs the destructors of an object.
    Destroy(Expr),
    // The rest build an object.
    Construct(FunctionId, Vec<Expr>, Brackets),
    /// Builds these parts in turn. They may refer to the object by the local.
    Aggregate(Option<LocalId>, Vec<Init>),
    /// Has the bytes of this object.
    Copy(Expr),
    Zero,
    /// Leaves it unset.
    Nothing,
}

/// Around a constructor's arguments. Those in braces run from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    Round,
    Braces,
}

impl ExprKind {
    pub fn of(self, ty: Type, category: Category, span: Span) -> Expr {
        Box::new(ExprNode {
            kind: self,
            ty,
            category,
            span,
        })
    }

    pub fn value(self, ty: Type, span: Span) -> Expr {
        self.of(ty, Category::Prvalue, span)
    }

    pub fn lvalue(self, ty: Type, span: Span) -> Expr {
        self.of(ty, Category::Lvalue, span)
    }
}

/// The first value of a base, a field, or a run of elements.
pub struct Init {
    pub offset: u32,
    pub bits: Option<Bits>,
    pub count: u32,
    /// For a reference, the value is the object that it is bound to.
    pub ty: Type,
    pub value: Expr,
}

impl Init {
    pub fn at(offset: u32, ty: Type, value: Expr) -> Self {
        Self {
            offset,
            bits: None,
            count: 1,
            ty,
            value,
        }
    }
}

pub struct Step {
    pub operation: Operation,
    /// Of the chain before it.
    pub left: Span,
    pub right: Expr,
    /// Of the chain with it.
    pub ty: Type,
}

/// A built-in binary operator. It reads and converts its own operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Both become this type, but for the count of a shift.
    Numbers(Arith, Scalar),
    /// A pointer and an integer, in either order, moved by so many bytes for each.
    Offset(i64),
    /// Between two pointers, in elements of this size.
    Distance(u32),
    And,
    Or,
    Comma,
}

pub struct Body {
    /// After the object, if it has one. The last stands for `...`, if the function takes that.
    pub parameters: Vec<LocalId>,
    pub statements: Vec<Stmt>,
    pub returns_early: bool,
    /// A `constexpr` function that is one `return`.
    pub is_formula: bool,
    /// The variable that every `return` names, which is built where the result goes.
    pub result: Option<LocalId>,
    pub closing_brace: Span,
}

pub struct Stmt {
    pub kind: Box<StmtKind>,
    pub span: Span,
}

/// Temporaries are destroyed after each expression that a statement holds, and variables at the end of their block.
pub enum StmtKind {
    Expr(Expr),
    /// The value of a reference is the object that it is bound to.
    Declare(LocalId, Expr),
    /// A `static` or `__shared__` variable comes into scope.
    Reveal(GlobalId),
    /// Builds parts of the object of a constructor.
    Build(LocalId, Expr),
    Block(Vec<Stmt>),
    If {
        arms: Vec<(Expr, Stmt)>,
        otherwise: Option<Stmt>,
    },
    Loop(Loop),
    Switch {
        value: Expr,
        body: Vec<Stmt>,
    },
    /// Without a value, it is `default`.
    Case(Option<u64>),
    Label(Name),
    /// To a label of one of the blocks around it.
    Goto(Name),
    Break,
    Continue,
    /// For a reference, the value is an object.
    Return(Option<Expr>),
    Try {
        body: Stmt,
        handlers: Vec<Handler>,
    },
}

pub struct Handler {
    /// A reference, which is bound to the thrown object or to its base. None is `catch (...)`.
    pub caught: Option<LocalId>,
    pub body: Stmt,
}

impl StmtKind {
    pub fn at(self, span: Span) -> Stmt {
        Stmt {
            kind: Box::new(self),
            span,
        }
    }
}

impl Stmt {
    /// Visits it, and then each statement in its sides and blocks.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&'s Stmt)) {
        visit(self);
        let inner: Vec<&Stmt> = match &*self.kind {
            StmtKind::Block(inner) | StmtKind::Switch { body: inner, .. } => inner.iter().collect(),
            StmtKind::If { arms, otherwise } => {
                arms.iter().map(|arm| &arm.1).chain(otherwise).collect()
            }
            StmtKind::Loop(parts) => vec![&parts.body],
            StmtKind::Try { body, handlers } => std::iter::once(body)
                .chain(handlers.iter().map(|handler| &handler.body))
                .collect(),
            _ => Vec::new(),
        };
        for statement in inner {
            statement.walk(visit);
        }
    }

    /// Its sides, or the statements of its block.
    pub fn inner_mut(&mut self) -> Vec<&mut Stmt> {
        match &mut *self.kind {
            StmtKind::Block(inner) | StmtKind::Switch { body: inner, .. } => {
                inner.iter_mut().collect()
            }
            StmtKind::If { arms, otherwise } => arms
                .iter_mut()
                .map(|arm| &mut arm.1)
                .chain(otherwise)
                .collect(),
            StmtKind::Loop(parts) => vec![&mut parts.body],
            StmtKind::Try { body, handlers } => std::iter::once(body)
                .chain(handlers.iter_mut().map(|handler| &mut handler.body))
                .collect(),
            _ => Vec::new(),
        }
    }
}

pub struct Loop {
    /// `for (…)`, `while (…)` or `do`.
    pub head: Span,
    pub start: Vec<Stmt>,
    pub test: Option<Expr>,
    pub tests_first: bool,
    pub advance: Option<Expr>,
    pub body: Stmt,
    pub has_continue: bool,
}
