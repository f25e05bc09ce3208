//! Lambdas, and the names from outside that they mention.

use super::Parser;
use super::tables::Meaning;
use crate::cuda::Result;
use crate::cuda::ast::{
    Capture, DeclKind, Definition, ExprKind, Function, Ident, Lambda, LazyBody, Parameter, Path,
    Storage, Takes, TemplateParameter, TypeExpr, TypeSyntax,
};
use std::cell::OnceCell;
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn lambda(&mut self) -> Result<ExprKind> {
        let span = self.advance().span;
        let mut copies_by_default = None;
        let listed = self.list("]", |parser| {
            if parser.at_any("= &") && parser.ahead(1).is_any(", ]") {
                copies_by_default = Some(parser.advance().is("="));
                return Ok(None);
            }
            parser.capture().map(Some)
        })?;
        let captures: Vec<Capture> = listed.into_iter().flatten().collect();
        while self.eat_any("__device__ __host__") {}
        let outer = (
            self.returns,
            self.continues,
            std::mem::take(&mut self.in_template_arguments),
        );
        let (parsed, mentions) = self.scoped(|parser| {
            parser.lambdas.push((parser.table, Vec::new()));
            for capture in &captures {
                if capture.value.is_some() {
                    parser.introduce(&capture.name.text, Meaning::Value);
                }
            }
            let parsed = parser.lambda_function(TypeSyntax::Auto.at(span));
            (
                parsed,
                parser.lambdas.pop().map_or(Vec::new(), |open| open.1),
            )
        });
        (self.returns, self.continues, self.in_template_arguments) = outer;
        let mut function = parsed?;
        let template = name_auto_types(&mut function.signature.parameters);
        let mut call = self.plain(Ident::new("operator()", span), DeclKind::Function(function));
        call.heads
            .extend((!template.is_empty()).then(|| template.into()));
        Ok(ExprKind::Lambda(Box::new(Lambda {
            copies_by_default,
            captures,
            mentions,
            call,
        })))
    }

    fn capture(&mut self) -> Result<Capture> {
        let is_copied = !self.at_any("& this");
        self.eat_any("& *");
        let name = if self.at("this") {
            Ident::new("this", self.advance().span)
        } else {
            self.name()?
        };
        self.eat("...");
        let value = match &*self.peek().text {
            "=" => Some(self.expect("=").and_then(|()| self.assignment())?),
            "{" | "(" => Some(self.bracketed_list()?),
            _ => {
                self.mention(&name);
                None
            }
        };
        Ok(Capture {
            name,
            is_copied,
            value,
        })
    }

    fn lambda_function(&mut self, returns: TypeExpr) -> Result<Box<Function>> {
        let head = self.position;
        let mut signature = self.signature(returns)?;
        let start = self.position;
        signature.is_const = !self.tokens[head..start]
            .iter()
            .any(|token| token.is("mutable"));
        let parsed = OnceCell::from(Ok(self.body()?));
        let body = LazyBody {
            initializers: Vec::new(),
            start,
            is_empty: self.position == start + 2,
            is_library: self.is_library(),
            table: self.table,
            parsed,
        };
        let storage = Storage {
            is_device: true,
            is_host: true,
            ..Storage::default()
        };
        Ok(Box::new(Function {
            signature,
            storage,
            most_threads: None,
            definition: Definition::Body(body),
        }))
    }

    /// Notes a name for each open lambda that does not declare it.
    pub(super) fn mention(&mut self, name: &Ident) {
        if self.lambdas.is_empty() {
            return;
        }
        let declared = self
            .tables
            .find(self.table, &name.text)
            .map(|found| found.1);
        for (outermost, mentions) in &mut self.lambdas {
            if declared.is_none_or(|table| table < *outermost) {
                mentions.push(name.clone());
            }
        }
    }
}

/// Each `auto` among a lambda's parameters is a template parameter, under a name that no source can spell.
fn name_auto_types(parameters: &mut [Parameter]) -> Vec<TemplateParameter> {
    let mut template = Vec::new();
    for parameter in parameters.iter_mut().filter(|it| it.ty.has_auto()) {
        let name = Ident::new(&format!("auto:{}", template.len() + 1), parameter.ty.span);
        let mut node = Rc::make_mut(&mut parameter.ty);
        while let TypeSyntax::Pointer(_) | TypeSyntax::Reference(..) = node.kind {
            node = match &mut node.kind {
                TypeSyntax::Pointer(inner) | TypeSyntax::Reference(inner, _) => Rc::make_mut(inner),
                _ => unreachable!("the loop's test rules it out"),
            };
        }
        node.kind = TypeSyntax::Named(Path::of(name.clone(), 0));
        if let Some(packs) = &mut parameter.packs {
            packs.push(name.text.clone());
        }
        template.push(TemplateParameter {
            name,
            takes: Takes::Type,
            is_pack: parameter.packs.is_some(),
            default: None,
        });
    }
    template
}
