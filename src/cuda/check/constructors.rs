//! What a constructor does before its body.

use super::Checker;
use super::scopes::ScopeId;
use crate::cuda::Result;
use crate::cuda::ast::{Initializer, LIBRARY};
use crate::cuda::typed::{Expr, ExprKind, Field, Init, LocalId, Stmt, StmtKind, Type};
use crate::diagnostic::bail;

/// An entry after a constructor's `:`.
struct Mention<'a> {
    written: &'a Initializer,
    scope: ScopeId,
    /// For a base, or for the class itself.
    class: Option<Type>,
}

fn build(this: LocalId, field: &Field, value: Expr) -> Stmt {
    let (span, init) = (
        value.span,
        Init {
            bits: field.bits,
            ..Init::at(field.offset, field.ty, value)
        },
    );
    StmtKind::Build(
        this,
        ExprKind::Aggregate(None, vec![init]).value(Type::VOID, span),
    )
    .at(span)
}

impl<'a> Checker<'a> {
    /// Builds the bases and the fields in the order of their declarations, whatever that of `written`.
    pub(super) fn initializers(
        &mut self,
        this: LocalId,
        written: &'a [Initializer],
    ) -> Result<Vec<Stmt>> {
        let ty = self.types().referred(self.module.locals[this].ty);
        let mut mentions = self.mentions(ty, written)?;
        if let Some(delegation) = mentions.iter().find(|it| it.class == Some(ty)) {
            let value = self.mentioned_value(ty, delegation)?;
            return Ok(vec![StmtKind::Build(this, value).at(LIBRARY)]);
        }
        let mut statements = Vec::new();
        self.build_parts(this, ty, 0, &mut mentions, &mut statements)?;
        if let Some(stray) = mentions.first() {
            let name = &stray.written.target.last().name;
            bail!(name.span, "{} has no field `{}`", self.described(ty), name.text; "check its spelling");
        }
        Ok(statements)
    }

    fn mentions(&mut self, ty: Type, written: &'a [Initializer]) -> Result<Vec<Mention<'a>>> {
        let mut mentions = Vec::new();
        let Some(class) = self.types().class(ty) else {
            return Ok(mentions);
        };
        self.complete_class(class, self.nesting.place)?;
        for written in written {
            let target = &written.target;
            let scopes = match &written.packs {
                Some(names) => self.expansion_scopes(names, target.span)?,
                None => vec![self.context.scope],
            };
            for scope in scopes {
                let is_field = target
                    .word()
                    .is_some_and(|name| self.classes[class].by_name.contains_key(name));
                let named =
                    self.in_scope(scope, |checker| match checker.find_path(target, true)? {
                        Some(entity) if !is_field => {
                            checker.as_type(entity, target).map(|ty| Some(ty.bare()))
                        }
                        _ => Ok(None),
                    })?;
                mentions.push(Mention {
                    written,
                    scope,
                    class: named,
                });
            }
        }
        Ok(mentions)
    }

    fn mentioned_value(&mut self, ty: Type, mention: &Mention<'a>) -> Result<Expr> {
        self.in_scope(mention.scope, |checker| {
            checker.initialize_as_written(ty, &mention.written.value, true)
        })
    }

    /// `ty` lies at `offset` in the object. It is the class itself, or a struct without a name in it.
    fn build_parts(
        &mut self,
        this: LocalId,
        ty: Type,
        offset: u32,
        mentions: &mut Vec<Mention<'a>>,
        statements: &mut Vec<Stmt>,
    ) -> Result<()> {
        let Some(class) = self.types().class(ty) else {
            return Ok(());
        };
        let layout = self.fields_of(ty);
        let is_chosen = layout.is_union
            && mentions.iter().any(|it| {
                self.classes[class]
                    .by_name
                    .contains_key(&it.written.target.last().name.text)
            });
        let span = self.frame.function.map_or(LIBRARY, |function| {
            self.module.functions[function].name.span
        });
        let mut tables = None;
        if self.classes[class].virtuals.is_some() {
            tables = self.setting_of_tables(this)?;
        }
        for (index, field) in layout.fields.iter().enumerate() {
            statements.extend(tables.take_if(|_| !field.is_base));
            if self.is_on_host() && !layout.is_union {
                // An exception may leave the constructor.
                self.require_destructor(field.ty, span)?;
            }
            let placed = Field {
                offset: offset + field.offset,
                ..field.clone()
            };
            let is_it = |it: &Mention| match it.class {
                Some(base) => field.is_base && base == field.ty,
                None => it.written.target.word() == Some(&field.name),
            };
            let value = match mentions.iter().position(is_it) {
                Some(at) => Some(self.mentioned_value(field.ty, &mentions.remove(at))?),
                None if mentions
                    .iter()
                    .any(|it| self.holds_field(field, &it.written.target.last().name)) =>
                {
                    self.build_parts(this, field.ty, placed.offset, mentions, statements)?;
                    None
                }
                None if is_chosen => None,
                None => self.unmentioned(class, index, &mut Some(this), span)?,
            };
            statements.extend(value.map(|value| build(this, &placed, value)));
        }
        statements.extend(tables);
        Ok(())
    }
}
