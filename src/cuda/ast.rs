//! The syntax tree. Chains of operators and of `else if` are flat, so that its depth is bounded
//! by how deeply the source really nests.

use crate::cuda::Result;
use crate::diagnostic::Span;
use crate::ir::{Arith, Scalar};
use std::rc::Rc;

/// Perhaps qualified: `std::min`.
pub type Name = Rc<str>;

#[derive(Clone, Debug)]
pub struct Ident {
    pub text: Name,
    pub span: Span,
}

impl Ident {
    pub fn new(text: &str, span: Span) -> Self {
        Self {
            text: text.into(),
            span,
        }
    }

    pub fn to_expr(&self) -> Expr {
        ExprKind::Name(self.text.clone(), Vec::new()).at(self.span)
    }
}

/// Where the text of the built-in headers stands, which is nowhere in the source.
pub const LIBRARY: Span = Span {
    start: u32::MAX,
    end: u32::MAX,
};

#[derive(Debug)]
pub enum Decl {
    Variable(Variable),
    Function(Box<Function>),
    /// `typedef`, `using`, and the name of a struct or an enum.
    Alias(Ident, TypeExpr),
    Template(TypeTemplate),
}

impl Decl {
    pub fn name(&self) -> &Ident {
        match self {
            Decl::Variable(Variable { name, .. })
            | Decl::Template(TypeTemplate { name, .. })
            | Decl::Alias(name, _) => name,
            Decl::Function(function) => &function.name,
        }
    }

    pub fn as_function(&self) -> Option<&Function> {
        if let Decl::Function(function) = self {
            Some(function)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Storage {
    pub is_extern: bool,
    pub is_static: bool,
    pub is_constexpr: bool,
    pub is_shared: bool,
    pub is_constant: bool,
    pub is_device: bool,
    pub is_global: bool,
    pub is_typedef: bool,
    pub is_friend: bool,
}

/// Also a parameter or a field, whose `value` is its default.
#[derive(Debug)]
pub struct Variable {
    pub name: Ident,
    pub ty: TypeExpr,
    pub storage: Storage,
    pub value: Option<Expr>,
}

/// The name of a lambda's struct.
pub const LAMBDA: &str = "(lambda)";
pub const CONVERSION: &str = "operator type";

#[derive(Debug)]
pub struct Function {
    /// An operator is named `operator+`, a conversion [`CONVERSION`], and a constructor as its struct is.
    pub name: Ident,
    pub template: Vec<TemplateParameter>,
    /// After `template <>`: the arguments that it is for, as far as they are written.
    pub specializes: Option<Vec<TemplateArgument>>,
    /// For a method defined outside its class template: the instances that it belongs to.
    pub owner: Option<Pattern>,
    pub returns: TypeExpr,
    pub parameters: Vec<Variable>,
    pub is_kernel: bool,
    /// A host function's body is skipped, and counts as absent.
    pub runs_on_device: bool,
    pub is_constexpr: bool,
    pub is_const: bool,
    /// A friend is kept among the methods.
    pub is_friend: bool,
    /// A syntax error in a body waits until the function is used.
    pub body: Option<Result<Body>>,
}

#[derive(Debug)]
pub struct Body {
    /// What a constructor sets its fields to.
    pub initializers: Vec<(Ident, Expr)>,
    pub statements: Vec<Stmt>,
    pub returns_early: bool,
    pub closing_brace: Span,
}

#[derive(Clone, Debug)]
pub struct TemplateParameter {
    pub name: Ident,
    /// Absent for a `typename`.
    pub ty: Option<TypeExpr>,
    pub default: Option<TemplateArgument>,
}

#[derive(Clone, Debug)]
pub enum TemplateArgument {
    Type(TypeExpr),
    Value(Rc<Expr>),
}

/// The `<typename T>` and the `<T*, 2>` of `template <typename T> struct Pack<T*, 2>`.
#[derive(Debug)]
pub struct Pattern {
    pub parameters: Vec<TemplateParameter>,
    pub arguments: Vec<TemplateArgument>,
}

/// A class, alias or variable template, the last as a struct that holds the variable. With arguments in its pattern, it is a specialisation.
#[derive(Debug)]
pub struct TypeTemplate {
    pub name: Ident,
    pub pattern: Pattern,
    /// Absent where it is only announced.
    pub ty: Option<TypeExpr>,
}

#[derive(Debug)]
pub struct Struct {
    pub name: Ident,
    pub base: Option<TypeExpr>,
    pub is_union: bool,
    pub members: Vec<Decl>,
    /// What `__align__` or `alignas` asks for.
    pub alignment: Option<Expr>,
}

impl Struct {
    pub fn holding(name: Ident, member: Decl) -> Rc<Self> {
        Rc::new(Self {
            name,
            base: None,
            is_union: false,
            members: vec![member],
            alignment: None,
        })
    }
}

pub type TypeExpr = Box<TypeNode>;

#[derive(Clone, Debug)]
pub struct TypeNode {
    pub kind: TypeKind,
    pub is_const: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Void,
    Auto,
    Scalar(Scalar),
    Named(Name),
    Instance(Name, Rc<[TemplateArgument]>),
    /// `Traits<T>::type`.
    Nested(Rc<TypeExpr>, Name),
    Struct(Rc<Struct>),
    Pointer(Rc<TypeExpr>),
    Reference(Rc<TypeExpr>),
    Array(Rc<TypeExpr>, Option<Rc<Expr>>),
    /// `decltype`.
    Of(Rc<Expr>),
}

impl TypeKind {
    pub fn at(self, span: Span) -> TypeExpr {
        Box::new(TypeNode {
            kind: self,
            is_const: false,
            span,
        })
    }
}

impl TypeNode {
    pub fn is_reference(&self) -> bool {
        matches!(self.kind, TypeKind::Reference(_))
    }
}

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
    Switch {
        value: Expr,
        body: Vec<Stmt>,
    },
    /// A label. Without a value, it is `default`.
    Case(Option<Expr>),
    Break,
    Continue,
    Return(Option<Expr>),
    StaticAssert(Expr),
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
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Scalar, u64),
    Null,
    Text(Vec<u8>),
    Name(Name, Vec<TemplateArgument>),
    /// `Traits<T>::value`.
    Scoped(Rc<TypeExpr>, Name, Vec<TemplateArgument>),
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
    /// `a->b` is parsed as `(*a).b`.
    Member(Expr, Ident, Vec<TemplateArgument>),
    Cast(TypeExpr, Expr),
    SizeOf(TypeExpr),
    AlignOf(TypeExpr),
    /// How many elements a range-based `for` visits.
    LengthOf(Expr),
    /// A struct with an `operator()`, and each word of its body with whether it is captured as a copy.
    Lambda(Rc<Struct>, Vec<(Name, bool)>),
    /// `.field = value`, in braces.
    Designated(Name, Expr),
    /// `{…}`, or the brackets of `T x(…)` and `T(…)`.
    List(Vec<Expr>),
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Box::new(ExprNode { kind: self, span })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    Dereference,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Arith(Arith),
    And,
    Or,
    Comma,
}

/// Each binary operator that computes, with how tightly it binds.
pub const OPERATORS: &[(&str, Arith, u8)] = &[
    ("*", Arith::Mul, 10),
    ("/", Arith::Div, 10),
    ("%", Arith::Rem, 10),
    ("+", Arith::Add, 9),
    ("-", Arith::Sub, 9),
    ("<<", Arith::Shl, 8),
    (">>", Arith::Shr, 8),
    ("<", Arith::Lt, 7),
    ("<=", Arith::Le, 7),
    (">", Arith::Gt, 7),
    (">=", Arith::Ge, 7),
    ("==", Arith::Eq, 6),
    ("!=", Arith::Ne, 6),
    ("&", Arith::And, 5),
    ("^", Arith::Xor, 4),
    ("|", Arith::Or, 3),
];

pub fn symbol(op: Arith) -> &'static str {
    OPERATORS
        .iter()
        .find(|known| known.1 == op)
        .map_or("?", |known| known.0)
}
