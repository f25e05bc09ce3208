//! The syntax tree. Chains of operators and of `else if` are flat, so that its depth is bounded
//! by how deeply the source really nests.

mod code;
mod operators;

pub use code::{
    Capture, CastForm, Expr, ExprKind, Fold, Handler, Lambda, Loop, New, Stmt, StmtKind,
};
pub use operators::{BinaryOp, OPERATORS, PREFIXES, UnaryOp, symbol};

use super::Result;
use super::basic::Basic;
use super::items::{Members, SpaceId};
use super::parser::TableId;
use crate::diagnostic::Span;
use std::cell::OnceCell;
use std::rc::Rc;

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
}

/// Where the text of the built-in headers stands, which is nowhere in the source.
pub const LIBRARY: Span = Span {
    start: u32::MAX,
    end: u32::MAX,
};

/// How many tokens come before something, which decides what it can see. The built-in headers are at 0.
pub type Order = u32;

/// `min`, `std::min` or `Pack<int>::size`.
#[derive(Clone, Debug)]
pub struct Path {
    pub root: Root,
    pub segments: Vec<Segment>,
    pub span: Span,
    pub order: Order,
}

#[derive(Clone, Debug)]
pub enum Root {
    Here,
    /// `::name`.
    Global,
    /// `decltype(x)::name`.
    Of(TypeExpr),
}

#[derive(Clone, Debug)]
pub struct Segment {
    /// An operator is named `operator+`.
    pub name: Ident,
    pub arguments: Option<Vec<TemplateArgument>>,
}

impl Path {
    pub fn of(name: Ident, order: Order) -> Self {
        let span = name.span;
        Self {
            root: Root::Here,
            segments: vec![Segment {
                name,
                arguments: None,
            }],
            span,
            order,
        }
    }

    pub fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }

    /// The template arguments after its last name.
    pub fn arguments(&self) -> &[TemplateArgument] {
        self.last().arguments.as_deref().unwrap_or_default()
    }

    pub fn is_qualified(&self) -> bool {
        self.segments.len() > 1 || !matches!(self.root, Root::Here)
    }

    /// The name, if that is all there is.
    pub fn word(&self) -> Option<&Name> {
        (!self.is_qualified() && self.last().arguments.is_none()).then(|| &self.last().name.text)
    }

    /// Without template arguments.
    pub fn spelling(&self) -> String {
        let names: Vec<&str> = self.segments.iter().map(|it| &*it.name.text).collect();
        names.join("::")
    }
}

/// The parameters after one `template`.
pub type Head = Rc<[TemplateParameter]>;

#[derive(Debug)]
pub struct Decl {
    pub heads: Vec<Head>,
    /// Qualified where it defines a member outside its struct, and with arguments where it specialises.
    pub path: Path,
    pub kind: DeclKind,
}

impl Decl {
    pub fn name(&self) -> &Ident {
        &self.path.last().name
    }

    pub fn as_function(&self) -> Option<&Function> {
        match &self.kind {
            DeclKind::Function(function) | DeclKind::Guide(function) => Some(function),
            _ => None,
        }
    }

    /// Its own template parameters.
    pub fn template(&self) -> &[TemplateParameter] {
        self.heads.last().map_or(&[], |head| head)
    }

    pub fn is_specialization(&self) -> bool {
        self.path.last().arguments.is_some() || self.heads.iter().any(|head| head.is_empty())
    }
}

#[derive(Debug)]
pub enum DeclKind {
    Variable(Variable),
    /// `auto [a, b] = value`.
    Bindings(Vec<Ident>, Variable),
    Function(Box<Function>),
    /// Says how a class template's arguments follow from those of a constructor.
    Guide(Box<Function>),
    /// `typedef` and `using name =`, with any alignment that they ask for.
    Alias(TypeExpr, Vec<TemplateArgument>),
    /// Without a definition, it is only announced.
    Class(Option<Rc<Class>>),
    Enum(Rc<Enum>),
    /// `using space::name`.
    Using(Path),
    UsingNamespace(SpaceId),
    NamespaceAlias(SpaceId),
    StaticAssert(Expr),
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
    pub is_host: bool,
    pub is_managed: bool,
    /// `extern "C"`.
    pub is_c: bool,
    pub is_inline: bool,
    pub is_virtual: bool,
    /// `= 0` follows.
    pub is_pure: bool,
    pub is_typedef: bool,
    pub is_friend: bool,
    pub is_explicit: bool,
    pub is_mutable: bool,
    pub is_private: bool,
}

/// Also a field, whose `value` is its default.
#[derive(Debug)]
pub struct Variable {
    pub ty: TypeExpr,
    pub storage: Storage,
    pub value: Option<Expr>,
    /// Its value follows without `=`.
    pub is_direct: bool,
    pub bits: Option<Expr>,
    pub attributes: Attributes,
}

impl Variable {
    /// It only says that one is defined elsewhere.
    pub fn is_announcement(&self) -> bool {
        self.storage.is_extern && self.value.is_none()
    }
}

/// Those that change a result.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub alignments: Vec<TemplateArgument>,
    /// The largest alignment that `packed` or `#pragma pack` leaves a field.
    pub packing: Option<u32>,
    /// The first argument of `__launch_bounds__`.
    pub most_threads: Option<Rc<Expr>>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Ident,
    pub ty: TypeExpr,
    pub default: Option<Expr>,
    /// For a pack: the names in its type.
    pub packs: Option<Vec<Name>>,
}

#[derive(Debug)]
pub struct Signature {
    pub returns: TypeExpr,
    pub parameters: Vec<Parameter>,
    /// It ends in C's `...`.
    pub takes_more: bool,
    pub is_const: bool,
    pub is_volatile: bool,
    /// Absent unless it says whether it may throw.
    pub is_noexcept: Option<bool>,
    /// The `&` or `&&` after a method's parameters.
    pub reference: Option<Binds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binds {
    Lvalue,
    Rvalue,
}

/// The names of the members that have none of their own.
pub const CONSTRUCTOR: &str = "(constructor)";
pub const DESTRUCTOR: &str = "(destructor)";
pub const CONVERSION: &str = "(conversion)";

#[derive(Debug)]
pub struct Function {
    pub signature: Signature,
    pub storage: Storage,
    pub most_threads: Option<Rc<Expr>>,
    pub definition: Definition,
}

impl Function {
    pub fn runs_on_device(&self) -> bool {
        let Storage {
            is_device,
            is_global,
            is_constexpr,
            ..
        } = self.storage;
        is_device || is_global || is_constexpr || matches!(self.definition, Definition::Defaulted)
    }

    pub fn has_empty_body(&self) -> bool {
        matches!(&self.definition, Definition::Body(body) if body.is_empty)
    }

    pub fn has_body(&self) -> bool {
        matches!(self.definition, Definition::Body(_))
    }
}

#[derive(Debug)]
pub enum Definition {
    Absent,
    Defaulted,
    Deleted,
    Body(LazyBody),
}

/// A body is parsed when it is first needed, so its errors wait until then.
#[derive(Debug)]
pub struct LazyBody {
    /// What a constructor sets its bases and fields to.
    pub initializers: Vec<Initializer>,
    /// The token of its `{`.
    pub start: usize,
    pub is_empty: bool,
    pub is_library: bool,
    pub table: TableId,
    pub parsed: OnceCell<Result<Body>>,
}

#[derive(Debug)]
pub struct Initializer {
    pub target: Path,
    pub value: Expr,
    pub packs: Option<Vec<Name>>,
}

#[derive(Debug)]
pub struct Body {
    pub statements: Vec<Stmt>,
    pub returns_early: bool,
    pub closing_brace: Span,
}

#[derive(Debug)]
pub struct TemplateParameter {
    pub name: Ident,
    pub takes: Takes,
    pub is_pack: bool,
    pub default: Option<TemplateArgument>,
}

#[derive(Debug)]
pub enum Takes {
    Type,
    Value(TypeExpr),
    Template,
}

#[derive(Clone, Debug)]
pub enum TemplateArgument {
    Type(TypeExpr),
    Value(Rc<Expr>),
    /// `pattern...`, with the names in the pattern.
    Expansion(Box<TemplateArgument>, Vec<Name>),
}

#[derive(Debug)]
pub struct Class {
    pub name: Ident,
    pub is_union: bool,
    pub bases: Vec<TemplateArgument>,
    /// None of them is public.
    pub hides_bases: bool,
    pub has_friends: bool,
    pub members: Vec<Decl>,
    pub index: Members,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub struct Enum {
    pub name: Ident,
    pub is_scoped: bool,
    pub underlying: Option<TypeExpr>,
    pub enumerators: Vec<(Ident, Option<Expr>)>,
}

pub type TypeExpr = Rc<TypeNode>;

#[derive(Clone, Debug)]
pub struct TypeNode {
    pub kind: TypeSyntax,
    pub is_const: bool,
    pub is_volatile: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeSyntax {
    Basic(Basic),
    Auto,
    DecltypeAuto,
    Named(Path),
    /// `struct name`, which needs no declaration before it.
    Tagged(Path),
    Class(Rc<Class>),
    Enum(Rc<Enum>),
    Pointer(TypeExpr),
    Reference(TypeExpr, Binds),
    Array(TypeExpr, Option<Rc<Expr>>),
    Function(Rc<Signature>),
    /// `decltype`.
    Of(Rc<Expr>),
    Underlying(TypeExpr),
}

impl TypeSyntax {
    pub fn at(self, span: Span) -> TypeExpr {
        Rc::new(TypeNode {
            kind: self,
            is_const: false,
            is_volatile: false,
            span,
        })
    }
}

impl TypeNode {
    /// The name, if it is just one.
    pub fn word(&self) -> Option<&Name> {
        match &self.kind {
            TypeSyntax::Named(path) => path.word(),
            _ => None,
        }
    }

    /// It is `const`, or an array of what is.
    pub fn is_of_constants(&self) -> bool {
        match &self.kind {
            TypeSyntax::Array(inner, _) => inner.is_of_constants(),
            _ => self.is_const,
        }
    }

    /// `auto`, `const auto&`, `auto*` and their like.
    pub fn has_auto(&self) -> bool {
        match &self.kind {
            TypeSyntax::Auto | TypeSyntax::DecltypeAuto => true,
            TypeSyntax::Pointer(inner) | TypeSyntax::Reference(inner, _) => inner.has_auto(),
            _ => false,
        }
    }
}
