//! Ranges, comprehensions and lists of a known length, as arithmetic.

use foregone_automata::{Formula, Term, Var as Track};
use foregone_rules::builtins::sequences::slice_places;
use foregone_rules::{Arith, Builtin, Clause, Compare, Expr, Fold, Int, Kind, Local, Value};

use super::lower::{Lowering, modest, too_long};
use super::symbolic::{MOST_ELEMENTS, Symbolic, indicator};
use crate::linear::Result;

/// Members of a collection: `value`, for each choice of `tracks` that satisfies `present`.
///
/// The collection runs through its elements in order, and through each in the order of its tracks.
pub(super) struct Element {
    pub tracks: Vec<Track>,
    pub present: Formula,
    pub value: Symbolic,
}

impl From<Symbolic> for Element {
    fn from(value: Symbolic) -> Self {
        Self { tracks: Vec::new(), present: Formula::Truth(true), value }
    }
}

impl Lowering {
    /// The members of a list or a set. With `spell_out`, a short range of constants needs no track.
    pub(super) fn elements(&mut self, collection: &Expr, spell_out: bool) -> Result<Vec<Element>> {
        match &collection.kind {
            Kind::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                let count = (high.clone() - low.clone() + 1).as_constant().map(|count| count.max(&Int::ZERO).clone());
                if let Some(count) = count.and_then(|count| usize::try_from(count).ok())
                    && (count <= 1 || (spell_out && count <= MOST_ELEMENTS))
                {
                    return Ok((0..count as i64).map(|step| Symbolic::Int(low.clone() + step).into()).collect());
                }
                let track = self.fresh();
                let value = if low.is_natural() { track.into() } else { low.clone() + track };
                let present = low.at_most(&value).and(&value.at_most(&high));
                Ok(vec![Element { tracks: vec![track], present, value: Symbolic::Int(value) }])
            }
            Kind::Builtin(Builtin::Powers, args) => {
                let (base, most) = (self.number(&args[0])?, self.number(&args[1])?);
                let base = base.as_constant().and_then(|base| u64::try_from(base).ok()).filter(|&base| base > 1);
                let (base, track) = (base.ok_or_else(|| self.not_linear(collection))?, self.fresh());
                let present = Formula::power_of(base, track.into()).and(&Term::from(track).at_most(&most));
                Ok(vec![Element { tracks: vec![track], present, value: Symbolic::Int(track.into()) }])
            }
            Kind::Comprehension(element, clauses) => {
                let (mut found, outer) = (Vec::new(), (self.bound.len(), self.path.len()));
                self.generate(clauses, spell_out, &mut |this| {
                    let (tracks, present) =
                        (this.bound[outer.0..].to_vec(), Formula::all(this.path[outer.1..].to_vec()));
                    found.push(Element { tracks, present, value: this.value(element)? });
                    if found.len() > MOST_ELEMENTS { Err(too_long()) } else { Ok(()) }
                })?;
                Ok(found)
            }
            _ => {
                let items = self.value(collection)?.items().ok_or_else(too_long)?;
                Ok(items.into_iter().map(Element::from).collect())
            }
        }
    }

    /// Brings `element` into scope under the name `local`.
    pub(super) fn enter(&mut self, local: Local, element: Element) {
        self.bound.extend(element.tracks);
        self.path.push(element.present);
        self.locals.push((local, element.value));
    }

    fn generate(
        &mut self,
        clauses: &[Clause],
        spell_out: bool,
        visit: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => visit(self),
            Some((Clause::If(condition), rest)) => match self.condition(condition)? {
                Formula::Truth(false) => Ok(()),
                holds => self.scoped(|this| {
                    this.path.push(holds);
                    this.generate(rest, spell_out, visit)
                }),
            },
            Some((Clause::For(local, items), rest)) => {
                self.elements(items, spell_out)?.into_iter().try_for_each(|element| {
                    self.tick()?;
                    self.scoped(|this| {
                        this.enter(*local, element);
                        this.generate(rest, spell_out, visit)
                    })
                })
            }
        }
    }

    /// Lowers the expressions that do not simply evaluate their operands.
    pub(super) fn special_form(&mut self, expr: &Expr) -> Result<Option<Symbolic>> {
        let lazy = |expr: &Expr| {
            matches!(expr.kind, Kind::Comprehension(..) | Kind::Range(..) | Kind::Builtin(Builtin::Powers, _))
        };
        Ok(Some(match &expr.kind {
            Kind::Fold(fold @ (Fold::All | Fold::Any), items) => {
                let wanted = Symbolic::from(Value::Bool(*fold == Fold::Any));
                let found = self.contains(items, &wanted)?;
                Symbolic::Bool(if *fold == Fold::Any { found } else { !found })
            }
            Kind::Fold(fold, items) => self.total(*fold, items, expr)?,
            Kind::Builtin(Builtin::Contains, args) if lazy(&args[0]) => {
                let wanted = self.value(&args[1])?;
                Symbolic::Bool(self.contains(&args[0], &wanted)?)
            }
            Kind::Builtin(Builtin::Len, args) if matches!(args[0].kind, Kind::Comprehension(..)) => {
                Symbolic::Int(self.listed(&args[0])?.into_iter().map(|element| indicator(element.present)).sum())
            }
            Kind::Compare(op @ (Compare::Eq | Compare::Ne), count, one)
                if let Kind::Builtin(Builtin::Popcount, args) = &count.kind
                    && **one == Expr::int(1) =>
            {
                let number = self.number(&args[0])?;
                self.fault(number.less_than(&Term::default()), count, "can be given a negative number");
                let track = self.fresh();
                let is_power =
                    Formula::exists(vec![track], Formula::power_of(2, track.into()).and(&number.equals(&track.into())));
                Symbolic::Bool(if *op == Compare::Eq { is_power } else { !is_power })
            }
            Kind::Builtin(Builtin::Isqrt, args) => return Ok(self.root(&args[0])?.map(Symbolic::Int)),
            Kind::Comprehension(..) | Kind::Range(..) => {
                let certain = |element: Element| (element.present == Formula::Truth(true)).then_some(element.value);
                let items: Option<_> = self.listed(expr)?.into_iter().map(certain).collect();
                Symbolic::List(items.ok_or_else(|| self.not_linear(expr))?)
            }
            _ => return Ok(None),
        }))
    }

    /// The members of a collection that has a known number of candidates.
    fn listed(&mut self, collection: &Expr) -> Result<Vec<Element>> {
        let elements = self.elements(collection, true)?;
        if elements.iter().all(|element| element.tracks.is_empty()) {
            Ok(elements)
        } else {
            Err(self.not_linear(collection))
        }
    }

    fn contains(&mut self, collection: &Expr, wanted: &Symbolic) -> Result<Formula> {
        let is_wanted = |element: Element| {
            Some(Formula::exists(element.tracks, element.present.and(&element.value.equals(wanted)?)))
        };
        // The evaluator may stop at the first match, short of an element that would fail.
        let cases: Option<Vec<_>> =
            self.inexactly(|this| this.elements(collection, true))?.into_iter().map(is_wanted).collect();
        cases.map(Formula::any).ok_or_else(|| self.not_linear(collection))
    }

    fn total(&mut self, fold: Fold, items: &Expr, expr: &Expr) -> Result<Symbolic> {
        let (op, mut total) = match fold {
            Fold::Total(op) => (op, Some(Term::default())),
            Fold::Min => (Arith::Min, None),
            _ => (Arith::Max, None),
        };
        for Element { present, value, .. } in self.listed(items)? {
            let next = match (value, total) {
                (Symbolic::Int(term), None) if present == Formula::Truth(true) => Some(term),
                (Symbolic::Int(term), Some(total)) if matches!(fold, Fold::Total(_)) => {
                    self.arith(op, &total, &Term::choice(present, term, Term::default()), expr)
                }
                (Symbolic::Int(term), Some(total)) => {
                    self.arith(op, &total, &term, expr).map(|next| Term::choice(present, next, total))
                }
                _ => None,
            };
            modest(Symbolic::Int(next.clone().ok_or_else(|| self.not_linear(expr))?))?;
            total = next;
        }
        total.map(Symbolic::Int).ok_or_else(|| self.not_linear(expr))
    }

    /// A built-in operation with an unknown among its operands.
    pub(super) fn builtin(&mut self, builtin: Builtin, args: &[Symbolic], expr: &Expr) -> Option<Symbolic> {
        if let (Builtin::Abs, [Symbolic::Int(term)]) = (builtin, args) {
            return Some(Symbolic::Int(term.abs()));
        }
        let items = args[0].items()?;
        Some(match (builtin, &args[1..]) {
            (Builtin::Len, []) => Value::from(items.len()).into(),
            (Builtin::Reverse, []) => Symbolic::List(items.into_iter().rev().collect()),
            (Builtin::Concat, [tail]) => Symbolic::List([items, tail.items()?].concat()),
            (Builtin::Contains, [wanted]) => {
                Symbolic::Bool(Formula::any(items.iter().map(|item| item.equals(wanted)).collect::<Option<Vec<_>>>()?))
            }
            (Builtin::Slice, bounds) => {
                let bounds: Vec<i64> = bounds.iter().map(|bound| bound.constant()?.to_i64()).collect::<Option<_>>()?;
                let places = (bounds[2] != 0).then(|| slice_places(items.len(), bounds[0], bounds[1], bounds[2]))?;
                Symbolic::List(places.map(|place| items[place].clone()).collect())
            }
            (Builtin::Index, [Symbolic::Int(index)]) => {
                let places = self.places(index, items.len(), expr);
                let (last, rest) = items.split_last()?;
                rest.iter().zip(places).try_rfold(last.clone(), |later, (item, here)| item.or_else(&here, &later))?
            }
            (Builtin::Update, [Symbolic::Int(index), value]) => {
                let places = self.places(index, items.len(), expr);
                Symbolic::List(
                    items.iter().zip(places).map(|(item, here)| value.or_else(&here, item)).collect::<Option<_>>()?,
                )
            }
            _ => return None,
        })
    }

    /// For each place in a list, where `index` names it.
    fn places(&mut self, index: &Term, length: usize, expr: &Expr) -> Vec<Formula> {
        let length = length as i64;
        self.indexed_blindly |= index.as_constant().is_none();
        let outside = [index.less_than(&(-length).into()), Term::from(length).at_most(index)];
        self.fault(Formula::any(outside), expr, "can be out of range");
        let names = |place: i64| [place, place - length].into_iter().filter(|&name| name >= 0 || !index.is_natural());
        (0..length).map(|place| Formula::any(names(place).map(|name| index.equals(&name.into())))).collect()
    }
}
