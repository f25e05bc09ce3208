//! Among thousands of overloads, the class of one argument rules out nearly all without a try.

use super::Checker;
use super::functions::DeclaredId;
use super::overload_sets::Group;
use super::overloads::Call;
use crate::cuda::ast::CONSTRUCTOR;
use crate::cuda::typed::{ClassId, ExprNode, Type, TypeKind};
use rustc_hash::FxHashMap;

/// The functions of a group, by one of their parameters. Each is given by its place in the group.
#[derive(Default)]
pub struct Sieve {
    /// Those that need an object of this class, or a pointer to one.
    by_class: FxHashMap<ClassId, Vec<usize>>,
    rest: Vec<usize>,
}

impl Checker<'_> {
    /// Those of a group that may take the call, in its order. Nothing if no argument tells.
    pub(super) fn sift(&mut self, group: &Group, call: Call) -> Option<Vec<DeclaredId>> {
        let sieves = group.sieves.get_or_init(|| self.sieves_of(&group.all));
        let mut fewest: Option<Vec<&[usize]>> = None;
        let count = |lists: &[&[usize]]| lists.iter().map(|it| it.len()).sum::<usize>();
        for (sieve, argument) in sieves.iter().zip(call.arguments) {
            let argument = argument.as_expr().filter(|_| !sieve.by_class.is_empty());
            let Some(classes) = argument.and_then(|it| self.classes_offered(it)) else {
                continue;
            };
            let mut lists = vec![&sieve.rest[..]];
            for class in classes {
                lists.extend(sieve.by_class.get(&class).map(Vec::as_slice));
            }
            if fewest.as_ref().is_none_or(|it| count(&lists) < count(it)) {
                fewest = Some(lists);
            }
        }
        let mut places = fewest?.concat();
        places.sort_unstable();
        Some(places.into_iter().map(|it| group.all[it]).collect())
    }

    fn sieves_of(&self, all: &[DeclaredId]) -> Vec<Sieve> {
        let lists = Vec::from_iter(all.iter().map(|&id| self.placed_parameters(id)));
        let mut sieves = Vec::new();
        for position in 0..lists.iter().map(|it| it.len()).max().unwrap_or(0) {
            let mut sieve = Sieve::default();
            for (place, types) in lists.iter().enumerate() {
                match types.get(position).and_then(|&ty| self.class_needed(ty)) {
                    Some(class) => sieve.by_class.entry(class).or_default().push(place),
                    None => sieve.rest.push(place),
                }
            }
            sieves.push(sieve);
        }
        sieves
    }

    /// Those before any pack, after which it is open which argument a parameter takes.
    fn placed_parameters(&self, id: DeclaredId) -> &[Type] {
        let parameters = self.declared[id].parameters.as_ref();
        let types = parameters.map_or(&[][..], |it| &it.types);
        let is_pack = |&ty: &Type| matches!(self.types().kind(ty), TypeKind::Expansion(_));
        &types[..types.iter().position(is_pack).unwrap_or(types.len())]
    }

    /// Not if a constructor might make it of something else.
    fn class_needed(&self, parameter: Type) -> Option<ClassId> {
        let ty = self.types().referred(parameter);
        if let Some(pointee) = self.types().pointee(ty) {
            return self.types().class(pointee);
        }
        self.types().class(ty).filter(|&class| {
            let source = &self.classes[class];
            source.syntax.is_some()
                && source.template.is_none()
                && self.declares_none(class, CONSTRUCTOR)
        })
    }

    /// That of an object or of a pointer to one, and its bases. Nothing if it may convert itself.
    fn classes_offered(&mut self, argument: &ExprNode) -> Option<Vec<ClassId>> {
        let ty = argument.ty;
        let class = self.types().class(self.types().pointee(ty).unwrap_or(ty))?;
        let conversions = self.conversion_operators(ty, argument.span).ok()?;
        let lineage = self.lineage(class, argument.span).ok()?;
        (conversions.is_empty()).then(|| lineage.into_iter().map(|it| it.0).collect())
    }
}
