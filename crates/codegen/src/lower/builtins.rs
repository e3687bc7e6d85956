//! Built-in operations: inline where they are simple, otherwise a routine and the bounds of its result.

use foregone_rules::{Arith, Builtin, Expr, Type};

use super::values::{Val, View, element_type};
use super::{Lowered, Lowering, Num};
use crate::interval::Interval;
use crate::layout::{LENGTHS, LETTERS, Shape};
use crate::runtime::routines::{self, Routine};

impl<'a> Lowering<'a, '_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, exprs: &[Expr], ty: &Type) -> Lowered<Val<'a>> {
        match builtin {
            Builtin::Contains => return self.contains(&exprs[0], &exprs[1]).map(Val::Scalar),
            Builtin::Union | Builtin::Intersection | Builtin::Difference => {
                return self.set_operation(builtin, &exprs[0], &exprs[1], ty);
            }
            _ => {}
        }
        let args = self.lower_all(exprs)?;
        let (first, first_type) = (args[0].clone(), &exprs[0].ty);
        match builtin {
            Builtin::Len => Ok(Val::Scalar(self.len(&first))),
            Builtin::Index => {
                let place = self.place(&first, args[1].num())?;
                let item = self.at(&first, first_type, place)?;
                Ok(if *first_type == Type::Str { Val::row([item]) } else { item })
            }
            Builtin::Update => {
                let (place, mut item) = (self.place(&first, args[1].num())?, args[2].clone());
                if *ty == Type::Str {
                    let len = self.len(&item);
                    self.checked_within(len, Interval::point(1))?;
                    item = self.at(&item, ty, Num::ZERO)?;
                }
                self.view(View::Edited { base: first, place, item }, ty)
            }
            Builtin::Slice if args[3].num().is(Num::ONE) => self.window(first, ty, args[1].num(), args[2].num()),
            Builtin::Concat => {
                let joined = self.view(View::Joined(first, args[1].clone()), ty)?;
                let len = self.len(&joined);
                self.checked_within(len, LENGTHS).map(|_| joined)
            }
            Builtin::Letters => self.view(View::Letters(first), ty),
            Builtin::Sorted if matches!(first_type, Type::Set(_)) => self.built(&first, ty),
            Builtin::Abs => {
                let negated = self.arith(Arith::Sub, Num::ZERO, first.num())?;
                Ok(Val::Scalar(self.wrapping(Arith::Max, first.num(), negated).within(Interval::NATURAL)))
            }
            Builtin::Popcount => {
                self.checked_within(first.num(), Interval::NATURAL).map(|n| Val::Scalar(self.popcount(n)))
            }
            _ => {
                self.commit()?;
                let shapes: Vec<_> = args.iter().zip(exprs).map(|(arg, expr)| arg.shape(&expr.ty)).collect();
                let (routine, shape) = routine(builtin, &shapes, ty);
                let mut words =
                    args.iter().zip(exprs).map(|(arg, expr)| self.word(arg, &expr.ty)).collect::<Lowered<Vec<_>>>()?;
                if let Builtin::Sorted | Builtin::Set = builtin {
                    words.push(self.type_word(element_type(ty)));
                }
                self.allocations += usize::from(!matches!(shape, Shape::Scalar(_)));
                let result = self.call_quietly(routine, &words, Interval::ANY)?;
                self.at_address(result, &shape)
            }
        }
    }
}

/// The routine for `builtin`, and the shape of its result on arguments of these shapes.
fn routine(builtin: Builtin, args: &[Shape], ty: &Type) -> (Routine, Shape) {
    let most =
        |index: usize| if let Shape::Scalar(range) = args[index] { range.hi.max(1) } else { args[index].length().hi };
    let up_to = |lo: i64, hi: i64| Shape::Scalar(Interval::new(lo, hi.max(lo)));
    let list = |most: i64, element: &Shape| Shape::sequence(Interval::new(0, most), element.clone());
    let (element, any) = (args[0].element(), LENGTHS.hi);
    match builtin {
        Builtin::Slice => (routines::slice, list(most(0), element)),
        Builtin::Reverse => (routines::reverse, args[0].clone()),
        Builtin::Repeat => (routines::repeat, list(most(0).saturating_mul(most(1)).min(any), element)),
        Builtin::Sorted => (routines::sorted, args[0].clone()),
        Builtin::Set => (routines::set, list(most(0), element)),
        Builtin::Substring => (routines::substring, Shape::of_type(ty)),
        Builtin::IsPrime => (routines::is_prime, Shape::of_type(ty)),
        Builtin::ParseInt => (routines::parse_int, Shape::of_type(ty)),
        Builtin::Str => (routines::to_string, list(20, &Shape::Scalar(LETTERS))),
        Builtin::Isqrt => (routines::isqrt, up_to(0, most(0).isqrt())),
        Builtin::ReverseDigits => (routines::reverse_digits, up_to(0, 10_i64.saturating_pow(most(0).ilog10() + 1))),
        Builtin::Digits => (routines::digits, list(64, &up_to(0, most(0).min(most(1) - 1)))),
        Builtin::Divisors => (routines::divisors, list(most(0).min(any), &up_to(1, most(0)))),
        Builtin::Powers => (routines::powers, list(63, &up_to(1, most(1)))),
        Builtin::Subsets => (routines::subsets, list(any, &list(most(0), element))),
        Builtin::Product => {
            (routines::product, list(any, &Shape::sequence(args[0].length(), element.element().clone())))
        }
        Builtin::Strings => (routines::strings, list(any, &list(most(1).min(any), element))),
        Builtin::Dist => (routines::dist, up_to(0, most(0) - 1)),
        Builtin::Reachable => (routines::reachable, list(most(0), &up_to(0, most(0) - 1))),
        Builtin::Locate => (routines::locate, Shape::Tuple(vec![up_to(0, most(0) - 1), up_to(0, element.length().hi)])),
        inline => unreachable!("{inline:?} is lowered inline"),
    }
}
